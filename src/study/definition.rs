//! What a study is, and the text that carries it to participants.
//!
//! These types are version 1 of that text, in postcard. A change to any of them is a new version.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use crate::engine::GameSource;
use crate::games::{Game, GameInfo, built_in, game_name, source_hash};
use crate::link::{Envelope, EnvelopeError, Fault};
use crate::run::{ResetRule, Setup};

pub const STUDY: Envelope = Envelope { tag: "study", noun: "study link", version: 1, max_bytes: 64 << 20 };

const MAX_GAMES: usize = 50;
const MAX_QUESTIONS: usize = 50;
const MAX_SECONDS: u32 = 24 * 60 * 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// Milliseconds since the Unix epoch. It tells two studies of the same design apart.
    pub created: i64,
    pub title: String,
    pub games: Vec<StudyGame>,
    pub order: Order,
    pub seed: u64,
    /// Time on one game after which the participant is invited to move on.
    pub soft_seconds: u32,
    /// Time on one game after which it ends.
    pub hard_seconds: u32,
    pub consent: String,
    /// Asked after the last game.
    pub questions: Vec<Question>,
    /// Tells participants where to send their result.
    pub hand_in: String,
    /// Where a recruiter such as Prolific wants participants sent at the end.
    pub completion_url: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    #[default]
    Fixed,
    Counterbalanced,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// Empty for an answer in the participant's own words.
    pub choices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StudyGame {
    pub id: String,
    /// See [`source_hash`].
    pub hash: String,
    pub levels: u32,
    /// The official numbers of the actions on offer at the opening, as bits.
    pub offered: u8,
    /// Its `metadata.json`, without baselines or the researcher's paths.
    metadata: String,
    /// `None` for a built-in game, which every copy of the app has.
    code: Option<Code>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Code {
    main: String,
    files: BTreeMap<String, Vec<u8>>,
}

/// Why a study cannot be made, opened or exported. It reads as whole sentences.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StudyError(pub String);

impl From<EnvelopeError> for StudyError {
    fn from(error: EnvelopeError) -> Self {
        Self(error.to_string())
    }
}

impl Default for Study {
    /// ARC Prize's time limits, and no games yet.
    fn default() -> Self {
        Self {
            created: 0,
            title: String::new(),
            games: Vec::new(),
            order: Order::Fixed,
            seed: 0,
            soft_seconds: 20 * 60,
            hard_seconds: 30 * 60,
            consent: String::new(),
            questions: Vec::new(),
            hand_in: String::new(),
            completion_url: None,
        }
    }
}

impl Study {
    /// Names this study, and changes with anything in it.
    pub fn fingerprint(&self) -> u64 {
        first_bytes(&Sha256::digest(self.bytes()))
    }

    /// The fingerprint as sixteen hex digits.
    pub fn id(&self) -> String {
        format!("{:016x}", self.fingerprint())
    }

    /// The text for a link or a file.
    pub fn to_text(&self) -> Result<String, StudyError> {
        self.validate()?;
        Ok(STUDY.seal(&STUDY.deflate(&self.bytes())?)?)
    }

    /// Opens the study in a link, a file or a message.
    pub fn from_text(text: &str) -> Result<Self, StudyError> {
        let bytes = STUDY.inflate(&STUDY.open(text)?.bytes)?;
        let study: Self = postcard::from_bytes(&bytes).map_err(|_| STUDY.error(Fault::Malformed))?;
        study.validate()?;
        Ok(study)
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        postcard::to_vec(self).expect("a study is plain data")
    }

    pub fn validate(&self) -> Result<(), StudyError> {
        let games = &self.games;
        let twice = |index: usize| games[..index].iter().any(|g| game_name(&g.id) == game_name(&games[index].id));
        let is_web_address = |url: &String| {
            url.strip_prefix("https://").is_some_and(|rest| !rest.is_empty() && !rest.contains(char::is_whitespace))
        };
        let fault = if self.title.trim().is_empty() {
            "Give the study a title.".into()
        } else if games.is_empty() {
            "Choose at least one game.".into()
        } else if games.len() > MAX_GAMES || self.questions.len() > MAX_QUESTIONS {
            format!("A study can have {MAX_GAMES} games and {MAX_QUESTIONS} questions at most.")
        } else if let Some(index) = (0..games.len()).find(|&index| twice(index)) {
            format!("{} is in the study twice, and nobody can play it first twice.", game_name(&games[index].id))
        } else if let Some(game) = games.iter().find(|game| !(1..=10_000).contains(&game.levels)) {
            format!("{} must have between 1 and 10,000 levels.", game.id)
        } else if self.soft_seconds == 0 || self.soft_seconds > self.hard_seconds || self.hard_seconds > MAX_SECONDS {
            "The soft limit must be above zero, and the hard limit between the soft one and 24 hours.".into()
        } else if self.consent.trim().is_empty() {
            "Write the text that participants consent to.".into()
        } else if self.questions.iter().any(|question| question.text.trim().is_empty()) {
            "One of the questions has no text.".into()
        } else if !self.completion_url.iter().all(is_web_address) {
            "The completion address must begin with https:// and hold no spaces.".into()
        } else {
            return Ok(());
        };
        Err(StudyError(fault))
    }

    /// The games in the order that this participant meets them, as indices into `games`.
    ///
    /// Counterbalanced orders are the rows of a Williams square, in which each game has each place, and follows each
    /// other game, equally often. Participants numbered 1, 2, 3… take the rows in turn; others get one by hash.
    pub fn order_for(&self, participant: &str) -> Vec<usize> {
        let count = self.games.len();
        if self.order == Order::Fixed || count < 2 {
            return (0..count).collect();
        }
        let number = participant.parse::<u64>().unwrap_or_else(|_| first_bytes(&Sha256::digest(participant)));
        // With an odd number of games it takes the square and its mirror image.
        let row = (number % (count + count % 2 * count) as u64) as usize;
        let zigzag = |place: usize| if place % 2 == 1 { place.div_ceil(2) } else { count - place / 2 };
        let mut order: Vec<usize> = (0..count).map(|place| (zigzag(place) + row) % count).collect();
        if row >= count {
            order.reverse();
        }
        order
    }
}

/// How every attempt in a study begins.
pub(super) fn setup(seed: u64) -> Setup {
    Setup { seed, reset_rule: ResetRule::OnlyLevels, ..Setup::default() }
}

fn first_bytes(digest: &[u8]) -> u64 {
    digest.iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
}

impl StudyGame {
    pub(super) fn new(game: &Game, class_name: &str, levels: u32, offered: u8) -> Self {
        let hash = source_hash(&game.source);
        let is_built_in = built_in(&game.info.id).is_some_and(|ours| source_hash(&ours.source) == hash);
        let code = (!is_built_in).then(|| Code { main: game.source.main.clone(), files: game.source.files.clone() });

        let mut metadata: Map<String, Value> =
            game.info.metadata.as_deref().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        metadata.retain(|key, _| !["baseline_actions", "local_dir", "date_downloaded"].contains(&key.as_str()));
        metadata.insert("game_id".into(), game.info.id.clone().into());
        // Without it, the official toolkit guesses the class from the id's first four letters.
        metadata.insert("class_name".into(), class_name.into());
        Self { id: game.info.id.clone(), hash, levels, offered, metadata: Value::from(metadata).to_string(), code }
    }

    pub(super) fn metadata(&self) -> Map<String, Value> {
        serde_json::from_str(&self.metadata).unwrap_or_default()
    }

    /// The game itself, once its files are seen to be the pinned ones.
    pub fn game(&self) -> Result<Game, StudyError> {
        let info = GameInfo::parse(&self.metadata).map_err(|_| STUDY.error(Fault::Malformed))?;
        let source = match self.code.clone() {
            Some(Code { main, files }) => Some(GameSource { main, class_name: info.class_name.clone(), files }),
            None => built_in(&self.id).map(|game| game.source),
        };
        let source = source.filter(|source| source_hash(source) == self.hash).ok_or_else(|| {
            StudyError("This study needs a game that this copy of the site does not have. Reload the page.".into())
        })?;
        Ok(Game { info, source })
    }
}
