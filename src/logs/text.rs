//! Small things that every format writes in much the same way: times, actions and prose.

use std::borrow::Cow;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use speedate::MicrosecondsPrecisionOverflowBehavior::Truncate;
use speedate::{DateTime, DateTimeConfig, Time, TimeConfig, TimestampUnit};

use crate::board::Action;
use crate::run::Offered;

/// Milliseconds since the Unix epoch, from RFC 3339. A time without a zone is taken for UTC, and the epoch itself,
/// which our writer puts where it has no time, for none.
pub fn parse_time(text: &str) -> Option<i64> {
    let config = TimeConfig { microseconds_precision_overflow_behavior: Truncate, ..TimeConfig::default() };
    let time = DateTime::parse_bytes_rfc3339_with_config(text.as_bytes(), &config).ok()?;
    Some(time.timestamp_tz_ms()).filter(|&time| time != 0)
}

/// A time as Python's `isoformat` writes it.
pub fn format_time(milliseconds: i64) -> String {
    let config = DateTimeConfig { timestamp_unit: TimestampUnit::Millisecond, ..DateTimeConfig::default() };
    match DateTime::from_timestamp_with_config(milliseconds, 0, &config) {
        Ok(DateTime { date, time: Time { hour, minute, second, microsecond, .. } }) => {
            format!("{date}T{hour:02}:{minute:02}:{second:02}.{microsecond:06}+00:00")
        }
        Err(_) => format_time(0),
    }
}

pub fn from_seconds(seconds: f64) -> i64 {
    (seconds * 1000.0) as i64
}

/// The first `length` bytes of `text`, or a little less.
pub fn clip(text: &str, length: usize) -> &str {
    &text[..text.floor_char_boundary(length)]
}

/// The whole number that follows `label` in `text`.
pub fn number_after<T: std::str::FromStr>(text: &str, label: &str) -> Option<T> {
    let rest = text.split_once(label)?.1.trim_start();
    rest[..rest.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(rest.len())].parse().ok()
}

/// `text` with the value hidden wherever it gives an API key, as transcripts and tool output sometimes do.
pub fn without_keys(text: &str) -> Cow<'_, str> {
    let is_secret = |c: char| c.is_ascii_graphic() && !"\"'`\\,;&<>()[]{}".contains(c);
    let (bytes, mut kept, mut done) = (text.as_bytes(), String::new(), 0);
    for at in memchr::memchr2_iter(b'k', b'K', bytes) {
        let before = &bytes[..at - usize::from(matches!(bytes[..at].last(), Some(b'_' | b'-' | b' ')))];
        let is = |word: Option<&[u8; 3]>, wanted: &[u8]| word.is_some_and(|word| word.eq_ignore_ascii_case(wanted));
        if at < done || !is(bytes[at..].first_chunk(), b"key") || !is(before.last_chunk(), b"api") {
            continue;
        }
        let value = text[at + 3..].trim_start_matches([' ', '"', '\'', '\\', ':', '=', ']']);
        let start = text.len() - value.len();
        if start == at + 3 {
            continue;
        }
        let length = value.find(|c| !is_secret(c)).unwrap_or(value.len());
        let assigned = text[at..start].contains([':', '=']);
        if assigned && length > 0 || length >= 20 {
            kept.extend([&text[done..start], "[hidden]"]);
            done = start + length;
        }
    }
    if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(kept + &text[done..]) }
}

/// A string that is copied only if it has escapes. Inside an `Option`, serde would copy a bare `Cow` every time.
#[derive(Default, serde::Deserialize)]
pub struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl std::ops::Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// An action's official number, written as that or as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionId {
    pub id: u8,
    pub by_name: bool,
}

impl ActionId {
    pub fn named(name: &str) -> Option<Self> {
        let loosely = || {
            let name = name.trim().trim_start_matches("GameAction.");
            Action::id_of(&name.to_ascii_uppercase()).or_else(|| name.parse().ok().filter(|&id| id < 8))
        };
        Action::id_of(name).or_else(loosely).map(|id| Self { id, by_name: true })
    }

    /// The action, or `None` for a click that lacks its cell.
    pub fn at(self, x: Option<i32>, y: Option<i32>) -> Option<Action> {
        Action::from_id(self.id, x.zip(y))
    }
}

/// The actions in a list, if there is one.
pub fn offered(ids: Option<Vec<ActionId>>) -> Offered {
    ids.into_iter().flatten().map(|action| action.id).collect()
}

impl<'de> Deserialize<'de> for ActionId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Id;
        impl Visitor<'_> for Id {
            type Value = ActionId;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("an action: 0 to 7, RESET, or ACTION1 to ACTION7")
            }

            fn visit_u64<E: de::Error>(self, id: u64) -> Result<ActionId, E> {
                let known = (id < 8).then_some(ActionId { id: id as u8, by_name: false });
                known.ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(id), &self))
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<ActionId, E> {
                ActionId::named(name).ok_or_else(|| E::invalid_value(de::Unexpected::Str(name), &self))
            }
        }
        deserializer.deserialize_any(Id)
    }
}

/// The `data` of an action. Only a click has a cell.
#[derive(Default, serde::Deserialize)]
pub struct ActionData {
    pub x: Option<i32>,
    pub y: Option<i32>,
    pub game_id: Option<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_hidden_however_they_are_written() {
        let text = r#"{\"api_key\": \"abc-123\"} ARC_API_KEY=s3cret X-API-Key: é apiKey='k' the api key is needed"#;
        let hidden =
            r#"{\"api_key\": \"[hidden]\"} ARC_API_KEY=[hidden] X-API-Key: é apiKey='[hidden]' the api key is needed"#;
        assert_eq!(without_keys(text), hidden);
        let endless = "apikey".repeat(200_000);
        assert!(without_keys(&endless) == endless, "and in linear time");
    }

    #[test]
    fn times_go_out_as_they_came_in() {
        let text = "2026-08-21T06:00:25.006000+00:00";
        assert_eq!(parse_time(text).map(format_time).as_deref(), Some(text));
        assert_eq!(parse_time("2026-08-21 06:00:25.006"), parse_time(text));
        assert_eq!(parse_time("2026-08-21T08:00:25,006000999+0200"), parse_time(text));
        assert_eq!(format_time(-1), "1969-12-31T23:59:59.999000+00:00");
        assert_eq!(format_time(i64::MIN), "1970-01-01T00:00:00.000000+00:00");
    }
}
