//! A run to and from a URL fragment, and pictures of its boards.

mod envelope;
mod format;
mod model;
pub mod picture;
mod redact;
mod script;
mod select;
mod wire;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use envelope::{Envelope, EnvelopeError, Fault, Opened};
use format::Contents;
use model::{Reader, Writer};
use wire::Wire;

use crate::run::{Problem, Run};

/// The envelope of a run's link.
pub const RUN: Envelope = Envelope { tag: "run", noun: "link", version: 2, max_bytes: wire::MAX_BYTES };
/// The longest link that every chat app takes whole.
pub const SHORT: usize = 2_000;
/// In characters.
pub const MAX_NOTE: usize = 2_000;
/// How the name of a file that holds a link ends.
pub const FILE_ENDING: &str = ".arcscope";
/// What comes between the site's address and the run.
const ROUTE: &str = "#/link/";

/// Where a link opens, and what its sender says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landing {
    /// The move, as numbered in the run that this goes with. A link opens at the nearest that it holds.
    pub at: usize,
    /// A board of the move's animation, from 0; `None` for the settled one.
    pub frame: Option<usize>,
    /// The view's name in the app's addresses; empty for the usual one.
    pub view: String,
    /// Plain text.
    pub note: String,
}

/// What to put in a link. Moves are numbered as in the run that is shared, where 0 is its opening.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// `None` for the whole run.
    pub moves: Option<RangeInclusive<usize>>,
    pub landing: Landing,
    pub animations: bool,
    /// The reasoning, the player's notes and the sub-agents.
    pub reasoning: bool,
    /// The times, tokens and costs.
    pub times: bool,
}

/// What a link gives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shared {
    pub run: Run,
    pub landing: Landing,
}

impl Shared {
    /// The run, to be kept, with the sender's note at the head of its notes.
    pub fn into_run(self) -> Run {
        let notes = [self.landing.note, self.run.notes.clone()].join("\n\n").trim().into();
        Run { notes, ..self.run }
    }
}

/// The link to `run` on the site at `base`.
pub fn make(run: &Run, options: &Options, base: &str) -> Result<String, EnvelopeError> {
    if options.landing.note.chars().count() > MAX_NOTE {
        return Err(RUN.error(Fault::TooLarge { limit: MAX_NOTE, unit: "characters in its note" }));
    }
    let part = select::select(run, options);
    let Landing { at: wanted, frame, .. } = options.landing;
    let before = part.number_in_whole(0) - run.number_in_whole(0);
    let at = wanted.saturating_sub(before).min(part.moves.len());
    let frame = frame.filter(|&frame| before + at == wanted && frame < part.frames(at).len().saturating_sub(1));
    let (script, part) = match script::write(run, &part) {
        Some((script, bare)) => (Some(script), bare),
        None => (None, part),
    };
    let shared = Shared { run: part, landing: Landing { at, frame, ..options.landing.clone() } };
    let mut wire = Wire::new(Writer::default(), Vec::new(), wire::MAX_WORK);
    let uncertain = run.is_uncertain();
    let glimpse = select::glimpse(&shared).map(|shared| Contents { shared, uncertain, script: None });
    format::code(&mut wire, RUN.version, glimpse, &mut Contents { shared, uncertain, script }, drop)
        .map_err(|fault| RUN.error(fault))?;

    let prose = if wire.prose.is_empty() { Vec::new() } else { RUN.deflate(&wire.prose)? };
    let mut payload = postcard::to_vec(&prose).expect("writing to memory cannot fail");
    payload.extend(wire.coder.finish());
    payload.resize(payload.len().max(wire::bytes_needed(wire.work)), 0);
    Ok(format!("{}{ROUTE}{}", base.split('#').next().unwrap_or_default(), RUN.seal(&payload)?))
}

/// Whether `text` holds a link to a run, sound or not.
pub fn is_in(text: &str) -> bool {
    text.contains(ROUTE) || RUN.is_in(text)
}

/// Opens the first link to a run in `text`, whichever site it points to.
pub fn open(text: &str) -> Result<Shared, EnvelopeError> {
    open_watching(text, &|_| {})
}

/// As [`open`]. A link that takes long to read first gives `on_glimpse` the move that it lands on, as a part of its run.
pub fn open_watching(text: &str, on_glimpse: &dyn Fn(Shared)) -> Result<Shared, EnvelopeError> {
    // The site's own address might look like the start of a run.
    let Opened { version, bytes: payload } = RUN.open(text.split_once(ROUTE).map_or(text, |(_, run)| run))?;
    let (prose, coded) = postcard::take_from_bytes::<&[u8]>(&payload).map_err(|_| RUN.error(Fault::Malformed))?;
    let prose = if prose.is_empty() { Vec::new() } else { RUN.inflate(prose)? };
    let mut wire = Wire::new(Reader::new(coded), prose, wire::work_allowed(payload.len()));
    let mut contents = Contents::default();
    let show = |glimpse| unfold(glimpse).into_iter().for_each(on_glimpse);
    let read = format::code(&mut wire, version, None, &mut contents, show);
    read.and_then(|()| unfold(contents)).map_err(|fault| RUN.error(fault))
}

fn unfold(Contents { mut shared, uncertain, script }: Contents) -> Result<Shared, Fault> {
    if let Some(script) = script {
        shared.run = script::play(&script, &shared.run)?;
    }
    if uncertain {
        let message = "the log that this link was made from is damaged, so the counts may be wrong";
        shared.run.problems.push(Problem { uncertain: true, ..Problem::new("", message) });
    }
    Ok(shared)
}

/// The most moves around the landing's whose link has at most `length` characters. `None` if that move alone has more.
pub fn moves_that_fit(run: &Run, options: &Options, base: &str, length: usize) -> Option<RangeInclusive<usize>> {
    let all = run.moves.len();
    // Two thirds come before the move, since they are what explains it.
    let around = |count: usize| {
        let end = (options.landing.at.min(all) + count / 3).max(count).min(all);
        end + 1 - count..=end
    };
    let fits = |count| {
        let options = Options { moves: Some(around(count)), ..options.clone() };
        make(run, &options, base).is_ok_and(|link| link.len() <= length)
    };
    // The count doubles until it is too many, so that no try costs much more than the link that is wanted.
    let (mut fitting, mut too_many) = (0, all + 1);
    while too_many - fitting > 1 + fitting / 50 || too_many > all && fitting < all {
        let count = if too_many > all { (2 * fitting).max(16).min(all) } else { fitting.midpoint(too_many) };
        if fits(count) { fitting = count } else { too_many = count }
    }
    (fitting > 0).then(|| around(fitting))
}

/// The moves made on `level`, from 0.
pub fn moves_of_level(run: &Run, level: u32) -> Option<RangeInclusive<usize>> {
    let mut numbers = (1..=run.moves.len()).filter(|&number| run.level_of(number) == level);
    let first = numbers.next()?;
    Some(first..=numbers.next_back().unwrap_or(first))
}

/// Whether [`Options::reasoning`] would add anything.
pub fn has_reasoning(run: &Run) -> bool {
    !run.notes.is_empty() || !run.agents.is_empty() || run.moves.iter().any(|played| played.reasoning.is_some())
}
