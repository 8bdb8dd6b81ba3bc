//! A JSON tree shaped for puzzle files.
//!
//! Unlike `serde_json::Value` it keeps repeated keys, which must be reported, and holds a row of colours at a byte a
//! cell, which is nearly all that these files contain.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::grid::{Flaw, Grid, MAX_SIDE};

/// Transcripts: often most of a result file, and never read.
const SKIPPED_KEYS: [&str; 4] = ["choices", "reasoning_content", "reasoning_summary", "tool_calls"];

#[derive(Debug)]
pub enum Json<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// A list of nothing but colours, or an empty list.
    Row(Vec<u8>),
    List(Vec<Json<'a>>),
    Map(Vec<(Cow<'a, str>, Json<'a>)>),
}

impl<'a> Json<'a> {
    /// The value of the first such key; null if there is none.
    pub fn get(&self, key: &str) -> &Self {
        self.fields().iter().find(|(name, _)| name == key).map_or(&Self::Null, |(_, value)| value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.fields().iter().any(|(name, _)| name == key)
    }

    pub fn fields(&self) -> &[(Cow<'a, str>, Self)] {
        if let Self::Map(fields) = self { fields } else { &[] }
    }

    /// The items of a list, unless they are all colours.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// A whole number from 0 up.
    pub fn index(&self) -> Option<usize> {
        self.number().filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as usize)
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn grid(&self) -> Result<Grid, Flaw> {
        let rows = match self {
            Self::Null => return Err(Flaw::Null),
            Self::Row(cells) if cells.is_empty() => return Err(Flaw::Empty),
            Self::List(rows) => rows,
            _ => return Err(Flaw::NotRows),
        };
        let rows = (1..).zip(rows).map(|(row, cells)| match cells {
            Self::Row(cells) => Ok(cells.as_slice()),
            Self::List(cells) => {
                let bad = cells.iter().find(|cell| cell.index().is_none_or(|colour| colour > 9));
                Err(Flaw::BadColour { row, value: bad.map(Self::to_string).unwrap_or_default() })
            }
            _ => Err(Flaw::NotRows),
        });
        Grid::from_rows(&rows.collect::<Result<Vec<_>, _>>()?)
    }
}

/// A few words for the value, to put in a message.
impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(value) => write!(f, "{value}"),
            Self::Text(text) => write!(f, "\"{}\"", text.chars().take(20).collect::<String>().escape_debug()),
            Self::Row(_) | Self::List(_) => f.write_str("a list"),
            Self::Map(_) => f.write_str("an object"),
        }
    }
}

impl<'de> Deserialize<'de> for Json<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut place = Place::Lone(Json::Null);
        deserializer.deserialize_any(&mut place)?;
        Ok(place.finish())
    }
}

/// Where the next value goes. Writing in place spares a list of colours from building a [`Json`] for each cell.
enum Place<'a> {
    /// On the end of a list that has held only colours so far.
    Row(Vec<u8>),
    List(Vec<Json<'a>>),
    /// In place of a lone value.
    Lone(Json<'a>),
}

impl<'a> Place<'a> {
    fn put<E>(&mut self, value: Json<'a>) -> Result<(), E> {
        match self {
            Self::Row(cells) => {
                let before = cells.iter().map(|&cell| Json::Number(cell.into()));
                *self = Self::List(before.chain([value]).collect());
            }
            Self::List(items) => items.push(value),
            Self::Lone(lone) => *lone = value,
        }
        Ok(())
    }

    fn finish(self) -> Json<'a> {
        match self {
            Self::Row(cells) => Json::Row(cells),
            Self::List(items) => Json::List(items),
            Self::Lone(value) => value,
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Place<'de> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Place<'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    #[inline]
    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        match self {
            Place::Row(cells) if number <= 9 => {
                cells.push(number as u8);
                Ok(())
            }
            _ => self.put(Json::Number(number as f64)),
        }
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.put(Json::Number(number as f64))
    }

    /// Arrays of floats are saved as `1.0`, which the Python scorers take as equal to 1.
    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        if (0.0..=9.0).contains(&number) && number.fract() == 0.0 {
            self.visit_u64(number as u64)
        } else {
            self.put(Json::Number(number))
        }
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.put(Json::Bool(value))
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.put(Json::Null)
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<(), E> {
        self.put(Json::Text(text.into()))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.put(Json::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut list = Place::Row(Vec::with_capacity(MAX_SIDE));
        while items.next_element_seed(&mut list)?.is_some() {}
        self.put(list.finish())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut fields = Vec::new();
        while let Some(Json::Text(key)) = map.next_key()? {
            if SKIPPED_KEYS.contains(&&*key) {
                map.next_value::<IgnoredAny>()?;
            } else {
                fields.push((key, map.next_value()?));
            }
        }
        self.put(Json::Map(fields))
    }
}
