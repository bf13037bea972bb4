// Judges each move of a finished game. verdicts.js puts the result into words.

const SECONDS_A_MOVE = 0.25;
const OPPOSITE = { win: "loss", draw: "draw", loss: "win" };

/**
 * Gives { outcomeBefore, outcomeAfter, bestMove, isMistake, isTurningPoint } for each move. The
 * outcomes are the mover's, and null where not proven. A mistake is proven to give up the outcome.
 */
export async function reviewOf({ moves, positions, end }, searcher) {
  const review = [];
  let next = (await searcher.ask("solve", end)).outcome;
  // From the end, since what is proven there helps to prove what came before.
  for (let ply = moves.length - 1; ply >= 0; ply--) {
    const analysis = await searcher.ask("analyze", positions[ply], { timeLimit: SECONDS_A_MOVE });
    const after = OPPOSITE[next] ?? analysis.moves.find(({ cell }) => cell === moves[ply]).outcome;
    const before = after === "win" ? after : analysis.outcome;
    const isMistake = Boolean(before && after) && before !== after;
    const isTurningPoint = isMistake && !review.some((later) => later.isMistake);
    const outcomes = { outcomeBefore: before, outcomeAfter: after };
    review.unshift({ ...outcomes, bestMove: analysis.bestMove, isMistake, isTurningPoint });
    next = before;
  }
  return review;
}
