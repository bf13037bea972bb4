// Cells count from 0, row by row, from the top left.

export type Mark = "X" | "O";
/** For the side to move. An outcome is a proof; what is not proven is null. */
export type Outcome = "win" | "draw" | "loss";
export type Reason = "win" | "block" | "fork" | "block_fork" | "threat" | "quiet";
type AnyCase<Name extends string> = Name | Capitalize<Name> | Uppercase<Name>;
/** A number runs from 0 (random) to 1 (perfect). */
export type Level = AnyCase<"random" | "easy" | "medium" | "hard" | "perfect"> | number;
export type Rules =
  | "plain"
  | "gravity"
  | "misere"
  | "exact"
  | "torus"
  | "cube"
  | "ultimate"
  | "ultimate_majority"
  | "vanishing";

/** What a result is for. Results are plain data, so they can be stored or posted to a worker. */
export interface Game {
  /** In Ultimate and the vanishing game, the state follows a ":". */
  notation: string;
  k: number;
  rules: Rules;
  /** On a won board, the side that did not make the line. */
  turn: Mark;
}

export interface Position extends Game {
  rows: number;
  cols: number;
  cells: (Mark | null)[];
  /** Under gravity, the cells where a mark would land. */
  legalMoves: number[];
  isOver: boolean;
  winner: Mark | null;
  winningCells: number[];
  /** In Ultimate, the small boards that may be played in. They count from 0, row by row. */
  active?: number[];
  /** In Ultimate, who has won each of the nine small boards. */
  smallWinners?: (Mark | null)[];
  /** In the vanishing game, the marked cells, oldest first. */
  order?: number[];
}

/**
 * Notation such as "XO./.X./..."; an array of cells, of rows or of a cube's layers; or a position or
 * other result, which brings its own k, rules and side to move.
 */
export type Board = string | ArrayLike<unknown> | (Omit<Game, "rules"> & { rules?: Rules });

/** A cell, its name such as "b2", or its place. Under gravity, also a column's letter. */
export type Move =
  | number
  | string
  | readonly [row: number, col: number]
  | readonly [layer: number, row: number, col: number];

export interface BoardOptions {
  /**
   * A side's own mark in `marks`; or else "X" or 1, or "O", 2 or -1. By default the side with
   * fewer marks moves, and X when they are level.
   */
  player?: unknown;
  /** How many in a row win. By default min(rows, cols, 5), and at most 4 under gravity. */
  k?: number;
  /** By default "plain", but an array of 6 by 7 or 7 by 6 needs them named. */
  rules?: AnyCase<Rules | "misère">;
  /** What the cells hold, where that is not letters, or 1, 2 or -1, and 0. No others are then read. */
  marks?: readonly [x: unknown, o: unknown, empty: unknown];
  /** In Ultimate, the small board to play in. Needed where the marks alone leave a doubt. */
  active?: number | "any";
  /** In the vanishing game, the marked cells, oldest first. Likewise. */
  order?: readonly number[];
}

export interface MoveOptions extends BoardOptions {
  /** Under gravity, makes each number a column, counted from this one. */
  firstColumn?: 0 | 1;
}

export interface SearchOptions extends BoardOptions {
  /** Seconds. By default 1, and no limit for solve, winningMoves or where nodeLimit is given. */
  timeLimit?: number;
  /** Unlike a time limit, this gives the same answer on every run and every machine. */
  nodeLimit?: number;
  /**
   * Called about every 20 ms, and as a search ends. It may not use the engine. What it throws ends
   * the search, and reaches the caller. With it, the default time limit is as strict as a given one.
   */
  progress?: (progress: Progress) => void;
}

/** The search's best so far. The last three are 0, [] and null until it has one. */
export interface Progress {
  nodes: number;
  seconds: number;
  depth: number;
  line: number[];
  expectedScore: number | null;
}

export interface Solution extends Game {
  outcome: Outcome | null;
  /** One that keeps the outcome. */
  move: number | null;
  nodes: number;
}

export interface MoveAnalysis {
  cell: number;
  outcome: Outcome | null;
  /** Moves to the end, this one included. Exact, or null. */
  plies: number | null;
  /** An estimate, for ranking only. */
  score: number;
  /** As that of an analysis, for the side that makes this move. */
  expectedScore: number;
  reason: Reason;
}

export interface Analysis extends Game {
  outcome: Outcome | null;
  plies: number | null;
  /** From 0 to 1, a draw counting half. Where the outcome is not proven, it is an estimate. */
  expectedScore: number;
  bestMove: number | null;
  /** All that keep the outcome, or none where that is not proven. */
  optimalMoves: number[];
  line: number[];
  /** Best first. */
  moves: MoveAnalysis[];
  nodes: number;
}

/** A move, and the position before it. The outcomes and scores are the mover's. */
export interface MoveReview extends Game {
  cell: number;
  /** One that keeps outcomeBefore. Where that is null, an estimate. */
  bestMove: number;
  outcomeBefore: Outcome | null;
  outcomeAfter: Outcome | null;
  /** Whether it gave up the outcome, or null unless both are proven. */
  isMistake: boolean | null;
  expectedBefore: number;
  expectedAfter: number;
  /** With this move the loser lost for good: a proof where isMistake is true, else an estimate. */
  isTurningPoint: boolean;
}

/** A search blocks its thread until it returns, so a page should run it in a worker. */
export interface Engine {
  status(board: Board, options?: BoardOptions): Position;
  play(board: Board, move: Move, options?: MoveOptions): Position;
  /** The position after moves such as "h8 i9", "4453" or [4, 0, 8]. */
  after(board: Board, moves: string | readonly Move[], options?: MoveOptions): Position;
  /** The cells that `after` would play. */
  readMoves(board: Board, moves: string | readonly Move[], options?: MoveOptions): number[];
  bestMove(board: Board, options?: SearchOptions): number;
  heuristicMove(board: Board, options?: BoardOptions): number;
  chooseMove(board: Board, options?: SearchOptions & { level?: Level; seed?: number }): number;
  solve(board: Board, options?: SearchOptions): Solution;
  analyze(board: Board, options?: SearchOptions): Analysis;
  /** Every move that forces a win in at most `within` plies. Exact; null if a limit ran out. */
  winningMoves(board: Board, options: SearchOptions & { within: number }): number[] | null;
  /** Judges each move of a game. The limits are for each move, and the moves pool them. */
  review(board: Board, moves: string | readonly Move[], options?: SearchOptions & MoveOptions): MoveReview[];
  /** Forgets every searched position. */
  clear(): void;
}

/** The fields of each EngineError, RangeError and TypeError about input. */
export interface Fault {
  /**
   * Its kind: the name of a ttt_error in fastttt.h, such as "occupied" for TTT_ERR_OCCUPIED, or
   * "shape", "rules_needed", "ambiguous", "move", "option" or "unknown_option".
   */
  readonly reason: string;
  /** What is wrong, in words. The message is this and `mend`. */
  readonly cause: string;
  /** What a programmer can do about it. */
  readonly mend?: string;
  /** The option that is wrong, or that would settle the matter. */
  readonly option?: string;
  /** The cell that holds no mark. */
  readonly cell?: number;
  /** Which move of a list, from 1. */
  readonly place?: number;
}

export interface EngineError extends Omit<Fault, "cause"> {}
/** The engine refused a board or a move, or ran out of memory. */
export class EngineError extends Error {
  readonly cause: string;
  /** A ttt_error from fastttt.h. */
  readonly code: number;
}

/** Makes an engine with its own memory, which is freed with it. */
export function load(options?: {
  /**
   * Its URL, its bytes or, in Node, its path. By default fastttt.wasm beside this module, or a
   * bundle's own copy.
   */
  wasm?: string | { readonly href: string } | ArrayBuffer | ArrayBufferView;
  /** The most that the table of searched positions may take, in MiB. By default 30. */
  memoryMb?: number;
  /** Whether Connect Four is played with the opening book. By default true. */
  book?: boolean;
}): Promise<Engine>;
