//! The door to a running game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::part::call_method;
use super::picture::Look;
use crate::board::{Action, Board, SIDE, State};
use crate::numpy;
use crate::python::*;
use crate::run::{ResetRule, Setup};

/// A game's files. It can read these and nothing else.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSource {
    /// The key in `files` of the file that defines the game.
    pub main: String,
    /// The game's class. Without it: the class named after the file, or else the file's only game.
    pub class_name: Option<String>,
    /// By relative path, with `/` between folders.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// The engine's answer to one action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The animation, ending in the settled board. Empty when the engine refused the action, as it does all but a
    /// reset once the game is won or lost; `levels_done` and `win_levels` are then 0, as the official engine has them.
    pub boards: Vec<Board>,
    pub state: State,
    pub levels_done: u32,
    pub win_levels: u32,
    /// Whether the action started the whole game again.
    pub full_reset: bool,
    /// The official numbers of the actions that the game offers.
    pub available: Vec<u8>,
}

/// Why a game stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{file}, line {line}: {message}")]
pub struct GameError {
    pub file: String,
    pub line: u32,
    /// The exception and its text, such as `KeyError: 'door'`.
    pub message: String,
    /// The whole traceback, as Python prints it.
    pub traceback: String,
}

impl GameError {
    /// `home` is the file and line to blame where the error passed through none of the program's own.
    pub fn of(vm: &mut Vm, error: &crate::python::Error, home: (String, u32)) -> Self {
        // Describing an exception can run its `__str__`.
        vm.refuel();
        let (file, line) = vm.blame(error).map_or(home, |at| (at.file.to_string(), at.line));
        Self { file, line, message: vm.describe(error), traceback: vm.traceback(error) }
    }
}

/// A game in progress.
///
/// Loading and each action have their own [`Limits`]. After an error the game is left as the error found it.
#[derive(Clone)]
pub struct Simulator {
    vm: Vm,
    /// The file and line that errors of the game as a whole are put down to.
    home: (String, u32),
    game: Value,
    /// `perform(game, id, x, y)`, in `py/base_game.py`.
    perform: Value,
}

impl Simulator {
    /// Runs the game's file, makes the game and sends the opening reset. With a later starting level, the game is then
    /// set to that level; the frame is still the reset's.
    pub fn load(source: &GameSource, setup: &Setup) -> Result<(Self, Frame), GameError> {
        let mut vm = Vm::new(source.files.clone(), setup.seed);
        super::add_modules(&mut vm);
        let mut simulator = Self { vm, home: (source.main.clone(), 1), game: Value::None, perform: Value::None };
        simulator.attempt(|simulator| simulator.make_game(source, setup))?;
        simulator.vm.collect();
        let opening = simulator.act(Action::Reset)?;
        if setup.start_level > 0 {
            simulator.attempt(|Self { vm, game, .. }| {
                call_method(vm, *game, "set_level", &[i64::from(setup.start_level).into()])
            })?;
        }
        Ok((simulator, opening))
    }

    /// Plays one action.
    pub fn act(&mut self, action: Action) -> Result<Frame, GameError> {
        self.vm.collect_if_due();
        self.attempt(|Self { vm, game, perform, .. }| {
            let (x, y) = if let Action::Click { x, y } = action { (x, y) } else { (0, 0) };
            let answer = vm.call(*perform, &[*game, i64::from(action.id()).into(), x.into(), y.into()])?;
            read_frame(vm, answer)
        })
    }

    /// The name of the game's class.
    pub fn class_name(&self) -> &str {
        self.vm.type_name(self.game)
    }

    /// The board as the game stands. Drawing can change a game, so a copy is drawn.
    pub fn board(&self) -> Result<Board, GameError> {
        self.clone().attempt(|Self { vm, game, .. }| {
            let (camera, level) = (vm.attr(*game, "camera")?, vm.attr(*game, "current_level")?);
            let sprites = call_method(vm, level, "get_sprites", &[])?;
            call_method(vm, camera, "render", &[sprites]).and_then(|drawn| read_board(vm, drawn))
        })
    }

    /// What the game has printed since the last call.
    pub fn take_output(&mut self) -> String {
        self.vm.take_output()
    }

    /// Roughly the bytes that the game's objects take.
    pub fn memory(&mut self) -> usize {
        self.vm.collect();
        self.vm.live_bytes()
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> PyResult<T>) -> Result<T, GameError> {
        self.vm.refuel();
        work(self).map_err(|error| GameError::of(&mut self.vm, &error, self.home.clone()))
    }

    fn make_game(&mut self, source: &GameSource, setup: &Setup) -> PyResult<()> {
        let vm = &mut self.vm;
        if setup.reset_rule == ResetRule::OnlyLevels {
            let (environ, name, value) =
                (vm.import_from("_vm", "environ")?, vm.new_str("ONLY_RESET_LEVELS"), vm.new_str("true"));
            vm.set_item(environ, name, value)?;
        }
        let stem = source.main.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
        let module = vm.run_file(&source.main, &format!("arc_agi_3.{}", setup.game_id.as_deref().unwrap_or(stem)))?;
        let class = game_class(vm, module, source.class_name.as_deref(), stem)?;
        // The toolkit asks `inspect.signature`, which sees through decorators.
        let (mut init, wrapped) = (vm.lookup(class, sym::__init__).unwrap_or_default(), vm.intern("__wrapped__"));
        while let Some(inner) = vm.try_attr(init, wrapped)? {
            init = inner;
        }
        self.home =
            vm.defined_at(init).filter(|(file, _)| source.files.contains_key(file)).unwrap_or(self.home.clone());
        let (name, seed) = (vm.intern("seed"), vm.new_int(setup.seed.into()));
        let takes_seed = usize::from(vm.has_parameter(init, name));
        self.game = vm
            .call_named(Value::Class(class), &[seed][..takes_seed], &[name][..takes_seed])
            .map(|game| vm.pin(game))?;
        self.perform = vm.import_from("arcengine.base_game", "_perform").map(|perform| vm.pin(perform))?;
        Ok(())
    }
}

/// The class named in the metadata; or else the one named after the file; or else the only game defined in it.
fn game_class(vm: &mut Vm, module: Id<Module>, named: Option<&str>, stem: &str) -> PyResult<ClassId> {
    let base = vm.import_from("arcengine", "ARCBaseGame").and_then(|base| vm.class(base))?;
    let mut games: Vec<(&str, ClassId)> = Vec::new();
    for (name, value) in vm.globals(module) {
        if let Value::Class(class) = value
            && class != base
            && vm.is_subclass(class, base)
        {
            games.push((vm.name(name), class));
        }
    }
    let wanted = |name: &str| named.map_or(name.eq_ignore_ascii_case(stem), |named| name == named);
    if let Some(&(_, class)) = games.iter().find(|(name, _)| wanted(name)) {
        return Ok(class);
    }
    let all = games.clone();
    games.retain(|&(_, class)| all.iter().all(|&(_, other)| other == class || !vm.is_subclass(other, class)));
    games.dedup_by_key(|&mut (_, class)| class);
    match (named, &games[..]) {
        (Some(name), _) => raise!(LOOKUP_ERROR, "there is no subclass of ARCBaseGame called {name}"),
        (None, []) => raise!(LOOKUP_ERROR, "there is no subclass of ARCBaseGame, so this is not a game"),
        (None, [(_, class)]) => Ok(*class),
        (None, _) => {
            let names = games.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
            raise!(LOOKUP_ERROR, "there are several games here ({names}); name one as class_name in metadata.json")
        }
    }
}

fn read_frame(vm: &mut Vm, answer: Value) -> PyResult<Frame> {
    let &[boards, state, levels_done, win_levels, full_reset, available] = &vm.unpack(answer, 6)?[..] else {
        unreachable!("six values were unpacked")
    };
    let boards = vm.collect_items(boards)?.into_iter().map(|board| read_board(vm, board)).collect::<PyResult<_>>()?;
    let state = vm.str(state)?;
    let state = State::from_name(&state).ok_or_else(|| Error::unsupported(format_args!("the game state {state}")))?;
    let available = vm.collect_items(available)?.into_iter().map(|id| count(vm, id, 7).map(|id| id as u8));
    let available = available.collect::<PyResult<_>>()?;
    let (levels_done, win_levels) = (count(vm, levels_done, 100_000)?, count(vm, win_levels, 100_000)?);
    Ok(Frame { boards, state, levels_done, win_levels, full_reset: vm.truthy(full_reset)?, available })
}

fn count(vm: &mut Vm, value: Value, most: u32) -> PyResult<u32> {
    let count = vm.index(value).ok().and_then(|count| u32::try_from(count).ok()).filter(|&count| count <= most);
    count.ok_or_else(|| {
        Error::unsupported(format_args!("{} as an action or a number of levels", vm.repr(value).unwrap_or_default()))
    })
}

fn read_board(vm: &mut Vm, drawn: Value) -> PyResult<Board> {
    if drawn == Value::None {
        return raise!(TYPE_ERROR, "the board is None: render_interface must return the frame");
    }
    let mut cells = if numpy::shape(vm, drawn).is_some() { drawn } else { numpy::to_int8(vm, drawn)? };
    if numpy::shape(vm, cells) != Some(&[SIDE, SIDE]) {
        return Err(Error::unsupported("a board that is not 64 by 64"));
    }
    if numpy::int8_cells_mut(vm, cells).is_none() {
        cells = Look::plain(vm, cells)?.to_array(vm)?;
    }
    let board = numpy::int8_cells_mut(vm, cells).and_then(|cells| Board::from_cells(bytemuck::cast_slice(cells)));
    Ok(board.expect("a new array is contiguous"))
}
