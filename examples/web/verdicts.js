// A review in words, and on the board.
import { sideName } from "./games.js";
import { nameOf } from "./names.js";

const KEPT = { win: "keeps the win", draw: "holds the draw", loss: "already lost" };
const LEFT = { loss: "lost after this", draw: "drawn after this" };

/** Of the move at `ply`, from 0: its `kind`, its `text`, and perhaps a `better` cell. */
export function verdictOn({ review, moves, positions }, ply) {
  if (!review?.[ply]) return undefined;
  const { outcomeBefore: before, outcomeAfter: after } = review[ply];
  const { bestMove, isMistake, isTurningPoint } = review[ply];
  if (before === "loss" || (before && before === after))
    return { kind: "sound", text: KEPT[before] };
  const better = bestMove === moves[ply] ? undefined : (bestMove ?? undefined);
  const name = better === undefined ? "" : nameOf(better, positions[ply]);
  if (isMistake) return { kind: "mistake", text: `gives up the ${before}; better ${name}`, better };
  const known = isTurningPoint ? "probably loses the game" : (LEFT[after] ?? "not proven");
  const text = name ? `${known}; the engine likes ${name}` : known;
  return { kind: isTurningPoint ? "doubtful" : "unproven", text, better };
}

/** Marks the move that might have been played in place of the last one in view. */
export function showBetter(board, game) {
  const ply = game.ply - 1;
  const { kind, better } = verdictOn(game, ply) ?? {};
  if (better === undefined) return;
  const labels =
    kind === "mistake"
      ? { brief: "!", verdict: "Better", reason: KEPT[game.review[ply].outcomeBefore] }
      : { brief: "!?", verdict: "Perhaps", reason: "not proven" };
  board.annotate(better, ["better", kind === "mistake" ? "win" : "guess"], labels);
}

export const turningPly = ({ review }) => review?.findIndex((move) => move.isTurningPoint) ?? -1;

export function summaryOf(game) {
  const { review, moves, positions, start } = game;
  if (!review) return "Going over the game…";
  const ply = turningPly(game);
  if (ply >= 0) {
    const move = `${sideName(positions[ply].turn, start)} at ${nameOf(moves[ply], start)}`;
    return `The game ${review[ply].isMistake ? "" : "probably "}turned on move ${ply + 1}, ${move}.`;
  }
  const open = review.findLastIndex((_, each) => verdictOn(game, each).kind !== "sound");
  if (review[open]?.isMistake) return `The last mistake was move ${open + 1}.`;
  return open < 0 ? "No move was a mistake." : `The result is proven from move ${open + 1} on.`;
}
