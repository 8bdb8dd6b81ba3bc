//! Pictures, read back by their formats' own decoders.

use std::io::Cursor;

use arcscope::board::{Board, PALETTE};
use arcscope::link::picture::{self, Style};
use arcscope::run::Run;

use crate::{frames, walk};

fn board_in(pixels: &[u8]) -> Board {
    Board::from_cells(&(0..4096).map(|cell| pixels[cell / 64 * 8 * 512 + cell % 64 * 8]).collect::<Vec<_>>()).unwrap()
}

fn read_png(bytes: Vec<u8>) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    assert!(reader.info().palette.as_ref().unwrap().starts_with(PALETTE.as_flattened()));
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

fn read_gif(bytes: Vec<u8>) -> Vec<Vec<u8>> {
    let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
    let (mut screen, mut screens) = (vec![0; 512 * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            let pixels = screen[y * 512 + usize::from(frame.left)..].iter_mut().zip(row);
            pixels.filter(|(_, new)| Some(**new) != frame.transparent).for_each(|(old, new)| *old = *new);
        }
        screens.push(screen.clone());
    }
    screens
}

#[test]
fn a_png_is_the_settled_board() {
    let run = walk(3);
    let pixels = read_png(picture::png(&run, 3, Style::default()).unwrap());
    assert_eq!((pixels.len(), Some(board_in(&pixels))), (512 * 512, run.settled(3)));
    assert!(picture::png(&Run::default(), 0, Style::default()).is_err());
}

#[test]
fn a_gif_plays_from_the_board_before_its_moves() {
    let mut run = walk(6);
    run.moves[3].boards = run.boards.extend(&frames(&run, 3)[1..]);
    let screens = read_gif(picture::gif(&run, 2..=4, Style { animations: true, grades: false }).unwrap());
    let expected: Vec<_> = (1..=4).flat_map(|number| frames(&run, number)).collect();
    assert_eq!(screens.iter().map(|pixels| board_in(pixels)).collect::<Vec<_>>(), expected);
}

#[test]
fn grades_add_a_caption_and_mark_the_cells_that_refute_a_claim() {
    let (run, style) = (walk(3), Style { grades: true, animations: false });
    let [graded, plain] = [style, Style::default()].map(|style| read_png(picture::png(&run, 2, style).unwrap()));
    assert!(graded.len() > plain.len() && graded[..plain.len()] != plain);
    assert!(read_gif(picture::gif(&run, 1..=3, style).unwrap())[2] == graded);
}
