//! Three small puzzles made for arcscope, and made-up attempts at them. None is from an ARC data set.

use super::attempts::{Attempt, Entry, PairIndex, Submission, TaskAttempts};
use super::collection::{Collection, Example, Task, Tasks, Test};
use super::grid::Grid;

type Pairs = &'static [(&'static str, &'static str)];

/// Ids, training pairs and test pairs. They have one, two and three tests, so that the scoring rules disagree.
const PUZZLES: [(&str, Pairs, Pairs); 3] = [
    // Each colour shines to the right until it meets grey.
    (
        "beams",
        &[
            ("00000-20050-00000-00300-00000", "00000-22250-00000-00333-00000"),
            ("04005-00000-00500-10500-00000", "04445-00000-00500-11500-00000"),
            ("00000-00000-05800-00000-60005", "00000-00000-05888-00000-66665"),
        ],
        &[("00000-30005-00000-50700-00050", "00000-33335-00000-50777-00050")],
    ),
    // A ring and its centre trade colours.
    (
        "rings",
        &[("1110-1410-1110-0000", "4440-4140-4440-0000"), ("00000-02222-02882-02222", "00000-08888-08228-08888")],
        &[
            ("0333-0363-0363-0333", "0666-0636-0636-0666"),
            ("00000-07770-07170-07770-00000", "00000-01110-01710-01110-00000"),
        ],
    ),
    // The commonest colour, in a row as long as its count.
    (
        "tally",
        &[("2000-0030-0200-0002", "222"), ("0400-4001-0040-1004", "4444"), ("0000-0800-0060-8000", "88")],
        &[("3001-0300-1030-0000", "333"), ("7070-0207-7000-0270", "77777"), ("0001-0400-0000-9010", "11")],
    ),
];

/// The task that the lesson asks its reader to solve.
pub const FIRST: &str = PUZZLES[0].0;

/// Made-up marks for the six outputs' attempts, 1 for right, on which the three rules differ.
pub const MARKS: &str = "011000001100";

pub fn tasks() -> Tasks {
    let grid = |text: &str| text.parse::<Grid>().expect("the sample puzzles are well formed");
    let task = |train: Pairs, test: Pairs| Task {
        train: train.iter().map(|(input, output)| Example { input: grid(input), output: grid(output) }).collect(),
        test: test
            .iter()
            .map(|(input, output)| Test { input: Some(grid(input)), output: Some(grid(output)) })
            .collect(),
    };
    PUZZLES.iter().map(|(id, train, test)| (id.to_string(), task(train, test))).collect()
}

/// The puzzles, with attempts that earn [`MARKS`].
pub fn collection() -> Collection {
    let tasks = tasks();
    let attempts = submission(&tasks, MARKS.bytes().map(|mark| mark == b'1'), 0.5);
    Collection {
        tasks,
        submissions: [("Example: made-up attempts at three puzzles of our own".into(), attempts)].into(),
    }
}

/// Made-up attempts at `tasks`: two for each test output in order, each right where `right` says so and otherwise a
/// cell or two out.
pub fn submission(tasks: &Tasks, right: impl IntoIterator<Item = bool>, dollars_an_attempt: f64) -> Submission {
    let mut right = right.into_iter();
    let mut submission = Submission::default();
    for (id, task) in tasks {
        let entries = task.test.iter().flat_map(|test| &test.output).map(|answer| {
            let attempts = [1, 2].map(|number| {
                let mut grid = answer.clone();
                if right.next() != Some(true) {
                    let painted = answer.cells().filter(|&(_, _, colour)| colour != 0).take(3 - number);
                    painted.for_each(|(x, y, _)| grid.paint(x, y, 0));
                }
                Attempt { number, answer: Ok(grid), pair: PairIndex::ByPlace }
            });
            Entry { attempts: attempts.into() }
        });
        let entries: Vec<Entry> = entries.collect();
        let cost = Some(dollars_an_attempt * 2.0 * entries.len() as f64);
        submission.add_task(id, TaskAttempts { entries, programs: Vec::new(), cost });
    }
    submission
}
