//! Grades everything that was predicted of a move, whichever harness wrote it.

use super::claim::{IMPLIED_CHANGE, parse_part, split_claims};
use super::{Claim, Finding, Transition, Verdict};
use crate::board::State;
use crate::run::{Format, LoggedClaim, Prediction, Run};

/// The kinds of claim that are graded from the boards. A logged claim of any other kind keeps its logged verdict.
const OWN_KINDS: [&str; 8] = ["noop", "change", "cell", "move", "vanish", "region", "level_up", "win"];

/// One claim and how it fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GradedClaim {
    /// One of arc-skill's eight kinds; `board`, `levels` or `malformed`; or a harness's own.
    pub kind: String,
    /// As it was written.
    pub text: String,
    /// What it says, where that is one of the eight forms.
    pub claim: Option<Claim>,
    pub finding: Finding,
    /// The verdict is the log's, since checking it takes the agent's own code.
    pub from_log: bool,
    /// The log gives the opposite verdict.
    pub disputed: bool,
}

impl GradedClaim {
    fn new(kind: &str, text: impl Into<String>, finding: Finding) -> Self {
        Self { kind: kind.into(), text: text.into(), claim: None, finding, from_log: false, disputed: false }
    }

    fn checked(claim: Claim, text: impl Into<String>, transition: &Transition) -> Self {
        Self { claim: Some(claim), ..Self::new(claim.kind(), text, transition.check(claim)) }
    }

    fn logged(logged: &LoggedClaim) -> Self {
        Self { from_log: true, ..Self::new(&logged.kind, &logged.text, Finding::new(logged.ok, &logged.actual)) }
    }
}

/// How a move's prediction fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveGrade {
    /// A miss if any claim missed, a hit if every one held, and otherwise not checked.
    pub verdict: Verdict,
    pub claims: Vec<GradedClaim>,
    /// The parts of the prediction that are no claims.
    pub comments: Vec<String>,
    /// The log's verdict on the move, or on one of its claims, is the opposite of ours.
    pub disputed: bool,
}

impl MoveGrade {
    /// The first claim that missed, with what happened instead.
    pub fn first_miss(&self) -> Option<String> {
        let missed = self.claims.iter().find(|claim| claim.finding.verdict == Verdict::Miss)?;
        Some(format!("{}: {}", missed.text, missed.finding.actual))
    }
}

fn opposed(ours: Verdict, logged: Option<bool>) -> bool {
    ours.ok().zip(logged).is_some_and(|(ours, logged)| ours != logged)
}

/// Grades move `number`, from 1, against the run's boards. `None` if nothing was predicted of it.
pub fn grade_move(run: &Run, number: usize) -> Option<MoveGrade> {
    let prediction = run.get(number)?.prediction.as_deref()?;
    let transition = Transition::of(run, number);
    let mut grade =
        MoveGrade { verdict: Verdict::NotChecked, claims: Vec::new(), comments: Vec::new(), disputed: false };
    if let Some(text) = &prediction.claims {
        let is_assay = run.source.format == Format::Assay || prediction.logged.iter().any(is_foreign);
        grade_text(text, &prediction.logged, is_assay, &transition, &mut grade);
    }
    // Schema compares no boards on a move that ends a level or a life.
    let is_schema = run.source.format == Format::Schema;
    let compares_boards = !is_schema || !transition.finished_level() && run.state(number) == State::NotFinished;
    grade_expected(run, prediction, compares_boards, &transition, &mut grade.claims);

    let missed = |claims: &[GradedClaim]| claims.iter().any(|claim| claim.finding.verdict == Verdict::Miss);
    if !is_schema {
        let shown = |logged: &&LoggedClaim| grade.claims.iter().any(|claim| claim.text.starts_with(&logged.text));
        let unshown = prediction.logged.iter().filter(|logged| is_foreign(logged) && !shown(logged));
        grade.claims.append(&mut unshown.map(GradedClaim::logged).collect());
    } else if prediction.logged_ok == Some(false) && !missed(&grade.claims) {
        // The model's flags are not logged, so the harness's word is all there is on them.
        let actual = prediction.logged.first().map_or("the harness was surprised", |logged| &logged.actual).into();
        let flags = LoggedClaim { kind: "flags".into(), text: "level, death and win".into(), ok: Some(false), actual };
        grade.claims.push(GradedClaim::logged(&flags));
    }
    if grade.claims.is_empty() {
        prediction.logged_ok?;
        let finding = Finding::new(None, "the log does not say what was predicted");
        grade.claims.push(GradedClaim::new("unknown", "prediction", finding));
    }

    if missed(&grade.claims) {
        grade.verdict = Verdict::Miss;
    } else if grade.claims.iter().all(|claim| claim.finding.verdict == Verdict::Hit) {
        grade.verdict = Verdict::Hit;
    }
    grade.disputed = opposed(grade.verdict, prediction.logged_ok) || grade.claims.iter().any(|claim| claim.disputed);
    Some(grade)
}

fn is_foreign(logged: &LoggedClaim) -> bool {
    !OWN_KINDS.contains(&logged.kind.as_str())
}

/// ASSAY's name for a claim that only its own code can check.
fn assay_kind(part: &str) -> Option<&'static str> {
    let starts = |word: &str| part.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let kinds = [(starts("verify:"), "verify"), (starts("ch "), "channel"), (part.contains("@within"), "timed")];
    kinds.into_iter().find_map(|(is, kind)| is.then_some(kind))
}

fn grade_text(text: &str, logged: &[LoggedClaim], is_assay: bool, transition: &Transition, grade: &mut MoveGrade) {
    // The log lists its verdicts in the order of the claims, so each is looked for where it should be.
    let logged_as = |index: usize, text: &str| logged.get(index).filter(|logged| text.starts_with(&logged.text));
    let own = |index: usize, claim: Claim, text: &str| {
        let mut graded = GradedClaim::checked(claim, text, transition);
        graded.disputed = opposed(graded.finding.verdict, logged_as(index, text).and_then(|logged| logged.ok));
        graded
    };
    for (column, part) in split_claims(text) {
        let index = grade.claims.len();
        if let Some(kind) = assay_kind(part).filter(|_| is_assay) {
            let found = logged_as(index, part).or_else(|| logged.iter().find(|logged| logged.text == part));
            let unlogged =
                || GradedClaim::new(kind, part, Finding::new(None, "checking this takes the agent's own code"));
            grade.claims.push(
                found.map_or_else(unlogged, |found| GradedClaim { text: part.into(), ..GradedClaim::logged(found) }),
            );
            continue;
        }
        match parse_part(column, part).map(|part| part.claim) {
            Ok(Some(claim)) => grade.claims.push(own(index, claim, part)),
            Ok(None) => grade.comments.push(part.into()),
            Err(error) => {
                grade.claims.push(GradedClaim::new("malformed", part, Finding::new(None, error.to_string())));
            }
        }
    }
    if grade.claims.is_empty() && !text.trim().is_empty() {
        grade.claims.push(own(0, Claim::Change, IMPLIED_CHANGE.text));
    }
}

/// Grades a predicted board, expected cells and an expected level count.
fn grade_expected(
    run: &Run,
    prediction: &Prediction,
    compares_boards: bool,
    transition: &Transition,
    claims: &mut Vec<GradedClaim>,
) {
    if let Some(id) = prediction.board {
        let finding = match compares_boards {
            true => transition.check_board(&run.boards.get(id)),
            false => Finding::new(None, "boards are not compared when a level or a life ends"),
        };
        claims.push(GradedClaim::new("board", "the whole board", finding));
    }
    for cell in &prediction.cells {
        let claim = Claim::from(*cell);
        claims.push(GradedClaim::checked(claim, claim.to_string(), transition));
    }
    if let Some(levels) = prediction.levels_done {
        claims.push(GradedClaim::new("levels", format!("levels finished: {levels}"), transition.check_levels(levels)));
    }
}
