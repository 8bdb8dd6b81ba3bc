//! Studies, from their definition to their baselines.

mod baselines;
mod built_in;
mod command;
mod formats;
mod protocol;
mod verification;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::sync::Mutex;

use arcscope::board::Action;
use arcscope::games::{Game, Session, built_in};
use arcscope::study::{Device, Event, Participant, Participation, Question, Stage, Study, StudyGame, admit};

use serde_json::json;

const TILT: &str = "tl26-5e1c7a90";
const PRISM: &str = "pr31-b84d02f6";
const START: i64 = 1_800_000_000_000;

fn game(id: &str) -> Game {
    built_in(id).unwrap()
}

/// Admitting a game plays it at length, so that is done once for each.
fn admitted(game: &Game) -> StudyGame {
    static KNOWN: Mutex<Vec<(Game, StudyGame)>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap();
    let place = known.iter().position(|(other, _)| other == game).unwrap_or_else(|| {
        known.push((game.clone(), admit(game, 0).unwrap()));
        known.len() - 1
    });
    known[place].1.clone()
}

fn study_of(games: &[Game]) -> Study {
    Study {
        created: START,
        title: "Tiles".into(),
        games: games.iter().map(admitted).collect(),
        consent: "I agree.".into(),
        questions: vec![Question { text: "How was it?".into(), choices: Vec::new() }],
        ..Study::default()
    }
}

/// The solution after `resets` resets, each of which adds one action to level 1.
fn slow_solution(id: &str, resets: usize) -> Vec<Action> {
    [vec![Action::Reset; resets], solution(id)].concat()
}

/// A scripted participant, who acts once a second.
struct Script {
    state: Participation,
    events: Vec<Event>,
    time: i64,
}

impl Script {
    fn join(study: &Study, id: &str, sitting: u32) -> Self {
        let state = Participation::new(Rc::new(study.clone()));
        let mut script = Self { state, events: Vec::new(), time: START + i64::from(sitting) * 3_600_000 };
        script.apply(Event::Consented { participant: Participant { id: id.into(), ..Default::default() }, sitting });
        script.apply(Event::Practised);
        script
    }

    fn apply(&mut self, event: Event) {
        self.state.apply(&event).unwrap();
        self.events.push(event);
    }

    /// Begins the next game, or takes up the present one as a reload does, and plays these actions.
    fn play(&mut self, actions: &[Action]) -> &mut Self {
        let game = self.state.game().unwrap().game().unwrap();
        let mut session = Session::resume(&game, &self.state.run_so_far(), usize::MAX).unwrap();
        if matches!(self.state.stage(), Stage::Ready(_)) {
            self.apply(Event::began(&session.run, self.time, false).unwrap());
        }
        for &action in actions {
            self.time += 1000;
            session.act(action, Some(self.time)).unwrap();
            let clock = self.state.attempt().unwrap().clock + 1000;
            self.apply(Event::acted(&session.run, self.state.checksum(), clock, Device::Keyboard).unwrap());
        }
        self
    }
}

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// A game's shortest solution.
fn solution(id: &str) -> Vec<Action> {
    let text = std::fs::read_to_string(path(&format!("tests/built_in/wins/{id}.jsonl"))).unwrap();
    let action = |line: &str| {
        let input = &serde_json::from_str::<serde_json::Value>(line).unwrap()["data"]["action_input"];
        let cell = input["data"]["x"].as_i64().zip(input["data"]["y"].as_i64()).map(|(x, y)| (x as i32, y as i32));
        Action::from_id(input["id"].as_u64().unwrap() as u8, cell).unwrap()
    };
    text.lines().map(action).collect()
}

/// An empty folder.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("study").join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// What the official toolkit prints for these actions: a line for each, and then the score.
fn toolkit(games: &Path, id: &str, actions: &[Action]) -> Option<Vec<String>> {
    let Some(python) = std::env::var_os("ARCSCOPE_PYTHON") else {
        eprintln!("skipped: ARCSCOPE_PYTHON is not set");
        return None;
    };
    let line = |action: &Action| {
        let data = if let Action::Click { x, y } = action { json!({"x": x, "y": y}) } else { json!({}) };
        format!("{}\n", json!({"data": {"action_input": {"id": action.id(), "data": data}}}))
    };
    let folder = scratch(&format!("toolkit-{id}-{}", actions.len()));
    std::fs::write(folder.join("actions.jsonl"), actions.iter().map(line).collect::<String>()).unwrap();
    let mut command = Command::new(python);
    command.current_dir(folder).arg(path("tests/built_in/toolkit.py")).arg(games).args([id, "actions.jsonl"]);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect())
}
