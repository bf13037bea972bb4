// The card that says how the game stands.
import { element } from "./dom.js";
import { BOTH } from "./game.js";
import { sideName } from "./games.js";
import { leavingCell, nameOf, NINE } from "./names.js";
import { summaryOf, verdictOn } from "./verdicts.js";

/** `offer` is the label and action of the button beside the text. */
export function say(headline, detail, offer) {
  element("headline").textContent = headline;
  element("detail").textContent = detail;
  element("card").className = "";
  element("offer").hidden = !offer;
  [element("offer").textContent, element("offer").onclick] = offer ?? [];
}

export function complain(headline, detail, offer) {
  say(headline, detail, offer);
  element("card").className = "problem";
}

export function headlineOf({ position, moves, ply, you, isAtEnd, isYourTurn }) {
  const { isOver, turn, winner } = position;
  if (!isAtEnd) return ply ? `Move ${ply} of ${moves.length}` : "The start";
  if (isOver && !winner) return "A draw";
  if (you === BOTH)
    return isOver ? `${sideName(winner, position)} wins` : `${sideName(turn, position)} to move`;
  if (isOver) return winner === you ? "You win!" : "The engine wins";
  return isYourTurn ? "Your move" : "Thinking…";
}

export function detailOf(game) {
  const { position, positions, moves, ply, you, isAtEnd } = game;
  if (!ply && !isAtEnd) return `${sideName(position.turn, position)} moves first.`;
  if (!ply) return you === BOTH ? "Two people take turns." : `You are ${sideName(you, position)}.`;
  const [side, name] = [positions[ply - 1].turn, nameOf(moves[ply - 1], position)];
  const person = side === you ? "You" : "The engine";
  const mover = you === BOTH || !isAtEnd ? sideName(side, position) : person;
  const verdict = verdictOn(game, ply - 1);
  if (!isAtEnd && verdict) return `${mover} played ${name}: ${verdict.text}.`;
  if (!position.isOver) return `${mover} played ${name}. ${nextTurn(position)}`.trim();
  const isOwnGoal = position.rules === "misere" && position.winner;
  return `${mover} ${isOwnGoal ? "made a losing line at" : "played"} ${name}. ${summaryOf(game)}`;
}

/** What the marks alone do not tell about the next move. */
export function nextTurn(position) {
  const [{ active = [] }, leaving] = [position, leavingCell(position)];
  if (leaving >= 0) return `${nameOf(leaving, position)} leaves next.`;
  if (!active.length) return "";
  return `Next: ${active.length > 1 ? "any open" : `the ${NINE[active[0]]}`} board.`;
}
