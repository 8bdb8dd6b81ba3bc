//! Telling puzzle files apart by their content, and reading them.

use super::attempts::{Answer, Attempt, Entry, PairIndex, Program, Reported, Submission, TaskAttempts, total_cost};
use super::collection::{Collection, Example, Task, Test};
use super::grid::{Flaw, Grid};
use super::json::Json;

/// Why a file could not be read. Nothing of it has been kept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("it is not valid JSON: {0}")]
    NotJson(String),
    #[error("it is not an ARC-AGI task, a Kaggle file or a result file")]
    Unknown,
    #[error("task {id}: {problem}")]
    BadTask { id: String, problem: String },
    #[error("task {0} differs from the one of that id in another file; open one edition of a set at a time")]
    TwoEditions(String),
    #[error("it does not say which task or attempt it is; open the run's whole folder")]
    Unplaced,
}

/// How much of a file, white space aside, is searched for the signs of a puzzle file.
const HEAD: usize = 96;

/// Whether a file begins as puzzle files do. One with other fields first may still be one.
pub fn looks_like_puzzles(head: &[u8]) -> bool {
    let squeezed: Vec<u8> = head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(HEAD).collect();
    let signs = [
        r#""train":[{"#,
        r#""test":[{"#,
        r#"{"attempt_1":"#,
        r#"{"attempt_2":"#,
        r#"{"attempt_0":"#,
        r#""train_results":"#,
        r#""test_results":"#,
        r#""total_tasks":"#,
        r#""task_results":"#,
    ];
    // A Kaggle solutions file has no field names: it opens with an id of eight hex digits and a list of grids.
    let solutions = matches!(squeezed.get(..15), Some([b'{', b'"', id @ .., b'"', b':', b'[', b'[', b'['])
        if id.iter().all(u8::is_ascii_hexdigit));
    solutions
        || matches!(squeezed.first(), Some(b'{' | b'['))
            && signs.iter().any(|sign| squeezed.windows(sign.len()).any(|part| part == sign.as_bytes()))
}

/// The task id in a file's name, such as `20270e3b` in `20270e3b (1).json`: a word of eight hex digits. Nothing may be
/// joined to it by `_` or `-`, since augmented sets name the variants of a task that way.
pub fn task_id_in(name: &str) -> Option<&str> {
    name.split([' ', '.']).find(|word| word.len() == 8 && word.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

impl Collection {
    /// Reads one file of any supported layout. `path` has `/` between folders; layouts with a file for each task take
    /// the task's id from it, and the files of one folder make one submission.
    pub fn read(&mut self, path: &str, bytes: impl AsRef<[u8]>) -> Result<(), PuzzleError> {
        let text = str::from_utf8(bytes.as_ref()).map_err(|error| PuzzleError::NotJson(error.to_string()))?;
        let json: Json = serde_json::from_str(text).map_err(|error| PuzzleError::NotJson(error.to_string()))?;
        let (folder, name) = split_path(path);
        let id = task_id_in(name).unwrap_or(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let values = || json.fields().iter().map(|(_, value)| value);
        let by_id = || json.fields().iter().map(|(id, value)| (&**id, value));
        if is_task(&json) {
            self.add_tasks([(id, &json)].into_iter(), task)
        } else if json.has("test_results") && json.has("train_results") {
            self.add_program_file(path, &json)
        } else if json.has("task_results") {
            let reported = json.get("task_results").fields().iter();
            let reported = reported.filter_map(|(id, result)| Some((id.to_string(), reported_task(result)?)));
            self.submission(folder).reported.extend(reported);
            Ok(())
        } else if has_attempts(&json) {
            self.submission(folder).add_task(id, task_attempts(&json));
            Ok(())
        } else if values().any(has_attempts) {
            let submission = self.submission(path);
            by_id().for_each(|(id, entries)| submission.add_task(id, task_attempts(entries)));
            Ok(())
        } else if values().any(is_task) {
            self.add_tasks(by_id(), task)
        } else if values().any(|outputs| outputs.items().first().is_some_and(|first| first.grid().is_ok())) {
            self.add_tasks(by_id(), solution)
        } else {
            Err(PuzzleError::Unknown)
        }
    }

    fn submission(&mut self, name: &str) -> &mut Submission {
        self.submissions.entry(if name.is_empty() { "results" } else { name }.into()).or_default()
    }

    fn add_tasks<'a>(
        &mut self,
        listed: impl Iterator<Item = (&'a str, &'a Json<'a>)>,
        parse: fn(&Json) -> Result<Task, String>,
    ) -> Result<(), PuzzleError> {
        let mut file = Self::default();
        for (id, json) in listed {
            let task = parse(json).map_err(|problem| PuzzleError::BadTask { id: id.into(), problem })?;
            if [&self.tasks, &file.tasks].iter().any(|tasks| tasks.get(id).is_some_and(|old| !old.agrees_with(&task))) {
                return Err(PuzzleError::TwoEditions(id.into()));
            }
            file.tasks.insert(id.into(), task);
        }
        self.absorb(file);
        Ok(())
    }

    /// An arcgentica `<run>/results/<task id>/attempt_<n>.json`, with `n` from 0.
    fn add_program_file(&mut self, path: &str, json: &Json) -> Result<(), PuzzleError> {
        let (task_folder, name) = split_path(path);
        let (results_folder, folder_id) = split_path(task_folder);
        let id = json.get("problem_id").text().unwrap_or(folder_id);
        let named = name.split('.').next().and_then(attempt_number);
        let number = named.or(json.get("attempt_id").index()).filter(|_| !id.is_empty());
        let number = number.ok_or(PuzzleError::Unplaced)?.saturating_add(1);

        let output = |result: &Json| match result.get("error").text().filter(|error| !error.is_empty()) {
            Some(error) => Err(Flaw::ProgramFailed(error.trim().lines().last().unwrap_or("").into())),
            None => answer(result.get("output")),
        };
        let (train, test) = (json.get("train_results").items(), json.get("test_results").items());
        let called_right = |result: &Json| matches!(result.get("success"), Json::Bool(true));
        let program = Program {
            number,
            train: train.iter().map(|result| (output(result), called_right(result))).collect(),
            test: test.iter().map(output).collect(),
            code: test.iter().chain(train).find_map(|result| result.get("code").text()).map(String::from),
        };
        self.submission(results_folder.strip_suffix("/results").unwrap_or(results_folder)).add_program(id, program);
        Ok(())
    }
}

fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn is_task(json: &Json) -> bool {
    ["train", "test"].iter().any(|part| json.get(part).items().iter().any(|pair| pair.has("input")))
}

fn has_attempts(entries: &Json) -> bool {
    entries.items().iter().flat_map(Json::fields).any(|(key, _)| attempt_number(key).is_some())
}

fn attempt_number(key: &str) -> Option<usize> {
    key.strip_prefix("attempt_")?.parse().ok()
}

fn task(json: &Json) -> Result<Task, String> {
    let grid = |part: &str, number: usize, pair: &Json, half: &str| {
        pair.get(half).grid().map_err(|flaw| format!("the {half} of {part} pair {number} is no grid, as {flaw}"))
    };
    let train = (1..).zip(json.get("train").items()).map(|(number, pair)| {
        Ok(Example {
            input: grid("training", number, pair, "input")?,
            output: grid("training", number, pair, "output")?,
        })
    });
    let test = (1..).zip(json.get("test").items()).map(|(number, pair)| {
        let withheld = matches!(pair.get("output"), Json::Null);
        let output = if withheld { None } else { Some(grid("test", number, pair, "output")?) };
        Ok(Test { input: Some(grid("test", number, pair, "input")?), output })
    });
    with_tests(train.collect::<Result<_, String>>()?, test)
}

/// One task of a Kaggle solutions file.
fn solution(outputs: &Json) -> Result<Task, String> {
    let test = (1..).zip(outputs.items()).map(|(number, output)| {
        let output = output.grid().map_err(|flaw| format!("solution {number} is no grid, as {flaw}"))?;
        Ok(Test { input: None, output: Some(output) })
    });
    with_tests(Vec::new(), test)
}

fn with_tests(train: Vec<Example>, test: impl Iterator<Item = Result<Test, String>>) -> Result<Task, String> {
    let test: Vec<Test> = test.collect::<Result<_, _>>()?;
    if test.is_empty() { Err("it has no test pair".into()) } else { Ok(Task { train, test }) }
}

/// A list with an object of `attempt_<n>` for each test pair: one task of a Kaggle submission, or one
/// arc-agi-benchmarking result file.
fn task_attempts(entries: &Json) -> TaskAttempts {
    let mut task = TaskAttempts::default();
    for entry in entries.items() {
        let numbered = || entry.fields().iter().filter_map(|(key, value)| Some((attempt_number(key)?, value)));
        let from_zero = numbered().any(|(number, _)| number == 0);
        let attempts = numbered().map(|(number, attempt)| {
            let number = number.saturating_add(from_zero.into());
            let Json::Map(_) = attempt else {
                return Attempt { number, answer: answer(attempt), pair: PairIndex::ByPlace };
            };
            let metadata = attempt.get("metadata");
            task.cost = total_cost([task.cost, metadata.get("cost").get("total_cost").number()]);
            let pair = match metadata.get("pair_index") {
                _ if !metadata.has("pair_index") => PairIndex::Absent,
                index => index.index().map_or_else(|| PairIndex::Invalid(index.to_string()), PairIndex::Given),
            };
            Attempt { number, answer: answer(attempt.get("answer")), pair }
        });
        let attempts = attempts.collect();
        task.entries.push(Entry { attempts });
    }
    task
}

/// A task in a `results.json`: an object, or a bare score in the files of early 2025 and before.
fn reported_task(result: &Json) -> Option<Reported> {
    Some(Reported {
        score: result.number().or(result.get("score").number())?,
        cost: result.get("cost").number(),
        attempts: result.get("attempts").index().unwrap_or(0),
    })
}

fn answer(json: &Json) -> Answer {
    json.text().map_or_else(|| json.grid(), grid_in_text)
}

/// The grid in a model's reply, found where arc-agi-benchmarking looks: in the first `\boxed{}`, or else in the
/// brackets that close last.
fn grid_in_text(text: &str) -> Result<Grid, Flaw> {
    let boxed = text.split_once("\\boxed{").and_then(|(_, rest)| rest.split_once('}')).map(|(inside, _)| inside);
    let last = text.rfind([']', '}']).and_then(|end| {
        let mut depth = 0;
        let start = text.as_bytes()[..=end].iter().rposition(|&byte| {
            depth += i64::from(byte == b']') - i64::from(byte == b'[');
            depth == 0
        })?;
        Some(&text[start..=end])
    });
    let mut grids = [boxed, last].into_iter().flatten().filter_map(|part| serde_json::from_str::<Json>(part).ok());
    grids.find(|json| json.grid() != Err(Flaw::NotRows)).map_or(Err(Flaw::NoGridInText), |json| json.grid())
}
