//! `arcscope run`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use arcscope::board::Action;
use arcscope::checksum::crc32;
use arcscope::engine::{Frame, Simulator};
use arcscope::games::source_hash;
use arcscope::logs::{self, Recorder, Window};
use arcscope::open::{Opened, Opener, Options};
use arcscope::run::{Format, Move, Problem, ResetRule, Run, Setup};

use crate::Outcome;
use crate::input::{self, Reading};
use crate::output::{printable, stdout, with_traceback};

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
    let game = crate::game::find(&arguments.game)?;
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
            let checksum = frame.boards.iter().fold(0, |sum, board| crc32(sum, board.cells()));
            writeln!(out, "{} {} {checksum:08x}", frame.state.name(), frame.levels_done)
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
    if path.is_dir() || input::is_link(path) {
        return counted_actions(&name, Reading::default().open(&[path])?);
    }
    let file: Box<dyn Read> = match name.as_str() {
        "-" => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| Problem::new(&name, error.to_string()))?),
    };
    let mut text = arcscope::text::decoded(file);
    let mut window = Window::new(&mut text);
    // This looks at the whole of a short file.
    let format = logs::at_once(logs::detect(&mut window));
    if format == Some(Format::Recording) || window.rest().trim_ascii().is_empty() {
        return Ok(logs::read_actions(&name, window)?);
    }
    let mut opener = Opener::new(&|_| {});
    opener.add_as(&name, &mut window, true);
    counted_actions(&name, opener.finish(&Options::default()))
}

fn counted_actions(name: &str, opened: Opened) -> Outcome<Vec<Action>> {
    input::refuse_problems(&opened)?;
    let [run] = &opened.runs[..] else {
        return Err(Problem::new(name, "this must hold the actions of one run").into());
    };
    let actions = run.moves.iter().map(|played| played.action).collect::<Option<_>>();
    let is_whole = !run.is_uncertain() && run.source.format != Format::Scorecard;
    Ok(actions.filter(|_| is_whole).ok_or(Problem::new(name, "this log does not have all of its run's actions"))?)
}
