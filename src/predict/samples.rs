//! The sample runs and models that ship with the site. `scripts/make_samples.py` records the runs.

/// A file under the site's root, and what to say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub path: &'static str,
    pub title: &'static str,
    pub about: &'static str,
}

/// The game that the samples are of.
pub const SAMPLE_GAME: &str = "tl26-5e1c7a90";

pub const SAMPLE_RUNS: [Sample; 2] = [
    Sample {
        path: "samples/tl26-scripted-planner.jsonl.gz",
        title: "Scripted planner",
        about: "A script that predicts every move. It wins, with some misses and a death.",
    },
    Sample {
        path: "samples/tl26-scripted-wanderer.jsonl.gz",
        title: "Scripted wanderer",
        about: "A script that presses at random one time in three, and predicts nothing.",
    },
];

pub const SAMPLE_MODELS: [Sample; 2] = [
    Sample { path: "samples/tl26-rules.py", title: "The right model", about: "It fits every move of tl26." },
    Sample {
        path: "samples/tl26-rules-flawed.py",
        title: "A subtly wrong model",
        about: "It lacks one rule. Find the move that shows it.",
    },
];
