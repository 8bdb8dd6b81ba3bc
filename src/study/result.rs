//! What a participant sends back.
//!
//! These types are version 1 of the result code, in postcard. A change to any of them is a new version.

use serde::{Deserialize, Serialize};

use crate::board::{Action, Board};
use crate::link::{Envelope, EnvelopeError, Fault};

pub const RESULT: Envelope = Envelope { tag: "result", noun: "result code", version: 1, max_bytes: 1 << 20 };

/// The most that the results and studies opened at once may hold, unpacked. An action takes about four bytes.
const MOST_UNPACKED: usize = 128 << 20;

/// Refuses one more text, if those before it have reached the limit.
pub(super) fn check_room(kind: Envelope, unpacked: usize) -> Result<(), EnvelopeError> {
    let fault = Fault::TooLarge { limit: MOST_UNPACKED >> 20, unit: "MB, together with those before it" };
    if unpacked < MOST_UNPACKED { Ok(()) } else { Err(kind.error(fault)) }
}

/// One participant's play so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StudyResult {
    /// See [`super::Study::fingerprint`].
    pub study: u64,
    pub seed: u64,
    pub participant: Participant,
    /// Drawn at consent. Saves of one sitting share it; the same person in another browser has another.
    pub sitting: u32,
    /// Rises with everything that the participant does, so the later of two saves has the greater.
    pub revision: u32,
    /// In the order played.
    pub attempts: Vec<Attempt>,
    /// One for each question, or none before the study's end.
    pub answers: Vec<String>,
    pub finished: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    /// `PROLIFIC_PID`, the researcher's own label, or random.
    pub id: String,
    /// Prolific's `STUDY_ID` and `SESSION_ID`, or empty.
    pub prolific_study: String,
    pub prolific_session: String,
}

/// The one attempt at one game. It holds no counts: those come from playing it again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub game_id: String,
    /// The first sixteen digits of the game's hash.
    pub hash: String,
    /// Whether the browser had played or shown this game before.
    pub seen_before: bool,
    /// Those that actions came from, as [`Device`] bits.
    pub devices: u8,
    /// Milliseconds since the Unix epoch.
    pub started: i64,
    /// Milliseconds for which the game was on screen.
    pub clock: u32,
    #[serde(with = "columns")]
    pub steps: Vec<Step>,
    /// For each level reached, the [`checksum`] of every settled board from the opening to that level's last.
    pub checksums: Vec<u32>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub action: Action,
    /// Hundredths of a second since the step before, or since the game began.
    pub pause: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Won,
    GaveUp,
    TimeUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    Keyboard = 1,
    Mouse = 2,
    Touch = 4,
    Pen = 8,
}

/// Extends a running CRC-32 by one board, a byte a cell. It starts from 0.
pub fn checksum(before: u32, board: &Board) -> u32 {
    crate::checksum::crc32(before, board.cells())
}

impl StudyResult {
    pub fn to_code(&self) -> Result<String, EnvelopeError> {
        let bytes = postcard::to_vec(self).map_err(|_| RESULT.error(Fault::Malformed))?;
        RESULT.seal(&RESULT.deflate(&bytes)?)
    }

    /// Every result code in a text, such as a mailbox or a spreadsheet, in order.
    pub fn find_all(text: &str) -> Vec<Result<Self, EnvelopeError>> {
        Self::find_more(text, &mut 0)
    }

    /// As [`find_all`](Self::find_all), after others that came to `unpacked` bytes.
    pub(super) fn find_more(text: &str, unpacked: &mut usize) -> Vec<Result<Self, EnvelopeError>> {
        let mut decode = |packed: &[u8]| {
            check_room(RESULT, *unpacked)?;
            let bytes = RESULT.inflate(packed)?;
            *unpacked += bytes.len();
            postcard::from_bytes(&bytes).map_err(|_| RESULT.error(Fault::Malformed))
        };
        RESULT.open_all(text).into_iter().map(|opened| decode(&opened?.bytes)).collect()
    }

    /// Whether this is `earlier` itself, or a later save of it.
    pub fn continues(&self, earlier: &Self) -> bool {
        let goes_on = |(later, earlier): (&Attempt, &Attempt)| {
            (&later.hash, later.started) == (&earlier.hash, earlier.started) && later.steps.starts_with(&earlier.steps)
        };
        (self.study, self.sitting, &self.participant.id) == (earlier.study, earlier.sitting, &earlier.participant.id)
            && self.revision >= earlier.revision
            && self.attempts.len() >= earlier.attempts.len()
            && self.attempts.iter().zip(&earlier.attempts).all(goes_on)
    }
}

impl Attempt {
    /// Whether it was played in the game with this hash.
    pub fn is_of(&self, hash: &str) -> bool {
        hash.get(..16) == Some(&self.hash)
    }

    /// Each action with its time, in milliseconds since the Unix epoch.
    pub fn timed_actions(&self) -> impl Iterator<Item = (Action, i64)> {
        self.steps.iter().scan(self.started, |time, step| {
            *time = time.saturating_add(i64::from(step.pause) * 10);
            Some((step.action, *time))
        })
    }

    /// Whether it kept up more than four actions a second, which leaves no time to look at a new game.
    pub fn is_implausibly_fast(&self) -> bool {
        self.steps.len() >= 10 && (self.clock as usize) < self.steps.len().saturating_mul(250)
    }

    /// Such as `keyboard+mouse`.
    pub fn device_names(&self) -> String {
        let names =
            [(Device::Keyboard, "keyboard"), (Device::Mouse, "mouse"), (Device::Touch, "touch"), (Device::Pen, "pen")];
        let used = names.into_iter().filter(|&(device, _)| self.devices & device as u8 != 0);
        used.map(|(_, name)| name).collect::<Vec<_>>().join("+")
    }

    pub fn ending_name(&self) -> &'static str {
        match self.ending {
            Some(Ending::Won) => "won",
            Some(Ending::GaveUp) => "gave up",
            Some(Ending::TimeUp) => "time up",
            None => "unfinished",
        }
    }
}

/// Steps as three lists (official action numbers, clicked cells, pauses), which compress far better than one.
mod columns {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::{Action, Step};

    pub fn serialize<S: Serializer>(steps: &[Step], serializer: S) -> Result<S::Ok, S::Error> {
        let cell = |step: &Step| if let Action::Click { x, y } = step.action { Some((x, y)) } else { None };
        let ids: Vec<u8> = steps.iter().map(|step| step.action.id()).collect();
        let cells: Vec<(i32, i32)> = steps.iter().filter_map(cell).collect();
        let pauses: Vec<u32> = steps.iter().map(|step| step.pause).collect();
        (ids, cells, pauses).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Step>, D::Error> {
        let (ids, cells, pauses) = <(Vec<u8>, Vec<(i32, i32)>, Vec<u32>)>::deserialize(deserializer)?;
        let (mut cells, mut pauses) = (cells.into_iter(), pauses.into_iter());
        let step = |id| {
            let action = Action::from_id(id, None).or_else(|| Action::from_id(id, cells.next()))?;
            Some(Step { action, pause: pauses.next()? })
        };
        ids.into_iter().map(step).collect::<Option<_>>().ok_or_else(|| de::Error::custom("the steps are damaged"))
    }
}
