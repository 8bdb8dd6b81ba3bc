//! Sees through gzip and zip.

use std::io::{self, BufReader, Cursor, Read};

use super::Opener;
use crate::games::name_of;
use crate::logs::{Window, limits, read_up_to};

/// A file on its way in.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub path: &'a str,
    /// Whether the user picked this very file, rather than a folder or an archive that holds it.
    pub picked: bool,
    /// How many archives it is inside.
    pub depth: usize,
}

/// What file managers and tools leave among people's files.
pub fn is_litter(path: &str) -> bool {
    let name = name_of(path);
    let in_litter = path.split('/').any(|folder| matches!(folder, "__MACOSX" | ".git" | "__pycache__"));
    in_litter || name.starts_with("._") || name == ".DS_Store"
}

/// Whether a file is an archive of a kind that is not opened. A tar's logs are plain text, and must not be read as one.
pub async fn is_other_archive(window: &mut Window<'_>) -> bool {
    let head = window.head(263).await;
    let signatures = [&b"7z\xBC\xAF"[..], b"Rar!", b"\xFD7zXZ", b"BZh", b"\x28\xB5\x2F\xFD"];
    matches!(head.get(257..), Some(b"ustar\0" | b"ustar ")) && head.contains(&0)
        || signatures.iter().any(|start| head.starts_with(start))
}

impl Opener<'_> {
    pub(super) async fn unpack(&mut self, entry: Entry<'_>, reader: &mut dyn Read) {
        if is_litter(entry.path) && !entry.picked || name_of(entry.path).starts_with("._") {
            return;
        }
        self.files += 1;
        let read = match self.files {
            files if files <= limits::FILES => self.by_signature(entry, reader).await,
            files if files == limits::FILES + 1 => Err(limits::exceeded("200,000 files opened at once")),
            _ => Ok(()),
        };
        if let Err(error) = read {
            self.fail(entry.path, error.to_string());
        }
    }

    async fn by_signature(&mut self, entry: Entry<'_>, reader: &mut dyn Read) -> io::Result<()> {
        let signature = read_up_to(reader, 4).await?;
        let mut whole = signature.as_slice().chain(reader);
        match signature[..] {
            [0x1F, 0x8B, ..] | [b'P', b'K', 3 | 5, 4 | 6] if entry.depth == limits::ARCHIVE_DEPTH => {
                Err(limits::exceeded("4 archives within one another"))
            }
            [0x1F, 0x8B, ..] => {
                let mut unpacked = flate2::bufread::MultiGzDecoder::new(BufReader::with_capacity(256 << 10, whole));
                Box::pin(self.by_signature(Entry { depth: entry.depth + 1, ..entry }, &mut unpacked)).await
            }
            [b'P', b'K', 3 | 5, 4 | 6] => Box::pin(self.zip(entry, &mut whole)).await,
            _ => Box::pin(self.plain(&entry, &mut whole)).await,
        }
    }

    async fn zip(&mut self, entry: Entry<'_>, reader: &mut dyn Read) -> io::Result<()> {
        let bytes = read_up_to(reader, limits::ZIP_BYTES + 1).await?;
        if bytes.len() as u64 > limits::ZIP_BYTES {
            return Err(limits::exceeded("1 GB for a zip archive: unpack it and open the folder"));
        }
        // An archive that came out of another was unpacked too.
        self.unpacked += if entry.depth > 0 { bytes.len() as u64 } else { 0 };
        let damaged = |error| io::Error::other(format!("this zip archive is damaged or cut off ({error})"));
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if archive
            .decompressed_size()
            .is_some_and(|size| size + u128::from(self.unpacked) > limits::UNPACKED_BYTES.into())
        {
            return Err(limits::exceeded("16 GB opened at once"));
        }
        if self.files + archive.len() > limits::FILES {
            return Err(limits::exceeded("200,000 files opened at once"));
        }
        for index in 0..archive.len() {
            if self.unpacked > limits::UNPACKED_BYTES {
                return Err(limits::exceeded("16 GB opened at once"));
            }
            match archive.by_index(index) {
                Ok(member) if member.is_dir() => {}
                Ok(mut member) => {
                    let name = String::from_utf8_lossy(member.name_raw()).replace('\\', "/");
                    let path = format!("{}/{name}", entry.path);
                    self.unpack(Entry { path: &path, picked: false, depth: entry.depth + 1 }, &mut member).await;
                }
                Err(error) => {
                    self.fail(entry.path, format!("file {} of this zip archive cannot be read ({error})", index + 1))
                }
            }
        }
        Ok(())
    }
}
