//! A board as a PNG, and a range of moves as a GIF.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use font8x8::legacy::BASIC_LEGACY;
use serde::{Deserialize, Serialize};

use crate::board::{Action, PALETTE, SIDE};
use crate::predict::{MoveGrade, Verdict, grade_move};
use crate::run::{BoardId, Run};

/// Pixels along each edge of a cell.
const SCALE: usize = 8;
const WIDTH: usize = SIDE * SCALE;
const CAPTION_HEIGHT: usize = 56;
const MAX_FRAMES: usize = 20_000;

const WHITE: u8 = 0;
const BLACK: u8 = 5;
/// The caption's colours follow the game's.
const PAPER: u8 = 16;
const HIT: u8 = 17;
const MISS: u8 = 18;
/// In a GIF, a pixel that stays as it was. Long runs of it compress well.
const UNCHANGED: u8 = 19;
const OTHER_COLOURS: [[u8; 3]; 4] = [[0x1B, 0x1D, 0x22], [0x6F, 0xDC, 0x8C], [0xFF, 0x8A, 0x80], [0; 3]];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    /// Marks the click and the cells that refute a claim, and adds a caption with the move and its grade.
    pub grades: bool,
    /// Shows every board of a move in a GIF, not only the settled one.
    pub animations: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("There is no board to draw: the log holds none for these moves.")]
    NoBoard,
    #[error("That is more than the limit of {MAX_FRAMES} boards in a GIF. Choose fewer moves, or no animations.")]
    TooLong,
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

/// The settled board of move `number`, where 0 is the opening.
pub fn png(run: &Run, number: usize, style: Style) -> Result<Vec<u8>, PictureError> {
    let id = run.frames(number).last().ok_or(PictureError::NoBoard)?;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, height(style) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(Canvas::of(run, number, id, style).rows.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// The board before these moves, and then each of them, in a loop.
pub fn gif(run: &Run, numbers: RangeInclusive<usize>, style: Style) -> Result<Vec<u8>, PictureError> {
    let first = numbers.start().saturating_sub(1);
    let boards = (first..=run.moves.len().min(*numbers.end())).flat_map(|number| {
        let ids = run.frames(number);
        let skipped = if style.animations && number > first { 0 } else { ids.len().saturating_sub(1) };
        ids.skip(skipped).map(move |id| (number, id))
    });
    let boards: Vec<_> = boards.take(MAX_FRAMES + 1).collect();
    let last = *boards.last().ok_or(PictureError::NoBoard)?;
    if boards.len() > MAX_FRAMES {
        return Err(PictureError::TooLong);
    }

    // Each board goes with the one before it, so that any stretch can be compressed on its own.
    let steps: Vec<_> = [None].into_iter().chain(boards.iter().copied().map(Some)).zip(&boards).collect();
    let frames = crate::parallel::in_shares(&steps, |steps| {
        let mut shown = steps[0].0.map(|(number, id)| Canvas::of(run, number, id, style));
        let frame = |&(_, &(number, id)): &(_, &(usize, BoardId))| {
            let canvas = Canvas::of(run, number, id, style);
            // In hundredths of a second.
            let delay = match canvas.verdict {
                _ if (number, id) == last => 200,
                _ if id + 1 < run.frames(number).end => 6,
                Some(Verdict::Miss) => 150,
                _ => 30,
            };
            let mut frame = gif::Frame { delay, ..canvas.frame_over(shown.as_ref()) };
            frame.make_lzw_pre_encoded();
            // The library leaves room for half of the pixels.
            frame.buffer.to_mut().shrink_to_fit();
            shown = Some(canvas);
            frame
        };
        steps.iter().map(frame).collect()
    });
    let mut encoder = gif::Encoder::new(Vec::new(), WIDTH as u16, height(style) as u16, &palette())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    frames.into_iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(&frame))?;
    Ok(encoder.into_inner()?)
}

fn height(style: Style) -> usize {
    WIDTH + if style.grades { CAPTION_HEIGHT } else { 0 }
}

fn palette() -> Vec<u8> {
    [PALETTE.as_flattened(), OTHER_COLOURS.as_flattened()].concat()
}

struct Canvas {
    /// Indices into the palette.
    rows: Vec<[u8; WIDTH]>,
    verdict: Option<Verdict>,
}

impl Canvas {
    fn of(run: &Run, number: usize, id: BoardId, style: Style) -> Self {
        let mut rows = Vec::with_capacity(height(style));
        for cells in run.boards.get(id).rows() {
            let mut row = [0; WIDTH];
            for (pixels, cell) in row.as_chunks_mut::<SCALE>().0.iter_mut().zip(cells) {
                *pixels = [if *cell < 16 { *cell } else { BLACK }; SCALE];
            }
            rows.extend([row; SCALE]);
        }
        rows.resize(height(style), [PAPER; WIDTH]);
        let mut canvas = Self { rows, verdict: None };
        if style.grades {
            canvas.describe(run, number);
            if let Some(grade) = (id + 1 == run.frames(number).end).then(|| grade_move(run, number)).flatten() {
                canvas.grade(&grade);
            }
        }
        canvas
    }

    fn describe(&mut self, run: &Run, number: usize) {
        let action = run.get(number).and_then(|played| played.action);
        let (whole, level) = (run.number_in_whole(number), u64::from(run.level_of(number)) + 1);
        self.write(0, WHITE, &format!("Move {whole}  Level {level}  {}", action.map_or("", Action::name)));
        if let Some(Action::Click { x: x @ 0..64, y: y @ 0..64 }) = action {
            let (x, y) = (x as isize * SCALE as isize, y as isize * SCALE as isize);
            for (colour, margin, thickness) in [(BLACK, 7, 6), (WHITE, 5, 2)] {
                let (x, y, side) = (x - margin, y - margin, SCALE as isize + 2 * margin);
                self.fill(x, y, side, thickness, colour);
                self.fill(x, y, thickness, side, colour);
                self.fill(x, y + side - thickness, side, thickness, colour);
                self.fill(x + side - thickness, y, thickness, side, colour);
            }
        }
    }

    fn grade(&mut self, grade: &MoveGrade) {
        let deciding = || grade.claims.iter().filter(|claim| claim.finding.verdict == grade.verdict);
        let texts: Vec<&str> = deciding().map(|claim| claim.text.as_str()).collect();
        let colour = grade.verdict.ok().map_or(WHITE, |hit| if hit { HIT } else { MISS });
        self.write(1, colour, &format!("{}: {}", grade.verdict.name().to_uppercase(), texts.join("; ")));
        for (x, y) in deciding().flat_map(|claim| claim.finding.refuting.iter()) {
            let (x, y) = (x as isize * SCALE as isize, y as isize * SCALE as isize);
            // A cross in black and white shows on any colour.
            for (colour, size) in [(BLACK, 3), (WHITE, 1)] {
                for step in 2..=6 {
                    self.fill(x + step - size / 2 - 1, y + step - size / 2 - 1, size, size, colour);
                    self.fill(x + 7 - step - size / 2, y + step - size / 2 - 1, size, size, colour);
                }
            }
        }
        self.verdict = Some(grade.verdict);
    }

    /// Writes a line of the caption, cut short if need be.
    fn write(&mut self, line: isize, colour: u8, text: &str) {
        const LETTERS: usize = WIDTH / 16 - 1;
        let is_long = text.chars().nth(LETTERS).is_some();
        for (column, letter) in (0..).zip(text.chars().take(LETTERS)) {
            let letter = if is_long && column >= LETTERS as isize - 2 { '.' } else { letter };
            let glyph = BASIC_LEGACY.get(letter as usize).unwrap_or(&BASIC_LEGACY['?' as usize]);
            for (x, y) in (0..64).map(|bit| (bit % 8, bit / 8)).filter(|&(x, y)| glyph[y as usize] >> x & 1 == 1) {
                self.fill(8 + 16 * column + 2 * x, WIDTH as isize + 9 + 23 * line + 2 * y, 2, 2, colour);
            }
        }
    }

    /// Fills a box, or as much of it as is on the canvas.
    fn fill(&mut self, x: isize, y: isize, width: isize, height: isize, colour: u8) {
        let within = |start: isize, length: isize, limit: usize| {
            start.clamp(0, limit as isize) as usize..(start + length).clamp(0, limit as isize) as usize
        };
        for y in within(y, height, self.rows.len()) {
            self.rows[y][within(x, width, WIDTH)].fill(colour);
        }
    }

    /// The smallest box of pixels that turns `shown` into this.
    fn frame_over(&self, shown: Option<&Self>) -> gif::Frame<'static> {
        let (mut left, mut right, mut top, mut bottom) = (0, WIDTH - 1, 0, self.rows.len() - 1);
        if let Some(shown) = shown {
            (left, right, top, bottom) = (right, left, bottom, top);
            for (y, (new, old)) in self.rows.iter().zip(&shown.rows).enumerate().filter(|(_, (new, old))| new != old) {
                left = (0..left).find(|&x| new[x] != old[x]).unwrap_or(left);
                right = (right..WIDTH).rfind(|&x| new[x] != old[x]).unwrap_or(right);
                (top, bottom) = (top.min(y), y);
            }
            (left, top) = (left.min(right), top.min(bottom));
        }
        let mut pixels = Vec::with_capacity((right - left + 1) * (bottom - top + 1));
        for y in top..=bottom {
            let new = &self.rows[y][left..=right];
            match shown.map(|shown| &shown.rows[y][left..=right]) {
                None => pixels.extend(new),
                Some(old) if old == new => pixels.resize(pixels.len() + new.len(), UNCHANGED),
                Some(old) => {
                    pixels.extend(new.iter().zip(old).map(|(new, old)| if new == old { UNCHANGED } else { *new }))
                }
            }
        }
        gif::Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            buffer: Cow::Owned(pixels),
            transparent: shown.map(|_| UNCHANGED),
            ..gif::Frame::default()
        }
    }
}
