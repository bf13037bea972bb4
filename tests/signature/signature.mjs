// Prints what signature.py prints, from WebAssembly. Usage: node signature.mjs WASM < calls.txt
import { readFileSync } from "node:fs";
import { load } from "../../wasm/fastttt.js";

const engine = await load({ wasm: readFileSync(process.argv[2]), memoryMb: 0.25 });

function answer(call, board, limits) {
  if (call === "best_move") return { move: engine.bestMove(board, limits) };
  if (call === "solve") {
    const { outcome, move, nodes } = engine.solve(board, limits);
    return { outcome, move, nodes };
  }
  const { outcome, bestMove, plies, moves, nodes } = engine.analyze(board, limits);
  const scores = moves.reduce((sum, move) => sum + move.score * (move.cell + 1), 0);
  return { outcome, move: bestMove, plies, scores, nodes };
}

for (const line of readFileSync(0, "ascii").trim().split(/\r?\n/)) {
  const [call, nodeLimit, rules, k, player, notation] = line.split(" ");
  const board = engine.status(notation, { player, k: Number(k), rules });
  const fields = Object.entries(answer(call, board, { nodeLimit: Number(nodeLimit) }));
  const shown = fields.map(([name, value]) => `${name}=${value ?? -1}`);
  console.log(call, `${board.rows}x${board.cols}`, `k=${k}`, ...shown);
}
