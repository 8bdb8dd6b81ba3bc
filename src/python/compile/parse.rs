//! Parsing, within limits.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_ast::{PythonVersion, Suite};
use ruff_python_parser::{Mode, ParseOptions, lexer, parse_unchecked};
use ruff_text_size::Ranged;

use super::{Lines, syntax_error};
use crate::python::PyResult;

/// The longest file, in bytes. The largest official game is a tenth of this.
const MAX_SOURCE: usize = 8 << 20;
/// How deep code may nest, counting one for an operator and three for a bracket or block.
const MAX_DEPTH: usize = 400;

/// The statements of a Python 3.12 file.
pub fn parse(file: &str, source: &str) -> PyResult<Suite> {
    if source.len() > MAX_SOURCE {
        return Err(syntax_error(file.into(), 1, &format!("the file is over {} MB", MAX_SOURCE >> 20)));
    }
    if let Some(line) = first_too_deep(source) {
        return Err(syntax_error(file.into(), line, "the code is nested too deeply"));
    }
    let parsed = parse_unchecked(source, ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY312));
    if let Some((token, message)) = parsed.tokens().iter().find_map(|token| Some((token, refusal(*token, source)?))) {
        return Err(syntax_error(file.into(), Lines::new(source).of(token), &message));
    }
    let invalid = parsed.errors().iter().map(|error| (error.location, error.error.to_string()));
    let too_new = parsed.unsupported_syntax_errors().iter().map(|error| (error.range, error.to_string()));
    match invalid.chain(too_new).next() {
        Some((range, message)) => Err(syntax_error(file.into(), Lines::new(source).of(&range), &message)),
        None => Ok(parsed.try_into_module().map(|module| module.into_suite()).unwrap_or_default()),
    }
}

/// Why a token is refused, if reading it takes one of the Unicode tables that `patches/` leaves out.
fn refusal(token: Token, source: &str) -> Option<String> {
    let text = source.get(std::ops::Range::from(token.range()))?;
    if token.kind() == TokenKind::Identifier {
        let letter = text.chars().find(|&letter| !is_normal(letter))?;
        return Some(format!("the character {letter} (U+{:04X}) in a name is not supported", u32::from(letter)));
    }
    let has_escapes = token.string_flags().is_some_and(|flags| !flags.is_raw_string() && !flags.is_byte_string());
    (has_escapes && text.split(r"\\").any(|part| part.contains(r"\N{")))
        .then(|| r"the escape \N{...} is not supported; write the character itself, or its \u escape".into())
}

/// Python puts names in NFKC form, which leaves any run of these as it is: the everyday letters of Latin, Greek and
/// Cyrillic, kana, Chinese characters and Hangul syllables.
fn is_normal(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0..=0x7F | 0xC0..=0x131 | 0x134..=0x13E | 0x141..=0x148 | 0x14A..=0x17E | 0x388..=0x3CE | 0x400..=0x481
            | 0x3041..=0x3096 | 0x30A1..=0x30FC | 0x4E00..=0x9FFF | 0xAC00..=0xD7A3
    )
}

/// Roughly the line on which the tree would get too deep. Parsing, compiling and dropping a tree all recurse, so this
/// must be known from the tokens alone.
fn first_too_deep(source: &str) -> Option<u32> {
    use TokenKind::*;
    let mut tokens = lexer::lex(source, Mode::Module);
    // `floor` is the depth to which a comma returns; `open` has both figures from outside each bracket.
    let (mut depth, mut floor, mut indent, mut line) = (0, 0, 0, 1);
    let mut open = Vec::new();
    while depth <= MAX_DEPTH {
        match tokens.next_token() {
            EndOfFile => return Option::None,
            NonLogicalNewline => line += 1,
            Int | Float | String | Identifier | Comment | FStringMiddle => {}
            Comma | And | Or | Semi | Equal => depth = floor,
            Lpar | Lsqb | Lbrace | FStringStart | TStringStart => {
                open.push((depth + 1, floor));
                depth += 3;
                floor = depth;
            }
            Rpar | Rsqb | Rbrace | FStringEnd | TStringEnd => (depth, floor) = open.pop().unwrap_or((depth, floor)),
            Else | Lambda | For | Yield | As => (depth, floor) = (depth + 1, floor + 1),
            kind @ (Newline | Indent | Dedent) => {
                line += u32::from(kind == Newline);
                indent = (indent + 3 * usize::from(kind == Indent)).saturating_sub(3 * usize::from(kind == Dedent));
                (depth, floor) = (indent, indent);
            }
            _ => depth += 1,
        }
    }
    Some(line)
}
