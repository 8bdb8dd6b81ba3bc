//! A participant's way through a study, as a state machine.
//!
//! Everything that happens is an [`Event`]. The events are what is stored, so applying them again resumes the study.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::definition::setup;
use super::{Attempt, Device, Ending, Participant, Step, Study, StudyGame, StudyResult};
use crate::board::Action;
use crate::run::{Move, Run};

/// Stored by name, so a release may add a variant or an optional field, but rename none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Consented {
        participant: Participant,
        sitting: u32,
    },
    Practised,
    /// The next game's opening board was shown. Times are milliseconds since the Unix epoch.
    Began {
        time: i64,
        seen_before: bool,
        checksum: u32,
    },
    /// A counted action, by its official number. `clock` is the milliseconds spent on this game so far.
    Acted {
        id: u8,
        cell: Option<(i32, i32)>,
        time: i64,
        clock: u32,
        device: Device,
        checksum: u32,
        ends_level: bool,
        won: bool,
    },
    /// Time passed without an action. A reload therefore gives no time back.
    Waited {
        clock: u32,
    },
    GaveUp {
        clock: u32,
    },
    Answered(Vec<String>),
}

/// What the participant has before them. A game is given by its place in their own order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Consent,
    Practice,
    Ready(usize),
    Playing(usize),
    Questions,
    Done,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that does not belong to this part of the study")]
pub struct OutOfTurn;

#[derive(Clone, Debug)]
pub struct Participation {
    pub study: Rc<Study>,
    stage: Stage,
    order: Vec<usize>,
    result: StudyResult,
    /// Hundredths of a second from the present game's beginning to its last step.
    elapsed: u32,
}

impl Participation {
    pub fn new(study: Rc<Study>) -> Self {
        let result = StudyResult { study: study.fingerprint(), seed: study.seed, ..StudyResult::default() };
        Self { study, stage: Stage::Consent, order: Vec::new(), result, elapsed: 0 }
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The result as it stands, which can be handed in at any stage. Its `revision` is the number of events so far.
    pub fn result(&self) -> &StudyResult {
        &self.result
    }

    /// The game that is being played or is about to be.
    pub fn game(&self) -> Option<&StudyGame> {
        let (Stage::Ready(place) | Stage::Playing(place)) = self.stage else { return None };
        self.study.games.get(*self.order.get(place)?)
    }

    /// The attempt that is under way.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.result.attempts.last().filter(|_| matches!(self.stage, Stage::Playing(_)))
    }

    /// The checksum that the next board extends.
    pub fn checksum(&self) -> u32 {
        self.attempt().and_then(|attempt| attempt.checksums.last().copied()).unwrap_or(0)
    }

    /// The present game's set-up and actions, from which a session takes it up.
    pub fn run_so_far(&self) -> Run {
        let actions = self.attempt().into_iter().flat_map(Attempt::timed_actions);
        let moves = actions.map(|(action, time)| Move { action: Some(action), time: Some(time), ..Move::default() });
        Run { setup: setup(self.study.seed), moves: moves.collect(), ..Run::default() }
    }

    /// An event that is out of turn changes nothing.
    pub fn apply(&mut self, event: &Event) -> Result<(), OutOfTurn> {
        self.stage = match (self.stage, event) {
            (Stage::Consent, Event::Consented { participant, sitting }) => {
                self.order = self.study.order_for(&participant.id);
                (self.result.participant, self.result.sitting) = (participant.clone(), *sitting);
                Stage::Practice
            }
            (Stage::Practice, Event::Practised) => Stage::Ready(0),
            (Stage::Ready(place), &Event::Began { time, seen_before, checksum }) => {
                let game = self.game().ok_or(OutOfTurn)?;
                self.result.attempts.push(Attempt {
                    game_id: game.id.clone(),
                    hash: game.hash.chars().take(16).collect(),
                    seen_before,
                    started: time,
                    checksums: vec![checksum],
                    ..Attempt::default()
                });
                self.elapsed = 0;
                Stage::Playing(place)
            }
            (Stage::Playing(place), _) => match self.play(event)? {
                None => Stage::Playing(place),
                Some(_) if place + 1 < self.order.len() => Stage::Ready(place + 1),
                Some(_) if self.study.questions.is_empty() => Stage::Done,
                Some(_) => Stage::Questions,
            },
            (Stage::Questions, Event::Answered(answers)) if answers.len() == self.study.questions.len() => {
                self.result.answers.clone_from(answers);
                Stage::Done
            }
            _ => return Err(OutOfTurn),
        };
        self.result.revision += 1;
        self.result.finished = self.stage == Stage::Done;
        Ok(())
    }

    /// Applies an event to the game under way, and says how that game ended, if it did.
    fn play(&mut self, event: &Event) -> Result<Option<Ending>, OutOfTurn> {
        let attempt = self.result.attempts.last_mut().ok_or(OutOfTurn)?;
        let (clock, ending) = match *event {
            Event::Acted { id, cell, time, clock, device, checksum, ends_level, won } => {
                let action = Action::from_id(id, cell).ok_or(OutOfTurn)?;
                // Measured from the beginning, so that rounding does not add up. A clock set back gives no pause.
                let elapsed = (time.saturating_sub(attempt.started) / 10).clamp(self.elapsed.into(), u32::MAX.into());
                let before = std::mem::replace(&mut self.elapsed, elapsed as u32);
                attempt.steps.push(Step { action, pause: self.elapsed - before });
                attempt.devices |= device as u8;
                attempt.checksums.pop();
                attempt.checksums.extend(std::iter::repeat_n(checksum, 1 + usize::from(ends_level && !won)));
                (clock, won.then_some(Ending::Won))
            }
            Event::Waited { clock } => (clock, None),
            Event::GaveUp { clock } => (clock, Some(Ending::GaveUp)),
            _ => return Err(OutOfTurn),
        };
        attempt.clock = attempt.clock.max(clock);
        attempt.ending = ending.or((attempt.clock / 1000 >= self.study.hard_seconds).then_some(Ending::TimeUp));
        Ok(attempt.ending)
    }
}

impl Event {
    /// The event for the last move of `run`, given the checksum before it. `None` if there is no such move.
    pub fn acted(run: &Run, checksum: u32, clock: u32, device: Device) -> Option<Self> {
        let number = run.moves.len();
        let played = run.get(number)?;
        let action = played.action?;
        Some(Self::Acted {
            id: action.id(),
            cell: if let Action::Click { x, y } = action { Some((x, y)) } else { None },
            time: played.time?,
            clock,
            device,
            checksum: super::checksum(checksum, &run.settled(number)?),
            ends_level: played.levels_done != run.levels_done(number - 1),
            won: played.state == crate::board::State::Win,
        })
    }

    /// The event for the opening of `run`.
    pub fn began(run: &Run, time: i64, seen_before: bool) -> Option<Self> {
        Some(Self::Began { time, seen_before, checksum: super::checksum(0, &run.settled(0)?) })
    }
}
