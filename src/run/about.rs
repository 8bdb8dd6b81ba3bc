//! What is known about a run beside its moves: where it came from, who played it and what it is measured against.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The action counts that a run is scored against, one for each level of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Baselines {
    pub actions: Vec<u32>,
    pub source: BaselineSource,
}

/// Where baselines came from, most preferred first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BaselineSource {
    /// The user's own choice, such as a `--baselines` file.
    Chosen,
    /// A study collected here.
    Study,
    Log,
    Scorecard,
    /// The game's `metadata.json`.
    Metadata,
    /// ARC Prize's, for the current version of a public game.
    Public,
    /// ARC Prize's from before April 2026, for an earlier version of a public game.
    PublicEarlier,
    /// The shortest known solution. It is no human baseline, so a score against it stays out of totals.
    Par,
}

impl BaselineSource {
    /// What to tell the user, such as "baselines from the scorecard".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Chosen => "baselines that you chose",
            Self::Study => "baselines from your study",
            Self::Log => "baselines from the log",
            Self::Scorecard => "baselines from the scorecard",
            Self::Metadata => "baselines from the game's metadata.json",
            Self::Public => "ARC Prize's current human baselines",
            Self::PublicEarlier => "ARC Prize's human baselines from before April 2026",
            Self::Par => "par, the shortest known solution, which is not a human baseline",
        }
    }

    /// One word, for a table's cell or a JSON field.
    pub fn name(self) -> &'static str {
        match self {
            Self::Chosen => "chosen",
            Self::Study => "study",
            Self::Log => "log",
            Self::Scorecard => "scorecard",
            Self::Metadata => "metadata",
            Self::Public => "public",
            Self::PublicEarlier => "public-earlier",
            Self::Par => "par",
        }
    }
}

/// What runs are named and grouped by. Readers fill in what the log says, and users can change it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Labels {
    /// The user's own name for the run.
    pub name: Option<String>,
    pub model: Option<String>,
    pub harness: Option<String>,
    pub effort: Option<String>,
    /// The set of games, such as "public".
    pub set: Option<String>,
    /// US dollars for the whole run.
    pub cost: Option<f64>,
}

/// Where a run was read from. None of it but the format belongs in a link.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The path as the user gave it, with `/` between folders. Empty for a run played here.
    pub file: String,
    pub format: Format,
    /// The toolkit's session id, which outlasts a full reset.
    pub guid: Option<String>,
    /// The harness's number for this pass over the games.
    pub pass: Option<u32>,
    /// Other files that added to the run, or that were copies of it.
    pub joined: Vec<String>,
}

/// The kind of thing that a run came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Format {
    #[default]
    Played,
    Recording,
    ActionList,
    StepRecords,
    ArcSkill,
    Assay,
    ProLong,
    Duck,
    Taaf,
    Schema,
    Symbolica,
    Retrodict,
    Scorecard,
    Link,
    Study,
}

impl Format {
    /// Whether the format records how the game stood after each move. In the others a reader can only infer it.
    pub fn has_states(self) -> bool {
        !matches!(self, Self::ActionList | Self::StepRecords | Self::ProLong | Self::Taaf)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Played => "played here",
            Self::Recording => "official recording",
            Self::ActionList => "action list",
            Self::StepRecords => "step records",
            Self::ArcSkill => "arc-skill",
            Self::Assay => "ASSAY",
            Self::ProLong => "PRO-LONG",
            Self::Duck => "Duck",
            Self::Taaf => "TAAF",
            Self::Schema => "Schema",
            Self::Symbolica => "Symbolica",
            Self::Retrodict => "Retrodict",
            Self::Scorecard => "scorecard",
            Self::Link => "link",
            Self::Study => "study result",
        }
    }
}

/// Something wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub file: String,
    /// From 1. `None` where it concerns the whole file.
    pub line: Option<u32>,
    pub message: String,
    /// Whether it may have changed the counts.
    pub uncertain: bool,
}

impl Problem {
    /// A problem with a whole file that leaves the counts as they are.
    pub fn new(file: &str, message: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, message: message.into(), uncertain: false }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_str(), self.line) {
            ("", None) => f.write_str(&self.message),
            (file, None) => write!(f, "{file}: {}", self.message),
            (file, Some(line)) => write!(f, "{file}, line {line}: {}", self.message),
        }
    }
}

impl std::error::Error for Problem {}

/// What came of playing a run's actions again in its game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verification {
    /// The log had no boards, so these are the game's.
    Rebuilt,
    /// Every settled board, state and level count agrees with the game.
    Reproduced,
    /// The first move on which the game did something else, where 0 is the opening, and how.
    Differs { number: u32, how: String },
    /// The run could not be played again, and why.
    Failed(String),
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rebuilt => f.write_str("rebuilt by playing it in the game"),
            Self::Reproduced => f.write_str("reproduced"),
            Self::Differs { number, how } => write!(f, "differs from the game at move {number}: {how}"),
            Self::Failed(why) => write!(f, "not verified: {why}"),
        }
    }
}

/// An agent, or a sub-agent that another one started.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agent {
    pub name: String,
    /// An earlier index into the same list.
    pub parent: Option<u32>,
    /// What it was first asked to do.
    pub task: String,
    /// What it last answered.
    pub result: String,
}
