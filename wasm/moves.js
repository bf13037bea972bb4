// Reads moves as people write them. The engine says which are legal.
import { isList } from "./boards.js";
import { fault, shown } from "./errors.js";

const LONGEST = 100_000;
const OFF_THE_BOARD = -1;
const NAME = /^([a-z])(\d*)$/i; // with no row, it names a column
const MOVE_NUMBER = /\b\d+\.+(?!\d)/g;
const OF_COLUMNS = { occupied: "that column is full", cell: "that column is off the board" };

/**
 * Gives the cells that the moves stand for, and the position after them. `play` takes a position
 * and a cell to the next position.
 */
export function replay(start, moves, firstColumn, play) {
  if (typeof moves !== "string" && !isList(moves))
    throw fault(TypeError, "move", "moves must be text or an array");
  if (moves.length > LONGEST) throw fault(RangeError, "move", "the list of moves is too long");
  const list = isList(moves) ? Array.from(moves) : wordsOf(moves);
  const read = (first) => playAll(start, list, first, play);
  try {
    return read(firstColumn);
  } catch (error) {
    if (firstColumn != null || start.rules !== "gravity" || !list.every(isNumber)) throw error;
    // These numbers are no legal cells, so they may be columns.
    const readings = [0, 1].map((first) => attempt(() => read(first)));
    const legal = readings.filter((reading) => !(reading instanceof Error));
    if (legal.length === 1) return legal[0];
    if (!legal.length) throw [error, ...readings].reduce(furthest);
    const cause = "these columns could count from 0 or from 1";
    const mend = "pass firstColumn: 0 or 1";
    throw fault(RangeError, "ambiguous", cause, { option: "firstColumn", mend });
  }
}

export function cellOf(move, position, firstColumn) {
  const { rows, cols, rules } = position;
  if (isList(move)) {
    const sides = move.length === 3 && rules === "cube" ? [cols, cols, cols] : [rows, cols];
    if (move.length !== sides.length || !Array.from(move).every(Number.isInteger))
      throw notAMove(TypeError);
    return cellAt(move, sides);
  }
  if (isNumber(move))
    return firstColumn == null ? Number(move) : cellInColumn(move - firstColumn, position);
  if (typeof move !== "string") throw notAMove(TypeError);
  const [, letter, row] = NAME.exec(move.trim()) ?? [];
  if (!letter || (!row && rules !== "gravity")) throw notAMove(RangeError);
  const col = parseInt(letter, 36) - 10;
  return row ? cellAt([rows - row, col], [rows, cols]) : cellInColumn(col, position);
}

const isNumber = (move) =>
  Number.isInteger(move) || (typeof move === "string" && /^\d+$/.test(move));

function wordsOf(text) {
  const bare = text.replace(MOVE_NUMBER, " ").trim();
  const words = bare.replace(/([a-z]\d+)[-!?]+/gi, "$1 ").match(/[a-z]\d*|[^a-z\s,;]+/gi) ?? [];
  const numbers = (text.match(MOVE_NUMBER) ?? []).map(parseFloat);
  if (numbers.some((number, i) => number !== numbers[0] + i))
    throw unclear("the moves' numbers skip, so some moves may be missing");
  if (words.some(isNumber) && words.some((word) => NAME.test(word)))
    throw unclear("the numbers among these names could be cells or count the moves");
  if (/\d,\d+[\s;]+\d|\d,\d+,\s+\d|\d, \d+[\n;]\s*\d|^\d+\s*,\s*\d+$/.test(bare))
    throw unclear("these numbers could be cells or pairs");
  return words;
}

function playAll(position, list, firstColumn, play) {
  // Where every column is one digit, a run of digits is a run of columns.
  const isByDigit = firstColumn != null && position.cols + firstColumn <= 10;
  const isRun = (move) => isByDigit && typeof move === "string" && isNumber(move);
  const cells = [];
  for (const move of list.flatMap((move) => (isRun(move) ? [...move] : [move]))) {
    try {
      const cell = cellOf(move, position, firstColumn);
      position = play(position, cell);
      cells.push(cell);
    } catch (error) {
      const place = cells.length + 1;
      const which = `move ${place}${isList(move) ? "" : `, ${shown(move)}`}`;
      const isColumn = isNumber(move) ? firstColumn != null : /^[a-z]$/i.test(move);
      const cause = `${which}: ${(isColumn && OF_COLUMNS[error.reason]) || error.cause}`;
      throw fault(error.constructor, error.reason, cause, { ...error, place });
    }
  }
  return { cells, position };
}

function cellAt(indexes, sides) {
  if (sides.some((side, i) => indexes[i] < 0 || indexes[i] >= side)) return OFF_THE_BOARD;
  return sides.reduce((cell, side, i) => cell * side + indexes[i], 0);
}

// With no legal move there, the top cell, of which the engine says why.
function cellInColumn(col, { cols, legalMoves }) {
  return legalMoves.find((cell) => cell % cols === col) ?? cellAt([col], [cols]);
}

function attempt(act) {
  try {
    return act();
  } catch (error) {
    return error;
  }
}

// The reading that fails last is the one that was meant.
const furthest = (one, other) => (other.place > one.place ? other : one);

const unclear = (cause) => fault(RangeError, "ambiguous", cause, { mend: "give an array" });

function notAMove(Kind) {
  const cause = 'a move must be a cell, a name such as "b2", or [row, col] in integers';
  return fault(Kind, "move", cause);
}
