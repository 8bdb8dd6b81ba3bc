"""Record the sample runs in www/static/samples with the official engine, and write the flawed sample model.

Usage: python scripts/make_samples.py

The players are scripts, not people or language models, and each move's reasoning says so. Needs the arcengine package.
"""

import gzip
import json
import random
import runpy
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from arcengine import ActionInput, GameAction, GameState

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "www/static/samples"
GAME = ROOT / "www/games/tl26/5e1c7a90/tl26.py"
GAME_ID = "tl26-5e1c7a90"
DIRECTIONS = {"ACTION1": "up", "ACTION2": "down", "ACTION3": "left", "ACTION4": "right"}

Model = dict[str, Any]


class Recorder:
    """Plays the game and keeps an official recording of it. It has no times, since a script's pace means nothing."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.game = runpy.run_path(str(GAME))["Tl26"]()
        self.rows: list[str] = []
        self.segment_start = 0
        self.levels = 0
        self.act("RESET", None)

    def act(self, action: str, reasoning: dict[str, Any] | None) -> None:
        frame = self.game.perform_action(ActionInput(id=GameAction[action]), raw=True)
        if action == "RESET" or frame.levels_completed != self.levels:
            self.segment_start = len(self.rows)
        self.board, self.state, self.levels = frame.frame[-1], frame.state, frame.levels_completed
        data = {
            "game_id": GAME_ID,
            "guid": f"scripted-{self.name}",
            "state": frame.state.name,
            "levels_completed": frame.levels_completed,
            "win_levels": frame.win_levels,
            "action_input": {"id": action, "data": {}, "reasoning": reasoning},
            "full_reset": not self.rows,
            "available_actions": frame.available_actions,
            "frame": [board.tolist() for board in frame.frame],
        }
        labels = {"version": 1, "name": f"tl26, scripted {self.name}", "harness": "scripted"}
        row = {"data": data} if self.rows else {"data": data, "arcscope": labels}
        self.rows.append(json.dumps(row, separators=(",", ":")) + "\n")

    def read(self, model: Model) -> Any:
        context = {"level": self.levels + 1, "event": len(self.rows) - 1, "segment_start": self.segment_start}
        return model["initial"](self.board.astype(np.int16), context)

    def save(self) -> None:
        path = SAMPLES / f"tl26-scripted-{self.name}.jsonl.gz"
        path.write_bytes(gzip.compress("".join(self.rows).encode(), mtime=0))
        print(f"{path.name}: {len(self.rows) - 1} actions, {self.levels} levels")


def write_flawed_model() -> Path:
    right = (SAMPLES / "tl26-rules.py").read_text()
    rule = '            if kind != "sand":  # Sand stops a ball.\n                still_rolling.append(ahead)\n'
    assert rule in right
    path = SAMPLES / "tl26-rules-flawed.py"
    flawed = right.replace(rule, "            still_rolling.append(ahead)\n")
    path.write_text(flawed.replace("A world model of", "A world model, with one rule missing, of"))
    return path


def shortest(model: Model, start: Any) -> list[str] | None:
    queue: list[tuple[Any, list[str]]] = [(start, [])]
    seen = {model["key"](start)}
    for state, plan in queue:
        for action in DIRECTIONS:
            after = model["step"](state, action)
            if model["goal"](after):
                return [*plan, action]
            if not model["dead"](after) and model["key"](after) not in seen:
                seen.add(model["key"](after))
                queue.append((after, [*plan, action]))
    return None


def claims(model: Model, state: Any, action: str) -> Iterator[str]:
    """What a model expects of an action, in arc-skill's claims."""
    after = model["step"](state, action)
    if model["goal"](after):
        yield "level+1"
        return
    left = [ball for ball in state.balls if ball not in after.balls]
    reached = [ball for ball in after.balls if ball not in state.balls]
    if not left:
        yield "region 0:64,62:64"
    for (x, y), colour in left:
        # A ball joins the gate or pool that it lies on, and is then no object of its own.
        alone = state.tiles[x, y][0] in ("floor", "sand", "pit")
        ends = [tile for tile, other in reached if other == colour and (tile[0] == x or tile[1] == y)]
        if alone and len(ends) == 1:
            yield f"move {x + 3},{y + 3} {ends[0][0] - x},{ends[0][1] - y}"
        elif alone:
            yield f"vanish {x + 3},{y + 3}"
    for (x, y), colour in reached[:1]:
        yield f"cell {x + 3},{y + 3}={colour:x}"


def open_with_guesses(run: Recorder, model: Model) -> None:
    """The first presses of a player who knows nothing yet."""
    (x, y), _ = run.read(model).balls[0]
    for action, predict, because in [
        ("ACTION4", f"move {x + 3},{y + 3} 7,0", "the red ball is probably mine, and an arrow moves it one tile."),
        ("ACTION1", "noop", "it rolled as far as it could. A wall is above it, so up should do nothing."),
        ("ACTION1", "region 0:64,62:64", "the yellow bar shrank, so it counts actions. Only it should change."),
        ("ACTION3", f"move {x + 24},{y + 3} -21,0", "left should roll it all the way back."),
    ]:
        run.act(action, {"predict": predict, "because": f"Scripted guess: {because}"})


def record_planner(flawed: Model, right: Model) -> None:
    """Plans in the flawed model until a prediction misses, and in the right one from then on."""
    run, model = Recorder("planner"), flawed
    open_with_guesses(run, model)
    tried_pit = False
    while run.state != GameState.WIN:
        state = run.read(model) if run.state == GameState.NOT_FINISHED else None
        plan = state and shortest(model, state)
        if state and not plan and model is flawed:
            plan = shortest(right, run.read(right))
        if not plan:
            run.act("RESET", {"because": "Scripted: no way to finish from here, so start the level again."})
            continue
        fatal = [action for action in DIRECTIONS if model["step"](state, action).fallen]
        if fatal and not tried_pit:
            tried_pit = True
            because = "Scripted guess: a black tile may be a tunnel. Roll a ball into one and see."
            run.act(fatal[0], {"predict": "change", "because": because})
            continue
        ways = ", ".join(DIRECTIONS[action] for action in plan)
        because = f"Scripted search: the plan from here is {ways}."
        if model is flawed and run.levels == 3:
            because += " The yellow checks are taken for plain floor."
        predict = "; ".join(claims(model, state, plan[0]))
        expected = model["step"](state, plan[0])
        run.act(plan[0], {"predict": predict, "because": because})
        if not model["goal"](expected) and not np.array_equal(model["render"](expected), run.board):
            model = right
    run.save()


def record_wanderer(right: Model) -> None:
    """Follows the shortest plan, but presses at random one time in three. It predicts nothing."""
    run, dice = Recorder("wanderer"), random.Random(3)
    while run.levels < 5:
        plan = shortest(right, run.read(right)) if run.state == GameState.NOT_FINISHED else None
        if not plan:
            run.act("RESET", {"text": "Scripted: no way to finish from here."})
        elif dice.random() < 1 / 3:
            run.act(dice.choice([*DIRECTIONS, "ACTION7"]), {"text": "Scripted: a random press."})
        else:
            run.act(plan[0], {"text": f"Scripted: {len(plan)} from the goal."})
    run.save()


def main() -> None:
    flawed, right = (runpy.run_path(str(path)) for path in (write_flawed_model(), SAMPLES / "tl26-rules.py"))
    record_planner(flawed, right)
    record_wanderer(right)


if __name__ == "__main__":
    main()
