// Small official recordings, made to order.

/** A grey board with a red 2×2 square at column x of row 10. */
export function boardWithSquare(x) {
  return Array.from({ length: 64 }, (_, row) =>
    Array.from({ length: 64 }, (_, column) => (row >> 1 === 5 && (column === x || column === x + 1) ? 8 : 3)),
  );
}

/** One line of a recording. */
export function row({ game = "zz99-00000001", action, at, frames, state = "NOT_FINISHED", levels = 0, reasoning, opens }) {
  const data = {
    game_id: game,
    guid: "one-session",
    frame: frames,
    state,
    levels_completed: levels,
    win_levels: 2,
    action_input: { id: action, data: at ?? {}, reasoning: reasoning ?? null },
    full_reset: Boolean(opens),
    available_actions: [1, 2, 3, 4, 6],
  };
  return JSON.stringify({ timestamp: "2026-05-01T10:00:00+00:00", data });
}

export const MARKDOWN = "# Plan\n**Push** it. <img src=x onerror=alert(1)> [run](javascript:alert(1)) ![a](https://example.org/a.png)";

/** Nine moves with one of each mark: a miss at 2, no change at 3, a repeat at 4, a level at 6, a death at 7, a reset at 8. */
export function markedRun(game) {
  const at = (...columns) => columns.map(boardWithSquare);
  const moves = [
    { action: "RESET", frames: at(10), opens: true },
    { action: "ACTION4", frames: at(11, 12, 15), reasoning: { predict: "move 10,10 5,0", because: "The square should slide." } },
    { action: "ACTION4", frames: at(20), reasoning: { predict: "noop", because: "A wall is in the way." } },
    { action: "ACTION6", at: { x: 40, y: 30 }, frames: at(20), reasoning: MARKDOWN },
    { action: "ACTION3", frames: at(15), reasoning: "Back from the WALL." },
    { action: "ACTION6", at: { x: 40, y: 30 }, frames: at(30) },
    { action: "ACTION4", frames: at(2), levels: 1 },
    { action: "ACTION4", frames: at(50), levels: 1, state: "GAME_OVER" },
    { action: "RESET", frames: at(2), levels: 1 },
    { action: "ACTION4", frames: at(7), levels: 1 },
  ];
  return moves.map((move) => row({ game, ...move })).join("\n") + "\n";
}
