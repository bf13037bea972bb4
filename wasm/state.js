// What a game holds beyond its marks. The engine keeps it as text, after a ":" in the notation.
import { badOption, fault } from "./errors.js";

const SUFFIX = /^([^]*):(\d{1,8}|any)$/;

/** The option that gives the state under these rules, if they have one. */
export function stateOptionOf(rules) {
  return rules?.startsWith("ultimate") ? "active" : rules === "vanishing" ? "order" : undefined;
}

/** Gives the board without its state, and the ending for its notation, such as ":4". */
export function splitState(board, options, rules) {
  const isResult = typeof board?.notation === "string";
  const text = isResult ? board.notation : board;
  const [, marks = text, written] = (typeof text === "string" && SUFFIX.exec(text)) || [];
  const [own, named] = [stateOptionOf(rules), namedState(options, rules)];
  if (written && !own && !(isResult && options.rules != null))
    throw needsRules(`the ending ":${written}" is a state`, marks.length > 81 ? "active" : "order");
  if (written && named !== undefined && named !== written) {
    const cause = `the board's own state is "${written}", but ${own} gives "${named}"`;
    throw fault(RangeError, "state", cause, { option: own });
  }
  const state = own && (named ?? written);
  return [isResult ? { notation: marks } : marks, state === undefined ? "" : `:${state}`];
}

function namedState(options, rules) {
  for (const option of ["active", "order"])
    if (options[option] != null && option !== stateOptionOf(rules))
      throw needsRules(`${option} is a state`, option);
  const { active, order } = options;
  const isPlace = (value) => Number.isInteger(value) && value >= 0 && value <= 8;
  if (active != null) {
    if (isPlace(active) || /^any$/i.test(active)) return String(active).toLowerCase();
    throw badOption(RangeError, "active", 'from 0 to 8, or "any"');
  }
  if (order == null) return undefined;
  const isList = Array.isArray(order) || ArrayBuffer.isView(order);
  if (isList && order.length <= 6 && Array.from(order).every(isPlace)) return order.join("");
  throw badOption(RangeError, "order", "an array of up to six cells from 0 to 8");
}

function needsRules(cause, option) {
  const mend = `pass rules: "${option === "active" ? "ultimate" : "vanishing"}"`;
  return fault(RangeError, "rules_needed", `${cause}, and these rules have none like it`, {
    option: "rules",
    mend,
  });
}

/** What a position says of its state. `winnerOf` judges the notation of a 3x3 board. */
export function stateFields({ rules, notation, legalMoves }, winnerOf) {
  const [marks, state = ""] = notation.split(":");
  const option = stateOptionOf(rules);
  if (option !== "active") return option ? { order: Array.from(state, Number) } : {};
  const smalls = Array(9).fill("");
  [...marks.replaceAll("/", "")].forEach((mark, cell) => (smalls[smallBoardOf(cell)] += mark));
  const active = [...new Set(legalMoves.map(smallBoardOf))].sort();
  return { active, smallWinners: smalls.map(winnerOf) };
}

const smallBoardOf = (cell) => 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3);
