"""Scores recordings with the official toolkit's own classes. Each input line is a case, and each output line its card."""

import json
import sys

from arc_agi.models import EnvironmentInfo
from arc_agi.scorecard import EnvironmentScorecard, Scorecard
from arcengine import ActionInput, FrameDataRaw, GameAction, GameState

for line in sys.stdin:
    case = json.loads(line)
    card = Scorecard()
    for row in case["rows"]:
        data = row["data"]
        # The toolkit's wrapper keeps a refused action, which has no boards, from the scorecard.
        if data["win_levels"] == 0:
            continue
        frame = FrameDataRaw()
        frame.game_id = data["game_id"]
        frame.state = GameState[data["state"]]
        frame.levels_completed = data["levels_completed"]
        frame.action_input = ActionInput(id=GameAction[data["action_input"]["id"]])
        card.update_scorecard(data["guid"], frame, data["full_reset"])
    games = [EnvironmentInfo(game_id=game, baseline_actions=actions) for game, actions in case["baselines"].items()]
    print(EnvironmentScorecard.from_scorecard(card, games).model_dump_json())
