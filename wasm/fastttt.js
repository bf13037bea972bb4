// The C engine as WebAssembly, for Node and browsers. This file only carries values in and out:
// fastttt.d.ts describes its interface, and csrc/fastttt.h the structs that it reads.

// In the order of the header's enums.
const MARKS = [null, "X", "O"];
const OUTCOMES = [null, "loss", "draw", "win"];
const REASONS = ["win", "block", "fork", "block_fork", "threat", "quiet"];
const LEVELS = ["random", "easy", "medium", "hard", "perfect"];

// Where the fields of the header's structs lie on wasm32, in bytes.
const BOARD = { rows: 0, cols: 1, k: 2, turn: 3, cells: 4, size: 404 };
const CELL_LIST = { count: 0, cells: 4 };
const STATUS = { isOver: 0, winner: 4, winningCells: 8 };
const LIMITS = { seconds: 0, nodes: 8, keepGoing: 16, size: 24 };
const SOLUTION = { outcome: 0, move: 4, nodes: 8 };
const MOVE = { cell: 0, outcome: 4, plies: 8, score: 12, reason: 16, size: 20 };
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
const TEXT_SIZE = 512; // longer than any board, so that the engine refuses whatever is cut short

export class EngineError extends Error {
  name = "EngineError";

  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export async function load({
  wasm = new URL("fastttt.wasm", import.meta.url),
  memoryMb = 30,
} = {}) {
  const tableBytes = Math.min(amount("memoryMb", memoryMb) * 2 ** 20, 2 ** 31 - 1);
  const clock_time_get = (_clock, _precision, address) => {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(instance.exports.memory.buffer).setBigUint64(address, nanoseconds, true);
    return 0;
  };
  const { instance } = await WebAssembly.instantiate(await bytesOf(wasm), {
    wasi_snapshot_preview1: { clock_time_get },
  });
  return new Engine(instance.exports, tableBytes);
}

async function bytesOf(wasm) {
  if (!(wasm instanceof URL)) return wasm;
  if (wasm.protocol === "file:") {
    const { readFile } = await import(/* webpackIgnore: true */ "node:fs/promises");
    return readFile(wasm);
  }
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`cannot fetch ${wasm}: status ${response.status}`);
  return response.arrayBuffer();
}

class Engine {
  #c;
  #view;
  // Addresses in the engine's memory, which every call uses again.
  #engine;
  #text;
  #board;
  #limits;
  #result;

  constructor(exports, tableBytes) {
    this.#c = exports;
    exports._initialize();
    this.#text = exports.malloc(TEXT_SIZE);
    this.#board = exports.malloc(BOARD.size);
    this.#limits = exports.malloc(LIMITS.size);
    this.#result = exports.malloc(ANALYSIS.size);
    this.#call("ttt_engine_new", this.#result, tableBytes);
    this.#engine = this.#int(this.#result);
  }

  status(board, options = {}) {
    this.#putBoard(board, options);
    return this.#position();
  }

  play(board, cell, options = {}) {
    this.#call("ttt_board_play", this.#putBoard(board, options), integer("cell", cell));
    return this.#position();
  }

  bestMove(board, options = {}) {
    return this.#int(this.#search("ttt_best_move", board, options, 1));
  }

  heuristicMove(board, options = {}) {
    this.#call("ttt_heuristic_move", this.#putBoard(board, options), this.#result);
    return this.#int(this.#result);
  }

  chooseMove(board, options = {}) {
    const { level = "medium", seed = Math.floor(Math.random() * 2 ** 53) } = options;
    if (!LEVELS.includes(level)) throw new RangeError(`level must be one of ${LEVELS.join(", ")}`);
    if (!Number.isInteger(seed)) throw new TypeError("seed must be an integer");
    const how = [LEVELS.indexOf(level), BigInt(seed)];
    return this.#int(this.#search("ttt_choose_move", board, options, 1, ...how));
  }

  solve(board, options = {}) {
    const at = this.#search("ttt_solve", board, options, Infinity);
    return {
      outcome: OUTCOMES[this.#int(at + SOLUTION.outcome)],
      move: this.#known(at + SOLUTION.move),
      nodes: this.#count(at + SOLUTION.nodes),
    };
  }

  analyze(board, options = {}) {
    const at = this.#search("ttt_analyze", board, options, 1);
    const moveAt = (move) => ({
      cell: this.#int(move + MOVE.cell),
      outcome: OUTCOMES[this.#int(move + MOVE.outcome)],
      plies: this.#known(move + MOVE.plies),
      score: this.#int(move + MOVE.score),
      reason: REASONS[this.#int(move + MOVE.reason)],
    });
    return {
      outcome: OUTCOMES[this.#int(at + ANALYSIS.outcome)],
      plies: this.#known(at + ANALYSIS.plies),
      bestMove: this.#known(at + ANALYSIS.bestMove),
      optimalMoves: this.#cells(at + ANALYSIS.optimalMoves),
      line: this.#cells(at + ANALYSIS.line),
      moves: times(this.#int(at + ANALYSIS.moveCount), (i) =>
        moveAt(at + ANALYSIS.moves + i * MOVE.size),
      ),
      nodes: this.#count(at + ANALYSIS.nodes),
    };
  }

  clear() {
    this.#call("ttt_engine_clear", this.#engine);
  }

  #call(name, ...values) {
    const code = this.#c[name](...values);
    this.#view = new DataView(this.#c.memory.buffer); // a view ends when the memory grows
    if (code) {
      const text = new Uint8Array(this.#view.buffer, this.#c.ttt_strerror(code));
      throw new EngineError(code, String.fromCharCode(...text.subarray(0, text.indexOf(0))));
    }
  }

  #search(name, board, options, defaultSeconds, ...extra) {
    // To the engine 0 means no limit, so a limit of 0 becomes the least that there is.
    const { nodeLimit, timeLimit } = options;
    const nodes = nodeLimit == null ? 0 : amount("nodeLimit", nodeLimit) || 1;
    const seconds = amount("timeLimit", timeLimit ?? (nodes ? Infinity : defaultSeconds));
    const at = this.#limits;
    this.#view.setFloat64(at + LIMITS.seconds, seconds || Number.MIN_VALUE, true);
    this.#view.setBigUint64(at + LIMITS.nodes, BigInt(Math.ceil(Math.min(nodes, 2 ** 63))), true);
    this.#view.setUint32(at + LIMITS.keepGoing, 0, true);
    this.#call(name, this.#engine, this.#putBoard(board, options), ...extra, at, this.#result);
    return this.#result;
  }

  #putBoard(board, options) {
    const notation = board?.notation ?? board;
    if (typeof notation !== "string")
      throw new TypeError('board must be text such as "XO./.X./...", or a position');
    const k = options.k ?? board.k;
    const player = options.player ?? board.turn ?? null;
    const side = MARKS.indexOf(typeof player === "string" ? player.toUpperCase() : player);
    if (side < 0) throw new RangeError('player must be "X" or "O"');

    const text = new Uint8Array(this.#view.buffer, this.#text, TEXT_SIZE);
    const unbroken = notation.slice(0, TEXT_SIZE).replaceAll("\0", "?"); // C would stop at a NUL
    text[new TextEncoder().encodeInto(unbroken, text.subarray(0, -1)).written] = 0;
    // To the engine a k of 0 means the default, and -1 is out of range as 0 should be.
    this.#call(
      "ttt_board_parse",
      this.#board,
      this.#text,
      k == null ? 0 : integer("k", k) || -1,
      side,
    );
    return this.#board;
  }

  #position() {
    const field = (offset) => this.#view.getUint8(this.#board + offset);
    const [rows, cols] = [field(BOARD.rows), field(BOARD.cols)];
    const cells = times(rows * cols, (cell) => MARKS[field(BOARD.cells + cell)]);
    const letters = (row) => times(cols, (col) => cells[row * cols + col] ?? ".").join("");
    this.#call("ttt_board_moves", this.#board, this.#result);
    const legalMoves = this.#cells(this.#result);
    this.#call("ttt_board_status", this.#board, this.#result);
    return {
      notation: times(rows, letters).join("/") + (rows === 1 ? "/" : ""),
      rows,
      cols,
      k: field(BOARD.k),
      turn: MARKS[field(BOARD.turn)],
      cells,
      legalMoves,
      isOver: this.#int(this.#result + STATUS.isOver) !== 0,
      winner: MARKS[this.#int(this.#result + STATUS.winner)],
      winningCells: this.#cells(this.#result + STATUS.winningCells),
    };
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

function times(length, make) {
  return Array.from({ length }, (_, i) => make(i));
}

// WebAssembly would wrap a larger number into range, where the engine could not refuse it.
function integer(name, value) {
  if (!Number.isInteger(value)) throw new TypeError(`${name} must be an integer`);
  return Math.max(-1, Math.min(value, 2 ** 31 - 1));
}

function amount(name, value) {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number`);
  if (!(value >= 0)) throw new RangeError(`${name} must be 0 or more`);
  return value;
}
