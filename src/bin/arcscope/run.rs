//! `arcscope run`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use arcscope::board::Action;
use arcscope::engine::{Frame, Simulator};
use arcscope::games::source_hash;
use arcscope::logs::{self, Recorder, Window};
use arcscope::open::{Options, open_bytes};
use arcscope::run::{Format, Move, Problem, ResetRule, Run, Setup};

use crate::output::{printable, stdout, with_traceback};
use crate::{Outcome, input};

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's Python file, a folder or archive that holds it, or the id of a built-in game
    game: String,
    /// An action list, or any log to take the actions from; - is standard input
    actions: PathBuf,
    /// The game's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The level to start on, from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    level: u32,
    /// A reset restarts only the level, until the game is won: the engine's ONLY_RESET_LEVELS
    #[arg(long)]
    only_reset_levels: bool,
    /// Print `STATE LEVELS_DONE CRC` for each action instead, the CRC-32 being of all its boards
    #[arg(long)]
    checksums: bool,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let game = input::game(&arguments.game)?;
    let actions = read_actions(&arguments.actions)?;
    let setup = Setup {
        game_id: Some(game.info.id.clone()),
        source_hash: (!arguments.checksums).then(|| source_hash(&game.source)),
        seed: arguments.seed,
        reset_rule: if arguments.only_reset_levels { ResetRule::OnlyLevels } else { ResetRule::Engine },
        start_level: arguments.level - 1,
        practice: arguments.level > 1,
    };
    let (mut simulator, opening) = Simulator::load(&game.source, &setup).map_err(with_traceback)?;
    let mut out = stdout();
    let mut run = Run { setup, win_levels: Some(opening.win_levels), started: now(), ..Run::default() };
    run.opening = run.boards.extend(&opening.boards);
    arcscope::games::assign(&mut run, &game.info.id, std::slice::from_ref(&game.info));
    let mut recorder = (!arguments.checksums).then(|| Recorder::new(&run, stdout()));
    let mut write = |action, frame: Frame| match &mut recorder {
        Some(recorder) => {
            let (state, levels_done, available) =
                (frame.state, frame.levels_done, frame.available.into_iter().collect());
            let step = Move { action: Some(action), state, levels_done, available, time: now(), ..Move::default() };
            recorder.row(&step, &serde_json::Value::Null, Some(&frame.boards), frame.full_reset)
        }
        None => {
            let mut checksum = crc32fast::Hasher::new();
            frame.boards.iter().for_each(|board| checksum.update(board.cells()));
            writeln!(out, "{} {} {:08x}", frame.state.name(), frame.levels_done, checksum.finalize())
        }
    };
    write(Action::Reset, opening)?;
    for (action, number) in actions.into_iter().zip(1..) {
        let frame = simulator.act(action);
        pass_on(&simulator.take_output());
        write(action, frame.map_err(|error| format!("action {number}: {}", with_traceback(error)))?)?;
    }
    recorder.as_mut().map_or(Ok(()), Recorder::flush)?;
    Ok(out.flush()?)
}

/// What a game prints goes to standard error, clear of the recording.
fn pass_on(printed: &str) {
    if !printed.is_empty() {
        eprint!("{}", printable(printed));
    }
}

fn now() -> Option<i64> {
    SystemTime::now().duration_since(UNIX_EPOCH).ok().map(|time| time.as_millis() as i64)
}

/// Every action of an official list or recording, or else the counted actions of the one run in any other log.
fn read_actions(path: &Path) -> Outcome<Vec<Action>> {
    let name = input::slashed(path);
    let mut bytes = Vec::new();
    let read = if name == "-" {
        io::stdin().read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    read.map_err(|error| Problem::new(&name, error.to_string()))?;
    let mut text = arcscope::text::decoded(bytes.as_slice());
    let mut window = Window::new(&mut text);
    if bytes.trim_ascii().is_empty() || logs::at_once(logs::detect(&mut window)) == Some(Format::Recording) {
        return Ok(logs::read_actions(&name, window)?);
    }
    let opened = open_bytes(&name, &bytes, &Options::default());
    input::refuse_problems(&opened)?;
    let [run] = &opened.runs[..] else {
        return Err(Problem::new(&name, "this must hold the actions of one run").into());
    };
    let actions = run.moves.iter().map(|played| played.action).collect::<Option<_>>();
    let is_whole = !run.is_uncertain() && run.source.format != Format::Scorecard;
    Ok(actions.filter(|_| is_whole).ok_or(Problem::new(&name, "this log does not have all of its run's actions"))?)
}
