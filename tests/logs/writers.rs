//! A made-up run, and that run as each harness would have written it. The benchmark uses these too.

use std::fmt::Write;

use arcscope::board::{Action, Board, State};
use arcscope::run::{Move, Run};
use serde_json::{Value, json};

pub const GAME: &str = "zz01-0123abcd";
const START: i64 = 1_780_000_000_000;

/// Seeded numbers, by SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((z ^ z >> 31) % bound as u64) as usize
    }

    fn paint(&mut self, board: &mut Board, boxes: usize) {
        for _ in 0..boxes {
            let (x, y, colour) = (self.below(58), self.below(58), self.below(16) as u8);
            board.rows_mut()[y..y + 5].iter_mut().for_each(|row| row[x..x + 5].fill(colour));
        }
    }
}

/// `moves` moves of a game of four levels, with a death on each, stopping on the last.
pub fn made_up(seed: u64, moves: usize) -> Run {
    let (mut dice, mut board, mut run) = (Dice(seed), Board::filled(4), Run::default());
    (run.setup.game_id, run.win_levels, run.started) =
        (Some(GAME.into()), Some(4), Some(START + seed as i64 * 1_000_000));
    dice.paint(&mut board, 40);
    run.opening = run.boards.extend([&board]);
    let (first, level_length) = (board.clone(), moves / 4 + 1);
    for number in 1..=moves {
        let action = match run.state(number - 1) {
            State::GameOver => Action::Reset,
            _ => {
                Action::from_id(1 + dice.below(6) as u8, Some((dice.below(64) as i32, dice.below(64) as i32))).unwrap()
            }
        };
        let frames = (0..1 + usize::from(number % 5 == 0)).map(|_| {
            board = first.clone();
            dice.paint(&mut board, 1);
            board.clone()
        });
        let boards = run.boards.extend(&frames.collect::<Vec<_>>());
        run.moves.push(Move {
            action: Some(action),
            boards,
            state: if number % level_length == 2 { State::GameOver } else { State::NotFinished },
            levels_done: (number / level_length) as u32,
            time: run.started.map(|start| start + number as i64 * 1000),
            reasoning: Some(format!("Thought {} of run {seed}", number / 3).into()),
            ..Move::default()
        });
    }
    run
}

pub type Writer = fn(&Run) -> String;

/// Every format that has boards, with its name.
pub const WRITERS: [(&str, Writer); 10] = [
    ("official recording", official),
    ("arc-skill", arc_skill),
    ("PRO-LONG, characters", |run| {
        prolong(run, |cell| "$8#hqOCznf(G->I\"".chars().nth(cell.into()).unwrap().into(), "")
    }),
    ("PRO-LONG, hex", |run| prolong(run, |cell| format!("{cell:x}"), "")),
    ("PRO-LONG, numbers", |run| prolong(run, |cell| format!("{cell:2}"), " ")),
    ("RGB-Agent", rgb_agent),
    ("Duck", duck),
    ("Schema", schema),
    ("Symbolica", symbolica),
    ("Retrodict", retrodict),
];

/// The opening as a reset, then each move, with its number and boards.
fn steps(run: &Run) -> impl Iterator<Item = (usize, Action, Move, Vec<Board>)> {
    let opening = Move { action: Some(Action::Reset), time: run.started, ..Move::default() };
    std::iter::once(opening).chain(run.moves.iter().cloned()).enumerate().map(|(number, played)| {
        (number, played.action.unwrap(), played, run.frames(number).map(|id| run.boards.get(id)).collect())
    })
}

pub fn grid(board: &Board) -> Value {
    board.rows().iter().map(|row| &row[..]).collect()
}

fn spelled(board: &Board, cell: fn(u8) -> String, gap: &str) -> Vec<String> {
    let cells: Vec<String> = (0..16).map(cell).collect();
    board.rows().iter().map(|row| row.map(|cell| cells[usize::from(cell)].as_str()).join(gap)).collect()
}

fn click(action: Action) -> (Option<i32>, Option<i32>) {
    if let Action::Click { x, y } = action { (Some(x), Some(y)) } else { (None, None) }
}

fn data(action: Action) -> Value {
    if let Action::Click { x, y } = action { json!({"x": x, "y": y}) } else { json!({}) }
}

pub fn lines(rows: impl IntoIterator<Item = Value>) -> String {
    rows.into_iter().map(|row| format!("{row}\n")).collect()
}

fn time(played: &Move) -> String {
    arcscope::logs::format_time(played.time.unwrap())
}

pub fn official(run: &Run) -> String {
    lines(steps(run).map(|(number, action, played, boards)| {
        json!({"timestamp": time(&played), "data": {
            "game_id": GAME, "frame": boards.iter().map(grid).collect::<Value>(), "state": played.state,
            "levels_completed": played.levels_done, "win_levels": 4, "guid": format!("session-{}", run.started.unwrap()),
            "action_input": {"id": action.name(), "data": data(action), "reasoning": played.reasoning},
            "full_reset": number == 0, "available_actions": [1, 2, 3, 4, 5, 6],
        }})
    }))
}

pub fn arc_skill(run: &Run) -> String {
    lines(steps(run).map(|(number, action, played, boards)| {
        let frames: Vec<_> = boards.iter().map(|board| spelled(board, |cell| format!("{cell:x}"), "")).collect();
        json!({
            "action": if number == 0 { "START" } else { action.name() }, "available_actions": [1, 6], "counts_action": number > 0,
            "data": data(action), "frames": frames, "id": number, "level_before": run.levels_done(number.saturating_sub(1)),
            "levels_completed": played.levels_done, "note": played.reasoning, "predict": "change", "state": played.state,
            "timestamp": time(&played), "win_levels": 4,
        })
    }))
}

fn blocks(run: &Run, block: impl Fn(usize, &Move, String, &[Board]) -> String) -> String {
    let mut attempt = 1;
    let blocks = steps(run).map(|(number, action, played, boards)| {
        attempt = if number > 1 && run.level_of(number) != run.level_of(number - 1) { 1 } else { attempt };
        attempt += u32::from(number > 0 && action == Action::Reset);
        let call = format!("Tool Call: {}({})", action.name(), data(action).to_string().replace(':', ": "));
        let header =
            format!("{}\nAction {number} | Level {} | Attempt {attempt}", "=".repeat(80), run.level_of(number) + 1);
        header + &block(number, &played, call, &boards)
    });
    blocks.collect()
}

pub fn prolong(run: &Run, cell: fn(u8) -> String, gap: &str) -> String {
    blocks(run, |number, played, call, boards| {
        let mut text = match &played.reasoning {
            Some(plan) if number > 0 => format!(
                " | Plan Step 1/2 | Score: {}\n\n\n[PLAN]\n{plan}\nScore: 99\n\n{call}\n[POST-ACTION BOARD STATE]\n",
                played.levels_done
            ),
            _ => " | INITIAL STATE | Score: 0\n\n[INITIAL BOARD STATE]\n".into(),
        };
        for (index, board) in boards.iter().enumerate() {
            match boards.len() - index {
                1 if index == 0 => {}
                1 => text += "[settled]\n",
                _ => writeln!(text, "[frame {}/{}]", index + 1, boards.len() - 1).unwrap(),
            }
            text += &(spelled(board, cell, gap).join("\n") + "\n");
        }
        text + "\n\n"
    })
}

fn rgb_agent(run: &Run) -> String {
    blocks(run, |number, played, call, boards| {
        let (score, state, rule) = (played.levels_done, played.state.name(), "=".repeat(80));
        let board = spelled(boards.last().unwrap(), |cell| format!("{cell:x}"), "").join("\n");
        match number {
            0 => format!(" | INITIAL STATE\nScore: 0 | State: {state}\n{rule}\n\n[INITIAL BOARD STATE]\n{board}\n\n"),
            _ => format!(
                "\nScore: {score} | State: {state}\n{rule}\n\n[ASSISTANT]\nOn we go.\n\n{call}\n[POST-ACTION BOARD STATE]\nScore: {score}\n{board}\n\n"
            ),
        }
    })
}

pub fn duck(run: &Run) -> String {
    lines(steps(run).flat_map(|(number, action, played, boards)| {
        let display = if let Action::Click { x, y } = action { format!("MOUSE(row={y}, col={x})") } else { "UP".into() };
        let row = json!({
            "board": grid(boards.last().unwrap()), "score": played.levels_done, "state": played.state, "action_num": number,
            "type": if number == 0 { "initial" } else { "action" }, "analysis_step": number, "action_name": action.name(),
            "action_display": display,
        });
        let mut analysis = row.clone();
        analysis["type"] = json!("analysis");
        analysis["transcript"] = json!(format!("---\n[SYSTEM PROMPT]\nPlay.\n[THINKING]\n{}\n", played.reasoning.as_deref().unwrap_or("")));
        [row, analysis]
    }))
}

pub fn schema(run: &Run) -> String {
    let start = json!({"kind": "run_started", "seq": 0, "game_id": GAME, "model": "m1", "win_levels": 4, "workdir": "/home/ann", "resumed": false});
    let turns = steps(run).skip(1).flat_map(|(number, action, played, boards)| {
        let ((x, y), ts, (settled, ticks)) = (click(action), played.time.unwrap() / 1000, boards.split_last().unwrap());
        let ticks: Vec<Value> = ticks.iter().map(|board| json!({"g": grid(board)})).collect();
        let before = grid(&run.settled(number - 1).unwrap());
        [
            json!({"kind": "turn_started", "ts": ts, "level": run.levels_done(number - 1), "legal": [1, 6], "grid": before, "has_world_model": true}),
            json!({"kind": "turn_committed", "ts": ts, "plan": [[action.id(), x, y]], "reason": played.reasoning}),
            json!({"kind": "action_taken", "ts": ts, "step_index": number - 1, "action": action.id(), "x": x, "y": y,
                "grid": grid(settled), "state": played.state, "level": played.levels_done, "ticks": ticks}),
        ]
    });
    lines(std::iter::once(start).chain(turns))
}

pub fn symbolica(run: &Run) -> String {
    let start = [
        json!({"type": "init", "game_id": GAME, "palette": [[255, 255, 255]]}),
        json!({"type": "agent_spawn", "agent_id": 0, "parent_id": null}),
        json!({"type": "agent_spawn", "agent_id": 1, "parent_id": null}),
        json!({"type": "agent_call_enter", "agent_id": 1, "parent_id": 0, "prompt": "Explore."}),
    ];
    let rest = steps(run).flat_map(|(number, action, played, boards)| {
        let (x, y) = click(action);
        [
            json!({"type": "agent_chunk", "agent_id": 1, "role": "agent", "content": played.reasoning, "chunk_type": "reasoning"}),
            json!({"type": "game_action", "action": action.name(), "count": 0, "level": played.levels_done, "win_levels": 4,
                "state": played.state, "grid": grid(boards.last().unwrap()), "available_actions": ["ACTION1"],
                "ts": played.time.unwrap() / 1000, "click_x": x, "click_y": y}),
            json!({"type": "usage_summary", "total_tokens": number * 10}),
        ]
    });
    lines(start.into_iter().chain(rest))
}

pub fn retrodict(run: &Run) -> String {
    let sections = steps(run).map(|(number, action, played, boards)| {
        let plan = played
            .reasoning
            .as_ref()
            .map(|why| format!("[PLAN] invocation {number}\n{why}\n[STEP 0]\nplan: {}\n[END PLAN]\n\n", action.name()));
        let cell = if let Action::Click { x, y } = action { format!(" x={x} y={y}") } else { String::new() };
        let mut text = format!("{}[STEP {number}]\n[ACTION] {}{cell}\n", plan.unwrap_or_default(), action.name());
        for (index, board) in boards.iter().enumerate() {
            let label = if index + 1 == boards.len() { "settled" } else { "intermediate" };
            writeln!(
                text,
                "[BOARD] {}/{} {label}\n{}",
                index + 1,
                boards.len(),
                spelled(board, |cell| cell.to_string(), " ").join("\n")
            )
            .unwrap();
        }
        text + &format!(
            "[LEVELS] {}/4\n[STATE] {}\n[AVAILABLE] ACTION1 ACTION6\n[DIFF] none\n\n",
            played.levels_done,
            played.state.name()
        )
    });
    sections.collect()
}

fn level_actions(run: &Run) -> Vec<u32> {
    let counts = run.counts();
    (0..4).map(|level| counts.on_level(level)).collect()
}

pub fn taaf(runs: &[Run]) -> String {
    let game_runs = runs.iter().map(|run| {
        let entry = |played: &Move| {
            let action = played.action.unwrap();
            json!({"action": {"id": action.name(), "data": data(action)}, "generated_tokens": 3, "uncached_input_tokens": 4, "wallclock_seconds": 1.5})
        };
        json!({
            "game_id": GAME, "number_of_levels": 4, "base_actions_per_level": [5, 5, 5, 5], "state": "gave_up",
            "history": run.moves.iter().map(entry).collect::<Value>(), "actions_per_level": level_actions(run),
            "levels_completed": run.counts().levels_done(), "final_score": 1.0, "started_at": "2026-06-01T10:00:00",
        })
    });
    format!("{:#}", json!({"label": "trial", "n_passes": runs.len(), "game_runs": game_runs.collect::<Value>()}))
}

/// The name and text of each step's file.
pub fn step_records(run: &Run) -> Vec<(String, String)> {
    let record = |(number, action, played, _): (usize, Action, Move, _)| {
        let parsed = if let Action::Click { x, y } = action {
            json!({"action": "ACTION6", "x": x, "y": y})
        } else {
            json!(action.name())
        };
        let record = json!({
            "step": number, "timestamp": time(&played), "model": "m1", "messages_sent": [{"role": "user", "content": "Play."}],
            "assistant_response": played.reasoning, "parsed_action": parsed, "usage": {"total_tokens": 10, "cost": 0.25},
        });
        (format!("steps/step_{number:03}.json"), format!("{record:#}"))
    };
    steps(run).skip(1).map(record).collect()
}

pub fn scorecard(runs: &[Run]) -> String {
    let line = |run: &Run| {
        json!({
            "guid": format!("session-{}", run.started.unwrap()), "score": 1.0, "levels_completed": run.counts().levels_done(),
            "actions": run.moves.len(), "resets": run.counts().resets, "state": "NOT_FINISHED",
            "level_actions": level_actions(run), "level_baseline_actions": [6, 6, 6, 6],
        })
    };
    let environments = json!([{"id": GAME, "runs": runs.iter().map(line).collect::<Value>()}]);
    json!({"api_key": "live-key-123", "card_id": "card", "environments": environments}).to_string()
}
