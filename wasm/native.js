// The one file that knows the names and layouts of csrc/fastttt.h. It only carries values in and out.
import { EngineError, fault } from "./errors.js";
import { stateFields, stateOptionOf } from "./state.js";

export const RULES = []; // the engine names them, as it loads
// In the order of the header's enums.
export const LEVELS = ["random", "easy", "medium", "hard", "perfect"];
const MARKS = [null, "X", "O"];
const OUTCOMES = [null, "loss", "draw", "win"];
const REASONS = ["win", "block", "fork", "block_fork", "threat", "quiet"];
const ERRORS = `ok argument size k k_needed mark counts two_winners separate_lines winner_behind
  cell occupied game_over memory busy stopped rules cube_size torus_k floating upside_down
  buried_line forbidden one_size state_needed state turn small_board kept_marks
  not_sent`.split(/\s+/);

// Where the fields of the header's structs lie on wasm32, in bytes.
const BOARD = { rows: 0, cols: 1, k: 2, turn: 3, cells: 4, rules: 404, state: 405, size: 414 };
const CELL_LIST = { count: 0, cells: 4 };
const STATUS = { isOver: 0, winner: 4, winningCells: 8 };
const LIMITS = { seconds: 0, nodes: 8, size: 24 };
const SOLUTION = { outcome: 0, move: 4, nodes: 8 };
const MOVE = { cell: 0, outcome: 4, plies: 8, score: 12, reason: 16, size: 20 };
const PROGRESS = { depth: 0, expectedScore: 8, line: 16, size: 824 };
const REVIEW = {
  bestMove: 0,
  outcomeBefore: 4,
  outcomeAfter: 8,
  isMistake: 12,
  isTurningPoint: 16,
  expectedBefore: 24,
  expectedAfter: 32,
  size: 40,
};
const ANALYSIS = {
  outcome: 0,
  plies: 4,
  bestMove: 8,
  optimalMoves: 12,
  line: 816,
  moveCount: 1620,
  moves: 1624,
  nodes: 9624,
  size: 9632,
};
export const MAX_SIDE = 20;
export const TEXT_SIZE = 512; // longer than any board, so the engine refuses whatever is cut short

const MENDING_OPTIONS = {
  k: "k",
  k_needed: "k",
  torus_k: "k",
  counts: "player",
  not_sent: "player",
};
const STATES = {
  active: 'the open small board that the last move sent play to, from 0 to 8, or else "any"',
  order: "an array of each marked cell, oldest first, with the sides taking turns",
};

const times = (length, make) => Array.from({ length }, (_, i) => make(i));

// WebAssembly would wrap a larger number into range, where the engine could not refuse it.
const clamped = (integer) => Math.max(-1, Math.min(integer, 2 ** 31 - 1));

export async function instantiate(bytes, tableBytes, book) {
  const clock_time_get = (_clock, _precision, address) => {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(instance.exports.memory.buffer).setBigUint64(address, nanoseconds, true);
    return 0;
  };
  const keep_going = (nodes, seconds) => native.report(nodes, seconds);
  const imports = { wasi_snapshot_preview1: { clock_time_get }, host: { keep_going } };
  const { instance } = await WebAssembly.instantiate(bytes, imports);
  const native = new Native(instance.exports, clamped(tableBytes), book);
  return native;
}

/** Holds one board, which `put` sets and the other methods use. */
class Native {
  #c;
  #view;
  // Addresses in the engine's memory, which every call uses again.
  #engine;
  #text;
  #board;
  #smallBoard;
  #limits;
  #result;
  #best;
  #watcher = null; // of the search under way: its `progress`, and what that has thrown

  constructor(exports, tableBytes, book) {
    this.#c = exports;
    exports._initialize();
    this.#text = exports.malloc(TEXT_SIZE);
    this.#board = exports.malloc(BOARD.size);
    this.#smallBoard = exports.malloc(BOARD.size);
    this.#limits = exports.malloc(LIMITS.size);
    this.#result = exports.malloc(ANALYSIS.size);
    this.#best = exports.malloc(PROGRESS.size);
    this.#call("ttt_engine_new", this.#result, tableBytes);
    this.#engine = this.#int(this.#result);
    this.#call("ttt_engine_set_book", this.#engine, book);
    for (let name; (name = exports.ttt_rules_name(RULES.length)); ) RULES.push(this.#string(name));
  }

  /** `k` and `turn` are null for their defaults. */
  put({ notation, k, rules, turn }, board = this.#board) {
    if (this.#watcher) throw this.#fault(ERRORS.indexOf("busy")); // the search needs its board
    const text = new Uint8Array(this.#view.buffer, this.#text, TEXT_SIZE);
    const unbroken = notation.slice(0, TEXT_SIZE).replaceAll("\0", "?"); // C would stop at a NUL
    text[new TextEncoder().encodeInto(unbroken, text.subarray(0, -1)).written] = 0;
    // To the engine a k of 0 means the default, and -1 is out of range as 0 should be.
    const [length, side] = [k === null ? 0 : clamped(k) || -1, MARKS.indexOf(turn)];
    try {
      this.#call("ttt_board_parse_under", RULES.indexOf(rules), board, this.#text, length, side);
    } catch (error) {
      const option = stateOptionOf(rules);
      if (!option || !error.reason.startsWith("state")) throw error;
      const mend = `pass ${option}: ${STATES[option]}`;
      throw fault(EngineError, error.reason, error.cause, { code: error.code, option, mend });
    }
  }

  play(cell) {
    this.#call("ttt_board_play", this.#board, clamped(cell));
  }

  position() {
    this.#call("ttt_board_moves", this.#board, this.#result);
    const legalMoves = this.#cells(this.#result);
    this.#call("ttt_board_status", this.#board, this.#result);
    const position = {
      ...this.#game(),
      rows: this.#field(BOARD.rows),
      cols: this.#field(BOARD.cols),
      cells: this.#marks(),
      legalMoves,
      isOver: this.#int(this.#result + STATUS.isOver) !== 0,
      winner: MARKS[this.#int(this.#result + STATUS.winner)],
      winningCells: this.#cells(this.#result + STATUS.winningCells),
    };
    return { ...position, ...stateFields(position, (notation) => this.#winnerOf(notation)) };
  }

  #winnerOf(notation) {
    this.put({ notation, k: 3, rules: "plain", turn: "X" }, this.#smallBoard);
    this.#call("ttt_board_status", this.#smallBoard, this.#result);
    return MARKS[this.#int(this.#result + STATUS.winner)];
  }

  bestMove(limits) {
    return this.#int(this.#search("ttt_best_move", limits));
  }

  heuristicMove() {
    this.#call("ttt_heuristic_move", this.#board, this.#result);
    return this.#int(this.#result);
  }

  chooseMove(limits, level, seed) {
    const [name, how] = LEVELS.includes(level)
      ? ["ttt_choose_move", LEVELS.indexOf(level)]
      : ["ttt_dial_move", level];
    return this.#int(this.#search(name, limits, [how, BigInt(seed)]));
  }

  solve(limits) {
    const at = this.#search("ttt_solve", limits);
    return {
      ...this.#game(),
      outcome: OUTCOMES[this.#int(at + SOLUTION.outcome)],
      move: this.#known(at + SOLUTION.move),
      nodes: this.#count(at + SOLUTION.nodes),
    };
  }

  analyze(limits) {
    const at = this.#search("ttt_analyze", limits);
    const expected = (outcome, move) =>
      this.#c.ttt_expected_score(this.#int(outcome), this.#int(move + MOVE.score));
    const moveAt = (move) => ({
      cell: this.#int(move + MOVE.cell),
      outcome: OUTCOMES[this.#int(move + MOVE.outcome)],
      plies: this.#known(move + MOVE.plies),
      score: this.#int(move + MOVE.score),
      expectedScore: expected(move + MOVE.outcome, move),
      reason: REASONS[this.#int(move + MOVE.reason)],
    });
    return {
      ...this.#game(),
      outcome: OUTCOMES[this.#int(at + ANALYSIS.outcome)],
      plies: this.#known(at + ANALYSIS.plies),
      expectedScore: expected(at + ANALYSIS.outcome, at + ANALYSIS.moves),
      bestMove: this.#known(at + ANALYSIS.bestMove),
      optimalMoves: this.#cells(at + ANALYSIS.optimalMoves),
      line: this.#cells(at + ANALYSIS.line),
      moves: times(this.#int(at + ANALYSIS.moveCount), (i) =>
        moveAt(at + ANALYSIS.moves + i * MOVE.size),
      ),
      nodes: this.#count(at + ANALYSIS.nodes),
    };
  }

  winningMoves(limits, within) {
    try {
      return this.#cells(this.#search("ttt_winning_moves", limits, [clamped(within)]));
    } catch (error) {
      if (error instanceof EngineError && error.reason === "stopped") return null;
      throw error;
    }
  }

  review(limits, cells) {
    const reviews = this.#c.malloc((REVIEW.size + 4) * cells.length);
    if (!reviews) throw this.#fault(ERRORS.indexOf("memory"));
    const moves = reviews + REVIEW.size * cells.length;
    const reviewAt = (at) => ({
      bestMove: this.#int(at + REVIEW.bestMove),
      outcomeBefore: OUTCOMES[this.#int(at + REVIEW.outcomeBefore)],
      outcomeAfter: OUTCOMES[this.#int(at + REVIEW.outcomeAfter)],
      isMistake: [false, true][this.#int(at + REVIEW.isMistake)] ?? null,
      expectedBefore: this.#view.getFloat64(at + REVIEW.expectedBefore, true),
      expectedAfter: this.#view.getFloat64(at + REVIEW.expectedAfter, true),
      isTurningPoint: this.#int(at + REVIEW.isTurningPoint) !== 0,
    });
    try {
      new Int32Array(this.#look().buffer, moves, cells.length).set(cells);
      this.#search("ttt_review", limits, [moves, cells.length], reviews);
      return times(cells.length, (i) => reviewAt(reviews + i * REVIEW.size));
    } finally {
      this.#c.free(reviews);
    }
  }

  /** The engine calls this. Nothing may be thrown through it, so an error stops it and waits. */
  report(nodes, seconds) {
    this.#call("ttt_engine_progress", this.#engine, this.#best);
    const depth = this.#int(this.#best + PROGRESS.depth);
    const score = this.#view.getFloat64(this.#best + PROGRESS.expectedScore, true);
    const best = { depth, line: this.#cells(this.#best + PROGRESS.line) };
    try {
      this.#watcher.progress({ nodes, seconds, ...best, expectedScore: depth ? score : null });
      return 1;
    } catch (error) {
      this.#watcher.error = error;
      return 0;
    }
  }

  clear() {
    this.#call("ttt_engine_clear", this.#engine);
  }

  #call(name, ...values) {
    const code = this.#c[name](...values);
    this.#look();
    if (code) throw this.#fault(code);
  }

  // A view ends when the memory grows.
  #look() {
    return (this.#view = new DataView(this.#c.memory.buffer));
  }

  #fault(code) {
    const cause = this.#string(this.#c.ttt_strerror(code));
    const reason = ERRORS[code];
    return fault(EngineError, reason, cause, { code, option: MENDING_OPTIONS[reason] });
  }

  // To the engine 0 means no limit, so a limit of 0 becomes the least that there is.
  #search(name, { seconds, nodes, progress, isDefault }, how = [], result = this.#result) {
    const at = this.#limits;
    const mostNodes = nodes === null ? 0 : Math.ceil(Math.min(nodes, 2 ** 63)) || 1;
    new Uint8Array(this.#view.buffer, at, LIMITS.size).fill(0);
    this.#view.setFloat64(at + LIMITS.seconds, seconds || Number.MIN_VALUE, true);
    this.#view.setBigUint64(at + LIMITS.nodes, BigInt(mostNodes), true);
    if (progress) this.#c.report_progress(at);
    const watcher = (this.#watcher = { progress });
    try {
      this.#call(name, this.#engine, this.#board, ...how, isDefault && !progress ? 0 : at, result);
    } finally {
      this.#watcher = null;
      if ("error" in watcher) throw watcher.error;
    }
    return result;
  }

  // What every result says of the game that it is for.
  #game() {
    const [rows, cols, marks] = [this.#field(BOARD.rows), this.#field(BOARD.cols), this.#marks()];
    const letters = (row) => times(cols, (col) => marks[row * cols + col] ?? ".").join("");
    const state = this.#string(this.#board + BOARD.state);
    return {
      notation: times(rows, letters).join("/") + (rows === 1 ? "/" : "") + (state && `:${state}`),
      k: this.#field(BOARD.k),
      rules: RULES[this.#field(BOARD.rules)],
      turn: MARKS[this.#field(BOARD.turn)],
    };
  }

  #marks() {
    const count = this.#field(BOARD.rows) * this.#field(BOARD.cols);
    return times(count, (cell) => MARKS[this.#field(BOARD.cells + cell)]);
  }

  #string(address) {
    const text = new Uint8Array(this.#view.buffer, address);
    return new TextDecoder().decode(text.subarray(0, text.indexOf(0)));
  }

  #field(offset) {
    return this.#view.getUint8(this.#board + offset);
  }

  #int(address) {
    return this.#view.getInt32(address, true);
  }

  #known(address) {
    return this.#int(address) < 0 ? null : this.#int(address);
  }

  #count(address) {
    return Number(this.#view.getBigUint64(address, true));
  }

  #cells(list) {
    const cellAt = (i) => this.#view.getInt16(list + CELL_LIST.cells + 2 * i, true);
    return times(this.#int(list + CELL_LIST.count), cellAt);
  }
}
