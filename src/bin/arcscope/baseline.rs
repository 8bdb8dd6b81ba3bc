//! `arcscope baseline`.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use arcscope::games::{Game, built_in};
use arcscope::open::Opened;
use arcscope::run::{Run, Verification};
use arcscope::score::left_out;
use arcscope::study::{
    Collection, Decisions, Level, LevelBaseline, Received, StudyResult, Verifier, latest_saves, level_baselines,
};
use serde_json::{Map, Value, json};

use crate::Outcome;
use crate::input::{Reading, refuse_problems};
use crate::output::{print_json, print_table, warn};

/// A log may claim any number of levels.
const MOST_LEVELS: usize = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Result codes in any text files, with their study's file or their games; or recordings, one player a file
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The game of recordings that name none
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// Print JSON, which `arcscope score --baselines` reads
    #[arg(long)]
    json: bool,
}

/// Those who played one game.
#[derive(Default)]
struct Players {
    levels: usize,
    reached: Vec<Vec<Level>>,
}

impl Players {
    fn add(&mut self, reached: Vec<Level>, levels: Option<u32>) {
        self.levels = self.levels.max(levels.map_or(reached.len(), |levels| levels as usize)).min(MOST_LEVELS);
        self.reached.push(reached);
    }

    fn baselines(&self) -> Vec<LevelBaseline> {
        level_baselines(self.levels, &self.reached.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }
}

pub fn main(arguments: &Arguments) -> Outcome {
    let opened = Reading { game: arguments.game.clone(), ..Reading::default() }.open(&arguments.paths)?;
    let mut games = BTreeMap::new();
    let known = add_results(&opened, &mut games)?;
    add_recordings(&opened.runs, &known, &mut games);
    if games.is_empty() {
        return refuse_problems(&opened).and(Err("there is no result or recording here that counts".into()));
    }
    let games: Vec<_> = games.iter().map(|(id, players)| (id, players.baselines())).collect();
    let rows = || games.iter().flat_map(|(id, levels)| levels.iter().zip(1u32..).map(move |(level, n)| (id, n, level)));
    for (id, number, level) in rows().filter(|(.., level)| level.is_thin()) {
        warn(format!(
            "{id}: {} finished level {number}",
            if level.counts.is_empty() { "nobody" } else { "only one player" }
        ));
    }
    if arguments.json {
        print_json(&games.iter().map(|(id, levels)| ((*id).clone(), as_json(levels))).collect::<Map<_, _>>())?;
    } else {
        let row = |(id, number, level): (&&String, u32, &LevelBaseline)| {
            let baseline = level.baseline.map_or("none".into(), |baseline| baseline.to_string());
            let interval = level.interval.map(|interval| interval.to_string()).unwrap_or_default();
            vec![
                (*id).clone(),
                number.to_string(),
                level.starters.to_string(),
                level.counts.len().to_string(),
                baseline,
                interval,
            ]
        };
        let headings = ["game", ">level", ">started", ">finished", ">baseline", "uncertainty"];
        print_table(&headings, &rows().map(row).collect::<Vec<_>>())?;
    }
    refuse_problems(&opened)
}

fn as_json(levels: &[LevelBaseline]) -> Value {
    let each = |field: fn(&LevelBaseline) -> Value| levels.iter().map(field).collect::<Value>();
    json!({
        "baseline_actions": each(|level| level.baseline.into()),
        "completers": each(|level| level.counts.len().into()),
        "starters": each(|level| level.starters.into()),
        "intervals": each(|level| json!(level.interval)),
    })
}

/// Gives the game and the starting time of every attempt, counted or not.
fn add_results(opened: &Opened, games: &mut BTreeMap<String, Players>) -> Outcome<HashSet<(String, i64)>> {
    let studies: Vec<_> = opened.study.studies.iter().collect();
    let results = latest_saves(&opened.study.results, |result| result);
    let mut at_hand =
        studies.iter().flat_map(|study| &study.games).map(|game| game.game()).collect::<Result<Vec<_>, _>>()?;
    at_hand.extend(opened.games.iter().cloned());
    let ids: HashSet<&str> = results.iter().flat_map(|result| &result.attempts).map(|it| it.game_id.as_str()).collect();
    at_hand.extend(ids.into_iter().filter_map(built_in));
    // One version of each game, so that two are never pooled under one id.
    let mut listed = HashSet::new();
    at_hand.retain(|game| listed.insert(game.info.id.clone()));

    let received = verify(&results, &at_hand);
    let collection = Collection::of(&studies, &received, &Decisions::new());
    if studies.is_empty() && results.iter().any(|result| result.study != results[0].study) {
        warn("these results come from several studies, and are pooled: give a study's file to keep to that one");
    }
    let mut verifier = Verifier::new(at_hand);
    for entry in &collection.entries {
        let (id, who) = (&entry.attempt.game_id, &entry.result.participant.id);
        if let Some(reason) = entry.standing.reason() {
            warn(format!("{who} on {id} is left out ({reason})"));
            continue;
        }
        if entry.attempt.is_implausibly_fast() {
            warn(format!("{who} on {id} is implausibly fast, but counts"));
        }
        let levels = verifier.levels(entry.attempt, entry.result.seed);
        games.entry(id.clone()).or_default().add(entry.levels.to_vec(), levels);
    }
    Ok(collection.entries.iter().map(|entry| (entry.attempt.game_id.clone(), entry.attempt.started)).collect())
}

/// Replays results on every core.
fn verify(results: &[&StudyResult], games: &[Game]) -> Vec<Received> {
    arcscope::parallel::in_shares(results, |results| {
        let mut verifier = Verifier::new(games.to_vec());
        results.iter().map(|&result| Received { checks: verifier.check(result), result: result.clone() }).collect()
    })
}

/// A player's first run in a file is their first play. `known` are attempts that came as results too.
fn add_recordings(runs: &[Run], known: &HashSet<(String, i64)>, games: &mut BTreeMap<String, Players>) {
    let mut begun = HashSet::new();
    for run in runs.iter().filter(|run| run.counts().actions() > 0) {
        let file = &run.source.file;
        let Some(id) = &run.setup.game_id else {
            warn(format!("{file} is left out (it does not name its game; give that with --game)"));
            continue;
        };
        let is_first = begun.insert((file, id));
        let reason = match left_out(run) {
            _ if run.started.is_some_and(|started| known.contains(&(id.clone(), started))) => continue,
            Some(reason) => reason,
            None if !is_first => "the player had begun this game earlier in the file",
            None if run.actions_only => "it holds only actions; give its game's file too",
            None if run.is_uncertain() => "damage may have changed its counts",
            None if matches!(run.verification, Some(Verification::Differs { .. })) => "it differs from the game",
            None => {
                games.entry(id.clone()).or_default().add(Level::all_of(&run.counts()), run.win_levels);
                continue;
            }
        };
        warn(format!("a run in {file} is left out ({reason})"));
    }
}
