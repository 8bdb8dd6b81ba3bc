//! Logs, scorecards, their side files and puzzles, as the opener meets them.

use std::io::{self, Cursor, Read, Write};

use arcscope::open::{Opened, Opener, Options};
use arcscope::predict::{self, HitRates};
use arcscope::run::Run;
use arcscope::score::{Rules, Scorecard};
use arcscope::{logs, puzzles};
use serde_json::json;

use crate::input::{join, split};
use crate::mutate::{self, Edit};
use crate::search::{Target, search};
use crate::writers::{self, Dice, GAME, WRITERS, lines, made_up};

pub struct Logs {
    /// What the readers' source has in quotes, and the names of their fields.
    words: Vec<String>,
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
}

fn zip(bytes: &[u8]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.start_file("a/log", zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap().into_inner()
}

/// Opens the parts of an input as files. One is packed first if its name asks for that, so that changes to it get past
/// the archive's checksum.
pub fn open(input: &[u8]) -> Opened {
    let mut opener = Opener::new(&|_| {});
    for (name, bytes) in split(input) {
        let packed = match name.rsplit('.').next() {
            Some("gz") => gzip(bytes),
            Some("zip") => zip(bytes),
            Some("utf16") => format!("\u{feff}{}", String::from_utf8_lossy(bytes))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            _ => bytes.to_vec(),
        };
        opener.add(&name, packed.as_slice());
    }
    opener.finish(&Options::default())
}

/// Does with runs what the page and the command line do.
pub fn use_runs(runs: &[Run]) {
    for rules in [Rules::CURRENT, Rules::LEADERBOARD] {
        serde_json::to_writer(io::sink(), &Scorecard::of(runs, &rules)).unwrap();
    }
    logs::write_csv(runs, io::sink()).unwrap();
    for run in runs.iter().take(3) {
        assert!((0..=run.moves.len()).all(|number| run.frames(number).end as usize <= run.boards.len()));
        let _ = (run.tokens(), run.cost(), run.duration(), run.number_in_whole(run.moves.len()));
        for part in [run.slice(1..=8), run.slice(2..=3)] {
            logs::write_recording(&part, io::sink()).unwrap();
            let _ = (logs::write_events(&part, io::sink()), HitRates::of(&part), predict::mark_run(&part));
            predict::describe_move(&part, 1);
        }
    }
}

/// The first moves of the sample that has predictions.
pub fn planner() -> String {
    let mut text = String::new();
    let packed = &crate::files(&["www/static/samples"], "planner.jsonl.gz")[0];
    flate2::read::GzDecoder::new(packed.as_slice()).read_to_string(&mut text).unwrap();
    text.split_inclusive('\n').take(3).collect()
}

/// Logs with the files that lie beside them.
fn folders(run: &Run) -> Vec<Vec<(&'static str, String)>> {
    let runs = std::slice::from_ref(run);
    let reply = json!({"plan": [{"action": "ACTION6", "x": 1, "y": 2, "expect": [[1, 2, 3]]}], "expect_levels": 0,
        "reasoning": run.moves[0].reasoning});
    let grade = r#""predict":"ch a = 1; move 1,2 0,1","grade":[{"kind":"channel_eq","text":"ch a = 1","ok":true}]"#;
    let summary = json!({"game_id": GAME, "guids": ["g"], "actions": [6], "actions_by_level": [[[1, 2]]]});
    let missed = json!({"kind": "model_mispredicted", "step_index": 1, "surprise": "no", "predicted": [[1]]});
    let ticked = json!({"kind": "action_taken", "step_index": 3, "action": 1, "ticks": [{"d": [[3, 1, 9]]}]});
    let viewer = json!({"game_id": GAME, "actions_per_level": [1, 2], "levels_completed": 1, "pass_index": 0});
    let task = json!({"train": [{"input": [[0]], "output": [[5]]}], "test": [{"input": [[0]], "output": [[1, 2]]}]});
    let attempt = json!({"answer": [[1, 2]], "metadata": {"pair_index": 0, "cost": {"total_cost": 0.25}}});
    let actions = (1..5).map(|id| json!({"data": {"game_id": "tl26-5e1c7a90", "action_input": {"id": id}}}));
    let [(_, first), (_, second), ..] = &writers::step_records(run)[..] else { unreachable!() };
    vec![
        vec![
            ("r/workspace/log.txt", writers::retrodict(run)),
            ("r/transcript.jsonl", lines([json!({"invocation": 1, "text": format!("[ACTIONS]\n{reply}")})])),
            ("r/metrics.json", json!({"game_id": GAME, "invocations": 1, "cost_usd": 2.5}).to_string()),
        ],
        vec![
            ("a/events.jsonl", writers::arc_skill(run).replace(r#""predict":"change""#, grade)),
            ("a/activity.jsonl", lines([json!({"kind": "commit", "start_event": 0, "end_event": 2})])),
            ("a/config.json", json!({"public_info": {"game_id": GAME}, "seed": 4}).to_string()),
        ],
        vec![("r/benchmark.json", writers::taaf(runs)), ("r/artifacts/zz01_p0_events.jsonl", writers::duck(run))],
        vec![("scorecard.json", writers::scorecard(runs)), ("logs.txt", WRITERS[3].1(run))],
        vec![("scorecard.json", writers::scorecard(runs)), ("benchmark.json", writers::taaf(runs))],
        vec![
            ("log", writers::official(run) + &lines([json!({"data": {"cards": {GAME: summary}}})])),
            ("metadata.json", json!({"game_id": GAME, "baseline_actions": [1, 2, 3, 4]}).to_string()),
        ],
        vec![
            ("s/step_001.json", first.clone()),
            ("s/step_002.json", second.clone()),
            ("s/run_meta.json", json!({"game_id": GAME, "total_steps": 2}).to_string()),
        ],
        vec![("log", writers::schema(run) + &lines([missed, ticked]))],
        vec![("a_viewer_data.json", viewer.to_string())],
        vec![("actions", lines(actions))],
        vec![("log", planner())],
        vec![("tasks/t.json", task.to_string()), ("run/t.json", json!([{"attempt_1": attempt}]).to_string())],
        vec![
            ("challenges.json", json!({"t": task}).to_string()),
            ("solutions.json", json!({"t": [[[1, 2]]]}).to_string()),
            ("submission.json", json!({"t": [{"attempt_1": [[1, 2]], "attempt_2": [[0]]}]}).to_string()),
        ],
    ]
}

impl Logs {
    pub fn new() -> Self {
        let source = String::from_utf8(crate::files(&["src/logs", "src/open", "src/puzzles"], ".rs").concat()).unwrap();
        let quoted = source.lines().flat_map(|line| line.split('"').skip(1).step_by(2));
        let fields = source.lines().filter_map(|line| line.split_once(": ")?.0.split_whitespace().last());
        let mut words: Vec<String> = quoted.chain(fields).filter(|word| word.len() < 28).map(String::from).collect();
        words.sort();
        words.dedup();
        Self { words }
    }
}

impl Target for Logs {
    const NAME: &str = "logs";
    const QUICK: u64 = 400;

    fn samples(&self) -> Vec<Vec<u8>> {
        let run = made_up(1, 3);
        let mut sets = folders(&run);
        sets.extend(WRITERS.map(|(_, write)| vec![("log", write(&run))]));
        sets.extend(["log.gz", "log.zip", "log.utf16"].map(|name| vec![(name, writers::arc_skill(&run))]));
        let mut own = Vec::new();
        logs::write_recording(
            &Run { opening: 0..0, ..open(&join(&[("log", planner().as_bytes())])).runs.remove(0) }.slice(2..=2),
            &mut own,
        )
        .unwrap();
        let card = writers::scorecard(&[run]).into_bytes();
        let whole = [own, gzip(&card), zip(&card)].map(|bytes| join(&[("file", &bytes)]));
        let joined =
            |set: &Vec<(&str, String)>| join(&Vec::from_iter(set.iter().map(|(name, text)| (*name, text.as_bytes()))));
        sets.iter().map(joined).chain(whole).collect()
    }

    fn vary(&self, dice: &mut Dice, input: &[u8], other: &[u8]) -> Edit {
        match dice.below(30) {
            0 => (0..0, other.to_vec()),
            _ if str::from_utf8(input).is_err() && input.len() < 2_000 => mutate::bytes(dice, input, other),
            _ => mutate::fields(dice, input, other, &self.words),
        }
    }

    fn run(&self, input: &[u8]) -> (String, bool) {
        let opened = open(input);
        use_runs(&opened.runs);
        for submission in opened.puzzles.submissions.values() {
            let _ = puzzles::score(&opened.puzzles.tasks, submission, None).map(|report| report.caveats());
        }
        let problems = opened.problems.iter().chain(opened.runs.iter().flat_map(|run| &run.problems));
        let formats = opened.runs.iter().map(|run| run.source.format.name());
        (formats.chain(problems.map(|problem| problem.message.as_str())).collect(), !opened.is_empty())
    }
}

#[test]
fn no_log_panics() {
    search(Logs::new());
}
