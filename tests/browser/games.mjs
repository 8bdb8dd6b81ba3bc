// A small game whose every behaviour the tests can call up.

/**
 * Two levels. A red square starts at column 10 of row 10 and moves five cells a press; reaching column 25 finishes a
 * level and column 0 loses. A click moves the square there, Interact plays a long animation, Up prints, and Down raises.
 */
export const GAME = `from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite


def level():
    return Level(sprites=[Sprite([[8, 8], [8, 8]], name="square", x=10, y=10)], grid_size=(64, 64))


class Zz99(ARCBaseGame):
    def __init__(self, seed=0):
        self.ticks = 0
        print("seed", seed)
        super().__init__("zz99", [level(), level()], Camera(background=3), available_actions=[1, 2, 3, 4, 5, 6])

    def step(self):
        square = self.current_level.get_sprites_by_name("square")[0]
        action = self.action.id
        if action == GameAction.ACTION1:
            print("the square is at", square.x)
        elif action == GameAction.ACTION2:
            {}["door"]
        elif action in (GameAction.ACTION3, GameAction.ACTION4):
            square.move(5 if action == GameAction.ACTION4 else -5, 0)
        elif action == GameAction.ACTION6:
            square.set_position(self.action.data["x"], self.action.data["y"])
        elif action == GameAction.ACTION5:
            self.ticks = (self.ticks + 1) % 900
            if self.ticks:
                return
        if (square.x, square.y) == (25, 10):
            self.next_level()
        elif (square.x, square.y) == (0, 10):
            self.lose()
        self.complete_action()
`;

export const METADATA = JSON.stringify({ game_id: "zz99-00000001", default_fps: 5, baseline_actions: [3, 3] });

/** Opens the game, and waits until it can be played. */
export async function openGame(page, source = GAME) {
  await page.openFiles(page.file("zz99.py", source), page.file("metadata.json", METADATA));
  await spent(page, 0);
}

/** Waits until this many actions are counted, and the last is saved and drawn. */
export async function spent(page, actions) {
  await page.see(new RegExp(`^${actions}$`), '.player[aria-busy="false"] .actions-spent');
}

/** Presses keys that each spend an action. */
export async function play(page, ...keys) {
  for (const key of keys) {
    const before = Number(await page.text(".actions-spent"));
    await page.keyboard.press(key);
    await spent(page, before + 1);
  }
}
