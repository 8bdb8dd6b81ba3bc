//! Whether a game can be trusted to run here: what it names that we lack, and how it stands up to random play.

use serde::{Deserialize, Serialize};

use super::{GameError, GameSource, Simulator};
use crate::board::{Action, SIDE, State};
use crate::python::Vm;
use crate::run::{ResetRule, Setup};

/// Random actions played on each level.
const ACTIONS: u32 = 200;
/// Levels tried. A game can claim any number.
const MAX_LEVELS: u32 = 100;

/// Something that a game's source names and the simulator lacks. It stops the game only if play reaches it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsupportedName {
    pub file: String,
    pub line: u32,
    /// Dotted, such as `numpy.fft`.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelFailure {
    /// From 1; 0 if the game did not load.
    pub level: u32,
    /// The actions that led to the error, the failing one last.
    pub actions: Vec<Action>,
    pub error: GameError,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub unsupported: Vec<UnsupportedName>,
    pub levels_played: u32,
    pub actions_played: u32,
    pub failures: Vec<LevelFailure>,
}

/// Reads a game's Python files for unsupported names, and plays each level at random, the same way every time.
pub fn check(source: &GameSource) -> Check {
    let mut vm = Vm::new(source.files.clone(), 0);
    super::add_modules(&mut vm);
    let found = vm.unsupported_names(&source.main).into_iter();
    let unsupported = found.map(|(file, line, name)| UnsupportedName { file, line, name }).collect();
    let mut check = Check { unsupported, ..Check::default() };
    let mut levels = 1;
    while check.levels_played < levels {
        let setup = Setup { start_level: check.levels_played, reset_rule: ResetRule::OnlyLevels, ..Setup::default() };
        let mut actions = Vec::new();
        let outcome = Simulator::load(source, &setup).and_then(|(mut simulator, opening)| {
            levels = opening.win_levels.min(MAX_LEVELS);
            play(&mut simulator, opening.available, setup.start_level, &mut actions)
        });
        check.actions_played += actions.len() as u32;
        match outcome {
            Err(error) if setup.start_level == 0 && actions.is_empty() => {
                return Check { failures: vec![LevelFailure { level: 0, actions, error }], ..check };
            }
            // A game may ask for more wins than it has levels.
            Err(error) if actions.is_empty() && error.message.starts_with("IndexError: Level index") => break,
            Err(error) => check.failures.push(LevelFailure { level: setup.start_level + 1, actions, error }),
            Ok(()) => {}
        }
        check.levels_played += 1;
    }
    check
}

fn play(
    simulator: &mut Simulator,
    mut offered: Vec<u8>,
    level: u32,
    played: &mut Vec<Action>,
) -> Result<(), GameError> {
    let mut state = State::NotFinished;
    for turn in 0..ACTIONS {
        let [pick, x, y, _] =
            crc32fast::hash(&(level << 16 | turn).wrapping_mul(0x9E37_79B9).to_le_bytes()).to_le_bytes();
        let id = offered.get(usize::from(pick) % offered.len().max(1)).filter(|_| state == State::NotFinished);
        let cell = (i32::from(x) % SIDE as i32, i32::from(y) % SIDE as i32);
        let action = id.and_then(|&id| Action::from_id(id, Some(cell))).unwrap_or(Action::Reset);
        played.push(action);
        let frame = simulator.act(action)?;
        (state, offered) = (frame.state, frame.available);
    }
    Ok(())
}
