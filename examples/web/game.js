// The course of a game. The engine knows the rules, and view.js draws.
import { load } from "../../wasm/fastttt.js";
import * as view from "./view.js";

const { size, level, side } = document.getElementById("settings").elements;
const [restart, undo, hints] = document.querySelectorAll("#actions button");

let rules; // an engine on this thread, for the calls that take no time
let turns; // each position so far, with the cell that was played to reach it
let wantsHints = false;
let worker = null;
let searching = false;

// Never settles if the search is abandoned, so a late answer cannot reach a newer position.
function search(method, position, options) {
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ method, position, options });
  searching = true;
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("The worker did not start."));
    worker.onmessage = ({ data }) => {
      searching = false;
      if (data.error) reject(new Error(data.error));
      else resolve(data.result);
    };
  });
}

function abandonSearch() {
  if (!searching) return;
  worker.onmessage = null;
  worker.terminate();
  [worker, searching] = [null, false];
}

function newGame() {
  const [rows, cols, k] = size.value.split(",").map(Number);
  turns = [{ position: rules.status(`${".".repeat(cols)}/`.repeat(rows), { k }) }];
  view.makeBoard(turns[0].position);
  update();
}

function play(cell) {
  turns.push({ position: rules.play(turns.at(-1).position, cell), cell });
  update();
}

function pick(cell) {
  const { position } = turns.at(-1);
  if (position.turn === side.value && position.legalMoves.includes(cell)) play(cell);
}

// Where in `turns` the person last chose a move, or -1.
function lastChoice() {
  return turns.slice(0, -1).findLastIndex(({ position }) => position.turn === side.value);
}

async function update() {
  abandonSearch();
  const { position, cell } = turns.at(-1);
  view.showPosition(position, cell, side.value);
  undo.ariaDisabled = lastChoice() < 0; // not `disabled`, which would drop the keyboard's focus
  hints.ariaPressed = wantsHints;
  if (position.isOver) return;
  try {
    if (position.turn !== side.value)
      play(await search("chooseMove", position, { level: level.value }));
    else if (wantsHints) await view.showHints(search("analyze", position));
  } catch (error) {
    view.say("The engine failed", error.message);
  }
}

function listen() {
  view.onPick(pick);
  restart.onclick = size.onchange = side.onchange = newGame;
  undo.onclick = () => {
    if (lastChoice() < 0) return;
    turns.length = lastChoice() + 1;
    update();
  };
  hints.onclick = () => {
    wantsHints = !wantsHints;
    update();
  };
  document.onkeydown = ({ key, target, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey || target.matches("select")) return;
    ({ u: undo, h: hints })[key.toLowerCase()]?.click();
  };
}

try {
  rules = await load({ memoryMb: 0 });
  listen();
  newGame();
} catch (error) {
  view.say("The engine did not load", `Build it with “python wasm/build.py”. (${error.message})`);
}
