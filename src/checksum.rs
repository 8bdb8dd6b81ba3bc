//! CRC-32.

/// Extends a running CRC-32, which starts from 0.
pub fn crc32(before: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(before);
    hasher.update(bytes);
    hasher.finalize()
}

#[cfg(test)]
mod tests {
    #[test]
    fn pieces_give_the_checksum_of_the_whole() {
        assert_eq!([&b"1234"[..], b"", b"56789"].into_iter().fold(0, super::crc32), 0xCBF4_3926);
    }
}
