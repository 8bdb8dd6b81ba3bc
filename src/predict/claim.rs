//! arc-skill's language of claims: what one action will do.

use std::fmt;

use crate::board::Rect;
use crate::run::ExpectedCell;

/// What a claim says. An *object* is the 4-connected area of one colour around a cell of the board before the move.
/// Numbers are as written, so they may lie off the board; those too large to hold stay at the largest that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// No cell differs.
    Noop,
    /// A cell differs, or the level is finished.
    Change,
    /// The cell has this colour afterwards, changed or not.
    Cell {
        x: i64,
        y: i64,
        colour: u8,
    },
    /// The object shifts, and leaves the cells that it no longer covers.
    Move {
        x: i64,
        y: i64,
        dx: i64,
        dy: i64,
    },
    /// No cell of the object keeps its colour.
    Vanish {
        x: i64,
        y: i64,
    },
    /// Something changes, and only inside this box. `x1` and `y1` lie outside it.
    Region {
        x0: i64,
        x1: i64,
        y0: i64,
        y1: i64,
    },
    LevelUp,
    Win,
}

/// Each form's first word, how it is written, and what it means.
pub const FORMS: [(&str, &str, &str); 8] = [
    ("noop", "noop", "no cell changes"),
    ("change", "change", "some cell changes"),
    ("cell", "cell X,Y=V", "the cell has colour V (a hex digit) afterwards"),
    ("move", "move X,Y DX,DY", "the object at X,Y shifts DX right and DY down"),
    ("vanish", "vanish X,Y", "no cell of the object at X,Y keeps its colour"),
    ("region", "region X0:X1,Y0:Y1", "something changes, all of it in the box (X1 and Y1 are outside)"),
    ("level", "level+1", "the level is finished"),
    ("win", "win", "the game is won"),
];

/// The claim that a prediction of nothing but comments makes.
pub(super) const IMPLIED_CHANGE: Part = Part { text: "change (implied by free text)", claim: Some(Claim::Change) };

impl Claim {
    /// arc-skill's name for the form.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Noop => "noop",
            Self::Change => "change",
            Self::Cell { .. } => "cell",
            Self::Move { .. } => "move",
            Self::Vanish { .. } => "vanish",
            Self::Region { .. } => "region",
            Self::LevelUp => "level_up",
            Self::Win => "win",
        }
    }

    /// The claim's numbers, under arc-skill's names.
    pub fn numbers(self) -> Vec<(&'static str, i64)> {
        match self {
            Self::Cell { x, y, colour } => vec![("x", x), ("y", y), ("value", colour.into())],
            Self::Move { x, y, dx, dy } => vec![("x", x), ("y", y), ("dx", dx), ("dy", dy)],
            Self::Vanish { x, y } => vec![("x", x), ("y", y)],
            Self::Region { x0, x1, y0, y1 } => vec![("x0", x0), ("x1", x1), ("y0", y0), ("y1", y1)],
            Self::Noop | Self::Change | Self::LevelUp | Self::Win => Vec::new(),
        }
    }

    pub fn region(rect: Rect) -> Self {
        Self::Region { x0: rect.x0.into(), x1: rect.x1.into(), y0: rect.y0.into(), y1: rect.y1.into() }
    }
}

impl From<ExpectedCell> for Claim {
    fn from(cell: ExpectedCell) -> Self {
        Self::Cell { x: cell.x.into(), y: cell.y.into(), colour: cell.colour }
    }
}

/// The claim as it is typed.
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cell { x, y, colour } => write!(f, "cell {x},{y}={colour:x}"),
            Self::Move { x, y, dx, dy } => write!(f, "move {x},{y} {dx},{dy}"),
            Self::Vanish { x, y } => write!(f, "vanish {x},{y}"),
            Self::Region { x0, x1, y0, y1 } => write!(f, "region {x0}:{x1},{y0}:{y1}"),
            Self::LevelUp => f.write_str("level+1"),
            Self::Noop | Self::Change | Self::Win => f.write_str(self.kind()),
        }
    }
}

/// What stands between two semicolons of a prediction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part<'a> {
    pub text: &'a str,
    /// `None` for a comment, which gets no grade.
    pub claim: Option<Claim>,
}

/// Why a prediction was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClaimError {
    #[error("say what the action will do, such as `change` or `move 12,5 1,0`")]
    Empty,
    #[error("column {column}: expected {expected}; the form is `{form}`")]
    Malformed {
        /// In characters from 1, within the whole prediction.
        column: usize,
        expected: &'static str,
        form: &'static str,
    },
}

/// Reads a prediction as arc-skill does. It makes at least one claim: comments alone imply `change`.
pub fn parse_claims(text: &str) -> Result<Vec<Part<'_>>, ClaimError> {
    if text.trim_matches(is_space).is_empty() {
        return Err(ClaimError::Empty);
    }
    let mut parts = split_claims(text).map(|(column, part)| parse_part(column, part)).collect::<Result<Vec<_>, _>>()?;
    if parts.iter().all(|part| part.claim.is_none()) {
        parts.push(IMPLIED_CHANGE);
    }
    Ok(parts)
}

/// The parts of a prediction, trimmed and without the empty ones, each with the column that it starts in.
pub(super) fn split_claims(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next_column = 1;
    text.split(';').filter_map(move |raw| {
        let column = next_column + raw.chars().take_while(|&letter| is_space(letter)).count();
        next_column += raw.chars().count() + 1;
        Some((column, raw.trim_matches(is_space))).filter(|(_, part)| !part.is_empty())
    })
}

/// Python's white space, which includes the four separator controls.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || ('\x1c'..='\x1f').contains(&letter)
}

/// The value of an ASCII or full-width digit.
fn digit(letter: char) -> Option<i64> {
    let zero = ['0', '０'].into_iter().find(|&zero| (letter as u32).wrapping_sub(zero as u32) < 10)?;
    Some(letter as i64 - zero as i64)
}

pub(super) fn parse_part(column: usize, text: &str) -> Result<Part<'_>, ClaimError> {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    let Some(&(word, form, _)) = FORMS.iter().find(|(known, ..)| word.eq_ignore_ascii_case(known)) else {
        return Ok(Part { text, claim: None });
    };
    let mut reader = Reader { rest };
    reader.claim(word).map(|claim| Part { text, claim: Some(claim) }).map_err(|expected| {
        let read = &text[..text.len() - reader.rest.len()];
        ClaimError::Malformed { column: column + read.chars().count(), expected, form }
    })
}

/// What follows a claim's first word. On failure it rests at the fault, and says what it expected there.
struct Reader<'a> {
    rest: &'a str,
}

type Read<T> = Result<T, &'static str>;

impl Reader<'_> {
    fn claim(&mut self, word: &str) -> Read<Claim> {
        let claim = match word {
            "noop" => Claim::Noop,
            "change" => Claim::Change,
            "win" => Claim::Win,
            "level" => self.sign('+', "`+1`").and_then(|()| self.sign('1', "`1`")).map(|()| Claim::LevelUp)?,
            "region" => {
                self.space()?;
                let (x0, x1) = self.range()?;
                self.sign(',', "`,`")?;
                let (y0, y1) = self.range()?;
                Claim::Region { x0, x1, y0, y1 }
            }
            _ => {
                self.space()?;
                let (x, y) = self.pair(Self::number)?;
                match word {
                    "cell" => Claim::Cell { x, y, colour: self.colour()? },
                    "move" => {
                        self.space()?;
                        let (dx, dy) = self.pair(Self::signed)?;
                        Claim::Move { x, y, dx, dy }
                    }
                    _ => Claim::Vanish { x, y },
                }
            }
        };
        self.skip_space();
        if self.rest.is_empty() { Ok(claim) } else { Err("`;` or the end") }
    }

    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start_matches(is_space);
    }

    fn space(&mut self) -> Read<()> {
        self.rest = self.rest.strip_prefix(is_space).ok_or("a space, then a number")?;
        self.skip_space();
        Ok(())
    }

    /// One character, with any space around it.
    fn sign(&mut self, sign: char, expected: &'static str) -> Read<()> {
        self.skip_space();
        self.rest = self.rest.strip_prefix(sign).ok_or(expected)?;
        self.skip_space();
        Ok(())
    }

    fn number(&mut self) -> Read<i64> {
        let value =
            self.rest.chars().map_while(digit).reduce(|value, next| value.saturating_mul(10).saturating_add(next));
        self.rest = self.rest.trim_start_matches(|letter| digit(letter).is_some());
        value.ok_or("a whole number")
    }

    fn signed(&mut self) -> Read<i64> {
        let sign = if self.rest.starts_with('-') { -1 } else { 1 };
        self.rest = self.rest.strip_prefix(['+', '-']).unwrap_or(self.rest);
        Ok(sign * self.number()?)
    }

    fn pair(&mut self, number: fn(&mut Self) -> Read<i64>) -> Read<(i64, i64)> {
        let first = number(self)?;
        self.sign(',', "`,`")?;
        Ok((first, number(self)?))
    }

    fn range(&mut self) -> Read<(i64, i64)> {
        let first = self.number()?;
        self.sign(':', "`:`")?;
        Ok((first, self.number()?))
    }

    fn colour(&mut self) -> Read<u8> {
        self.sign('=', "`=`")?;
        let mut letters = self.rest.chars();
        let colour = letters.next().and_then(|letter| letter.to_digit(16));
        let colour = colour.filter(|_| !letters.as_str().starts_with(char::is_alphanumeric));
        let colour = colour.ok_or("a colour as one hex digit, 0 to f (10 is a)")?;
        self.rest = letters.as_str();
        Ok(colour as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_named_by_column_and_form() {
        let fault = |text| parse_claims(text).unwrap_err().to_string();
        assert_eq!(fault("été; move 1,2 to 3,4"), "column 15: expected a whole number; the form is `move X,Y DX,DY`");
        assert_eq!(fault("noop, change"), "column 5: expected `;` or the end; the form is `noop`");
        assert!(fault("cell 3,4=10").starts_with("column 10: expected a colour as one hex digit"));
    }
}
