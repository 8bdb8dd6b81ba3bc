//! What our recordings say beyond the official fields, under `arcscope` beside the `data` of a run's opening row.
//!
//! This is a stored format: fields may be added, but never renamed or given another meaning.

use serde::{Deserialize, Serialize};

use super::log::Log;
use crate::board::State;
use crate::run::{BaselineSource, Baselines, Counts, Labels, Part, Problem, Reported, ResetRule, Run};

const VERSION: u32 = 1;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extension {
    version: u32,
    source_hash: Option<String>,
    seed: u64,
    only_reset_levels: bool,
    /// From 0.
    start_level: u32,
    practice: bool,
    baseline_actions: Option<Vec<u32>>,
    par_actions: Option<Vec<u32>>,
    name: Option<String>,
    model: Option<String>,
    harness: Option<String>,
    effort: Option<String>,
    set: Option<String>,
    cost: Option<f64>,
    notes: String,
    uncertain: bool,
    /// Where the rows are not the whole run.
    totals: Option<Totals>,
    /// For a part of a run: the moves before it, and the levels finished and the state at its opening.
    part: Option<(u32, u32, State)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Totals {
    skipped: u32,
    finished: Vec<u32>,
    unfinished: u32,
    resets: Option<u32>,
    deaths: Option<u32>,
    state: State,
}

impl Extension {
    pub fn of(run: &Run) -> Self {
        let counts =
            Some(run.counts()).filter(|counts| run.part.is_some() || *counts != run.counts_at(run.moves.len()));
        let baselines = |wanted: fn(BaselineSource) -> bool| {
            run.baselines
                .as_ref()
                .filter(|baselines| wanted(baselines.source))
                .map(|baselines| baselines.actions.clone())
        };
        let Labels { name, model, harness, effort, set, cost } = run.labels.clone();
        Self {
            version: VERSION,
            source_hash: run.setup.source_hash.clone(),
            seed: run.setup.seed,
            only_reset_levels: run.setup.reset_rule == ResetRule::OnlyLevels,
            start_level: run.setup.start_level,
            practice: run.setup.practice,
            baseline_actions: baselines(|source| source < BaselineSource::Public),
            par_actions: baselines(|source| source == BaselineSource::Par),
            name,
            model,
            harness,
            effort,
            set,
            cost,
            notes: run.notes.clone(),
            uncertain: run.is_uncertain(),
            totals: counts.map(|Counts { skipped, finished, unfinished, resets, deaths, state }| Totals {
                skipped,
                finished,
                unfinished,
                resets,
                deaths,
                state,
            }),
            part: run.part.as_ref().map(|part| (part.moves_before, part.levels_done, part.state)),
        }
    }

    /// As JSON, without the fields that say nothing.
    pub fn to_json(&self) -> serde_json::Value {
        let (mut own, usual) = (serde_json::json!(self), serde_json::json!(Self::default()));
        own.as_object_mut().into_iter().for_each(|fields| fields.retain(|name, value| usual[name] != *value));
        own
    }

    /// Sets up the next run of `log`.
    pub fn apply(self, log: &mut Log) {
        let Self { name, model, harness, effort, set, cost, .. } = self;
        let run = &mut log.header;
        run.labels = Labels { name, model, harness, effort, set, cost };
        run.notes = self.notes;
        (run.setup.source_hash, run.setup.seed, run.setup.practice) = (self.source_hash, self.seed, self.practice);
        run.setup.reset_rule = if self.only_reset_levels { ResetRule::OnlyLevels } else { ResetRule::Engine };
        run.setup.start_level = self.start_level.min(super::limits::LEVELS);
        let par = self.par_actions.map(|actions| Baselines { actions, source: BaselineSource::Par });
        run.baselines = self.baseline_actions.map(|actions| Baselines { actions, source: BaselineSource::Log }).or(par);
        let counts = self.totals.map(|Totals { skipped, finished, unfinished, resets, deaths, state }| Counts {
            skipped: skipped.min(super::limits::LEVELS),
            finished,
            unfinished,
            resets,
            deaths,
            state,
        });
        run.part = self.part.zip(counts.clone()).map(|((moves_before, levels_done, state), whole)| Part {
            moves_before,
            levels_done,
            state,
            whole,
        });
        run.reported = counts.map(|counts| Reported { counts, ..Reported::default() });
        let damaged =
            Problem { uncertain: true, ..Problem::new(&run.source.file, "this was converted from a damaged log") };
        run.problems = Vec::from_iter(self.uncertain.then_some(damaged));
    }
}
