//! The small files that harnesses keep beside a log, which name its game, its seed and its player.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Leftovers;
use super::join::Found;
use crate::board::State;
use crate::games::{GameInfo, folder_of, game_name, name_of, names_game, public};
use crate::logs::{arc_skill, clip, retrodict, without_keys};
use crate::run::{Counts, Format, Reported, Run, Source};

/// Bytes of an agent's notes that are kept.
const MOST_NOTES: usize = 1 << 16;

/// A kind of side file.
#[derive(Clone, Copy)]
enum Side {
    /// Fields for [`describe`].
    Settings,
    Receipts,
    Transcript,
    Notes,
    /// It adds nothing to the logs beside it.
    Spare,
}

/// What kind of side file this is, and the format of the log that it goes with.
fn side_of(path: &str, text: &str, fields: &Value) -> Option<(Side, Format)> {
    let has = |name: &str| fields.get(name).is_some();
    Some(match () {
        () if has("actions_per_level") => (Side::Settings, Format::Duck),
        () if has("games") && text.contains("_scores\"") => (Side::Spare, Format::Duck),
        () if has("actions") && name_of(path) == "actions.json" => (Side::Spare, Format::ProLong),
        () if has("scorecard_id") && has("guid") => (Side::Settings, Format::ProLong),
        () if has("total_steps") => (Side::Settings, Format::StepRecords),
        () if has("invocations") => (Side::Settings, Format::Retrodict),
        () if has("public_info") || name_of(path) == "config.json" => (Side::Settings, Format::ArcSkill),
        () if name_of(path).eq_ignore_ascii_case("notes.md") => (Side::Notes, Format::ArcSkill),
        () if path.ends_with(".jsonl") && text.contains("\"end_event\"") => (Side::Receipts, Format::ArcSkill),
        () if text.contains("\"invocation\"") => (Side::Transcript, Format::Retrodict),
        () => return None,
    })
}

/// Adds what side files say to the runs beside them. Gives the games that a `metadata.json` describes.
pub fn apply(found: &mut Vec<Found>, leftovers: &mut Leftovers) -> Vec<GameInfo> {
    // The logs of each format by folder, and for Duck by the start of the name too. An agent's own copy of its log
    // lies a folder down, in `workspace/`.
    let mut logs: HashMap<(Format, String), Vec<usize>> = HashMap::new();
    for (index, Found { run, .. }) in found.iter().enumerate() {
        let (file, format) = (&run.source.file, run.source.format);
        let format = if format == Format::Assay { Format::ArcSkill } else { format };
        let above = folder_of(file).strip_suffix("workspace/");
        let stem = file.rsplit_once("_events").map(|(stem, _)| stem);
        for place in [folder_of(file)].into_iter().chain(above).chain(stem) {
            logs.entry((format, place.into())).or_default().push(index);
        }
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
        let fields = if any_runs { fields(&text) } else { return false };
        let Some((side, format)) = side_of(path, &text, &fields) else { return false };
        let by_name = path.rsplit_once("_viewer_data").and_then(|(stem, _)| logs.get(&(format, stem.into())));
        let Some(indices) = by_name.or_else(|| logs.get(&(format, folder_of(path).into()))) else { return false };
        if matches!(side, Side::Spare) {
            return true;
        }
        // Among several logs in one folder, nothing says which a side file belongs to.
        let beside = indices.iter().filter(|&&index| folder_of(&found[index].run.source.file) == folder_of(path));
        let mut files = beside.map(|&index| found[index].file);
        if files.next().is_some_and(|first| files.any(|file| file != first)) {
            return false;
        }
        let mut used = false;
        for &index in indices {
            let run = &mut found[index].run;
            let joined = match side {
                Side::Settings => describe(run, &fields),
                Side::Receipts => arc_skill::add_receipts(run, &text),
                Side::Transcript => retrodict::add_transcript(run, &text),
                Side::Spare => false,
                Side::Notes => {
                    run.notes = without_keys(clip(&text, MOST_NOTES)).into();
                    true
                }
            };
            run.source.joined.extend(joined.then(|| path.into()));
            used |= joined;
        }
        used
    });
    leftovers.claim(|path, bytes| {
        let alone = name_of(path)
            .ends_with("_viewer_data.json")
            .then(|| totals(path, &fields(&String::from_utf8_lossy(bytes))));
        alone.flatten().map(|run| found.push(Found { file: usize::MAX - found.len(), run })).is_some()
    });
    infos
}

/// The run of a Duck viewer file whose events are not here. Like a scorecard's line, it has totals but no moves.
fn totals(path: &str, fields: &Value) -> Option<Run> {
    let actions = Vec::<u32>::deserialize(&fields["actions_per_level"]).ok()?;
    let state = State::deserialize(&fields["lastEvent"]["state"]).unwrap_or_default();
    let counts = Counts::from_levels(&actions, u32::deserialize(&fields["levels_completed"]).ok()?, state);
    let mut run = Run {
        reported: Some(Reported { counts, score: fields["final_score"].as_f64(), ..Reported::default() }),
        source: Source { file: path.into(), format: Format::Scorecard, ..Source::default() },
        ..Run::default()
    };
    run.labels.harness = Some(Format::Duck.name().into());
    describe(&mut run, fields).then_some(run)
}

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

/// Fills in what `run` lacks from the known fields of a side file. False if the file is about another game or pass.
fn describe(run: &mut Run, fields: &Value) -> bool {
    let text = |name: &str| fields[name].as_str().filter(|text| !text.is_empty()).map(String::from);
    let number = |name: &str| u32::try_from(fields[name].as_u64()?).ok();
    let Some(id) = fields["public_info"]["game_id"].as_str().map(String::from).or(text("game_id")) else {
        return false;
    };
    let seen = run.settled(0).as_ref().and_then(public::by_opening);
    if seen.is_some_and(|seen| game_name(seen.id) != game_name(&id))
        || run.source.pass.zip(number("pass_index")).is_some_and(|(own, other)| own != other)
    {
        return false;
    }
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
