//! A run's link: every field, in order. Version 2 adds the glimpse, and rows that scroll.
//!
//! Links must open for ever, so nothing here may change: a field that [`Run`] gains needs a new version. The lists of
//! choices are spelled out for the same reason.

use std::ops::Range;
use std::sync::Arc;

use super::model::{ActionModel, BoardModel, Cause, Coder};
use super::wire::{Coded, MAX_BOARDS, MAX_LEVELS, MAX_MOVES, Wire};
use super::{Fault, Landing, Shared};
use crate::board::{Action, Board, State};
use crate::run::{
    Agent, BaselineSource, Baselines, BoardId, Boards, Counts, ExpectedCell, Format, LoggedClaim, Move, PlanStep,
    Prediction, ResetRule, Run,
};

const STATES: [State; 4] = [State::NotFinished, State::GameOver, State::Win, State::NotPlayed];
const RESET_RULES: [ResetRule; 2] = [ResetRule::Engine, ResetRule::OnlyLevels];
const BASELINE_SOURCES: [BaselineSource; 8] = {
    use BaselineSource::*;
    [Public, Par, Metadata, Scorecard, Log, PublicEarlier, Study, Chosen]
};
/// Grades depend on which harness wrote a prediction. A run of any other format opens as the first.
const FORMATS: [Format; 13] = {
    use Format::*;
    [
        Link,
        Recording,
        ArcSkill,
        ProLong,
        Duck,
        ActionList,
        StepRecords,
        Assay,
        Taaf,
        Schema,
        Symbolica,
        Retrodict,
        Scorecard,
    ]
};

/// The work of a board, before its cells, and of a move that the reader must play in its game.
const BOARD_WORK: u64 = 200;
const PLAYED_WORK: u64 = 2_000;
const MOVE_WORK: u64 = 100;

/// All that a link holds.
#[derive(Default)]
pub struct Contents {
    pub shared: Shared,
    /// Whether damage to the log may have changed the counts.
    pub uncertain: bool,
    /// Set when the link leaves it to a built-in game to say what came of each action.
    pub script: Option<Script>,
}

/// What it takes, beside a run's set-up and moves, to play it again.
#[derive(Default)]
pub struct Script {
    /// The actions before a part.
    pub lead_in: Vec<Option<Action>>,
    pub animations: bool,
    /// A CRC-32 of all that the game must answer.
    pub checksum: u32,
}

/// A long run begins with a `glimpse`: the move that it lands on, which `on_glimpse` gets before the rest is read.
pub fn code<C: Coder>(
    wire: &mut Wire<C>,
    version: u32,
    mut glimpse: Option<Contents>,
    contents: &mut Contents,
    on_glimpse: impl FnOnce(Contents),
) -> Coded {
    // With one model for both, much of what the glimpse costs is saved when its level comes round.
    let mut model = BoardModel::new(version);
    if version > 1 {
        wire.optional("glimpse", &mut glimpse, |wire, _, glimpse| one_run(wire, glimpse, &mut model))?;
    }
    if let Some(glimpse) = glimpse {
        on_glimpse(glimpse);
    }
    one_run(wire, contents, &mut model)
}

fn one_run<C: Coder>(wire: &mut Wire<C>, contents: &mut Contents, model: &mut BoardModel) -> Coded {
    let Contents { shared: Shared { run, landing: Landing { at, frame, view, note } }, uncertain, script } = contents;
    let mut actions = ActionModel::new();
    let moves = wire.count("moves", run.moves.len(), MAX_MOVES, "moves")?;
    wire.afford(moves as u64 * MOVE_WORK)?;
    *at = wire.coder.uniform(*at as u32, moves as u32 + 1) as usize;
    wire.optional("frame", frame, Wire::number)?;
    wire.flag("uncertain", uncertain)?;
    for (name, text) in [("view", view), ("note", note)] {
        if wire.whether(name, !text.is_empty(), 0) {
            wire.text(name, text)?;
        }
    }
    wire.optional("script", script, |wire, _, script| {
        wire.flag("animations", &mut script.animations)?;
        script.checksum = wire.coder.uniform(script.checksum >> 16, 1 << 16) << 16
            | wire.coder.uniform(script.checksum & 0xFFFF, 1 << 16);
        wire.list("lead-in", &mut script.lead_in, None, |wire, action| {
            *action = actions.code(&mut wire.coder, *action, None);
            wire.spend(PLAYED_WORK)
        })
    })?;
    header(wire, run)?;

    let has = |test: fn(&Move) -> bool| run.moves.iter().any(test);
    let layout = Layout {
        outcomes: script.is_none(),
        predictions: wire.whether("predictions", has(|m| m.prediction.is_some() || m.plan.is_some()), 0),
        reasoning: wire.whether("reasonings", has(|m| m.reasoning.is_some() || m.agent.is_some()), 0),
        times: wire.whether("times", has(|m| m.time.is_some() || m.tokens.is_some() || m.cost.is_some()), 0),
    };
    let mut pictures = Pictures { model, boards: std::mem::take(&mut run.boards), count: 0, given: 0 };
    let mut before =
        Move { state: run.state(0), levels_done: run.levels_done(0), time: run.started, ..Move::default() };
    if layout.outcomes {
        wire.number("available", &mut run.available.0)?;
        before.available = run.available;
        pictures.frames(wire, &mut run.opening, None, true)?;
    }
    for index in 0..moves {
        if !C::WRITES {
            run.moves.push(Move::default());
        }
        let played = &mut run.moves[index];
        wire.spend(if layout.outcomes { MOVE_WORK } else { PLAYED_WORK })?;
        let board = (layout.outcomes && pictures.count > 0).then_some(&pictures.model.board);
        played.action = actions.code(&mut wire.coder, played.action, board);
        one_move(wire, played, &before, &layout, &mut pictures)?;
        if played.agent.is_some_and(|agent| agent as usize >= run.agents.len()) {
            return Err(Fault::Malformed);
        }
        before = Move { prediction: None, ..played.clone() };
    }
    run.boards = pictures.boards;
    wire.afford(0)
}

fn header<C: Coder>(wire: &mut Wire<C>, run: &mut Run) -> Coded {
    let setup = &mut run.setup;
    wire.optional("game", &mut setup.game_id, Wire::identifier)?;
    wire.optional("source hash", &mut setup.source_hash, Wire::identifier)?;
    wire.number("seed", &mut setup.seed)?;
    wire.choice("reset rule", &mut setup.reset_rule, &RESET_RULES)?;
    wire.level("start level", &mut setup.start_level)?;
    wire.flag("practice", &mut setup.practice)?;
    wire.choice("format", &mut run.source.format, &FORMATS)?;
    wire.flag("actions only", &mut run.actions_only)?;
    wire.optional("win levels", &mut run.win_levels, Wire::level)?;
    wire.optional("started", &mut run.started, |wire, name, time| wire.signed(name, time, 0))?;
    if wire.whether("baselines", run.baselines.is_some(), 0) {
        let baselines = run.baselines.get_or_insert(Baselines { actions: Vec::new(), source: BaselineSource::Log });
        wire.choice("baseline source", &mut baselines.source, &BASELINE_SOURCES)?;
        by_level(wire, &mut baselines.actions)?;
    }
    wire.optional("part", &mut run.part, |wire, _, part| {
        wire.number("moves before", &mut part.moves_before)?;
        wire.level("levels before", &mut part.levels_done)?;
        wire.choice("state", &mut part.state, &STATES)?;
        counts(wire, &mut part.whole)?;
        (part.moves_before <= u32::MAX / 2).ok_or(Fault::Malformed)
    })?;
    wire.optional("reported", &mut run.reported, |wire, _, reported| {
        counts(wire, &mut reported.counts)?;
        wire.optional("score", &mut reported.score, Wire::float)?;
        wire.optional("total tokens", &mut reported.tokens, Wire::number)?;
        wire.optional("duration", &mut reported.duration, |wire, name, time| wire.signed(name, time, 0))
    })?;
    let labels = &mut run.labels;
    for label in [&mut labels.model, &mut labels.harness, &mut labels.effort, &mut labels.set] {
        wire.optional("label", label, Wire::text)?;
    }
    wire.optional("total cost", &mut labels.cost, Wire::float)?;
    wire.prose("notes", &mut run.notes)?;
    let mut earlier = 0;
    wire.list("agents", &mut run.agents, Agent::default(), |wire, agent| {
        wire.text("agent name", &mut agent.name)?;
        wire.optional("parent", &mut agent.parent, Wire::number)?;
        wire.prose("task", &mut agent.task)?;
        wire.prose("result", &mut agent.result)?;
        earlier += 1;
        agent.parent.is_none_or(|parent| parent < earlier - 1).ok_or(Fault::Malformed)
    })
}

fn by_level<C: Coder>(wire: &mut Wire<C>, actions: &mut Vec<u32>) -> Coded {
    actions.resize(wire.count("levels", actions.len(), MAX_LEVELS, "levels")?, 0);
    actions.iter_mut().try_for_each(|actions| wire.number("actions", actions))
}

fn counts<C: Coder>(wire: &mut Wire<C>, counts: &mut Counts) -> Coded {
    wire.level("skipped", &mut counts.skipped)?;
    by_level(wire, &mut counts.finished)?;
    wire.number("unfinished", &mut counts.unfinished)?;
    wire.optional("resets", &mut counts.resets, Wire::number)?;
    wire.optional("deaths", &mut counts.deaths, Wire::number)?;
    wire.choice("state", &mut counts.state, &STATES)
}

/// Which groups of fields every move has.
struct Layout {
    outcomes: bool,
    predictions: bool,
    reasoning: bool,
    times: bool,
}

fn one_move<C: Coder>(
    wire: &mut Wire<C>,
    played: &mut Move,
    before: &Move,
    layout: &Layout,
    pictures: &mut Pictures,
) -> Coded {
    if layout.predictions {
        let action = played.action;
        wire.optional("prediction", &mut played.prediction, |wire, _, said| prediction(wire, said, action, pictures))?;
        plan(wire, &mut played.plan, before.plan)?;
    }
    if layout.outcomes {
        let usual = (State::NotFinished, before.levels_done, before.available);
        if wire.whether("usual", (played.state, played.levels_done, played.available) == usual, 0) {
            (played.state, played.levels_done, played.available) = usual;
        } else {
            wire.choice("state", &mut played.state, &STATES)?;
            wire.signed("levels done", &mut played.levels_done, before.levels_done.into())?;
            let mut switched = played.available.0 ^ before.available.0;
            wire.number("switched", &mut switched)?;
            played.available.0 = switched ^ before.available.0;
        }
        if played.levels_done as usize > MAX_LEVELS {
            return Err(Fault::TooLarge { limit: MAX_LEVELS, unit: "levels" });
        }
        let new_level = played.levels_done != before.levels_done && played.state != State::Win;
        pictures.frames(wire, &mut played.boards, played.action, new_level)?;
    }
    if layout.reasoning {
        if wire.whether("same reasoning", played.reasoning == before.reasoning, 0) {
            played.reasoning.clone_from(&before.reasoning);
            // It is shared here, but whoever saves the run writes it out again.
            wire.spend(before.reasoning.as_ref().map_or(0, |text| text.len() as u64 / 2))?;
        } else {
            let mut text = played.reasoning.as_deref().map(String::from);
            wire.optional("reasoning", &mut text, Wire::prose)?;
            played.reasoning = text.map(Arc::from);
        }
        wire.optional("agent", &mut played.agent, Wire::number)?;
    }
    if layout.times {
        wire.optional("time", &mut played.time, |wire, name, time| wire.signed(name, time, before.time.unwrap_or(0)))?;
        wire.optional("tokens", &mut played.tokens, Wire::number)?;
        wire.optional("cost", &mut played.cost, Wire::float)?;
    }
    Ok(())
}

fn plan<C: Coder>(wire: &mut Wire<C>, plan: &mut Option<PlanStep>, before: Option<PlanStep>) -> Coded {
    let next = before.map(|before| PlanStep { step: before.step.wrapping_add(1), ..before });
    let is_done = before.is_some_and(|before| before.of == Some(before.step));
    if wire.whether("next step", *plan == next, u64::from(is_done) + u64::from(before.is_some())) {
        *plan = next;
    } else if wire.whether("plan", plan.is_some(), 0) {
        let plan = plan.get_or_insert(PlanStep { step: 0, of: None });
        wire.number("step", &mut plan.step)?;
        wire.optional("steps", &mut plan.of, Wire::number)?;
    }
    Ok(())
}

fn prediction<C: Coder>(
    wire: &mut Wire<C>,
    said: &mut Prediction,
    action: Option<Action>,
    pictures: &mut Pictures,
) -> Coded {
    wire.optional("claims", &mut said.claims, Wire::text)?;
    wire.optional("board", &mut said.board, |wire, _, id| {
        *id = pictures.board(wire, *id, Cause { action, frame: 0, new_level: false })?;
        Ok(())
    })?;
    wire.list("cells", &mut said.cells, ExpectedCell { x: 0, y: 0, colour: 0 }, |wire, cell| {
        wire.signed("x", &mut cell.x, 0)?;
        wire.signed("y", &mut cell.y, 0)?;
        wire.number("colour", &mut cell.colour)
    })?;
    wire.optional("expected levels", &mut said.levels_done, Wire::number)?;
    wire.choice("logged ok", &mut said.logged_ok, &[None, Some(true), Some(false)])?;
    wire.choice("planned", &mut said.planned, &[None, Some(true), Some(false)])?;
    wire.list("logged", &mut said.logged, LoggedClaim::default(), |wire, logged| {
        wire.text("kind", &mut logged.kind)?;
        wire.text("claims", &mut logged.text)?;
        wire.choice("claim ok", &mut logged.ok, &[None, Some(true), Some(false)])?;
        wire.text("actual", &mut logged.actual)
    })
}

/// The run's boards: whole for a writer, and growing for a reader.
struct Pictures<'a> {
    model: &'a mut BoardModel,
    boards: Boards,
    count: usize,
    /// How many boards the last move had.
    given: u64,
}

impl Pictures<'_> {
    fn frames<C: Coder>(
        &mut self,
        wire: &mut Wire<C>,
        ids: &mut Range<BoardId>,
        action: Option<Action>,
        new_level: bool,
    ) -> Coded {
        let mut count = ids.len() as u32;
        let given = self.given << 8 | u64::from(action.map_or(8, Action::id)) << 1 | u64::from(new_level);
        if wire.whether("one frame", count == 1, given) {
            count = 1;
        } else {
            wire.number_given("frames", &mut count, given)?;
        }
        self.given = count.into();
        wire.afford(u64::from(count) * BOARD_WORK)?;
        let start = if C::WRITES { ids.start } else { self.boards.len() as BoardId };
        for frame in 0..count {
            self.board(wire, start + frame, Cause { action, frame, new_level: new_level && frame + 1 == count })?;
        }
        *ids = start..start + count;
        Ok(())
    }

    fn board<C: Coder>(&mut self, wire: &mut Wire<C>, id: BoardId, cause: Cause) -> Result<BoardId, Fault> {
        self.count += 1;
        if self.count > MAX_BOARDS {
            return Err(Fault::TooLarge { limit: MAX_BOARDS, unit: "boards" });
        }
        let board = if C::WRITES { self.boards.get(id) } else { Board::filled(0) };
        let work = self.model.work();
        self.model.code(&mut wire.coder, &board, cause);
        wire.spend(BOARD_WORK + self.model.work() - work)?;
        Ok(if C::WRITES { id } else { self.boards.push(&self.model.board) })
    }
}
