// Reads a board as a program holds it, and its side to move. What is read here, Python reads the same.
import { badOption, fault, shown } from "./errors.js";
import { MAX_SIDE, TEXT_SIZE } from "./native.js";

const NAME_MARKS = {
  option: "marks",
  mend: "pass marks: [x, o, empty] to say what the cells mean",
};
const NAME_RULES = { option: "rules", mend: 'pass rules: "gravity" for Connect Four, or "plain"' };
const SAME = { "×": "x", "✕": "x", "✖": "x", "❌": "x", "○": "o", "◯": "o", "⭕": "o" };
const EMPTIES = ["", ".", "_", "-"];
const DISCS = new Map(Object.entries({ r: "X", "🔴": "X", y: "O", "🟡": "O" }));
const HOLES = [...EMPTIES, 0, ..."⚪⚫🔵⬜⬛🟦"]; // beside discs
const CONNECT_FOUR = { cells: 42, cols: 7 };

export const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/** `rules` is null where none are named. */
export function notationOf(board, marks, rules) {
  if (typeof board?.notation === "string") return board.notation;
  if (typeof board === "string" && marks == null) {
    if (board.length !== CONNECT_FOUR.cells || board.includes("/")) return board;
    return inRows([...board], widthOf(board.length, rules));
  }
  const { cells, cols } = gridOf(board, marks == null, rules);
  const letters = marks == null ? byUsualMarks(cells) : byNamedMarks(cells, marks);
  if (!rules && cells.length === CONNECT_FOUR.cells && (cols === 6 || cols === 7))
    throw fault(RangeError, "rules_needed", "a board of this size may be Connect Four", NAME_RULES);
  return inRows(letters, cols);
}

export function sideOf(player, marks) {
  const own = marks == null ? -1 : matcherOf(marks)(player);
  const value = typeof player === "boolean" ? null : plain(player);
  const usual = [
    ["x", 1],
    ["o", 2, -1],
  ].findIndex((names) => names.includes(value));
  const side = "XO"[own < 0 ? usual : own];
  if (side) return side;
  throw badOption(RangeError, "player", '"X" or 1, "O" or 2 or -1, or a side\'s own mark');
}

// ---- The shape ----

function inRows(letters, cols) {
  return letters.map((letter, cell) => letter + ((cell + 1) % cols ? "" : "/")).join("");
}

function gridOf(board, readsRowText, rules) {
  if (typeof board === "string") {
    const rows = board
      .slice(0, 2 * TEXT_SIZE)
      .replace(/\/$/, "")
      .split("/");
    board = board.includes("/") ? rows.map((row) => [...row]) : [...rows[0]];
  }
  if (!isList(board)) {
    const cause = 'board must be text such as "XO./.X./...", an array, or a position';
    throw fault(TypeError, "shape", cause);
  }
  let rows = itemsOf(board);
  // Only dots may be free cells in text, where a line of dashes could be a row or a rule.
  if (readsRowText && rows.every((row) => typeof row === "string" && /^[xory.]{2,}$/i.test(row)))
    rows = rows.map((row) => itemsOf(row));
  if (!rows.some(isList)) return { cells: rows, cols: widthOf(rows.length, rules) };
  if (isList(rows[0]?.[0])) {
    if (rules !== "cube") {
      const mend = { option: "rules", mend: 'pass rules: "cube"' };
      throw fault(RangeError, "rules_needed", "a board of layers can only be a cube", mend);
    }
    if (rows.some((layer) => !isList(layer) || layer.length !== rows.length))
      throw fault(RangeError, "shape", "a cube has as many rows in each layer as it has layers");
    rows = itemsOf(rows.flatMap(itemsOf));
  }
  const row = rows.findIndex((each) => !isList(each) || each.length !== rows[0].length);
  if (row < 0) return { cells: rows.flatMap(itemsOf), cols: rows[0].length };
  const stacks = rules === "gravity" ? "give whole rows, not a stack for each column: " : "";
  const mend = `${stacks}see row ${row}`;
  throw fault(RangeError, "shape", "the rows are not all of one length", { mend });
}

// Of cells that come without rows.
function widthOf(count, rules) {
  const power = rules === "cube" ? 3 : 2;
  const side = Math.round(count ** (1 / power));
  if (side ** power === count) return side;
  if (count === CONNECT_FOUR.cells && rules === "gravity") return CONNECT_FOUR.cols;
  const cause = `the board has ${count} cells, which is no ${power === 3 ? "cube" : "square"}`;
  if (count !== CONNECT_FOUR.cells)
    throw fault(RangeError, "shape", cause, { mend: "give it as an array of rows" });
  const mend = 'pass rules: "gravity" for Connect Four, or give it as an array of rows';
  throw fault(RangeError, "rules_needed", cause, { option: "rules", mend });
}

// A hole in the list becomes undefined.
function itemsOf(list) {
  if (list.length <= MAX_SIDE ** 2) return Array.from(list);
  throw fault(RangeError, "size", `a board has at most ${MAX_SIDE} rows and ${MAX_SIDE} columns`);
}

// ---- The marks ----

// One spelling for all that mean the same: " X " and "❌" are "x", and "1" and true are 1.
function plain(value) {
  if (value == null || Number.isNaN(value)) return "";
  if (typeof value === "boolean" || typeof value === "bigint") return Number(value);
  if (typeof value !== "string") return value;
  const word = value.replaceAll("\ufe0f", "").trim().toLowerCase();
  if (/^(0|-?[1-9]\d*)$/.test(word)) return Number(word);
  return Object.hasOwn(SAME, word) ? SAME[word] : word;
}

function byUsualMarks(cells) {
  const values = cells.map(plain);
  if (values.some((value) => DISCS.has(value))) return byDiscs(cells, values);
  const isLetter = (value) => value === "x" || value === "o";
  const isEmpty = (value) => EMPTIES.includes(value);
  const refuseBoth = (one, other, doubt) => {
    const [first, second] = [one, other].map((test) => values.findIndex(test));
    if (first < 0 || second < 0) return;
    const both = `${shown(cells[first])} and ${shown(cells[second])}`;
    throw fault(RangeError, "ambiguous", `the board has both ${both}, ${doubt}`, NAME_MARKS);
  };
  const is = (wanted) => (value) => value === wanted;
  refuseBoth(is(0), isEmpty, "and either could mean empty");
  if (values.every((value) => isEmpty(value) || [0, 1, 2, -1].includes(value))) {
    refuseBoth(is(2), is(-1), "two codes for O");
    return values.map((value) => (value === 1 ? "X" : value === 2 || value === -1 ? "O" : "."));
  }
  const isTypedZero = (value, cell) => value === 0 && typeof cells[cell] === "string";
  const isNumbered = (from) => values.every((value, i) => isLetter(value) || value === i + from);
  if (!isNumbered(0) && !isNumbered(1)) {
    const usual = values.some(isLetter) ? ["x", "o", 0] : [0, 1, 2, -1];
    const odd = values.findIndex((value) => !isEmpty(value) && !usual.includes(value));
    if (odd >= 0) throw notAMark(cells, odd);
  }
  if (!values.includes("o") && !values.some((value) => value > 0))
    refuseBoth(is("x"), isTypedZero, "which could mean O or empty");
  return values.map((value) => (isLetter(value) ? value : "."));
}

// Red is X and yellow is O.
function byDiscs(cells, values) {
  const odd = values.findIndex((value) => !DISCS.has(value) && !HOLES.includes(value));
  if (odd >= 0) throw notAMark(cells, odd);
  const holes = new Set(values.filter((value) => !DISCS.has(value) && !EMPTIES.includes(value)));
  if (holes.size < 2) return values.map((value) => DISCS.get(value) ?? ".");
  const cause = `the board has ${[...holes].map(shown).join(" and ")}, and each could mean empty`;
  throw fault(RangeError, "ambiguous", cause, NAME_MARKS);
}

function byNamedMarks(cells, marks) {
  const match = matcherOf(marks);
  return cells.map((value, cell) => {
    const letter = "XO."[match(value)];
    if (letter) return letter;
    throw notAMark(cells, cell, `marks names only ${Array.from(marks, shown).join(", ")}`);
  });
}

// Gives the function that finds a value's place in `marks`, or -1.
function matcherOf(marks) {
  if (!isList(marks) || marks.length !== 3) throw badOption(TypeError, "marks", "[x, o, empty]");
  const exact = Array.from(marks);
  if (new Set(exact).size < 3) throw badOption(RangeError, "marks", "three different values");
  const loose = exact.map(plain);
  return (value) => {
    if (exact.includes(value)) return exact.findIndex((mark) => [mark].includes(value)); // NaN too
    // Another spelling of a mark counts too, unless it would fit two: "a" and "A", say.
    const fit = loose.indexOf(plain(value));
    return fit === loose.lastIndexOf(plain(value)) ? fit : -1;
  };
}

function notAMark(cells, cell, mend = NAME_MARKS.mend) {
  const cause = `${shown(cells[cell])} at cell ${cell} is not a mark`;
  return fault(RangeError, "mark", cause, { ...NAME_MARKS, mend, cell });
}
