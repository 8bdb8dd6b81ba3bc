//! Small changes to bytes, to logs and to code.

use std::ops::Range;

use crate::writers::Dice;

const NUMBERS: &str = "0 1 2 3 6 7 15 16 63 64 65 127 128 255 256 1000 1001 65535 65536 100001 2147483647 2147483648 \
    4294967295 4294967296 9223372036854775807 9223372036854775808 18446744073709551615 18446744073709551616 \
    -1 -2 -129 -2147483648 -9223372036854775808 -0.0 0.5 1e18 1e308 1e999 5e-324";

pub fn pick<'a, T>(dice: &mut Dice, from: &'a [T]) -> &'a T {
    &from[dice.below(from.len())]
}

pub fn number(dice: &mut Dice) -> &'static str {
    let numbers: Vec<&str> = NUMBERS.split_whitespace().collect();
    numbers[dice.below(numbers.len())]
}

fn span(dice: &mut Dice, length: usize, widest: usize) -> Range<usize> {
    let start = dice.below(length + 1);
    start..length.min(start + dice.below(widest + 1))
}

/// Some bytes of an input, and what is to take their place.
pub type Edit = (Range<usize>, Vec<u8>);

fn put(range: Range<usize>, new: &[u8]) -> Edit {
    (range, new.to_vec())
}

/// For binary formats, whose numbers are mostly of seven bits a byte.
pub fn bytes(dice: &mut Dice, input: &[u8], other: &[u8]) -> Edit {
    let at = dice.below(input.len() + 1);
    let one = at..input.len().min(at + 1);
    let old = input.get(at).copied().unwrap_or_default();
    match dice.below(12) {
        0 => put(at..input.len(), &[]),
        1 => put(at..input.len().min(at + dice.below(16)), &[]),
        2 => put(at..at, &other[span(dice, other.len(), 64)]),
        3 => put(at..at, &vec![*pick(dice, &[0, 1, 0xFF, old]); 1 << dice.below(12)]),
        4 | 5 => put(one, &postcard::to_vec(&(u64::MAX >> pick(dice, &[0, 1, 32, 33, 40, 50]))).unwrap()),
        6 | 7 => put(one, &[old ^ 1 << dice.below(8)]),
        8 | 9 => put(one, &[old.wrapping_add(*pick(dice, &[1, 2, 254, 255]))]),
        _ => put(one, &[dice.below(256) as u8]),
    }
}

/// Names, numbers, and single other bytes.
fn tokens(text: &[u8]) -> Vec<Range<usize>> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || *byte > 127;
    let chunks = text.chunk_by(|a, b| is_word(a) && is_word(b) || (*a, *b) == (b' ', b' '));
    let ranges = chunks.scan(0, |end, chunk| {
        *end += chunk.len();
        Some(*end - chunk.len()..*end)
    });
    ranges.collect()
}

/// The line around a place, with its line feed.
fn line(text: &[u8], at: usize) -> Range<usize> {
    let end = memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |feed| at + feed + 1);
    memchr::memrchr(b'\n', &text[..at]).map_or(0, |feed| feed + 1)..end
}

/// The value that begins at a place: a string, a whole bracket, or a word.
fn value(text: &[u8], at: usize) -> Range<usize> {
    let (mut depth, mut quoted) = (0, false);
    let length = text[at..].iter().position(|byte| {
        match byte {
            b'"' => quoted = !quoted,
            b'[' | b'{' | b'(' if !quoted => depth += 1,
            b']' | b'}' | b')' if !quoted => depth -= 1,
            _ => {}
        }
        depth < 0 || depth == 0 && !quoted && b",;|\n".contains(byte)
    });
    at..length.map_or(text.len(), |length| at + length)
}

/// Where a field's value begins. Boards are most of a log's bytes and the least of its logic.
fn field(dice: &mut Dice, text: &[u8]) -> usize {
    let [a, b, c] = *pick(dice, &[*b":::", *b":::", *b":=/", *b"|(\n", *b"[ ,"]);
    let places: Vec<usize> = memchr::memchr3_iter(a, b, c, text).collect();
    if places.is_empty() { dice.below(text.len() + 1) } else { pick(dice, &places) + 1 }
}

/// For JSON and for text made of fields. `words` are names and values that the reader knows.
pub fn fields(dice: &mut Dice, input: &[u8], other: &[u8], words: &[String]) -> Edit {
    const SCRAPS: [&str; 16] = [
        "null",
        "true",
        "false",
        "[]",
        "{}",
        "[[]]",
        "[[[1]]]",
        "[[0, 4294967295]]",
        "[4294967295, 4294967295]",
        "\"\"",
        "\"é😀\"",
        "\"\\ud800\"",
        "\"9999-12-31T23:59:59Z\"",
        "\"-009999-01-02T00:00:00Z\"",
        "{\"$board\":1}",
        "é",
    ];
    let at = field(dice, input);
    let new = match dice.below(6) {
        0 | 1 => number(dice).into(),
        2 => pick(dice, &SCRAPS).as_bytes().to_vec(),
        3 => format!("\"{}\"", pick(dice, words)).into_bytes(),
        _ => other[value(other, field(dice, other))].to_vec(),
    };
    let run = |from: usize, test: fn(&u8) -> bool| {
        let start = input[from..].iter().position(test).map_or(input.len(), |offset| from + offset);
        start..start + input[start..].iter().take_while(|byte| test(byte)).count()
    };
    match dice.below(16) {
        0 => bytes(dice, input, other),
        1 => put(line(input, at), &[]),
        2 => put(line(input, at).start..line(input, at).start, &other[line(other, field(dice, other))]),
        3 => put(line(input, at), &input[line(input, at)].repeat(2 + dice.below(3))),
        4 => put(at..at, pick(dice, words).as_bytes()),
        5 => put(run(at, |byte| byte.is_ascii_alphabetic() || *byte == b'_'), pick(dice, words).as_bytes()),
        6..=8 => put(run(at, u8::is_ascii_digit), number(dice).as_bytes()),
        9..=11 => {
            let end = value(input, at).end;
            put(end..end, &[format!(",\"{}\":", pick(dice, words)).as_bytes(), &new].concat())
        }
        _ => put(value(input, at), &new),
    }
}

/// For Python. A piece is mostly replaced by one of the same sort, so that the code often still parses.
pub fn code(dice: &mut Dice, input: &[u8], other: &[u8], words: &[&str]) -> Edit {
    let own = tokens(input);
    if own.is_empty() || other.is_empty() {
        return put(0..0, other);
    }
    let token = pick(dice, &own).clone();
    let here = line(input, token.start);
    let indent = |line: &[u8]| line.iter().take_while(|&&byte| byte == b' ').count();
    let sort = |token: &[u8]| (token[0].is_ascii_digit(), token[0].is_ascii_alphabetic(), token[0] == b'_');
    let next = |test: fn(&u8) -> bool| own.iter().find(|it| it.start >= token.start && test(&input[it.start])).cloned();
    let word = next(u8::is_ascii_alphabetic).unwrap_or(token.clone());
    match dice.below(16) {
        0 => put(token, &[]),
        1 => put(here, &[]),
        2 | 3 => {
            let source = if dice.below(2) == 0 { other } else { input };
            let taken = source[line(source, dice.below(source.len()))].trim_ascii();
            put(here.start..here.start, &[&b" ".repeat(indent(&input[here.clone()])), taken, b"\n"].concat())
        }
        4..=6 => put(next(u8::is_ascii_digit).unwrap_or(token), number(dice).as_bytes()),
        7..=9 => put(word, pick(dice, words).as_bytes()),
        10 => put(token, pick(dice, words).as_bytes()),
        11 => {
            let from = field(dice, other);
            put(value(input, word.start), &other[value(other, from)])
        }
        12 => {
            let signs = ["+", "-", "*", "//", "%", "**", "<<", ">>", "&", "|", "^", "@", "/", "<", "==", ","];
            put(next(|byte| b"+-*/%&|^<>".contains(byte)).unwrap_or(token), pick(dice, &signs).as_bytes())
        }
        _ => {
            let alike: Vec<_> =
                own.iter().filter(|&it| sort(&input[it.clone()]) == sort(&input[word.clone()])).collect();
            put(word.clone(), &input[(*pick(dice, &alike)).clone()])
        }
    }
}

/// Repeats a few tokens or a line many times, to find what nests or counts without a limit.
pub fn stutter(dice: &mut Dice, input: &[u8]) -> Edit {
    let own = tokens(input);
    let chosen = &own[span(dice, own.len(), 8)];
    let (Some(first), Some(last)) = (chosen.first(), chosen.last()) else { return Edit::default() };
    let range = if dice.below(5) == 0 { line(input, first.start) } else { first.start..last.end };
    let times =
        if dice.below(100) == 0 { *pick(dice, &[33_000, 70_000]) } else { *pick(dice, &[2, 99, 130, 300, 2_000]) };
    let piece = &input[range.clone()];
    // Each copy may get names of its own.
    let many: Vec<u8> = match piece.iter().rposition(u8::is_ascii_alphabetic).filter(|_| dice.below(2) == 0) {
        Some(at) => {
            (0..times).flat_map(|n| [&piece[..=at], n.to_string().as_bytes(), &piece[at + 1..]].concat()).collect()
        }
        None => piece.repeat(times),
    };
    (range, many)
}
