"""Plays games in the official engine, as `arcscope run --checksums` plays them in ours."""

import contextlib
import inspect
import io
import json
import random
import sys
import types
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from arcengine import ActionInput, ARCBaseGame, GameAction

Action = dict[str, Any]


def find_games(folder: Path) -> list[Path]:
    """The Python files under a folder that define a game."""
    sources = ((path, path.read_text(errors="replace")) for path in sorted(folder.rglob("*.py")))
    return [path for path, text in sources if "ARCBaseGame)" in text]


def read_actions(path: Path) -> list[Action]:
    rows = (json.loads(line)["data"] for line in path.read_text().splitlines() if line.strip())
    return [row["action_input"] for row in rows if "action_input" in row]


def action_list(actions: Iterable[Action]) -> str:
    return "".join(json.dumps({"data": {"action_input": action}}) + "\n" for action in actions)


class Official:
    """One game, loaded as the toolkit loads it, with both global random generators seeded."""

    def __init__(self, path: Path, seed: int = 0, level: int = 1) -> None:
        random.seed(seed)
        np.random.seed(seed)
        module = sys.modules["arc_agi_3.game"] = types.ModuleType("arc_agi_3.game")
        module.__file__ = str(path.resolve())
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(path.read_text(encoding="utf-8-sig"), path, "exec"), vars(module))
            games = [value for value in vars(module).values() if isinstance(value, type)]
            games = [game for game in games if issubclass(game, ARCBaseGame) and game is not ARCBaseGame]
            chosen = next((game for game in games if game.__name__.lower() == path.stem.lower()), games[-1])
            self.game: Any = chosen(**({"seed": seed} if "seed" in inspect.signature(chosen).parameters else {}))
            self.act({"id": 0})
            self.opening = self.checksum()
            if level > 1:
                self.game.set_level(level - 1)

    def act(self, action: Action) -> None:
        sent = ActionInput(id=GameAction.from_id(action["id"]), data=action.get("data") or {})
        self.answer = self.game.perform_action(sent, raw=True)

    def checksum(self) -> str:
        """The last answer, as a line of `arcscope run --checksums`."""
        cells = b"".join(np.asarray(board).astype(np.uint8).tobytes() for board in self.answer.frame)
        return f"{self.answer.state.name} {self.answer.levels_completed} {zlib.crc32(cells):08x}"

    def random_action(self, chance: random.Random) -> Action:
        """Mostly what the game offers. A click picks a colour first, so that it often lands on something small."""
        if self.answer.state.name != "NOT_FINISHED" or not self.answer.frame:
            return {"id": 0 if chance.random() < 0.8 else 1}
        offered = [getattr(each, "value", each) for each in self.answer.available_actions]
        number = chance.choice(offered if offered and chance.random() < 0.98 else range(1, 8))
        if chance.random() < 0.01 and self.game._action_count:
            number = 0
        if number != 6:
            return {"id": number}
        board = np.asarray(self.answer.frame[-1])
        y, x = chance.choice(np.argwhere(board == chance.choice(np.unique(board).tolist())).tolist())
        return {"id": 6, "data": {"x": x, "y": y}}
