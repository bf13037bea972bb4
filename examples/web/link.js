// A game as the fragment of an address. It is a stored format, which docs/embedding.md describes.
import { emptyBoard, Game } from "./game.js";
import { GAMES, keyOf } from "./games.js";
import { nameOf } from "./names.js";

const VERSION = "1";

// All are needed, and the last is one letter long, so that a link that was cut short is refused.
const FIELDS = {
  rules: /^[a-z_]+$/,
  board: /^(\d\d?x\d\d?|[XO./]+(:(\d{1,6}|any))?)$/,
  k: /^\d\d?$/,
  turn: /^[XO]$/,
  moves: /^([a-z]\d\d?)*$/i,
  level: /^(0(\.\d\d?)?|1(\.00?)?)$/,
  you: /^[XOB]$/,
};

export function linkTo({ start, isSetUp, moves, level, you }) {
  const { rules, notation, rows, cols, k, turn } = start;
  const board = isSetUp ? notation : `${rows}x${cols}`;
  const names = moves.map((cell) => nameOf(cell, start)).join("");
  const fields = Object.entries({ v: VERSION, rules, board, k, turn, moves: names, level, you });
  return `#${fields.map((field) => field.join("=")).join("&")}`;
}

/** From what follows the "#". Throws an error whose message is fit to show. */
export function gameFrom(engine, link) {
  const { rules, board, k, turn, moves, level, you } = fieldsOf(link);
  const [rows, cols] = board.split("x").map(Number);
  const start = board.includes("x")
    ? emptyBoard(engine, { rows, cols, k: Number(k), rules }, turn)
    : engine.status(board, { k: Number(k), rules, player: turn });
  if (!GAMES[keyOf(start)]) throw new Error("this page does not have that game");
  return new Game(engine, start, you, Number(level), engine.readMoves(start, moves));
}

function fieldsOf(link) {
  const fields = new URLSearchParams(link);
  if (!fields.has("v")) throw new Error("it is not a link to a game");
  if (fields.get("v") !== VERSION) throw new Error("it is from another version of this page");
  for (const [name, form] of Object.entries(FIELDS)) {
    const [value, ...more] = fields.getAll(name);
    if (value === undefined) throw new Error(`it has no “${name}”, so it may be cut short`);
    if (more.length || !form.test(value)) throw new Error(`its “${name}” is not valid`);
  }
  return Object.fromEntries(fields);
}
