// The evaluation bar: X's share of the point.
import { element } from "./dom.js";
import { sideName } from "./games.js";
import { other } from "./names.js";

export function showBar(position, { outcome, plies, expectedScore }) {
  const { turn, isOver } = position;
  const share = turn === "X" ? expectedScore : 1 - expectedScore;
  const leader = sideName(outcome === "win" ? turn : other(turn), position);
  if (!outcome) draw(share, estimate(share, position));
  else if (outcome === "draw") draw(share, isOver ? "Drawn" : "Proven: a draw with best play");
  else if (isOver) draw(share, `${leader} has won`);
  else draw(share, `Proven: ${leader} can win${plies ? ` in ${plies}` : ""}`);
}

// Never 100%, which would pass for a proof.
function estimate(share, position) {
  const percent = Math.min(Math.round(100 * Math.max(share, 1 - share)), 99);
  const leader = sideName(share > 0.5 ? "X" : "O", position);
  return `Estimate: ${percent === 50 ? "even" : `${percent}% for ${leader}`}`;
}

// The bar stays where it is, so that it does not swing at every move. Its words are out of date.
export function awaitBar() {
  caption("Weighing the position…");
}

function draw(share, text) {
  element("bar").style.setProperty("--share", share);
  element("bar").setAttribute("aria-valuenow", Math.round(100 * share));
  caption(text);
}

function caption(text) {
  element("bar").setAttribute("aria-valuetext", text);
  element("standing").textContent = text;
}
