// @ts-check
import { builtInGames, grade, loadGame, makeLink, PALETTE, readLog, scoreRun } from "../arcscope.js";

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);

/** @type {import("../arcscope.js").Game | undefined} */
let game;

/** Runs some work, and shows the error if it throws one. @param {() => unknown} work */
async function attempt(work) {
  find("#error").textContent = "";
  try {
    await work();
  } catch (error) {
    find("#error").textContent = String(error);
  }
}

/** @param {import("../arcscope.js").Board} board */
function draw(board) {
  const pixels = Uint8ClampedArray.from([...board].flatMap((cell) => [...(PALETTE[cell] ?? [0, 0, 0]), 255]));
  find("canvas").getContext("2d").putImageData(new ImageData(pixels, 64), 0, 0);
}

/** @param {import("../arcscope.js").Run} run */
function show(run) {
  const result = scoreRun(run);
  const points = result.score?.toFixed(2) ?? "unknown, for want of a baseline";
  find("#score").textContent = `Actions: ${result.actions} · levels: ${result.levels_completed} · score: ${points}`;

  const grades = grade(run).moves;
  const slider = Object.assign(find("#move"), { min: run.first, max: run.last, value: run.last });
  slider.oninput = () => {
    const move = slider.valueAsNumber;
    draw(run.board(move) ?? new Uint8Array(4096));
    const claims = grades.find((graded) => graded.move === move)?.claims ?? [];
    const verdicts = claims.map(({ ok, text }) => `${ok === null ? "?" : ok ? "✓" : "✗"} ${text}`);
    find("#grade").textContent = [`Move ${move}`, ...verdicts].join(" · ");
  };
  slider.onchange = () => attempt(() => (find("#link").href = makeLink(run, { move: slider.valueAsNumber })));
  slider.oninput();
  slider.onchange();
}

/** @param {number} action @param {number} [x] @param {number} [y] */
function act(action, x, y) {
  if (game?.act(action, x, y)) show(game.run());
}

function startGame() {
  game = loadGame(find("#game").value);
  const names = ["Reset", "Up", "Down", "Left", "Right", "Interact", "", "Undo"];
  const control = (/** @type {number} */ action) => {
    if (action === 6) return "Click the board. ";
    const onclick = () => attempt(() => act(action));
    return Object.assign(document.createElement("button"), { textContent: names[action], onclick });
  };
  find("#actions").replaceChildren(...[...game.availableActions, 0].map(control));
  show(game.run());
}

async function openLog() {
  const [file] = find("#log").files;
  if (!file) return;
  const [run] = readLog({ [file.name]: await file.arrayBuffer() });
  game = undefined;
  find("#game").selectedIndex = -1;
  find("#actions").replaceChildren();
  show(run);
}

find("canvas").onclick = (/** @type {MouseEvent} */ { offsetX, offsetY }) => {
  const cell = (/** @type {number} */ offset) => Math.floor((offset * 64) / find("canvas").clientWidth);
  if (game?.availableActions.includes(6)) attempt(() => act(6, cell(offsetX), cell(offsetY)));
};
find("#log").onchange = () => attempt(openLog);
find("#game").onchange = () => attempt(startGame);
find("#game").append(...builtInGames().map((id) => new Option(id)));
attempt(startGame);
