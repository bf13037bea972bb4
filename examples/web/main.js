// The course of play: who moves next, and what each control does.
import { load } from "../../wasm/fastttt.js";
import { awaitBar, showBar } from "./bar.js";
import { BoardView } from "./board.js";
import { element, enable, onPress } from "./dom.js";
import { BOTH, emptyBoard, Game } from "./game.js";
import { hasBook, shapesOf } from "./games.js";
import { awaitHints, lostIn, showHints, showLine } from "./hints.js";
import { gameFrom, linkTo } from "./link.js";
import { nameOf } from "./names.js";
import { showRecord } from "./record.js";
import { Searcher } from "./searcher.js";
import { onSettings, showSettings } from "./settings.js";
import { makeSetup } from "./setup.js";
import { complain, detailOf, headlineOf, say } from "./status.js";
import { showBetter, turningPly, verdictOn } from "./verdicts.js";

const FIRST_LEVEL = 0.7;
const SECONDS_FOR_HINTS = 1;
const SECONDS_FOR_BAR = 0.3;
const SECONDS_FOR_REVIEW = 5;

const board = new BoardView(element("board"), pick, (cell) => board.single("aimed", moveFor(cell)));
// Three, so that a reply, the analysis of the position in view and a review never wait for another.
const searchers = [new Searcher(tell), new Searcher(tell), new Searcher(tell)];
const [opponent, analyst, reviewer] = searchers;

let engine; // on this thread, for the calls that take no time
let game;
let wantsHints = false;
let tapped; // a move that waits to be confirmed

function fail(error, retry) {
  console.error(error);
  complain("The engine did not load", "Check your connection.", ["Try again", retry]);
}

// Nothing else ends a stalled download, and the address holds the game.
const reload = () => location.reload();

// ---- Moves ----

// Under gravity any cell stands for its column.
function moveFor(cell) {
  if (!game.isYourTurn || cell < 0) return undefined;
  const { legalMoves, rules, cols } = game.position;
  return legalMoves.find((move) =>
    rules === "gravity" ? move % cols === cell % cols : move === cell,
  );
}

function pick(cell, { maySlip, isRepeat }) {
  if (cell === betterMove() && !isRepeat) return tryBetter();
  const move = moveFor(cell);
  if (move === undefined || (isRepeat && move !== tapped)) return;
  if (!maySlip || move === tapped) return play(move);
  tapped = move;
  board.single("tapped", move);
  enable(element("undo"), true);
  tell();
}

function play(move) {
  game.play(move);
  changed();
}

function undo() {
  if (tapped !== undefined) return show();
  game.undo();
  changed();
}

function redo() {
  game.redo();
  changed();
}

// ---- Looking back ----

function visit(ply) {
  game.ply = ply;
  show();
}

const betterMove = () => verdictOn(game, game.ply - 1)?.better;

function playOn(you, moves = game.moves.slice(0, game.ply)) {
  begin(new Game(engine, game.start, you, game.level, moves));
}

function tryBetter() {
  const ply = game.ply - 1;
  const you = game.you === BOTH ? BOTH : game.positions[ply].turn;
  playOn(you, [...game.moves.slice(0, ply), betterMove()]);
}

// ---- Games. Each has one entry in the browser's history, which holds all its moves. ----

function begin(next) {
  if (game.canUndo || game.isSetUp) history.pushState({ followsGame: true }, "");
  adopt(next);
  changed();
}

function beginAt(start, you = game.you) {
  begin(new Game(engine, start, you, game.level));
}

function adopt(next) {
  game = next;
  showSettings(game);
}

function save() {
  history.replaceState(history.state, "", linkTo(game));
}

function changed() {
  save();
  proceed();
}

function followAddress() {
  let [linked, problem] = [];
  try {
    if (location.hash) linked = gameFrom(engine, location.hash.slice(1));
  } catch (error) {
    problem = error.message;
  }
  adopt(linked ?? new Game(engine, emptyBoard(engine, shapesOf("plain")[0]), "X", FIRST_LEVEL));
  proceed();
  if (problem) complain("This link is broken", `${problem[0].toUpperCase()}${problem.slice(1)}.`);
}

// ---- Asking for what comes next, and showing the position in view ----

async function proceed() {
  const { start, moves, end, level } = game;
  opponent.drop();
  reviewer.drop();
  show();
  try {
    if (end.isOver) {
      const timeLimit = hasBook(start) ? null : SECONDS_FOR_REVIEW / (moves.length || 1);
      game.review = await reviewer.ask("review", [start, moves, { timeLimit }]);
      show();
    } else if (!game.isYours(end.turn)) {
      const reply = await opponent.ask("chooseMove", [end, { level }]);
      await board.settled();
      if (game.end === end) play(reply);
    }
  } catch (error) {
    fail(error, proceed);
  }
}

function show() {
  const { position, moves, ply, isYourTurn } = game;
  const focused = document.activeElement;
  tapped = undefined;
  board.show(position, { last: moves[ply - 1], mover: isYourTurn ? position.turn : "" });
  showBetter(board, game);
  showRecord(game, visit);
  tell();
  enable(element("undo"), game.canUndo);
  enable(element("redo"), game.canRedo);
  enable(element("previous"), history.state?.followsGame);
  element("hints").setAttribute("aria-pressed", wantsHints);
  if (focused.closest("[hidden]")) board.focus();
  advise().catch((error) => fail(error, proceed));
}

function tell(advice = "") {
  if (searchers.some((searcher) => searcher.isStalled))
    return complain("The engine is slow to load", "Check your connection.", ["Try again", reload]);
  if (tapped === undefined) return say(headlineOf(game), `${detailOf(game)} ${advice}`, offer());
  const name = nameOf(tapped, game.position);
  const confirm = [`Play ${name}`, () => play(tapped)];
  say(headlineOf(game), `Tap ${name} again, or another cell.`, confirm);
}

function offer() {
  const [better, turning] = [betterMove(), turningPly(game)];
  if (better !== undefined) return [`Try ${nameOf(better, game.start)}`, tryBetter];
  return game.isAtEnd && turning >= 0 ? ["Show me", () => visit(turning + 1)] : undefined;
}

async function advise() {
  const { position, isAtEnd, isYourTurn } = game;
  analyst.drop();
  awaitBar();
  awaitHints(wantsHints && !position.isOver);
  if (isAtEnd && !isYourTurn && !position.isOver) return; // the engine is about to move
  const timeLimit = wantsHints ? SECONDS_FOR_HINTS : SECONDS_FOR_BAR;
  const onProgress = wantsHints ? (progress) => showLine(position, progress) : undefined;
  const analysis = await analyst.ask("analyze", [position, { timeLimit }], onProgress);
  reviewer.prepare();
  showBar(position, analysis);
  if (!wantsHints || position.isOver) return;
  showHints(board, position, analysis);
  if (analysis.outcome === "loss") tell(lostIn(position, analysis));
}

// ---- Controls ----

async function copyLink() {
  save();
  try {
    await navigator.clipboard.writeText(location.href);
    element("detail").textContent = "The link is copied.";
  } catch {
    element("detail").textContent = "Copy the link from the address bar.";
  }
}

function listen() {
  const openSetup = makeSetup(engine, begin);
  onSettings({
    onShape: (shape) => beginAt(emptyBoard(engine, shape)),
    onSide: (you) => beginAt(game.start, you),
    onLevel: (level) => {
      game.level = level;
      save();
    },
  });
  const actions = {
    back: () => visit(game.ply - 1),
    forward: () => visit(game.ply + 1),
    last: () => visit(game.moves.length),
    restart: () => beginAt(emptyBoard(engine, game.start)),
    undo,
    redo,
    hints: () => {
      wantsHints = !wantsHints;
      show();
    },
    previous: () => history.back(),
    arrange: () => openSetup(game),
    copy: copyLink,
  };
  for (const [id, act] of Object.entries(actions)) onPress(element(id), act);
  for (const button of element("onward").querySelectorAll("button"))
    onPress(button, () => playOn(button.value));
  window.onpopstate = followAddress;
  document.onpaste = ({ clipboardData }) => {
    if (!element("setup").open) openSetup(game, clipboardData.getData("text"));
  };
  document.onkeydown = (event) => {
    const { key, target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    if (ctrlKey || metaKey || altKey || defaultPrevented || target.closest("form, dialog")) return;
    document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`)?.click();
  };
}

async function start() {
  try {
    engine = await load({ memoryMb: 0 });
  } catch (cause) {
    const error = new Error("In a clone, first run: python wasm/build.py", { cause });
    return fail(error, reload);
  }
  listen();
  followAddress();
}

start();
