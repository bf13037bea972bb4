// Reads what is typed or pasted in the set-up: a link, a list of moves or a board.
import { emptyBoard, Game } from "./game.js";
import { GAMES, keyOf, shapesOf } from "./games.js";
import { gameFrom } from "./link.js";

const ADVICE = "Write each row on a line, with X, O, and a dot for each free cell.";
const LINK = /^https?:|\bv=/;
// Of cells or of columns. In "XO3/4X6/789", O3 is none.
const NAMES = /[a-np-t][1-9]|^(o\d+[\s,]*)+$|^[a-n][a-n\s,]*$/i;
const PARTING = /[\s|,]+/;
const RULE = /^[-\s]*\+[-+\s]*$/; // as in ---+---+---
const FREE = /[._0⚪⚫🔵⬜⬛🟦-]/u;
const STATE = /\s*:(\d+|any)\s*$/;
const STATE_ADVICE = {
  active: "Choose the small board to play in, of those that the last move could send play to.",
  order:
    "End the text with the marked cells from 0 to 8, oldest first and by turns, as in “:408”. Or clear the board, and pick them in that order.",
};
const COLUMN_LABELS = ["0123456789", "123456789", "abcdefghijklmnopqrst"];

/**
 * Gives a game, in which you are to move, and perhaps a `note` on how it was read. `key`, `k` and
 * `player` are what the person has chosen, or null. `basis` is the position that the set-up began
 * with, whose game holds unless the text calls for another. An error has a message fit to show,
 * and the `rules` that were tried on a board.
 */
export function read(engine, typed, choices, basis, level) {
  const text = typed.trim();
  if (LINK.test(text)) return { game: fromLink(engine, text) };
  try {
    const isMoves = NAMES.test(text) || isNumberedMoves(text, choices.key ?? keyOf(basis));
    const { start, moves, note } = (isMoves ? fromMoves : fromBoard)(engine, text, choices, basis);
    const game = new Game(engine, start, null, level, moves);
    game.you = game.end.turn;
    return { game, note };
  } catch (error) {
    throw Object.assign(new Error(inPlainWords(error)), { rules: error.rules });
  }
}

/** A board's text without the state at its end, and that state or "". */
export const partState = (text) => [text.replace(STATE, ""), STATE.exec(text)?.[1] ?? ""];

function fromLink(engine, text) {
  try {
    return gameFrom(engine, text.slice(text.indexOf("#") + 1));
  } catch (error) {
    throw new Error(`This link is broken: ${error.message}.`);
  }
}

// 0, 1 and 2 alone are the cells of a board, except with none free, or in a short run of columns.
function isNumberedMoves(text, key) {
  if (!/^\d[\d ,]*$|^\[[\d ,]+\]$/.test(text)) return false;
  return /[3-9]|^[^0]+$/.test(text) || (key === "gravity" && /^\d{1,8}$/.test(text));
}

// Moves do not say which board they are for, so they get the first on which they are legal.
function fromMoves(engine, text, { key, k, player }, basis) {
  const usual = key ? shapesOf(key) : [shapesOf("gravity")[0], shapesOf("gomoku")[0]];
  const shapes = key && key !== keyOf(basis) ? usual : [basis, ...usual];
  const areColumns = ({ rules }) => rules === "gravity" && !NAMES.test(text);
  const isRun = !key && /^\d+$/.test(text);
  const words = text.replace(/[[\]"']/g, " "); // of a list in JSON
  let furthest;
  let hasSlipped = false;
  for (const shape of shapes) {
    if ((isRun || hasSlipped) && !areColumns(shape)) continue;
    const firstColumn = areColumns(shape) ? Number(!text.includes("0")) : null;
    const note = firstColumn === null ? "" : `Columns count from ${firstColumn}.`;
    try {
      const start = emptyBoard(engine, { ...shape, k: k ?? shape.k }, player);
      return { start, moves: engine.readMoves(start, words, { firstColumn }), note };
    } catch (error) {
      if (!furthest || error.place > furthest.place) furthest = error;
      // A slip on a board that holds the move is no sign of another game, but for one of columns.
      hasSlipped ||= !["cell", "floating", "move"].includes(error.reason);
      if (hasSlipped && areColumns(shape)) break;
    }
  }
  throw furthest;
}

function fromBoard(engine, whole, { key, k, player }, basis) {
  const [text, state] = partState(whole);
  const array = arrayFrom(text);
  const cells = array.flat(2);
  const isAsBefore = cells.length === basis.cells.length && array[0]?.length === basis.cols;
  const looksLikeFours = cells.length === 42 || /[🔴🟡]/u.test(text);
  const ofState = cells.length === 9 ? "vanishing" : basis.active ? basis.rules : "ultimate";
  const likely = state ? ofState : looksLikeFours && !isAsBefore ? "gravity" : basis.rules;
  const rules = key ? GAMES[key].rules : likely;
  const keptK = isAsBefore && rules === basis.rules ? basis.k : null;
  try {
    return { start: engine.status(array, { rules, player, k: k ?? keptK, ...named(state, rules) }) };
  } catch (error) {
    throw Object.assign(error, { rules });
  }
}

function named(state, rules) {
  if (!state) return {};
  if (rules === "vanishing") return { order: Array.from(state, Number) };
  if (rules.startsWith("ultimate")) return { active: state === "any" ? state : Number(state) };
  throw new RangeError(`the ending “:${state}” is for Ultimate or the vanishing game`);
}

// Only parts the text into cells. The module says what they mean.
function arrayFrom(text) {
  if (text.startsWith("[")) return JSON.parse(text.replaceAll("'", '"'));
  const wordsOf = (line) => line.split(PARTING).filter(Boolean);
  const cellsOf = (line) => line.match(/-1|[^\s|,\ufe0f\u20e3]/gu) ?? [];
  const isLabels = (line) => {
    const labels = cellsOf(line).join("").toLowerCase();
    return labels.length > 3 && COLUMN_LABELS.some((all) => all.startsWith(labels));
  };
  const isRow = (line) => line.trim() && !RULE.test(line) && !isLabels(line);
  const lines = text.split(/[\n/]/).filter(isRow);
  if (lines.some((line) => /^[-_\s]{2,}$/.test(line)) && new Set(text.match(/[._0-]/g)).size > 1)
    throw new RangeError("a line of dashes could be a row or a rule");
  // With no mark for a free cell, a space may be one.
  if (!FREE.test(lines.join("")) && lines.some((line) => PARTING.test(line)))
    throw new RangeError("free cells are not marked");
  if (/[\n/]/.test(text)) return lines.map(cellsOf);
  const rows = wordsOf(text).map(cellsOf);
  return rows.length > 1 && rows.some((row) => row.length > 1) ? rows : rows.flat();
}

// The module's own advice is for programmers.
function inPlainWords(error) {
  if (error instanceof SyntaxError) return `This list is not JSON. ${ADVICE}`;
  if (STATE_ADVICE[error.option]) return STATE_ADVICE[error.option];
  if (error.option === "k" && !error.code) return "Say how many in a row win, as a whole number.";
  const cause = (error.cause ?? error.message).replace(/^(?!k )./, (first) => first.toUpperCase());
  const isOfTheText = !error.code && !error.place && error.option !== "rules";
  return isOfTheText ? `${cause}. ${ADVICE}` : `${cause}.`;
}
