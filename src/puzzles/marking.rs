//! Which attempts answer which test pair, and which of them count.

use super::attempts::{Attempt, Entry, PairIndex, Program, TaskAttempts};
use super::collection::Task;

/// The 2 of pass@2.
pub const ATTEMPTS_ALLOWED: usize = 2;

/// An attempt, placed against its test pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marked<'a> {
    pub attempt: &'a Attempt,
    /// False for a third attempt or a repeated one, which is shown but never scores.
    pub counts: bool,
    /// Whether it equals the answer, counted or not.
    pub right: bool,
}

/// The attempts at each of a task's test pairs. `note` hears of everything malformed, missing or set aside.
pub fn mark<'a>(task: &Task, attempts: &'a TaskAttempts, note: &mut dyn FnMut(String)) -> Vec<Vec<Marked<'a>>> {
    let mut pairs: Vec<Vec<Marked>> = vec![Vec::new(); task.test.len()];
    for (place, entry) in attempts.entries.iter().enumerate() {
        let pair = pair_of(entry, place, pairs.len(), note);
        let Some(marked) = pairs.get_mut(pair) else {
            note(format!("entry {} is ignored: the task has no test {}", place + 1, pair + 1));
            continue;
        };
        let test = pair + 1;
        let repeated_entry = !marked.is_empty();
        if repeated_entry {
            note(format!("entry {} answers test {test} again; only the first entry counts", place + 1));
        }
        let mut used = [repeated_entry; ATTEMPTS_ALLOWED];
        for attempt in &entry.attempts {
            let number = attempt.number;
            let slot = number.checked_sub(1).and_then(|slot| used.get_mut(slot));
            let counts = slot.is_some_and(|used| !std::mem::replace(used, true));
            match &attempt.answer {
                _ if repeated_entry => {}
                _ if number > ATTEMPTS_ALLOWED => {
                    note(format!("test {test}, attempt {number} is ignored, as only two count"))
                }
                _ if !counts => note(format!("test {test}, attempt {number} is listed again; only the first counts")),
                Err(flaw) => note(format!("test {test}, attempt {number} counts as wrong: {flaw}")),
                Ok(_) => {}
            }
            let right = attempt.answer.as_ref().is_ok_and(|grid| Some(grid) == task.test[pair].output.as_ref());
            marked.push(Marked { attempt, counts, right });
        }
    }
    for (test, _) in (1..).zip(&pairs).filter(|(_, marked)| marked.is_empty()) {
        note(format!("test {test} has no attempt and counts as wrong"));
    }
    pairs
}

/// The first `pair_index` among an entry's attempts that names a test pair, or else the entry's place.
fn pair_of(entry: &Entry, place: usize, pairs: usize, note: &mut dyn FnMut(String)) -> usize {
    let indexes = || entry.attempts.iter().map(|attempt| &attempt.pair);
    let named = indexes().find_map(|index| match *index {
        PairIndex::Given(pair) if pair < pairs => Some(pair),
        _ => None,
    });
    let pair = named.unwrap_or(place);
    let fault = indexes().find_map(|index| match index {
        PairIndex::Given(given) if *given != pair => Some(format!("pair_index {given}")),
        PairIndex::Invalid(given) => Some(format!("pair_index {given}")),
        PairIndex::Absent if pair > 0 => Some("no pair_index, which arc-agi-benchmarking would take as 0,".into()),
        _ => None,
    });
    if let Some(fault) = fault {
        note(format!("entry {} has {fault} and is matched to test {}", place + 1, pair + 1));
    }
    pair
}

impl Program {
    /// Whether it is one of the two attempts and gives every training and test output. The file's own verdicts on the
    /// training pairs are used only when the pairs themselves are not open.
    pub fn solves(&self, task: &Task) -> bool {
        let trained = if task.train.is_empty() {
            !self.train.is_empty() && self.train.iter().all(|(_, called_right)| *called_right)
        } else {
            let outputs = self.train.iter().map(|(output, _)| output.as_ref().ok());
            outputs.eq(task.train.iter().map(|example| Some(&example.output)))
        };
        let outputs = self.test.iter().map(|output| output.as_ref().ok());
        let tested = task.has_answers() && outputs.eq(task.test.iter().map(|test| test.output.as_ref()));
        self.number <= ATTEMPTS_ALLOWED && trained && tested
    }
}
