//! Makes one run of all the files that tell of it: its log, copies of that log, and its line on a scorecard.
//!
//! Equal actions do not make two runs the same, since a deterministic agent repeats itself. It takes a further sign:
//! a session id, a time, the same reasoning, or lying in the same folder.

use std::collections::{BTreeMap, HashMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::glance::{CLOCK_SLACK, Glance, first_time};
use crate::games::{self, GameInfo, folder_of, name_of};
use crate::logs::steps;
use crate::run::{Counts, Format, Problem, ResetRule, Run};

/// A run, and the number of the file that it came from. Two files may have one path.
pub struct Found {
    pub file: usize,
    pub run: Run,
}

/// Makes a run of each folder of step records.
pub fn assemble_steps(found: Vec<Found>) -> Vec<Found> {
    let (records, mut others): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|found| found.run.source.format == Format::StepRecords);
    let mut folders: BTreeMap<String, (usize, Vec<Run>)> = BTreeMap::new();
    for Found { file, run } in records {
        folders.entry(folder_of(&run.source.file).into()).or_insert((file, Vec::new())).1.push(run);
    }
    others.extend(
        folders.into_values().filter_map(|(file, records)| Some(Found { file, run: steps::assemble(records)? })),
    );
    others
}

/// The distinct runs, in the order in which they were found, each tied to its game.
pub fn join(found: Vec<Found>, known: &[GameInfo]) -> Vec<Run> {
    entries(found, known).into_iter().map(|entry| entry.into_run(known)).collect()
}

/// Whether two runs might be accounts of one, as far as their [outlines](Run::outline) tell.
pub fn may_join(a: &Run, b: &Run) -> bool {
    let name = |run: &Run| run.setup.game_id.as_deref().map(|id| games::game_name(id).to_owned());
    let fits = || {
        let (a_counts, b_counts) = (a.counts(), b.counts());
        let is_vague = [a, b].iter().any(|run| run.actions_only || run.is_uncertain());
        is_vague || leads_to(&a_counts, &b_counts) || leads_to(&b_counts, &a_counts)
    };
    agree(&a.source.guid, &b.source.guid)
        && agree(&a.source.pass, &b.source.pass)
        && agree(&name(a), &name(b))
        && fits()
}

/// What came of joining runs that were opened at different times.
#[derive(Debug, Serialize, Deserialize)]
pub enum Rejoined {
    /// The run at this place among the earlier and then the later ones stands as it is.
    Kept(usize),
    /// Several make this one.
    Joined(Box<Run>),
}

/// Joins runs that were just opened with those opened before. The runs within each list are known to be distinct.
pub fn rejoin(earlier: Vec<Run>, later: Vec<Run>) -> Vec<Rejoined> {
    let all: Vec<Found> = [earlier, later]
        .into_iter()
        .enumerate()
        .flat_map(|(file, runs)| runs.into_iter().map(move |run| Found { file, run }))
        .collect();
    let headers: Vec<Run> = all.iter().map(|found| found.run.outline()).collect();
    let outcome = |entry: Entry| {
        let (order, is_alone) = (entry.order, entry.files.len() == 1);
        let run = entry.into_run(&[]);
        if is_alone || run.outline() == headers[order] {
            Rejoined::Kept(order)
        } else {
            Rejoined::Joined(Box::new(run))
        }
    };
    entries(all, &[]).into_iter().map(outcome).collect()
}

fn entries(mut found: Vec<Found>, known: &[GameInfo]) -> Vec<Entry> {
    name_by_cards(&mut found);
    for Found { run, .. } in &mut found {
        if let Some(id) = run.setup.game_id.clone() {
            // The version is settled now. Baselines wait until the scorecards have given theirs.
            let (baselines, win_levels) = (run.baselines.clone(), run.win_levels);
            games::assign(run, &id, known);
            (run.baselines, run.win_levels) = (baselines, win_levels);
        }
    }
    let mut by_game: HashMap<Option<String>, Vec<Entry>> = HashMap::new();
    for (order, Found { file, run }) in found.into_iter().enumerate() {
        let name = run.setup.game_id.as_deref().map(|id| games::game_name(id).into());
        by_game.entry(name).or_default().push(Entry { order, files: vec![file], counts: run.counts(), run });
    }
    let mut joined: Vec<Entry> = by_game.into_values().flat_map(join_game).collect();
    crate::sort::by_key(&mut joined, |entry| entry.order);
    joined
}

struct Entry {
    order: usize,
    /// Every file that has gone into it. No file tells of one run twice.
    files: Vec<usize>,
    counts: Counts,
    run: Run,
}

impl Entry {
    fn into_run(mut self, known: &[GameInfo]) -> Run {
        self.run.setup.game_id.clone().into_iter().for_each(|id| games::assign(&mut self.run, &id, known));
        self.run
    }
}

fn is_card(run: &Run) -> bool {
    run.source.format == Format::Scorecard
}

/// Gives a log the game of a scorecard line beside it that has its counts, where it has no game or only an inferred one.
fn name_by_cards(found: &mut [Found]) {
    let mut cards: HashMap<String, Vec<(Option<String>, Counts)>> = HashMap::new();
    for Found { run, .. } in found.iter().filter(|found| is_card(&found.run)) {
        cards.entry(folder_of(&run.source.file).into()).or_default().push((run.setup.game_id.clone(), run.counts()));
    }
    let never_named = |run: &Run| matches!(run.source.format, Format::ProLong | Format::Retrodict);
    for Found { run, .. } in
        found.iter_mut().filter(|found| never_named(&found.run) || found.run.setup.game_id.is_none())
    {
        let (counts, folder) = (run.counts(), folder_of(&run.source.file));
        let beside = [folder, folder_of(folder)].into_iter().filter_map(|folder| cards.get(folder)).flatten();
        let own = run.setup.game_id.as_deref().map(games::game_name);
        let agrees = |id: &Option<String>| own.is_none_or(|own| id.as_deref().map(games::game_name) == Some(own));
        let fitting = beside.filter(|(id, card)| {
            agrees(id) && leads_to(&counts, card) && (counts.levels_done() > 0 || counts.actions() == card.actions())
        });
        let mut ids: Vec<_> = fitting.map(|(id, _)| id.clone()).collect();
        ids.dedup();
        if let [id] = &ids[..] {
            run.setup.game_id = id.clone();
        }
    }
}

/// Whether a run with the counts `early` could go on to have the counts `late`.
fn leads_to(early: &Counts, late: &Counts) -> bool {
    late.finished.starts_with(&early.finished) && early.unfinished <= late.on_level(early.finished.len())
}

fn join_game(mut entries: Vec<Entry>) -> Vec<Entry> {
    // The fullest account of a run comes first, and takes in the others.
    crate::sort::by_key(&mut entries, |Entry { run, counts, .. }| {
        std::cmp::Reverse((!is_card(run), !run.actions_only, run.has_boards(), counts.actions(), !run.is_uncertain()))
    });
    let (mut kept, mut glances): (Vec<Entry>, Vec<Glance>) = Default::default();
    let mut sessions: HashMap<Option<String>, Vec<usize>> = HashMap::new();
    // A card's line that fits a log only loosely goes to the back, so as not to take the place of one that fits exactly.
    let mut queue: VecDeque<(Entry, bool)> = entries.into_iter().map(|entry| (entry, false)).collect();
    while let Some((entry, has_waited)) = queue.pop_front() {
        let guid = &entry.run.source.guid;
        let candidates: Vec<usize> = match guid {
            Some(_) => [guid, &None].into_iter().filter_map(|guid| sessions.get(guid)).flatten().copied().collect(),
            None => (0..kept.len()).collect(),
        };
        let glance = Glance::of(&entry.run);
        let candidates =
            candidates.into_iter().filter(|&index| glances[index].allows(&glance) && may_be_same(&kept[index], &entry));
        let home = candidates.filter_map(|index| Some((likeness(&kept[index], &entry)?, index))).min();
        if !has_waited && is_card(&entry.run) && home.is_none_or(|(fit, _)| fit > Fit::Equal) {
            queue.push_back((entry, true));
            continue;
        }
        // An extra opening reset leaves an empty run on a card, which is nothing beside the log of that session.
        let is_logged = |&index: &usize| !is_card(&kept[index].run) && kept[index].files.contains(&entry.files[0]);
        let is_spare = entry.counts.actions() == 0 && guid.is_some() && is_card(&entry.run);
        if is_spare && sessions.get(guid).is_some_and(|indices| indices.iter().any(is_logged)) {
            continue;
        }
        let index = home.map_or(kept.len(), |(_, index)| index);
        if kept.get(index).is_none_or(|home| home.run.source.guid.is_none() && guid.is_some()) {
            sessions.entry(guid.clone()).or_default().push(index);
        }
        match kept.get_mut(index) {
            Some(home) => absorb(home, entry),
            None => {
                kept.push(entry);
                glances.push(glance);
            }
        }
    }
    kept
}

fn agree<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
    a.is_none() || b.is_none() || a == b
}

fn may_be_same(kept: &Entry, other: &Entry) -> bool {
    let (a, b) = (&kept.run, &other.run);
    agree(&a.source.pass, &b.source.pass)
        && agree(&a.source.guid, &b.source.guid)
        && !kept.files.contains(&other.files[0])
        && a.setup.game_id == b.setup.game_id
        && a.part.is_none() == b.part.is_none()
}

/// Whether the files lie in one folder, or one in a folder just below the other's.
fn are_near(a: &Run, b: &Run) -> bool {
    let (a, b) = (folder_of(&a.source.file), folder_of(&b.source.file));
    a == b || folder_of(a) == b || folder_of(b) == a
}

/// Why two accounts are taken to be of one run, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Same,
    EqualNearby,
    Equal,
    SameSession,
    PartNearby,
}

/// How well `other` fits as another account of `kept`, if it does.
fn likeness(kept: &Entry, other: &Entry) -> Option<Fit> {
    let (a, b) = (&kept.run, &other.run);
    let same_session = a.source.guid.is_some() && a.source.guid == b.source.guid;
    if !is_card(b) {
        return is_copy(a, b, same_session).then_some(Fit::Same);
    }
    let (log, card) = (&kept.counts, &other.counts);
    let equal = (&log.finished, log.unfinished) == (&card.finished, card.unfinished);
    let played = log.actions() > 0 && card.actions() > 0;
    match () {
        () if is_card(a) => (same_session && (equal || played && leads_to(card, log))).then_some(Fit::SameSession),
        () if equal && same_session => Some(Fit::Same),
        () if !played || a.actions_only && !same_session => None,
        () if equal && are_near(a, b) => Some(Fit::EqualNearby),
        () if equal && log.levels_done() > 1 => Some(Fit::Equal),
        () if (leads_to(log, card) || leads_to(card, log) || a.is_uncertain()) && same_session => {
            Some(Fit::SameSession)
        }
        () if leads_to(log, card) && log.levels_done() > 0 && are_near(a, b) => Some(Fit::PartNearby),
        () => None,
    }
}

fn is_copy(a: &Run, b: &Run, same_session: bool) -> bool {
    let pairs = || a.moves.iter().zip(&b.moves);
    let apart = first_time(a).zip(first_time(b)).map(|(a, b)| a.abs_diff(b));
    let same_format = a.source.format == b.source.format;
    let same_pass = a.source.pass.is_some() && a.source.pass == b.source.pass;
    let sign = match apart {
        Some(apart) if same_format => apart == 0,
        Some(apart) => apart <= CLOCK_SLACK,
        None if same_session => a.moves.is_empty() == b.moves.is_empty(),
        None if b.moves.is_empty() => false,
        None if !same_format => are_near(a, b) && (same_pass || a.moves.len() == b.moves.len()),
        None => {
            let folders = [a, b].map(|run| folder_of(&run.source.file));
            let is_workspace_copy =
                folders[0] != folders[1] && are_near(a, b) && name_of(&a.source.file) == name_of(&b.source.file);
            let reasons_agree = || pairs().all(|(a, b)| agree(&a.reasoning, &b.reasoning));
            reasons_agree()
                && (is_workspace_copy || pairs().any(|(a, b)| a.reasoning.is_some() && b.reasoning.is_some()))
        }
    };
    let outcomes_known = !a.actions_only && !b.actions_only && !a.is_uncertain() && !b.is_uncertain();
    let last_shared = a.moves.len().min(b.moves.len());
    let boards_agree = || [0, last_shared].into_iter().all(|number| agree(&a.settled(number), &b.settled(number)));
    sign && a.part == b.part
        && (!outcomes_known || boards_agree())
        && pairs().all(|(a, b)| agree(&a.action, &b.action) && (!outcomes_known || a.levels_done == b.levels_done))
}

/// Adds to `home` whatever `other` knows and it does not.
fn absorb(home: &mut Entry, other: Entry) {
    let (run, Entry { run: other, counts, files, order }) = (&mut home.run, other);
    home.files.extend(files);
    home.order = home.order.min(order);
    let equal = (&home.counts.finished, home.counts.unfinished) == (&counts.finished, counts.unfinished);
    let knows_more = !other.actions_only && !other.is_uncertain() && counts.actions() >= home.counts.actions();
    if knows_more && (!equal || run.actions_only || run.is_uncertain()) {
        let message = format!(
            "{} has {} actions and this log {}, so its counts are used",
            name_of(&other.source.file),
            counts.actions(),
            home.counts.actions()
        );
        run.problems.iter_mut().for_each(|problem| problem.uncertain = false);
        run.problems.extend((!equal).then(|| Problem::new(&run.source.file, message)));
        if !run.actions_only {
            run.reported.get_or_insert_default().counts = counts.clone();
            home.counts = counts;
        }
    }
    if let Some(score) =
        other.reported.as_ref().and_then(|reported| reported.score).filter(|_| knows_more && !run.actions_only)
    {
        let reported = run.reported.get_or_insert_default();
        (reported.counts, reported.score) = (home.counts.clone(), Some(score));
    }
    run.baselines = run.baselines.take().into_iter().chain(other.baselines).min_by_key(|baselines| baselines.source);
    run.win_levels = run.win_levels.or(other.win_levels);
    run.source.guid = run.source.guid.take().or(other.source.guid);
    run.source.pass = run.source.pass.or(other.source.pass);
    for file in other.source.joined.into_iter().chain([other.source.file]) {
        if file != run.source.file && !run.source.joined.contains(&file) {
            run.source.joined.push(file);
        }
    }
    let (labels, others) = (&mut run.labels, other.labels);
    for (own, other) in [
        (&mut labels.name, others.name),
        (&mut labels.model, others.model),
        (&mut labels.harness, others.harness),
        (&mut labels.effort, others.effort),
        (&mut labels.set, others.set),
    ] {
        *own = own.take().or(other);
    }
    labels.cost = labels.cost.or(others.cost);
    let (has_tokens, has_cost) = (run.tokens().is_some(), run.cost().is_some());
    for (own, other) in run.moves.iter_mut().zip(other.moves) {
        (own.action, own.time, own.plan) =
            (own.action.or(other.action), own.time.or(other.time), own.plan.or(other.plan));
        own.tokens = if has_tokens { own.tokens } else { other.tokens };
        own.cost = if has_cost { own.cost } else { other.cost };
        own.reasoning = own.reasoning.take().or(other.reasoning);
        own.prediction = own.prediction.take().or(other.prediction.filter(|prediction| prediction.board.is_none()));
    }
    if !run.actions_only && run.part.is_none() && run.observed_reset_rule() == ResetRule::OnlyLevels {
        run.setup.reset_rule = ResetRule::OnlyLevels;
    }
    if run.notes.is_empty() {
        run.notes = other.notes;
    }
}
