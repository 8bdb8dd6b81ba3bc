// Types for arcscope.js. Every function is synchronous, and throws an Error that says what is wrong.

/** 4,096 cells, row by row: the cell in column x of row y is at y * 64 + x. */
export type Board = Uint8Array;
export type State = "NOT_PLAYED" | "NOT_FINISHED" | "GAME_OVER" | "WIN";
export type ActionName = "RESET" | `ACTION${1 | 2 | 3 | 4 | 5 | 6 | 7}`;
export type Contents = string | ArrayBuffer | Uint8Array;
/** Files by path, with `/` between folders. */
export type Files = Record<string, Contents>;

/** Red, green and blue for each of the sixteen cell values. */
export const PALETTE: [number, number, number][];

export interface Move {
  /** `null` for the opening, and where the log lost the action. */
  action: ActionName | null;
  x: number | null;
  y: number | null;
  /** The level that the move was made on, from 1. */
  level: number;
  state: State;
  levels_completed: number;
  /** The animation, ending in the settled board. Empty where the log has no boards. */
  boards: Board[];
  prediction: string | null;
  reasoning: string | null;
}

/** One attempt at one game. */
export interface Run {
  readonly gameId: string | undefined;
  /** The number of the opening board: 0, except in a part of a run. */
  readonly first: number;
  /** The number of the last move. */
  readonly last: number;
  /** What was wrong with the log. */
  readonly warnings: string[];
  move(number: number): Move;
  /** The board on which a move came to rest. */
  board(number: number): Board | undefined;
  /** Gives its memory back now, rather than when it is garbage-collected. */
  free(): void;
}

/** Reads a log in any format, a zip, a link, or several files that belong together. `game` names a log's game. */
export function readLog(files: Contents | Files, options?: { game?: string }): Run[];

export interface RunScore {
  /** `null` without baselines. */
  score: number | null;
  actions: number;
  levels_completed: number | null;
  resets: number | null;
  state: State | null;
  completed: boolean;
  level_scores: number[] | null;
  level_actions: number[] | null;
  level_baseline_actions: number[] | null;
  /** Whether damage to the log may have changed the score. */
  uncertain: boolean;
}

/** The official scorecard's shape, as `arcscope score --json` prints it. */
export interface Scorecard {
  score: number | null;
  environments: { id: string; score: number | null; actions: number; levels_completed: number; runs: RunScore[] }[];
  total_actions: number;
  total_levels_completed: number;
  /** The games left out of `score` for want of baselines. */
  unscored: string[];
}

/** Practice runs and parts of runs stay off a scorecard. */
export function score(runs: Run | Run[]): Scorecard;
/** One run's counts and score. A part of a run gives those of the whole. */
export function scoreRun(run: Run): RunScore;

export interface Tally {
  hit: number;
  miss: number;
  not_checked: number;
}

/** `ok` is `null` where the log lacks what it would take to tell. */
export interface Grades {
  moves: {
    move: number;
    ok: boolean | null;
    claims: { kind: string; text: string; ok: boolean | null; actual: string }[];
  }[];
  hit_rates: { moves: Tally };
}

/** Grades each move that has a prediction against the boards. */
export function grade(run: Run): Grades;

export interface LinkOptions {
  /** Where the app is served. By default, the folder of this module. */
  base?: string | URL;
  /** The move to open at. */
  move?: number;
  /** The first and the last move to include. By default, all. */
  moves?: [number, number];
  /** The view to open in, such as "before" or "changes". */
  view?: string;
  note?: string;
  /** These three are left out unless true. */
  animations?: boolean;
  reasoning?: boolean;
  times?: boolean;
}

export function makeLink(run: Run, options?: LinkOptions): string;
export function openLink(link: string): { run: Run; move: number; view: string; note: string };

export function png(run: Run, move: number, options?: { grades?: boolean }): Uint8Array<ArrayBuffer>;
export function gif(
  run: Run,
  options?: { moves?: [number, number]; grades?: boolean; animations?: boolean },
): Uint8Array<ArrayBuffer>;

/** A game's answer to an action. */
export interface Frame {
  /** Empty where the game refused the action, as it does all but a reset once it is won or lost. */
  boards: Board[];
  state: State;
  levels_completed: number;
  win_levels: number;
  available_actions: number[];
  full_reset: boolean;
  /** Whether the action counts toward the score. */
  counted: boolean;
}

export interface Game {
  readonly availableActions: number[];
  /** Takes an official number or name. `ACTION6` needs a column and a row. */
  act(action: number | ActionName, x?: number, y?: number): Frame;
  /** The board as it stands. */
  board(): Board | undefined;
  /** A copy of the run since the last full reset. */
  run(): Run;
  /** A game in the same state, which goes its own way from here. */
  clone(): Game;
  free(): void;
}

/** The ids of the games that need no file. */
export function builtInGames(): string[];

/** Loads a built-in game by its id, or an arcengine game from its files. `level` counts from 1. */
export function loadGame(
  game: string | Files,
  options?: { seed?: number | bigint; level?: number; onlyResetLevels?: boolean },
): Game;
