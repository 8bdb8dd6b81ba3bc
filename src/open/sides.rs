//! The small files that harnesses keep beside a log, which name its game, its seed and its player.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::Leftovers;
use super::join::Found;
use crate::games::{GameInfo, folder_of, name_of, names_game};
use crate::logs::{arc_skill, retrodict};
use crate::run::{Format, Run};

/// Adds what side files say to the runs beside them. Gives the games that a `metadata.json` describes.
pub fn apply(found: &mut [Found], leftovers: &mut Leftovers) -> Vec<GameInfo> {
    // An agent's own copy of its log lies a folder down, in `workspace/`.
    let mut nearby: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, Found { run, .. }) in found.iter().enumerate() {
        let folder = folder_of(&run.source.file);
        let above = (name_of(folder) == "workspace/").then(|| folder_of(folder));
        std::iter::once(folder).chain(above).for_each(|folder| nearby.entry(folder.into()).or_default().push(index));
    }
    let (mut infos, any_runs) = (Vec::new(), !found.is_empty());
    leftovers.claim(|path, bytes| {
        let text = String::from_utf8_lossy(bytes);
        if name_of(path).ends_with("metadata.json") || text.contains("\"baseline_actions\"") {
            let info = GameInfo::parse(&text).ok();
            let described = info.is_some();
            infos.extend(info);
            return described && (any_runs || name_of(path) == "metadata.json");
        }
        let Some(indices) = nearby.get(folder_of(path)) else { return false };
        let fields = fields(&text);
        let (is_receipts, is_transcript) = (text.contains("\"end_event\""), text.contains("\"invocation\""));
        // Among several logs of one kind, only a name can say which a side file belongs to.
        let of_kind = |format| {
            indices
                .iter()
                .filter(|&&index| {
                    found[index].run.source.format == format
                        && folder_of(&found[index].run.source.file) == folder_of(path)
                })
                .count()
        };
        let is_alone: HashMap<Format, bool> = SIDED.into_iter().map(|format| (format, of_kind(format) <= 1)).collect();
        let mut used = false;
        for &index in indices {
            let run = &mut found[index].run;
            let alone = is_alone.get(&run.source.format) == Some(&true);
            let joined = match run.source.format {
                Format::Duck => {
                    path.split_once("_viewer_data").is_some_and(|(stem, _)| {
                        run.source.file.starts_with(&format!("{stem}_events")) || indices.len() == 1
                    }) && describe(run, &fields)
                }
                _ if !alone => false,
                Format::ArcSkill | Format::Assay if is_receipts => arc_skill::add_receipts(run, bytes),
                Format::ArcSkill | Format::Assay if name_of(path).eq_ignore_ascii_case("notes.md") => {
                    run.notes = crate::logs::without_keys(&text).into();
                    true
                }
                Format::ArcSkill | Format::Assay => {
                    ["public_info", "harness", "seed"].iter().any(|name| fields.get(name).is_some())
                        && describe(run, &fields)
                }
                Format::ProLong => fields.get("replay_url").or(fields.get("guid")).is_some() && describe(run, &fields),
                Format::StepRecords => fields.get("total_steps").is_some() && describe(run, &fields),
                Format::Retrodict if fields.get("invocations").is_some() => describe(run, &fields),
                Format::Retrodict => is_transcript && retrodict::add_transcript(run, bytes),
                _ => false,
            };
            run.source.joined.extend(joined.then(|| path.into()));
            used |= joined;
        }
        used
    });
    infos
}

/// The formats whose side files are told only by their folder.
const SIDED: [Format; 5] = [Format::ArcSkill, Format::Assay, Format::ProLong, Format::StepRecords, Format::Retrodict];

/// A JSON object, or the `name: value` lines of PRO-LONG's `run_info.txt`.
fn fields(text: &str) -> Value {
    let lines = || {
        text.lines()
            .take(20)
            .filter_map(|line| line.split_once(": "))
            .map(|(name, value)| (name, json!(value.trim())))
            .collect()
    };
    serde_json::from_str(text).unwrap_or_else(|_| lines())
}

/// Fills in what `run` lacks from the known fields of a side file. False if the file is about another game.
fn describe(run: &mut Run, fields: &Value) -> bool {
    let text = |name: &str| fields[name].as_str().filter(|text| !text.is_empty()).map(String::from);
    let number = |name: &str| u32::try_from(fields[name].as_u64()?).ok();
    let Some(id) = fields["public_info"]["game_id"].as_str().map(String::from).or(text("game_id")) else {
        return false;
    };
    match &run.setup.game_id {
        Some(own) if names_game(&id, own) => {}
        Some(own) if !names_game(own, &id) => return false,
        _ => run.setup.game_id = Some(id),
    }
    run.setup.seed = fields["seed"].as_u64().unwrap_or(run.setup.seed);
    run.win_levels = run.win_levels.or(number("total_levels"));
    run.source.pass = run.source.pass.or(number("pass_index"));
    run.source.guid = run.source.guid.take().or(text("guid"));
    let labels = &mut run.labels;
    labels.model = text("model").or(labels.model.take());
    labels.effort = text("reasoning_effort").or(labels.effort.take());
    labels.harness = labels.harness.take().or(text("agent_name"));
    labels.cost = fields["cost_usd"].as_f64().or(labels.cost);
    true
}
