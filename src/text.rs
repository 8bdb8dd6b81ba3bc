//! From the bytes of a file to its text.

use std::io::Read;

/// Gives UTF-8 with no byte-order mark, whether the file was saved as that or, with a mark, as UTF-16. Bytes that are
/// not valid UTF-8 pass through, for the reader to report; broken UTF-16 becomes U+FFFD.
///
/// No other encoding may be asked for here: `scripts/rustc` leaves their tables out of the site.
pub fn decoded(source: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read(bytes: &[u8]) -> Vec<u8> {
        let mut text = Vec::new();
        decoded(bytes).read_to_end(&mut text).unwrap();
        text
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn each_encoding_gives_the_same_text(text in "[a\né漢😀]{0,12}") {
            let marked = format!("\u{feff}{text}");
            let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
            for file in [text.as_bytes(), marked.as_bytes(), &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes)] {
                prop_assert_eq!(read(file), text.as_bytes());
            }
        }
    }

    #[test]
    fn damage_is_not_dropped() {
        assert_eq!(read(b"\xEF\xBBa\xFF"), b"\xEF\xBBa\xFF");
        assert_eq!(read(b"\xFF\xFEa\0b"), "a\u{fffd}".as_bytes());
        assert_eq!(read(b"\xFF\xFE\0\xDCa\0\0\xD8"), "\u{fffd}a\u{fffd}".as_bytes());
    }
}
