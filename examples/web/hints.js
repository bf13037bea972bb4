// Shows an analysis: on each free cell, and as a list of the best moves.
import { element, make } from "./dom.js";
import { sideName } from "./games.js";
import { nameOf, other } from "./names.js";

const LISTED = 3;
const OUTCOMES = { win: "Win", draw: "Draw", loss: "Loss" };
const REASONS = {
  win: "completes a line",
  block: "blocks a line",
  fork: "makes a fork",
  block_fork: "blocks a fork",
  threat: "makes a threat",
};

// The engine's reason says what a move does, which would read as praise of one that does harm.
function reasonFor(move, analysis, position) {
  const { turn, rules } = position;
  if (move.outcome === "loss") {
    if (move.plies === 1) return rules === "misere" ? "makes a line" : "loses at once";
    if (move.plies === 2 && rules !== "misere")
      return `lets ${sideName(other(turn), position)} win at once`;
    return analysis.outcome === "loss" ? "cannot save the game" : "loses by force";
  }
  if (move.outcome === "draw" && analysis.outcome === "win") return "gives up the win";
  const plainly = { win: "keeps the win", draw: "holds the draw" }[move.outcome] ?? "";
  // In Ultimate, a threat depends on where play is sent.
  if (position.smallWinners) return move.reason === "win" ? "wins the game" : plainly;
  return (rules !== "misere" && REASONS[move.reason]) || plainly;
}

export function showHints(board, position, analysis) {
  const isLost = analysis.outcome === "loss";
  const moves = analysis.moves.map((move) => (isLost ? { ...move, outcome: "loss" } : move));
  const listed = moves.filter((move) => isLost || move.outcome !== "loss").slice(0, LISTED);
  const hasDefence = isLost && !isTie(analysis);
  const items = [];
  for (const move of moves) {
    const { cell, outcome, plies } = move;
    const rank = listed.indexOf(move) + 1;
    if (!outcome && !rank) continue;
    // An unproven move has only its rank, and no colour that could pass for a proof.
    const brief = outcome ? OUTCOMES[outcome][0] + (plies ?? "") : `#${rank}`;
    const verdict = outcome ? OUTCOMES[outcome] + (plies ? ` in ${plies}` : "") : `Guess #${rank}`;
    const kind = outcome ?? "guess";
    const isLongest = rank === 1 || (plies !== null && plies === analysis.plies);
    const isDefence = hasDefence && isLongest;
    const reason = isDefence ? defence(analysis) : reasonFor(move, analysis, position);
    const classes = [kind, isDefence && "defence", rank === 1 && !isLost && "best"];
    board.annotate(cell, classes, { brief, verdict, reason });
    if (!rank) continue;
    const name = make("strong", {}, nameOf(cell, position));
    items.push(make("li", { class: kind }, make("b", {}, verdict), " ", name, ` ${reason}`));
  }
  listHints(isLost ? "Every move loses to best play" : "Best moves", items);
  element("legend").classList.toggle("all-lose", isLost);
}

const isTie = ({ plies, moves }) => plies !== null && moves.every((move) => move.plies === plies);

// Without the distance, it is not proven to be the longest.
const defence = ({ plies }) => (plies ? "holds out longest" : "is the best try");

export function lostIn(position, analysis) {
  if (isTie(analysis)) return `Every move loses in ${analysis.plies}.`;
  return `Every move loses; ${nameOf(analysis.moves[0].cell, position)} ${defence(analysis)}.`;
}

/** The search's best so far, while it runs and as it ends. */
export function showLine(position, { depth, line }) {
  const names = line.map((cell) => nameOf(cell, position)).join(" ");
  if (names) element("line").textContent = `Expected${depth > 1 ? `, at depth ${depth}` : ""}: ${names}`;
}

export function awaitHints(areWanted) {
  element("line").textContent = "";
  element("legend").hidden = element("advice").hidden = !areWanted;
  listHints("Looking for the best moves…", []);
}

function listHints(title, items) {
  element("advice-title").textContent = title;
  element("best").replaceChildren(...items);
}
