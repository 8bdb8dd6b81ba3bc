"""Play an action list in the official toolkit.

Usage: toolkit.py GAMES_FOLDER GAME_ID ACTIONS.jsonl

Prints `STATE LEVELS_DONE CRC` for the opening reset and for each action, and then the scorecard's score.
"""

import json
import logging
import sys
import zlib

from arc_agi import Arcade, OperationMode
from arcengine import GameAction

folder, game_id, actions = sys.argv[1:]
logging.disable(logging.WARNING)
arcade = Arcade(operation_mode=OperationMode.OFFLINE, environments_dir=folder)
game = arcade.make(game_id)


def report(frame):
    checksum = zlib.crc32(b"".join(board.astype("uint8").tobytes() for board in frame.frame))
    print(frame.state.name, frame.levels_completed, f"{checksum:08x}")


report(game.observation_space)
with open(actions) as lines:
    for line in lines:
        action = json.loads(line)["data"]["action_input"]
        report(game.step(GameAction.from_id(action["id"]), data=action["data"]))
print(f"{arcade.get_scorecard().score:.2f}")
