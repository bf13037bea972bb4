// Drives `fastttt serve` from Node: the engine plays a game against itself.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const server = spawn("fastttt", ["serve"], { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

// Replies come in the order of the requests, so the next line is always ours.
async function call(method, params) {
  server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) + "\n");
  const { result, error } = JSON.parse((await replies.next()).value);
  if (error) throw new Error(error.message);
  return result;
}

let game = await call("status", { board: ".../.../..." });
while (!game.is_over) {
  const cell = await call("best_move", { board: game.board });
  game = await call("play", { board: game.board, cell });
  console.log(game.board);
}
console.log(game.winner ? `${game.winner} wins` : "a draw");
server.stdin.end();
