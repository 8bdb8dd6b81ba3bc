//! The `logs.txt` of PRO-LONG, Strands and RGB-Agent: a block of text for each action.

use std::io;

use super::grids::{Alphabet, Grids, HEX, alphabet, spaced_row, spelled_row};
use super::limits;
use super::log::Log;
use super::text::{ActionId, number_after};
use super::window::Window;
use crate::board::{Action, Board, Row, SIDE, State};
use crate::run::{Move, PlanStep};

static SHADES: Alphabet = alphabet(b"$8#hqOCznf(G->I\"");

pub fn is_rule(line: &[u8]) -> bool {
    line == [b'='; 80]
}

pub fn is_header(line: &[u8]) -> bool {
    line.starts_with(b"Action ") && memchr::memmem::find(line, b" | Level ").is_some()
}

/// The log does not name its encoding, and `8` and `f` are in both. The first row that only one can spell decides.
fn alphabet_of(head: &[u8]) -> &'static Alphabet {
    let boards = memchr::memmem::find(head, b" BOARD STATE]").unwrap_or(0);
    let only =
        |line: &[u8]| match [&HEX, &SHADES].map(|alphabet| spelled_row(line.trim_ascii_end(), alphabet).is_some()) {
            [true, false] => Some(&HEX),
            [false, true] => Some(&SHADES),
            _ => None,
        };
    head[boards..].split(|&byte| byte == b'\n').find_map(only).unwrap_or(&HEX)
}

/// One action's block, as far as it has been read.
#[derive(Default)]
struct Block {
    line: u32,
    header: String,
    call: Option<String>,
    /// RGB-Agent's `Score: N | State: NAME`.
    status: Option<String>,
    prose: String,
    boards: Vec<Board>,
    /// The rows of the board being read, if one is.
    rows: Option<Vec<Row>>,
    misshapen: bool,
    /// The line of a further action after the boards, and whether boards follow that too.
    stray: Option<(u32, bool)>,
}

struct Reader {
    alphabet: &'static Alphabet,
    grids: Grids,
    /// The level and the attempt at it in the last header.
    attempt: Option<(u32, u32)>,
}

pub(super) async fn read(log: &mut Log<'_>, mut window: Window<'_>) -> io::Result<()> {
    let mut reader =
        Reader { alphabet: alphabet_of(window.head(256 << 10).await), grids: Grids::default(), attempt: None };
    let (mut block, mut after_rule): (Option<Block>, _) = (None, false);
    while let Some((number, line)) = window.next_line().await? {
        if after_rule && is_header(line) {
            let header = String::from_utf8_lossy(line).into();
            let ended = block.replace(Block { line: number, header, ..Block::default() });
            ended.into_iter().for_each(|ended| reader.finish(log, ended));
            log.check_limits()?;
        } else if let Some(block) = block.as_mut().filter(|_| !is_rule(line)) {
            reader.line(block, number, line)?;
        }
        after_rule = is_rule(line) || (after_rule && line.is_empty());
    }
    block.into_iter().for_each(|last| reader.finish(log, last));
    Ok(())
}

impl Block {
    fn is_opening(&self) -> bool {
        self.header.contains("INITIAL STATE")
    }

    fn end_board(&mut self) {
        self.misshapen |= self.rows.take().is_some_and(|rows| !rows.is_empty());
    }
}

impl Reader {
    fn line(&mut self, block: &mut Block, number: u32, line: &[u8]) -> io::Result<()> {
        if let Some(rows) = &mut block.rows {
            let read = |line: &[u8]| spelled_row(line, self.alphabet).or_else(|| spaced_row(line));
            if let Some(row) = self.grids.row(rows.len(), line, read) {
                rows.push(row);
                if rows.len() == SIDE {
                    block.boards.extend(Board::from_cells(rows.as_flattened()));
                    rows.clear();
                }
                let too_many = block.boards.len() > limits::BOARDS_PER_MOVE;
                return if too_many { Err(limits::exceeded("10,000 boards for one action")) } else { Ok(()) };
            }
            if line.is_empty() || line.starts_with(b"Score:") && !line.contains(&b'|') {
                return Ok(());
            }
            block.end_board();
            if line.starts_with(b"[frame ") || line == b"[settled]" {
                block.rows = Some(Vec::new());
                return Ok(());
            }
        }
        let line = String::from_utf8_lossy(line);
        let is_marker = matches!(&*line, "[POST-ACTION BOARD STATE]" | "[INITIAL BOARD STATE]");
        // A plan may quote any of these lines, so each counts only in its place.
        if let Some((_, has_boards)) = &mut block.stray {
            *has_boards |= is_marker;
        } else if line.starts_with("Tool Call:") && !block.boards.is_empty() {
            block.stray = Some((number, false));
        } else if is_marker && (block.call.is_some() || block.is_opening()) {
            (block.boards, block.rows, block.misshapen) = (Vec::new(), Some(Vec::new()), false);
        } else if line.starts_with("Tool Call:") {
            block.call = Some(line.into());
        } else if line.starts_with("Score:")
            && line.contains("| State:")
            && block.status.is_none()
            && !block.header.contains("Score:")
        {
            block.status = Some(line.into());
        } else if !block.prose.is_empty() || !matches!(&*line, "" | "[PLAN]") {
            block.prose.extend([&line, "\n"]);
        }
        if block.prose.len() > limits::RECORD_BYTES {
            Err(limits::exceeded("128 MB for one action's text"))
        } else {
            Ok(())
        }
    }

    fn finish(&mut self, log: &mut Log, mut block: Block) {
        log.line = block.line;
        block.end_board();
        if block.misshapen {
            block.boards.clear();
        }
        self.step(log, &block);
        // Whether a move went missing here is for the next block's number to say.
        if block.misshapen {
            log.damage("a board in this block is not 64 rows of 64 cells, so its boards are left out");
        }
        if let Some((line, true)) = block.stray {
            log.line = line;
            log.damage("the header of this action is missing or damaged");
        }
    }

    fn step(&mut self, log: &mut Log, block: &Block) {
        let status = block.status.as_deref().unwrap_or(&block.header);
        let number = number_after(&block.header, "Action ");
        let (Some(levels_done), Some(number)) =
            (number_after(status, "Score:").or(block.is_opening().then_some(0)), number)
        else {
            return log.damage("this block has no action number or no score");
        };
        let state = status.split_once("State:").and_then(|(_, name)| State::from_name(name.trim()));
        let mut step = Move { levels_done, state: state.unwrap_or_default(), ..Move::default() };
        let attempt = number_after(&block.header, "Level ").zip(number_after(&block.header, "Attempt "));
        let before = std::mem::replace(&mut self.attempt, attempt);
        if block.is_opening() {
            // A resumed run writes its board again, and goes on.
            let is_same = |run: &&mut crate::run::Run| {
                let last = run.moves.len();
                last > 0 && run.levels_done(last) == levels_done && run.settled(last).as_ref() == block.boards.last()
            };
            if log.run().filter(is_same).is_none() {
                log.open(&step, &block.boards);
            }
            return log.renumber_from(number);
        }
        let call = block.call.as_deref().and_then(|call| call.strip_prefix("Tool Call:")?.split_once('('));
        let Some((action, data)) = call.and_then(|(name, data)| Some((ActionId::named(name)?, data))) else {
            return log.damage("this block names no action");
        };
        let coordinate = |name: char| number_after(&data.replace(['"', '\''], ""), &format!("{name}:"));
        step.action = action.at(coordinate('x'), coordinate('y'));
        let plan = block.header.split_once("Plan Step").map(|(_, plan)| plan);
        step.plan = plan.and_then(|plan| Some(PlanStep { step: number_after(plan, "")?, of: number_after(plan, "/") }));
        step.reasoning = log.text(&block.prose);
        log.numbered(number);
        // A lost game shows only in that the reset after it starts another attempt.
        let retried = before.zip(attempt).is_some_and(|(before, now)| before.0 == now.0 && before.1 < now.1);
        if let Some(last) = log.last_move().filter(|_| retried && step.action == Some(Action::Reset)) {
            last.state = State::GameOver;
        }
        log.step(step, &block.boards, false);
    }
}
