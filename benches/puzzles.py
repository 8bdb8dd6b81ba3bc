"""Times `arcscope puzzles` beside a plain Python scorer, on made-up tasks of the real sets' sizes.

The Python scorer only parses and compares. It validates nothing, so it is a floor for the Python scorers in use.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

Grid = list[list[int]]

PLAIN_SCORER = """
import json, os, sys
tasks, attempts = sys.argv[1:]
def load(*path):
    with open(os.path.join(*path), "rb") as file:
        return json.load(file)
if os.path.isdir(tasks):
    answers = {name: [pair["output"] for pair in load(tasks, name)["test"]] for name in os.listdir(tasks)}
    tried = {name: [[it["answer"] for it in entry.values()] for entry in load(attempts, name)] for name in answers}
else:
    answers = load(tasks)
    tried = {name: [list(entry.values()) for entry in entries] for name, entries in load(attempts).items()}
shares = [sum(a in b for a, b in zip(grids, tried[name])) / len(grids) for name, grids in answers.items()]
print(json.dumps({"score": 100 * sum(shares) / len(shares)}))
"""
REPEATS = 3


def write_files(folder: Path, count: int) -> None:
    """Writes the same tasks and attempts in the per-task layout and in Kaggle's."""
    chance = random.Random(count)
    sizes = [(chance.randint(8, 30), chance.randint(8, 30)) for _ in range(200)]
    grids = [[chance.choices(range(10), k=width) for _ in range(height)] for width, height in sizes]
    reply = "The rule seems to move each shape.\n" * 60
    solutions: dict[str, list[Grid]] = {}
    submission: dict[str, list[dict[str, Grid]]] = {}
    for name in "tasks", "run":
        (folder / name).mkdir(parents=True)
    for number in range(count):
        task = f"{number:08x}"
        pairs = [{"input": chance.choice(grids), "output": chance.choice(grids)} for _ in range(chance.randint(4, 5))]
        solutions[task] = [pair["output"] for pair in pairs[3:]]
        submission[task] = [
            {f"attempt_{n}": answer if chance.random() < 0.3 else chance.choice(grids) for n in (1, 2)}
            for answer in solutions[task]
        ]
        metadata = {"choices": [{"message": {"content": reply}}], "cost": {"total_cost": 0.1}}
        entries = [
            {key: {"answer": grid, "metadata": metadata | {"pair_index": index}} for key, grid in entry.items()}
            for index, entry in enumerate(submission[task])
        ]
        (folder / "tasks" / f"{task}.json").write_text(json.dumps({"train": pairs[:3], "test": pairs[3:]}))
        (folder / "run" / f"{task}.json").write_text(json.dumps(entries))
    (folder / "solutions.json").write_text(json.dumps(solutions))
    (folder / "submission.json").write_text(json.dumps(submission))


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str]) -> tuple[float, float]:
    """The least CPU time of a few runs, and the score."""
    times = []
    for _ in range(REPEATS):
        before = cpu_seconds()
        output = subprocess.run(command, check=True, capture_output=True).stdout
        times.append(cpu_seconds() - before)
    return min(times), json.loads(output)["score"]


def main() -> None:
    layouts = [("result folder", "tasks", "run"), ("Kaggle files", "solutions.json", "submission.json")]
    print("| Puzzles scored | arcscope, CPU ms | Plain Python, CPU ms | Times as fast |")
    print("|---|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        for count in 120, 1_000, 5_000:
            folder = Path(scratch, str(count))
            write_files(folder, count)
            for layout, *names in layouts:
                paths = [str(folder / name) for name in names]
                ours, score = measure([os.environ["ARCSCOPE"], "puzzles", "--json", *paths])
                theirs, expected = measure([sys.executable, "-S", "-c", PLAIN_SCORER, *paths])
                if abs(score - expected) > 1e-9:
                    sys.exit(f"{count} tasks, {layout}: arcscope gives {score} and Python {expected}")
                print(f"| {count:,} tasks, {layout} | {ours * 1e3:.0f} | {theirs * 1e3:.0f} | {theirs / ours:.1f} |")


if __name__ == "__main__":
    main()
