//! Other people's results, each with its source.

/// Who published something, and where, if we have an address.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub name: &'static str,
    pub url: Option<&'static str>,
}

/// How people were tested, and how their counts become baselines.
pub const HUMAN_STUDY: Source =
    Source { name: "ARC Prize's human study", url: Some("https://arcprize.org/blog/arc-agi-3-human-dataset") };
pub const ARC_SKILL: Source = Source { name: "arc-skill", url: Some("https://github.com/pbshgthm/arc-skill") };
pub const ARCGENTICA: Source = Source { name: "Symbolica", url: Some("https://github.com/symbolica-ai/arcgentica") };
pub const ASTRA: Source = Source { name: "ARC Prize, 3 September 2026", url: Some("https://arcprize.org/blog/astra") };

/// One setting of a model's reasoning effort, in two harnesses. Each result is dollars and then per cent.
pub struct Effort {
    pub name: &'static str,
    pub standard: (u32, f64),
    pub adapter: (u32, f64),
}

/// GPT-6 Astra on ARC-AGI-3, from [`ASTRA`].
pub const ASTRA_EFFORTS: [Effort; 6] = [
    Effort { name: "None", standard: (49_791, 35.2), adapter: (23_457, 96.7) },
    Effort { name: "Low", standard: (38_166, 17.5), adapter: (21_298, 98.0) },
    Effort { name: "Medium", standard: (48_090, 38.6), adapter: (19_285, 98.4) },
    Effort { name: "High", standard: (40_705, 54.8), adapter: (18_817, 99.9) },
    Effort { name: "XHigh", standard: (37_317, 59.3), adapter: (18_147, 98.4) },
    Effort { name: "Max", standard: (26_098, 62.7), adapter: (17_332, 98.6) },
];

/// What to ask of any score, and why.
pub const QUESTIONS: [(&str, &str); 4] = [
    ("Which set?", "Anyone can study a public set. A semi-private one is only sent to providers for scoring."),
    ("Who ran it?", "A system's authors may have tuned it to the set. Has anyone else run it?"),
    ("At what cost?", "More computing can often buy a higher score."),
    ("How many attempts?", "The best of many runs beats their mean."),
];

/// A published score.
pub struct Claim {
    pub slug: &'static str,
    pub headline: &'static str,
    /// To each of [`QUESTIONS`], where the figures that we hold give one.
    pub answers: [Option<&'static str>; 4],
    pub source: Source,
}

const TWO_ATTEMPTS: Option<&str> = Some("Two for each output");

pub const CLAIMS: [Claim; 6] = [
    Claim {
        slug: "opus",
        headline: "30.2%: Claude Opus 5, standard harness",
        answers: [Some("ARC-AGI-3 semi-private"), Some("ARC Prize"), None, None],
        source: Source { name: "ARC Prize", url: Some("https://arcprize.org/results/anthropic-claude-opus-5") },
    },
    Claim {
        slug: "strands",
        headline: "99.95%: Claude Opus 5, Strands harness",
        answers: [Some("ARC-AGI-3 public"), Some("Its authors"), None, None],
        source: Source {
            name: "its authors' scorecard, 27 August 2026",
            url: Some("https://arcprize.org/scorecards/8a10b024-3560-448f-ac31-becc48affe5b"),
        },
    },
    Claim {
        slug: "arc-skill",
        headline: "100%: Claude Opus 5, arc-skill",
        answers: [Some("ARC-AGI-3 public"), Some("Its author"), None, None],
        source: ARC_SKILL,
    },
    Claim {
        slug: "schema",
        headline: "98.98%: Claude Code with Schema, up from 42.83%",
        answers: [Some("ARC-AGI-3 public"), Some("Its authors; not verified by ARC Prize"), None, None],
        source: Source { name: "Schema's authors, July 2026", url: None },
    },
    Claim {
        slug: "agentica",
        headline: "85.28%: Opus 4.6 with Agentica, up from 79.03%",
        answers: [
            Some("ARC-AGI-2 public evaluation"),
            Some("Symbolica, its authors"),
            Some("$6.94 a task, up from $3.81"),
            TWO_ATTEMPTS,
        ],
        source: ARCGENTICA,
    },
    Claim {
        slug: "o3",
        headline: "87.5%: o3 preview at high compute, up from 75.7%",
        answers: [
            Some("ARC-AGI-1 semi-private"),
            Some("ARC Prize"),
            Some("$3,460 to $4,560 a task, up from $20 to $26; accounts differ"),
            TWO_ATTEMPTS,
        ],
        source: Source { name: "ARC Prize, 20 December 2024", url: None },
    },
];
