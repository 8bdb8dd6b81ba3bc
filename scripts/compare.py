"""Compares arcscope with the official engine, board for board, on seeded random play from every level of every game
in a folder. It runs the games in real Python, with no sandbox: use it only on games that you trust."""

import argparse
import collections
import contextlib
import io
import json
import os
import random
import signal
import subprocess
import sys
import zlib
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path

from official import Action, Official, action_list, find_games, read_actions

# Seconds of processor time that the official engine may take to load a game or to play one action.
PATIENCE = 5


def give_up(*_: object) -> None:
    raise TimeoutError


@dataclass
class Play:
    """What the official engine made of some actions."""

    level: int
    seed: int
    actions: list[Action] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    # The class of the exception that ended the play, if one did.
    error: str = ""
    levels: int = 0


def record(game: Path, level: int, seed: int, actions: list[Action] | int) -> Play:
    """Plays the actions given, or that many random ones."""
    play, chance = Play(level, seed), random.Random(zlib.crc32(f"{game.name} {level} {seed}".encode()))
    signal.signal(signal.SIGVTALRM, give_up)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        with contextlib.redirect_stdout(io.StringIO()):
            official = Official(game, seed, level)
            play.lines, play.levels = [official.opening], len(official.game._levels)
            for index in range(actions if isinstance(actions, int) else len(actions)):
                play.actions.append(official.random_action(chance) if isinstance(actions, int) else actions[index])
                signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
                official.act(play.actions[-1])
                play.lines.append(official.checksum())
    except TimeoutError:
        # Compare as far as it got.
        play.actions, play.error = play.actions[:-1], "" if play.lines else "TimeoutError"
    except Exception as error:
        play.error = type(error).__name__
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return play


def official_plays(game: Path, options: argparse.Namespace) -> list[Play]:
    key = zlib.crc32(game.read_bytes() + f"{options.seed} {options.actions} {options.lists}".encode())
    kept = options.keep and options.keep / f"{game.stem}-{key:08x}.json"
    if kept and kept.exists():
        return [Play(**play) for play in json.loads(kept.read_text())]
    plays = [record(game, 1, options.seed, options.actions)]
    later = range(2, plays[0].levels + 1, plays[0].levels // options.levels + 1)
    plays += [record(game, level, options.seed + level, options.actions) for level in later]
    for actions in sorted(options.lists.glob(f"{game.stem}-*.jsonl")) if options.lists else []:
        plays.append(record(game, 1, 0, read_actions(actions)))
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps([asdict(play) for play in plays]))
    return plays


def judge(game: Path, play: Play, arcscope: str) -> tuple[str, str]:
    command = [arcscope, "run", str(game), "-", "--checksums", f"--seed={play.seed}", f"--level={play.level}"]
    ours = subprocess.run(command, input=action_list(play.actions), capture_output=True, text=True, check=False)
    lines = ours.stdout.splitlines()
    error = next((line for line in ours.stderr.splitlines() if line.startswith("error:")), ours.stderr[-300:])
    if not play.lines:
        return "unplayable", f"the official engine cannot load it: {play.error}"
    for number, (theirs, line) in enumerate(zip(play.lines, lines, strict=False)):
        if theirs != line:
            if record(game, play.level, play.seed, play.actions[:number]).lines != play.lines[: number + 1]:
                return "unrepeatable", f"level {play.level}: the official engine differs from itself"
            return "WRONG", f"level {play.level}, action {number}: {line}, not {theirs}"
    if len(lines) == len(play.lines) and bool(play.error) == bool(ours.returncode):
        return "exact", ""
    if not ours.returncode:
        return "WRONG", f"level {play.level}: the official engine raises {play.error}"
    return "refused" if "Unsupported" in error or "LimitExceeded" in error else "FAILED", f"level {play.level}: {error}"


def compare(game: Path, options: argparse.Namespace) -> tuple[str, str, int]:
    os.chdir(game.parent)
    sys.path.insert(0, str(game.parent))
    plays = official_plays(game, options)
    verdicts = [judge(game, play, options.arcscope) for play in plays]
    order = ["WRONG", "FAILED", "refused", "unrepeatable", "unplayable", "exact"]
    return *min(verdicts, key=lambda verdict: order.index(verdict[0])), sum(len(play.actions) for play in plays)


def main() -> int:
    def path(name: str) -> Path:
        return Path(name).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", type=path, help="game files, or folders of them")
    parser.add_argument("--actions", type=int, default=150, help="random actions from each level")
    parser.add_argument("--levels", type=int, default=12, help="sample this many levels of a game that has more")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--lists", type=path, help="a folder of action lists to play too, named GAME-*.jsonl")
    parser.add_argument("--keep", type=path, help="a folder in which to keep the official results for next time")
    parser.add_argument("--arcscope", default=os.environ.get("ARCSCOPE", "arcscope"), help="the program to test")
    parser.add_argument("--print-official", action="store_true", help="only print the official results, as JSON")
    options = parser.parse_args()
    games = [game for named in options.games for game in (find_games(named) if named.is_dir() else [named])]
    if options.print_official:
        print(json.dumps({str(game): list(map(asdict, official_plays(game, options))) for game in games}))
        return 0
    tally: collections.Counter[str] = collections.Counter()
    played = 0
    with ProcessPoolExecutor() as pool:
        for game, (verdict, detail, actions) in zip(games, pool.map(compare, games, [options] * len(games)), strict=True):
            tally[verdict] += 1
            played += actions
            if verdict != "exact":
                print(f"{verdict} {game}: {detail}", flush=True)
    print(f"{len(games)} games, {played} actions: " + ", ".join(f"{count} {name}" for name, count in tally.items()))
    return int(not games or tally["WRONG"] + tally["FAILED"] > 0)


if __name__ == "__main__":
    sys.exit(main())
