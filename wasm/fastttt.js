// The C engine as WebAssembly, for Node and browsers. fastttt.d.ts describes this interface.
import { notationOf, sideOf } from "./boards.js";
import { badOption, fault, shown } from "./errors.js";
import { cellOf, replay } from "./moves.js";
import { instantiate, LEVELS, RULES } from "./native.js";
import { splitState } from "./state.js";

export { EngineError } from "./errors.js";

const BOARD_OPTIONS = ["player", "k", "rules", "marks", "active", "order"];
const SEARCH_OPTIONS = [...BOARD_OPTIONS, "timeLimit", "nodeLimit", "progress"];
const LEVEL_OPTIONS = [...SEARCH_OPTIONS, "level", "seed"];
// The calls that do not search allow every option, so that one object can serve a whole game.
const ALL_OPTIONS = [...LEVEL_OPTIONS, "firstColumn", "within"];

export async function load(options = {}) {
  checkOptions(options, ["wasm", "memoryMb", "book"]);
  const { wasm = new URL("fastttt.wasm", import.meta.url), memoryMb = 30, book = true } = options;
  const tableBytes = amount("memoryMb", memoryMb) * 2 ** 20;
  if (typeof book !== "boolean") throw badOption(TypeError, "book", "true or false");
  return new Engine(await instantiate(await bytesOf(wasm), tableBytes, book));
}

async function bytesOf(wasm) {
  const address = wasm?.href ?? wasm;
  if (typeof address !== "string") return wasm;
  const hasFiles = globalThis.process?.versions?.node && !globalThis.location;
  const isPath = hasFiles && !/^(https?|data|blob|file):/i.test(address);
  if (isPath || /^file:/i.test(address)) {
    const files = ["node:fs", "promises"].join("/"); // a name that bundlers cannot follow
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
    return readFile(isPath ? address : new URL(address));
  }
  const response = await fetch(address);
  if (response.ok) return response.arrayBuffer();
  throw fault(Error, "option", `cannot fetch ${address}: status ${response.status}`, {
    option: "wasm",
  });
}

class Engine {
  #native;

  constructor(native) {
    this.#native = native;
  }

  status(board, options = {}) {
    return this.#on(board, options, ALL_OPTIONS).position();
  }

  play(board, move, options = {}) {
    const native = this.#on(board, options, ALL_OPTIONS);
    const isCell = Number.isInteger(move) && options.firstColumn == null;
    native.play(isCell ? move : cellOf(move, native.position(), options.firstColumn));
    return native.position();
  }

  after(board, moves, options = {}) {
    return this.#replay(board, moves, options).position;
  }

  readMoves(board, moves, options = {}) {
    return this.#replay(board, moves, options).cells;
  }

  bestMove(board, options = {}) {
    return this.#on(board, options, SEARCH_OPTIONS).bestMove(limitsOf(options, 1));
  }

  heuristicMove(board, options = {}) {
    return this.#on(board, options, BOARD_OPTIONS).heuristicMove();
  }

  chooseMove(board, options = {}) {
    const native = this.#on(board, options, LEVEL_OPTIONS);
    const { level = "medium", seed = Math.floor(Math.random() * 2 ** 53) } = options;
    return native.chooseMove(limitsOf(options, 1), levelOf(level), integer("seed", seed));
  }

  solve(board, options = {}) {
    return this.#on(board, options, SEARCH_OPTIONS).solve(limitsOf(options, Infinity));
  }

  analyze(board, options = {}) {
    return this.#on(board, options, SEARCH_OPTIONS).analyze(limitsOf(options, 1));
  }

  winningMoves(board, options = {}) {
    const native = this.#on(board, options, [...SEARCH_OPTIONS, "within"]);
    const within = integer("within", options.within);
    if (within < 1) throw badOption(RangeError, "within", "1 or more");
    return native.winningMoves(limitsOf(options, Infinity), within);
  }

  review(board, moves, options = {}) {
    const cells = this.readMoves(board, moves, options);
    let position = this.status(board, options);
    const native = this.#on(board, options, [...SEARCH_OPTIONS, "firstColumn"]);
    const { seconds, nodes, ...rest } = limitsOf(options, 1);
    if (!cells.length) return [];
    const pooled = { seconds: seconds * cells.length, nodes: nodes && nodes * cells.length };
    return native.review({ ...pooled, ...rest }, cells).map((judged, ply) => {
      const { notation, k, rules, turn } = position;
      position = this.play(position, cells[ply]);
      return { notation, k, rules, turn, cell: cells[ply], ...judged };
    });
  }

  clear() {
    this.#native.clear();
  }

  // Gives the native engine, with this board in it.
  #on(board, options, known) {
    checkOptions(options, known);
    const rules = rulesOf(options.rules ?? board?.rules);
    checkFirstColumn(options.firstColumn, rules);
    const [bare, ending] = splitState(board, options, rules);
    const notation = notationOf(bare, options.marks, rules) + ending;
    // To the engine, an order of no cells would be none given.
    if (/[xo].*:$/i.test(notation) && options.order?.length === 0)
      throw badOption(RangeError, "order", "a list of all the marked cells");
    const k = options.k ?? board.k;
    // A position's own turn is X or O, whatever `marks` says.
    const [player, marks] = options.player == null ? [board.turn] : [options.player, options.marks];
    this.#native.put({
      notation,
      k: k == null ? null : integer("k", k),
      rules: rules ?? "plain",
      turn: player == null ? null : sideOf(player, marks),
    });
    return this.#native;
  }

  #replay(board, moves, options) {
    const start = this.status(board, options);
    return replay(start, moves, options.firstColumn, (position, cell) => this.play(position, cell));
  }
}

// ---- Options ----

function checkOptions(options, known) {
  if (Object(options) !== options || Symbol.iterator in options)
    throw fault(TypeError, "option", `options must be an object, with any of ${known.join(", ")}`);
  const option = Object.keys(options).find((name) => !known.includes(name));
  if (option === undefined) return;
  const mend = `this call takes ${known.join(", ")}`;
  throw fault(TypeError, "unknown_option", `unknown option ${shown(option)}`, { option, mend });
}

function checkFirstColumn(first, rules) {
  if (first == null) return;
  if (first !== 0 && first !== 1) throw badOption(RangeError, "firstColumn", "0 or 1");
  if (rules !== "gravity") throw badOption(RangeError, "firstColumn", "given only under gravity");
}

const folded = (name) => typeof name === "string" && name.normalize().toLowerCase();

function rulesOf(rules) {
  if (rules == null) return null;
  const name = folded(rules) === "misère" ? "misere" : folded(rules);
  if (RULES.includes(name)) return name;
  throw badOption(RangeError, "rules", `one of ${RULES.join(", ")}`);
}

function levelOf(level) {
  if (typeof level === "number" && level >= 0 && level <= 1) return level;
  if (LEVELS.includes(folded(level))) return folded(level);
  throw badOption(RangeError, "level", `from 0 to 1, or one of ${LEVELS.join(", ")}`);
}

function limitsOf({ nodeLimit, timeLimit, progress }, defaultSeconds) {
  if (progress != null && typeof progress !== "function")
    throw badOption(TypeError, "progress", "a function");
  const nodes = nodeLimit == null ? null : amount("nodeLimit", nodeLimit);
  const seconds = amount("timeLimit", timeLimit ?? (nodes === null ? defaultSeconds : Infinity));
  return { seconds, nodes, progress, isDefault: nodes === null && timeLimit == null };
}

function integer(option, value) {
  if (!Number.isInteger(value)) throw badOption(TypeError, option, "an integer");
  return value;
}

function amount(option, value) {
  if (typeof value !== "number") throw badOption(TypeError, option, "a number");
  if (!(value >= 0)) throw badOption(RangeError, option, "0 or more");
  return value;
}
