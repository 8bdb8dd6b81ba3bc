//! CRC-32, for code that the page shares. crc32fast is quicker, but its tables would add 16 KB to the first screen.

use crc::{CRC_32_ISO_HDLC, Crc};

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Extends a running CRC-32, which starts from 0.
pub fn crc32(before: u32, bytes: &[u8]) -> u32 {
    let mut digest = CRC.digest_with_initial((!before).reverse_bits());
    digest.update(bytes);
    digest.finalize()
}

#[cfg(test)]
mod tests {
    #[test]
    fn pieces_give_the_checksum_of_the_whole() {
        assert_eq!([&b"1234"[..], b"", b"56789"].into_iter().fold(0, super::crc32), 0xCBF4_3926);
    }
}
