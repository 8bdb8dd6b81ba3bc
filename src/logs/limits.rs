//! What one opening of files may hold. Each limit is well above real use, and together they bound time and memory.

pub use crate::run::{MEMORY, MEMORY_BYTES};

/// Bytes read, after unpacking.
pub const UNPACKED_BYTES: u64 = 16 << 30;
pub const RUNS: usize = 20_000;
pub const FILES: usize = 200_000;
/// One JSON record without its boards, or one line or block of a text log.
pub const RECORD_BYTES: usize = 128 << 20;
/// One move's reasoning, if it is to be read as JSON. Parsed, it takes many times as much.
pub const REASONING_BYTES: usize = 4 << 20;
/// Boards for one action. The engine allows 1,001.
pub const BOARDS_PER_MOVE: usize = 10_000;
/// Levels in a game.
pub const LEVELS: u32 = 1_000;
/// Damaged lines in one file, beyond which it is not taken for a log.
pub const DAMAGED_LINES: usize = 100_000;
/// A zip archive, which is held in memory because its index comes last.
pub const ZIP_BYTES: u64 = 1 << 30;
/// Archives within archives.
pub const ARCHIVE_DEPTH: usize = 4;
/// One file that is not a log, such as a game or a puzzle set.
pub const OTHER_FILE_BYTES: u64 = 64 << 20;
/// All such files together.
pub const OTHER_FILES_BYTES: usize = 512 << 20;

/// What the runs read so far have used of [`MEMORY_BYTES`] and [`RUNS`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Used {
    pub bytes: usize,
    pub runs: usize,
}

/// The error for input past a limit.
pub fn exceeded(what: &str) -> std::io::Error {
    std::io::Error::new(std::io::ErrorKind::FileTooLarge, format!("this is past the limit of {what}"))
}
