//! Tells formats apart by content. Names do not help: four unrelated formats are called `events.jsonl`.

use memchr::memmem;

use super::window::Window;
use crate::run::Format;

/// Strings that a JSON format always has and the others never do. The format whose first string comes earliest wins,
/// if its second is there too. Within another string their quotes would be escaped, so quoted logs do not mislead.
const JSON_SIGNS: [(&str, &str, Format); 9] = [
    ("\"action_input\"", "\"data\"", Format::Recording),
    ("\"counts_action\"", "\"level_before\"", Format::ArcSkill),
    ("\"board\"", "\"action_num\"", Format::Duck),
    ("\"game_runs\"", "", Format::Taaf),
    ("\"run_started\"", "\"grid\"", Format::Schema),
    ("\"turn_started\"", "\"grid\"", Format::Schema),
    ("\"game_action\"", "\"grid\"", Format::Symbolica),
    ("\"messages_sent\"", "\"step\"", Format::StepRecords),
    ("\"environments\"", "\"runs\"", Format::Scorecard),
];

/// The format of the log that `window` is at the start of, if it is a log. Nothing is consumed.
pub async fn detect(window: &mut Window<'_>) -> Option<Format> {
    // Nearly every log shows itself at once. A long transcript before the first step takes a longer look.
    for length in [16 << 10, 256 << 10, 4 << 20] {
        let head = window.head(length).await;
        let Some(format) = format_of(head) else { if head.len() < length { break } else { continue } };
        if memchr::memchr(b'\n', head).is_none() && memchr::memchr(b'\r', head.trim_ascii_end()).is_some() {
            window.end_lines_at_returns();
        }
        return Some(format);
    }
    None
}

fn format_of(head: &[u8]) -> Option<Format> {
    // A JSON file is often one long line, so its end is looked for with memchr.
    let lines = || {
        let ends = memchr::memchr2_iter(b'\n', b'\r', head).chain([head.len()]);
        let lines = ends.scan(0, |start, end| Some(head[std::mem::replace(start, end + 1)..end].trim_ascii()));
        lines.filter(|line| !line.is_empty())
    };
    let is_json = |line: &[u8]| {
        line.strip_prefix(b"[").unwrap_or(line).trim_ascii_start().first().is_none_or(|&first| first == b'{')
    };
    // A few lines of something else may come first, such as a shell's prompt or the end of a cut record.
    if lines().take(5).any(is_json) {
        let has = |sign: &str| memmem::find(head, sign.as_bytes());
        let found =
            JSON_SIGNS.iter().filter_map(|&(first, second, format)| Some((has(first)?, has(second).map(|_| format)?)));
        if let Some((_, format)) = found.min_by_key(|&(at, _)| at) {
            return Some(format);
        }
    }
    lines().zip(lines().skip(1)).take(20).find_map(|(line, next)| match () {
        () if super::prolong::is_rule(line) && super::prolong::is_header(next) => Some(Format::ProLong),
        () if line.starts_with(b"[STEP ") && next.starts_with(b"[ACTION]") => Some(Format::Retrodict),
        () => None,
    })
}
