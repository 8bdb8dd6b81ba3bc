//! What of a run goes into its link.

use std::ops::Range;
use std::sync::Arc;

use super::redact::redact;
use super::{Landing, Options, Shared};
use crate::board::Cells;
use crate::predict::grade_move;
use crate::run::{BoardId, Format, Labels, Move, Run, Source};

/// The run as its link will give it.
pub fn select(whole: &Run, options: &Options) -> Run {
    let part = options.moves.clone().map(|moves| whole.slice(moves));
    let part = part.as_ref().unwrap_or(whole);
    let mut run = with_frames(part, part, |ids| kept(ids, options.animations));

    // A run's name is often a file's or a participant's.
    run.labels =
        if whole.source.format == Format::Study { Labels::default() } else { Labels { name: None, ..run.labels } };
    run.source = Source { format: whole.source.format, ..Source::default() };
    if !options.reasoning {
        (run.agents, run.notes) = Default::default();
        run.moves.iter_mut().for_each(|played| (played.reasoning, played.agent) = (None, None));
    }
    if !options.times {
        (run.started, run.labels.cost) = (None, None);
        run.moves.iter_mut().for_each(|played| (played.time, played.tokens, played.cost) = (None, None, None));
        run.reported.iter_mut().for_each(|reported| (reported.tokens, reported.duration) = (None, None));
    }
    if run.part.is_some() || !options.times && run.counts() == run.counts_at(run.moves.len()) && !run.moves.is_empty() {
        run.reported = None;
    }
    drop_needless_verdicts(&mut run);
    redact_texts(&mut run);
    run
}

/// The move that a link lands on, if the whole would keep its reader waiting.
pub fn glimpse(Shared { run, landing }: &Shared) -> Option<Shared> {
    /// In cells that change. A browser reads this many in about a twentieth of a second.
    const WORTH_WAITING_FOR: usize = 50_000;
    /// What a board costs beside its changes, since cells that could have changed are coded too.
    const BOARD: usize = 100;
    let boards = (0..run.boards.len() as BoardId).map(|id| run.boards.get(id));
    let mut costs = boards.clone().zip(boards.skip(1)).scan(0, |cost, (before, after)| {
        *cost += BOARD + Cells::changed(&before, &after).len();
        Some(*cost)
    });
    if run.moves.len() < 2 || !costs.any(|cost| cost > WORTH_WAITING_FOR) {
        return None;
    }
    let number = landing.at.max(1);
    let options = Options { moves: Some(number..=number), animations: landing.frame.is_some(), ..Options::default() };
    let mut run = select(run, &options);
    run.setup.source_hash = None;
    Some(Shared { run, landing: Landing { at: landing.at.min(1), ..landing.clone() } })
}

/// A move's boards, or without `animations` only the one that it settles on.
pub fn kept(ids: Range<BoardId>, animations: bool) -> Range<BoardId> {
    if animations { ids } else { ids.end.saturating_sub(1).max(ids.start)..ids.end }
}

/// A copy of `run` whose boards are the chosen ones of `pictured`, stored in the order in which a link holds them.
pub fn with_frames(run: &Run, pictured: &Run, choose: impl Fn(Range<BoardId>) -> Range<BoardId>) -> Run {
    let mut copy = Run { agents: run.agents.clone(), notes: run.notes.clone(), ..run.header() };
    let frames = |number| choose(pictured.frames(number)).map(|id| pictured.boards.get(id)).collect::<Vec<_>>();
    copy.opening = copy.boards.extend(&frames(0));
    for (played, number) in run.moves.iter().zip(1..) {
        let said = run.copy_move(&Move { boards: 0..0, ..played.clone() }, &mut copy.boards);
        copy.moves.push(Move { boards: copy.boards.extend(&frames(number)), ..said });
    }
    copy
}

/// A harness's verdicts on single claims are long, and matter only where the boards cannot give the same grade.
fn drop_needless_verdicts(run: &mut Run) {
    for index in 0..run.moves.len() {
        let swap = |run: &mut Run, logged| {
            run.moves[index].prediction.as_mut().map(|said| std::mem::replace(&mut said.logged, logged))
        };
        let Some(logged) = swap(run, Vec::new()).filter(|logged| !logged.is_empty()) else { continue };
        let without = grade_move(run, index + 1);
        swap(run, logged);
        if grade_move(run, index + 1) == without {
            swap(run, Vec::new());
        }
    }
}

fn redact_texts(run: &mut Run) {
    let Labels { model, harness, effort, set, .. } = &mut run.labels;
    let mut texts: Vec<&mut String> =
        [model, harness, effort, set, &mut run.setup.game_id].into_iter().flatten().collect();
    texts.push(&mut run.notes);
    texts.extend(run.agents.iter_mut().flat_map(|agent| [&mut agent.name, &mut agent.task, &mut agent.result]));
    let mut last: Option<(Arc<str>, Arc<str>)> = None;
    for Move { prediction, reasoning, .. } in &mut run.moves {
        if let Some(said) = prediction {
            texts.extend(&mut said.claims);
            texts.extend(said.logged.iter_mut().flat_map(|logged| [&mut logged.text, &mut logged.actual]));
        }
        if let Some(reasoning) = reasoning {
            let known = last.take().filter(|(original, _)| original == reasoning);
            *reasoning = last.insert(known.unwrap_or_else(|| (reasoning.clone(), redact(reasoning).into()))).1.clone();
        }
    }
    texts.into_iter().for_each(|text| *text = redact(text));
}
