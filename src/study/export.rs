//! What a researcher takes away: a game's `metadata.json`, a table of every count, and official recordings.

use std::error::Error;

use super::{Collection, Entry, LevelBaseline, Question, StudyError, StudyGame, StudyResult, baseline_actions, replay};
use crate::board::Action;
use crate::logs::{Archive, format_time, inert};

const COLUMNS: [&str; 19] = [
    "study",
    "participant",
    "prolific_study",
    "prolific_session",
    "game_id",
    "order",
    "level",
    "actions",
    "finished",
    "resets",
    "seconds",
    "counted",
    "reason",
    "implausibly_fast",
    "seen_before",
    "device",
    "ending",
    "study_finished",
    "started",
];

/// The game's metadata with `baseline_actions`, as the official toolkit reads it.
pub fn metadata_json(game: &StudyGame, levels: &[LevelBaseline]) -> Result<String, StudyError> {
    let mut metadata = game.metadata();
    metadata.insert("baseline_actions".into(), baseline_actions(levels)?.into());
    Ok(format!("{:#}\n", serde_json::Value::from(metadata)))
}

/// A row for each level that each attempt reached, counted or not, and one with no level for a failed replay.
pub fn csv(collection: &Collection, questions: &[Question]) -> Vec<u8> {
    let asked = questions.iter().zip(1..).map(|(question, number): (_, u32)| format!("q{number}: {}", question.text));
    let header: Vec<String> = COLUMNS.into_iter().map(String::from).chain(asked).collect();
    let width = header.len();
    let rows = collection.entries.iter().flat_map(rows).map(|mut row| {
        row.resize(width, String::new());
        row
    });
    write_csv(std::iter::once(header).chain(rows))
}

fn rows(entry: &Entry) -> Vec<Vec<String>> {
    let Entry { result, attempt, place, levels, standing } = entry;
    let mut steps = &attempt.steps[..];
    let mut counts: Vec<[String; 5]> = Vec::new();
    for (level, number) in levels.iter().zip(1u32..) {
        let (own, rest) = steps.split_at(steps.len().min(level.actions as usize));
        steps = rest;
        let resets = own.iter().filter(|step| step.action == Action::Reset).count();
        let seconds = own.iter().map(|step| f64::from(step.pause)).fold(0.0, |sum, pause| sum + pause) / 100.0;
        counts.push([
            number.to_string(),
            level.actions.to_string(),
            level.finished.to_string(),
            resets.to_string(),
            format!("{seconds:.2}"),
        ]);
    }
    counts.resize(counts.len().max(1), Default::default());

    let who = &result.participant;
    let before = [
        format!("{:016x}", result.study),
        who.id.clone(),
        who.prolific_study.clone(),
        who.prolific_session.clone(),
        attempt.game_id.clone(),
        (place + 1).to_string(),
    ];
    let after = [
        standing.reason().is_none().to_string(),
        standing.reason().unwrap_or_default(),
        attempt.is_implausibly_fast().to_string(),
        attempt.seen_before.to_string(),
        attempt.device_names(),
        attempt.ending_name().into(),
        result.finished.to_string(),
        format_time(attempt.started),
    ];
    counts.iter().map(|counts| [&before[..], counts, &after, &result.answers].concat()).collect()
}

/// UTF-8 with the byte-order mark that Excel needs. A field that a spreadsheet would run as a formula gets a `'`.
fn write_csv(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        writer
            .write_record(row.iter().map(|field| inert(Some(field))))
            .expect("rows are equally long, and go to memory");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

/// A zip with a recording of each result's attempt at `game`, one player a file. `progress` hears how many are done.
pub fn recordings(
    game: &StudyGame,
    results: &[StudyResult],
    progress: impl Fn(usize),
) -> Result<Vec<u8>, Box<dyn Error>> {
    let (source, name) = (game.game()?, file_stem(&game.id));
    let mut bytes = Vec::new();
    let mut archive = Archive::new(&mut bytes);
    for (done, result) in results.iter().enumerate() {
        let Some(attempt) = result.attempts.iter().find(|attempt| attempt.is_of(&game.hash)) else { continue };
        let file =
            format!("{name}/{name}.{}.{:08x}.recording.jsonl", file_stem(&result.participant.id), result.sitting);
        archive.add(file, &replay(&source, result, attempt)?)?;
        progress(done + 1);
    }
    archive.finish()?;
    Ok(bytes)
}

/// A title or an identifier, made safe as part of a file's name.
pub fn file_stem(text: &str) -> String {
    text.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
}
