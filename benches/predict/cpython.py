"""Grades a model on CPython with as little harness as will do. Prints the least seconds of three tries, and the fits.

Usage: python cpython.py MODEL.py RECORDING.jsonl.gz [STATES]. Starting Python, importing numpy and reading the log are not
timed. With STATES, it expands that many from the opening instead, and prints their number in place of the fits.
"""

import gzip
import json
import sys
import time
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np

Row = dict[str, Any]


def grade_rules(model: dict[str, Any], rows: list[Row]) -> int:
    fits, state = 0, None
    for event, row in enumerate(rows):
        board = np.array(row["frame"][-1], dtype=np.int16)
        action = row["action_input"]["id"]
        finished = action != "RESET" and row["levels_completed"] > rows[event - 1]["levels_completed"]
        if action != "RESET":
            state = model["step"](state, action)
            if finished or row["state"] == "GAME_OVER":
                fits += model["goal" if finished else "dead"](state)
            else:
                fits += np.array_equal(model["render"](state), board)
        if action == "RESET" or finished:
            state = model["initial"](board, {"level": row["levels_completed"] + 1, "event": 0, "segment_start": 0})
    return fits


def grade_schema(model: dict[str, Any], rows: list[Row]) -> int:
    fits = 0
    for before, row in zip(rows, rows[1:], strict=False):
        if row["action_input"]["id"] != "RESET":
            board = model["step"]([list(cells) for cells in before["frame"][-1]], int(row["action_input"]["id"][-1]))
            ordinary = row["state"] == "NOT_FINISHED" and row["levels_completed"] == before["levels_completed"]
            fits += ordinary and board == row["frame"][-1]
    return fits


def search(model: dict[str, Any], rows: list[Row], most: int) -> int:
    start = model["initial"](np.array(rows[0]["frame"][-1], dtype=np.int16), {"level": 1, "event": 0, "segment_start": 0})
    waiting, seen, expanded = deque([start]), {model["key"](start)}, 0
    while waiting and expanded < most and not model["goal"](state := waiting.popleft()):
        expanded += 1
        for action in model["actions"](state):
            after = model["step"](state, action)
            if not model["dead"](after) and (key := model["key"](after)) not in seen:
                seen.add(key)
                waiting.append(after)
    return expanded


def main() -> None:
    source = Path(sys.argv[1]).read_text()
    rows = [json.loads(line)["data"] for line in gzip.decompress(Path(sys.argv[2]).read_bytes()).splitlines()]
    times = []
    for _ in range(3):
        started = time.perf_counter()
        model: dict[str, Any] = {"__name__": "__main__"}
        exec(compile(source, sys.argv[1], "exec"), model)  # noqa: S102
        if sys.argv[3:]:
            count = search(model, rows, int(sys.argv[3]))
        else:
            count = (grade_rules if "initial" in model else grade_schema)(model, rows)
        times.append(time.perf_counter() - started)
    print(json.dumps([min(times), count]))


if __name__ == "__main__":
    main()
