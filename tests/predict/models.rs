use arcscope::board::{Action, Board, State};
use arcscope::games::{Session, built_in};
use arcscope::open::{Options, open_bytes};
use arcscope::predict::model::{
    Fit, ModelReport, ModelSource, SearchOptions, SearchOutcome, SearchReport, grade_model, play_plan, search_model,
};
use arcscope::predict::{Halt, HitRates, SAMPLE_GAME};
use arcscope::run::{Move, Run};

use crate::{grade, open, sample};

/// A red cell walks along the top row. Column 3 finishes the level and column 0 loses. In turn: right, up (nothing),
/// left, left (lost), reset, right, right (level), right.
fn walk() -> Run {
    let board = |x: usize| {
        let mut board = Board::filled(0);
        board.rows_mut()[0][x] = 8;
        board
    };
    let mut run = Run { available: (1..=4).collect(), win_levels: Some(2), ..Run::default() };
    run.opening = run.boards.extend([&board(1)]);
    let (left, right) = (Action::Left, Action::Right);
    for (index, (action, x)) in
        [(right, 2), (Action::Up, 2), (left, 1), (left, 0), (Action::Reset, 1), (right, 2), (right, 1), (right, 2)]
            .into_iter()
            .enumerate()
    {
        let state = if x == 0 { State::GameOver } else { State::NotFinished };
        let boards = run.boards.extend([&board(x)]);
        run.moves.push(Move {
            action: Some(action),
            boards,
            state,
            levels_done: (index >= 6).into(),
            available: run.available,
            ..Move::default()
        });
    }
    run
}

const RULES: &str = r#"
from arc_skill import Unknown
def initial(grid, context):
    assert str(grid.dtype) == "int16" and context["level"] == context["levels_completed"] + 1
    return int(grid[0].argmax())
def step(x, action): return x + {"ACTION3": -1, "ACTION4": 1}.get(action, 0)
def actions(x): return ["action3", "ACTION4"]
def goal(x): return x == 3
def dead(x): return x == 0
def observe(x): return {"at": (x, 0)}
"#;

const SCHEMA: &str = r#"
def init_state(grid): return {"x": grid[0].index(8), "level": CURRENT_LEVEL}
def predict(state, grid, action, x=None, y=None):
    grid[0][state["x"]] = 0
    state["x"] += {3: -1, 4: 1}.get(action, 0)
    grid[0][state["x"]] = 8
    return grid, {"level_up": state["x"] == 3, "dead": state["x"] == 0}, state
"#;

fn model(text: &str) -> ModelSource {
    ModelSource { name: "model.py".into(), text: text.into() }
}

fn report(text: &str) -> ModelReport {
    grade_model(&model(text), &walk(), |_| {}).unwrap()
}

/// A character a move, from the opening: `.` fit, `?` gap, `X` mismatch, `-` not checked.
fn grades(text: &str) -> String {
    let sign = |fit| match fit {
        Fit::Fit => '.',
        Fit::Gap => '?',
        Fit::Mismatch => 'X',
        Fit::Skipped => '-',
    };
    report(text).moves.iter().map(|grade| sign(grade.fit)).collect()
}

fn search(text: &str, options: SearchOptions) -> SearchReport {
    search_model(&model(text), &walk(), 0, &options, |_| true).unwrap()
}

fn shipped(name: &str) -> ModelSource {
    ModelSource::read(name, std::fs::File::open(sample(name)).unwrap()).unwrap()
}

#[test]
fn arc_skills_table_of_fits_gaps_and_mismatches() {
    for (change, expected) in [
        ("", "-....-..."),
        ("del dead", "-...?-..."),
        ("def dead(x): return False", "-...X-..."),
        ("def goal(x): return False", "-....-.X."),
        ("def goal(x): return True", "-....-..."),
        ("def step(x, action): return Unknown('why')", "-????-???"),
        ("def step(x, action): return None", "-XXX?-XXX"),
        ("def step(x, action): return x + 1", "-.XXX-..."),
        ("def initial(grid, context): return Unknown()", "?????????"),
        (
            "def initial(grid, context): return 1 if context['event'] == context['segment_start'] else Unknown()",
            "-???.-?.?",
        ),
        ("def render(x): return [[8 * (y == 0 and c == x) for c in range(64)] for y in range(64)]", "-....-..."),
        ("import numpy as np\ndef render(x):\n b = np.zeros((64, 64)); b[0, x] = 264; return b", "-XXX.-X.X"),
        (
            "from arc_skill import connected_components as cc\ndef initial(grid, _): return cc(grid)[0]['bbox'][2]",
            "-....-...",
        ),
        ("def render(x): return [[x]]", "-XXX.-X.X"),
    ] {
        assert_eq!(grades(&format!("{RULES}{change}\n")), expected, "{change}");
    }
}

#[test]
fn schemas_backtest() {
    assert_eq!(grades(SCHEMA), "-....-...");
    assert_eq!(grades(&SCHEMA.replace("== 0}", "== 2}")), "-XX.X-X.X");
    assert_eq!(grades(&SCHEMA.replace("4: 1}", "4: 1 + CURRENT_LEVEL}")), "-....-..X");
    assert_eq!(grades("def step(grid, action): return grid"), "-X.XX-XXX");
    assert_eq!(
        grades(
            "import numpy as np\ndef step(grid, action, x, y): return {'grid': np.array(grid), 'dead': np.bool_(action == 3)}"
        ),
        "-X.X.-XXX"
    );
}

#[test]
fn a_model_that_raises_shows_its_traceback_at_that_move() {
    for text in [RULES.replace(".get(action, 0)", "[action]"), SCHEMA.replace(".get(action, 0)", "[action]")] {
        assert_eq!(grades(&text), "-.X..-...");
        let traceback = report(&text).moves[2].traceback.clone().unwrap();
        assert!(traceback.contains("File \"model.py\", line") && traceback.contains("KeyError"), "{traceback}");
    }
}

#[test]
fn a_model_that_is_stopped_is_not_said_to_fit() {
    let stopped = report("def step(grid, action):\n    return grid if action == 4 else [0] * 10**12");
    assert_eq!((stopped.status(), stopped.stopped_at(), stopped.count(Fit::Skipped)), ("STOPPED", Some(2), 7));
}

#[test]
fn a_file_that_is_no_model_is_refused_by_name() {
    let refusal = |text: &str| grade_model(&model(text), &walk(), |_| {}).unwrap_err().to_string();
    assert!(refusal("x = 1").contains("neither step() nor predict()"));
    assert!(refusal(&format!("{RULES}del goal, actions")).ends_with("must also define actions(), goal()"));
    assert!(refusal("\n\ndef step(:").starts_with("model.py, line 3: SyntaxError"));
}

#[test]
fn searches_both_contracts_within_limits() {
    let with_heuristic = format!("{RULES}def heuristic(x): return 3 - x\n");
    for text in [RULES, &with_heuristic, SCHEMA] {
        let plan: Vec<_> = search(text, SearchOptions::default()).plan.into_iter().map(|(action, _)| action).collect();
        assert_eq!(plan, [Action::Right; 2]);
    }
    let endless = format!("{RULES}def goal(x): return False\n");
    let limited = search(&endless, SearchOptions { max_nodes: 50, ..SearchOptions::default() });
    assert_eq!((limited.outcome, limited.nodes), (SearchOutcome::NodeLimit, 50));
    let timed = search_model(&model(&endless), &walk(), 0, &SearchOptions::default(), |nodes| nodes < 9).unwrap();
    assert_eq!(timed.outcome, SearchOutcome::TimeLimit);
    let walled = format!("{RULES}def dead(x): return x != 1\n");
    assert_eq!(search(&walled, SearchOptions::default()).outcome, SearchOutcome::NoPlanInModel);
}

#[test]
fn the_shipped_models_are_right_and_subtly_wrong() {
    for run in ["tl26-scripted-planner.jsonl.gz", "tl26-scripted-wanderer.jsonl.gz"] {
        let graded = |name| grade(&[&sample(run), "--model", &sample(name)])["model"].clone();
        assert_eq!(graded("tl26-rules.py")["status"], "HISTORY_FIT");
        let flawed = graded("tl26-rules-flawed.py");
        let first = flawed["first_mismatch"].as_u64().unwrap() as usize;
        assert_eq!(open(sample(run))[0].level_of(first), 3, "sand first appears on the fourth level");
    }
}

#[test]
fn a_plan_is_played_until_the_first_surprise() {
    let (run, game) = (open(sample("tl26-scripted-planner.jsonl.gz")).remove(0), built_in(SAMPLE_GAME).unwrap());
    let start = (0..).find(|&number| run.levels_done(number) == 3).unwrap();
    let play = |planner: &str, judge: &str| {
        let found = search_model(&shipped(planner), &run, start, &SearchOptions::default(), |_| true).unwrap();
        let plan: Vec<_> = found.plan.iter().map(|&(action, _)| action).collect();
        let mut session = Session::take_over(&game, &run, start).unwrap();
        let halt = play_plan(&shipped(judge), &mut session, &plan).unwrap().unwrap();
        (halt, HitRates::of(&session.run).planned, plan.len())
    };
    let (halt, tally, steps) = play("tl26-rules.py", "tl26-rules.py");
    assert_eq!((halt, tally.hit, tally.miss, steps), (Halt::Level, 13, 0, 13));
    let (halt, tally, steps) = play("tl26-rules.py", "tl26-rules-flawed.py");
    assert!(matches!(halt, Halt::Miss(_)) && tally.miss == 1 && tally.total() < steps);
}

#[test]
fn a_dropped_model_is_told_from_other_python() {
    let opened = |name, text: &str| open_bytes(name, text.as_bytes(), &Options::default()).model.is_some();
    assert!(opened("rules.py", RULES) && opened("v3.py", SCHEMA) && opened("a.py", &ModelSource::template().text));
    assert!(!opened("agent.py", "def step(agent): pass"));
}
