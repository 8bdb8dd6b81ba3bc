//! An input of several named parts, as one string of bytes that can be varied whole.

use memchr::memmem;

const MARK: &[u8] = b"\n@@";

pub fn join(parts: &[(&str, &[u8])]) -> Vec<u8> {
    parts.iter().flat_map(|(name, bytes)| [MARK, name.as_bytes(), b"\n", bytes].concat()).collect()
}

pub fn split(input: &[u8]) -> Vec<(String, &[u8])> {
    let starts: Vec<usize> = memmem::find_iter(input, MARK).chain([input.len()]).collect();
    let parts = starts.windows(2).filter_map(|ends| {
        let mut halves = input[ends[0] + MARK.len()..ends[1]].splitn(2, |&byte| byte == b'\n');
        Some((String::from_utf8_lossy(halves.next()?).into(), halves.next()?))
    });
    parts.collect()
}
