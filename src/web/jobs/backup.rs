//! Everything that is stored, to and from one file.
//!
//! The file is gzipped JSON lines: `{"arcscope_backup": 1}`, then `[key, record]` for each record as it is stored, so
//! a new kind of record needs nothing here. What JSON lacks is written as `{"$bytes": base64}`, `{"$bigint": digits}`,
//! `{"$map": pairs}` and `{"$number": text}`.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use js_sys::{Array, BigInt, Map, Object, Reflect, Uint8Array};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::{Value, json};
use wasm_bindgen::{JsCast, JsValue};

use super::blob::BlobReader;
use crate::web::Failure;
use crate::web::storage::{self, Batch};
use crate::web::worker::{Context, Job};

const VERSION: u64 = 1;
const MOST_UNPACKED_BYTES: u64 = 2 << 30;
const MOST_RECORD_BYTES: u64 = 512 << 20;

fn to_json(value: &JsValue) -> Value {
    let list = |values: Array| Value::from_iter(values.iter().map(|value| to_json(&value)));
    if let Some(text) = value.as_string() {
        text.into()
    } else if let Some(number) = value.as_f64() {
        if number.is_finite() { number.into() } else { json!({"$number": number.to_string()}) }
    } else if let Some(flag) = value.as_bool() {
        flag.into()
    } else if let Some(number) = value.dyn_ref::<BigInt>() {
        json!({"$bigint": format!("{number}")})
    } else if let Some(bytes) = value.dyn_ref::<Uint8Array>() {
        json!({"$bytes": STANDARD.encode(bytes.to_vec())})
    } else if value.is_instance_of::<Map>() {
        json!({"$map": list(Array::from(value))})
    } else if Array::is_array(value) {
        list(Array::from(value))
    } else if let Some(object) = Object::try_from(value) {
        let field = |name: JsValue| Some((name.as_string()?, to_json(&Reflect::get(object, &name).ok()?)));
        Value::Object(Object::keys(object).iter().filter_map(field).collect())
    } else {
        Value::Null
    }
}

fn from_json(value: &Value) -> Option<JsValue> {
    Some(match value {
        Value::Null => JsValue::UNDEFINED,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_f64()?.into(),
        Value::String(text) => text.into(),
        Value::Array(values) => values.iter().map(from_json).collect::<Option<Array>>()?.into(),
        Value::Object(fields) => match fields.iter().next().map(|(name, value)| (name.as_str(), value)) {
            Some(("$number", text)) => text.as_str()?.parse::<f64>().ok()?.into(),
            Some(("$bigint", text)) => text.as_str()?.parse::<i128>().ok()?.into(),
            Some(("$bytes", text)) => Uint8Array::from(STANDARD.decode(text.as_str()?).ok()?.as_slice()).into(),
            Some(("$map", pairs)) => {
                let set = |map: Map, pair: &Value| Some(map.set(&from_json(pair.get(0)?)?, &from_json(pair.get(1)?)?));
                pairs.as_array()?.iter().try_fold(Map::new(), set)?.into()
            }
            _ => {
                let pair = |(name, value): (&String, &Value)| Some(Array::of2(&name.into(), &from_json(value)?));
                Object::from_entries(&fields.iter().map(pair).collect::<Option<Array>>()?.into()).ok()?.into()
            }
        },
    })
}

/// Gives the backup file.
#[derive(Serialize, Deserialize)]
pub struct Backup;

impl Job for Backup {
    type Output = ByteBuf;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<ByteBuf, Failure> {
        let mut file = GzEncoder::new(Vec::new(), Compression::fast());
        writeln!(file, "{}", json!({"arcscope_backup": VERSION}))?;
        for (key, record) in storage::raw_entries("").await? {
            file.write_all((json!([key, to_json(&record)]).to_string() + "\n").as_bytes())?;
        }
        Ok(file.finish()?.into())
    }
}

/// Adds the records of the attached backup, all or none. Nothing that is stored already is changed.
#[derive(Serialize, Deserialize)]
pub struct Restore;

#[derive(Serialize, Deserialize)]
pub struct Restored {
    pub added: usize,
    /// Records that are here in another version, which was kept.
    pub differing: usize,
    /// Numbered lists that were here already, and are now longer.
    pub lengthened: Vec<String>,
}

/// Numbered records, such as a run's moves, make one list, and half of one copy must not be joined to half of another.
fn list_of(key: &str) -> &str {
    key.rsplit_once('/')
        .filter(|(list, last)| list.contains('/') && last.parse::<u64>().is_ok())
        .map_or(key, |(list, _)| list)
}

impl Job for Restore {
    type Output = Restored;
    type Progress = ();

    async fn run(self, context: &Context<Self>) -> Result<Restored, Failure> {
        let mut file = BufReader::new(GzDecoder::new(BlobReader::new(context.file()?)).take(MOST_UNPACKED_BYTES + 1));
        let mut next_line = || {
            let mut line = String::new();
            match file.by_ref().take(MOST_RECORD_BYTES).read_line(&mut line)? {
                _ if file.get_ref().limit() == 0 => Err(Failure::from("it unpacks to more than 2 GB")),
                0 => Ok(None),
                _ => Ok(Some(serde_json::from_str::<Value>(&line)?)),
            }
        };
        match next_line().ok().flatten().and_then(|header| header["arcscope_backup"].as_u64()) {
            Some(..=VERSION) => {}
            Some(_) => return Err("This backup was made by a newer arcscope. Reload the page.".into()),
            None => return Err("This is not an arcscope backup.".into()),
        }

        let stored: HashMap<String, JsValue> = storage::raw_entries("").await?.into_iter().collect();
        let (mut missing, mut differing) = (Vec::new(), HashSet::new());
        let damaged = |failure: Failure| failure.context("This backup is damaged, and nothing was restored");
        while let Some(line) = next_line().map_err(damaged)? {
            let (key, record) =
                line[0].as_str().zip(from_json(&line[1])).ok_or_else(|| damaged("a record cannot be read".into()))?;
            match stored.get(key) {
                None => missing.push((key.to_owned(), record)),
                Some(here) if to_json(here) != line[1] => drop(differing.insert(list_of(key).to_owned())),
                Some(_) => {}
            }
        }
        missing.retain(|(key, _)| !differing.contains(list_of(key)));
        let mut begun: HashSet<&str> = stored.keys().map(|key| list_of(key)).collect();
        let lengthened = missing.iter().filter_map(|(key, _)| begun.take(list_of(key))).map(String::from).collect();
        let restored = Restored { added: missing.len(), differing: differing.len(), lengthened };
        missing.into_iter().fold(Batch::default(), |batch, (key, record)| batch.put_raw(key, record)).commit().await?;
        Ok(restored)
    }
}
