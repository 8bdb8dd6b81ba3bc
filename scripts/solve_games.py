"""Find each built-in game's shortest solution, and measure how far random play gets.

Usage: python scripts/solve_games.py [--random RUNS] [ID ...]

Writes `par_actions` into each game's metadata.json and the solution into tests/built_in/wins/. The search is
breadth-first over a game's own rules (`STAGES`, `play`, `is_won` and `is_lost`), so what it finds is the shortest.
Needs the arcengine package.
"""

import argparse
import json
import random
import runpy
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
MAX_STATES = 200_000
RANDOM_ACTIONS = 1_000
UNDO = "undo"


class Rules:
    """A built-in game's rules. A move is a key's direction or a button's number."""

    def __init__(self, path: Path) -> None:
        names = runpy.run_path(str(path))
        self.stages: list[Any] = names["STAGES"]
        self.play = names["play"]
        self.is_won = names["is_won"]
        self.is_lost = names.get("is_lost", lambda stage, state: False)
        self.keys = {move: action.value for action, move in names.get("KEYS", {}).items()}
        self.offered: list[int] = names[path.stem.capitalize()]()._available_actions

    def moves(self, stage: Any) -> list[Any]:
        return list(self.keys) or list(range(len(stage.buttons)))

    def action_input(self, stage: Any, move: Any) -> dict[str, Any]:
        if self.keys:
            return {"id": self.keys[move], "data": {}}
        left, top, width, height = stage.buttons[move]
        return {"id": 6, "data": {"x": left + width // 2, "y": top + height // 2}}

    def random_move(self, stage: Any, dice: random.Random) -> Any:
        """Any offered action, and for a click any cell. None is a click on nothing."""
        action = dice.choice(self.offered)
        if action == 7:
            return UNDO
        if action != 6:
            return next(move for move, key in self.keys.items() if key == action)
        x, y = dice.randrange(64), dice.randrange(64)
        hits = (n for n, (left, top, w, h) in enumerate(stage.buttons) if left <= x < left + w and top <= y < top + h)
        return next(hits, None)


def shortest(rules: Rules, stage: Any) -> list[Any]:
    paths: dict[Any, list[Any]] = {stage.start: []}
    queue = [stage.start]
    for state in queue:
        for move in rules.moves(stage):
            after = rules.play(stage, state, move)[-1]
            if after in paths:
                continue
            paths[after] = [*paths[state], move]
            if rules.is_won(stage, after):
                return paths[after]
            if not rules.is_lost(stage, after):
                queue.append(after)
        if len(paths) > MAX_STATES:
            break
    raise SystemExit(f"level {rules.stages.index(stage) + 1} has no solution within {len(paths)} states")


def random_levels(rules: Rules, dice: random.Random) -> int:
    """How many levels one random run finishes. It resets the level whenever it has lost."""
    done, used, history = 0, 0, [rules.stages[0].start]
    for _ in range(RANDOM_ACTIONS):
        stage = rules.stages[done]
        if used == stage.budget or rules.is_lost(stage, history[-1]):
            used, history = 0, [stage.start]
            continue
        used += 1
        move = rules.random_move(stage, dice)
        if move == UNDO:
            history = history[:-1] or history
        elif move is not None and (after := rules.play(stage, history[-1], move)[-1]) != history[-1]:
            history.append(after)
            if rules.is_won(stage, after):
                done += 1
                if done == len(rules.stages):
                    break
                used, history = 0, [rules.stages[done].start]
    return done


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--random", type=int, default=0, metavar="RUNS", help="random runs of 1,000 actions a game")
    parser.add_argument("ids", nargs="*")
    options = parser.parse_args()
    for path in sorted(ROOT.glob("www/games/*/*/*.py")):
        if options.ids and path.stem not in options.ids:
            continue
        rules = Rules(path)
        solution = [[rules.action_input(stage, move) for move in shortest(rules, stage)] for stage in rules.stages]
        metadata_path = path.with_name("metadata.json")
        metadata = json.loads(metadata_path.read_text())
        metadata["par_actions"] = [len(level) for level in solution]
        metadata_path.write_text(json.dumps(metadata, indent=2) + "\n")
        lines = [json.dumps({"data": {"action_input": action}}) + "\n" for level in solution for action in level]
        (ROOT / "tests/built_in/wins" / f"{metadata['game_id']}.jsonl").write_text("".join(lines))
        print(path.stem, "par", metadata["par_actions"])
        if options.random:
            runs = [random_levels(rules, random.Random(seed)) for seed in range(options.random)]
            counts = ", ".join(f"{sum(done >= level for done in runs)} finished level {level}" for level in (1, 2, 3))
            print(f"     of {options.random} random runs, {counts}")


if __name__ == "__main__":
    main()
