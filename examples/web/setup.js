// The dialog in which a position is typed, pasted or picked out cell by cell.
import { BoardView } from "./board.js";
import { element, enable } from "./dom.js";
import { emptyBoard } from "./game.js";
import { GAMES, keyOf, listGames, shapesOf, sideName, sizeName } from "./games.js";
import { NINE, other } from "./names.js";
import { partState, read } from "./pasted.js";
import { nextTurn } from "./status.js";

const form = element("setup-form");
const { text, kind, k, turn, active } = form.elements;

/** Returns the function that opens the dialog on a game's position, or on text in its place. */
export function makeSetup(engine, onChosen) {
  let level;
  let basis; // the position that a text is expected to be like
  let key; // the game, once the person has named it
  let shown; // the last board that could be drawn, which may not be a possible one
  let chosen;
  let swapped; // the disc that the last pick gave the other colour

  const preview = new BoardView(element("preview"), (cell) => {
    if (shown.order) return pickInOrder(cell);
    const cells = [...shown.cells];
    if (shown.rules === "gravity") pickInColumn(cells, cell, shown.cols);
    else cells[cell] = { X: "O", O: null, null: "X" }[cells[cell]];
    write({ ...shown, cells });
  });

  // A free cell takes the next mark. A mark is taken back, with all that came after it.
  function pickInOrder(cell) {
    const at = shown.order.indexOf(cell);
    const order = at < 0 ? [...shown.order, cell].slice(-6) : shown.order.slice(0, at);
    const next = shown.order.length ? other(shown.cells[shown.order.at(-1)]) : "X";
    const cells = shown.cells.map((mark, i) => (order.includes(i) ? (mark ?? next) : null));
    write({ ...shown, cells, order }, order.join(""));
  }

  // A free cell takes a new disc. A disc changes its colour, and at a second pick leaves.
  function pickInColumn(cells, cell, cols) {
    const count = (side) => cells.filter((mark) => mark === side).length;
    const isSwap = cells[cell] && cell !== swapped;
    if (isSwap) cells[cell] = other(cells[cell]);
    else if (cells[cell]) for (let i = cell; i >= 0; i -= cols) cells[i] = cells[i - cols] ?? null;
    else {
      const lowest = cells.findLastIndex((mark, i) => !mark && i % cols === cell % cols);
      cells[lowest] = count("X") > count("O") ? "O" : "X";
    }
    swapped = isSwap ? cell : undefined;
  }

  // The text holds the state too, on a last line.
  const withState = (marks, state) => `${marks.trimEnd()}\n${state && `:${state}`}`;

  function write(position, state = "") {
    basis = shown = { ...position, winningCells: [] };
    const letter = (mark, cell) => (mark ?? ".") + ((cell + 1) % shown.cols ? "" : "\n");
    text.value = withState(shown.cells.map(letter).join(""), state);
    check();
  }

  function check() {
    const length = k.value || k.validity.badInput ? k.valueAsNumber : null;
    const choices = { key, k: length, player: turn.value || null };
    try {
      const { game, note } = read(engine, text.value, choices, basis, level);
      shown = game.end;
      kind.value = keyOf(shown);
      if (shown.isOver && !game.moves.length) throw new Error("This game is over already.");
      chosen = game;
      element("verdict").textContent = describe(game, note);
    } catch (error) {
      chosen = null;
      if (error.rules && error.rules !== GAMES[kind.value].rules) kind.value = error.rules;
      element("verdict").textContent = error.message;
    }
    preview.show(shown);
    for (const side of "XO") turn.namedItem(side).text = sideName(side, shown);
    active.hidden = active.labels[0].hidden = !kind.value.startsWith("ultimate");
    active.value = partState(text.value)[1];
    const how = shown.rules === "gravity" ? "column" : shown.order ? "order" : "cell";
    element("how").textContent = element("how").dataset[how];
    element("begin").textContent = chosen?.end.isOver ? "Review it" : "Play from here";
    text.setAttribute("aria-invalid", !chosen);
    enable(element("begin"), chosen);
  }

  listGames(kind);
  active.append(...NINE.map((name, index) => new Option(`The ${name} board`, index)));
  form.oninput = ({ target }) => {
    const [marks] = partState(text.value);
    if (target === active) text.value = withState(marks, active.value);
    if (target !== kind) return check();
    key = kind.value;
    if (!/[^.\s]/.test(marks)) return write(emptyBoard(engine, shapesOf(key)[0]));
    if (!/ultimate|vanishing/.test(key)) text.value = marks;
    check();
  };
  form.onsubmit = (event) => (chosen ? onChosen(chosen) : event.preventDefault());
  element("wipe").onclick = () => write(emptyBoard(engine, shown));
  element("cancel").onclick = () => element("setup").close();

  return (game, pasted) => {
    const { position } = game;
    [level, key, swapped] = [game.level, null, undefined];
    [kind.value, k.value, turn.value] = [keyOf(position), "", ""];
    write(position, partState(position.notation)[1]);
    // Left open where it can be, so that it suits a board that is pasted over this one.
    if (pasted) text.value = pasted;
    else if (chosen?.end.turn !== position.turn && !position.isOver) turn.value = position.turn;
    check();
    element("setup").showModal();
  };
}

function describe(game, note = "") {
  const { end } = game;
  const you = game.you === end.turn ? ", and that is you" : "";
  const state = end.isOver ? "The game is over." : `${sideName(end.turn, end)} is to move${you}.`;
  return `${GAMES[keyOf(end)].name}, ${sizeName(end)}. ${state} ${nextTurn(end)} ${note}`;
}
