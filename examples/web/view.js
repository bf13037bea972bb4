// Draws positions and hints, for the eye and for screen readers.

const OUTCOMES = { win: "Win", draw: "Draw", loss: "Loss" };
const REASONS = {
  win: "completes a line",
  block: "blocks a line",
  fork: "makes a fork",
  block_fork: "blocks a fork",
  threat: "makes a threat",
  quiet: "",
};
const BEST_SHOWN = 3;
const OVERSHOOT = 0.36; // how far the winning stroke runs past a cell's centre

const element = (id) => document.getElementById(id);
const board = element("board");
let buttons = [];
let cols = 0;

const rowAndCol = (cell) => [Math.floor(cell / cols), cell % cols];
const place = (cell) => `row ${rowAndCol(cell)[0] + 1}, column ${rowAndCol(cell)[1] + 1}`;
const joined = (...parts) => parts.filter(Boolean).join(", ");

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function say(headline, detail) {
  element("headline").textContent = headline;
  element("detail").textContent = detail;
}

export function makeBoard(position) {
  const { rows, k } = position;
  cols = position.cols;
  const cells = () => Array.from({ length: cols }, () => element("cell").content.cloneNode(true));
  board.replaceChildren(
    ...Array.from({ length: rows }, () => make("div", { role: "row" }, ...cells())),
  );
  board.ariaLabel = `${rows} by ${cols} board, ${k} in a row`;
  element("table").style.setProperty("--cols", cols);
  element("lines").setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  buttons = [...board.querySelectorAll("button")];
  buttons[Math.floor(rows / 2) * cols + Math.floor(cols / 2)].tabIndex = 0;
}

export function onPick(pick) {
  board.onclick = ({ target }) => pick(buttons.indexOf(target.closest("button")));
}

// The whole board is one stop for the Tab key, and arrows move within it.
board.addEventListener("focusin", ({ target }) => {
  for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
});

board.onkeydown = (event) => {
  const [row, col] = rowAndCol(buttons.indexOf(event.target));
  const to = {
    ArrowUp: [row - 1, col],
    ArrowDown: [row + 1, col],
    ArrowLeft: [row, Math.max(col - 1, 0)],
    ArrowRight: [row, Math.min(col + 1, cols - 1)],
    Home: [row, 0],
    End: [row, cols - 1],
  }[event.key];
  if (!to || event.altKey) return;
  event.preventDefault();
  buttons[to[0] * cols + to[1]]?.focus();
};

export function showPosition(position, lastCell, person) {
  const { cells, turn, isOver, winner, winningCells, k } = position;
  const canPlay = !isOver && turn === person;
  board.dataset.turn = canPlay ? person : "";
  buttons.forEach((button, cell) => {
    const wins = winningCells.includes(cell);
    button.className = "";
    button.classList.toggle("last", cell === lastCell && !winner);
    button.classList.toggle("winning", wins);
    button.dataset.mark = cells[cell] ?? "";
    button.ariaLabel = joined(place(cell), cells[cell] ?? "empty", wins && "in the winning line");
    button.ariaDisabled = !canPlay || cells[cell] !== null;
    for (const label of button.querySelectorAll("b, small")) label.textContent = "";
  });
  element("lines").dataset.mark = winner ?? "";
  element("lines").innerHTML = strokes(winningCells, k).join("");
  element("advice").hidden = true;

  const ending = winner ? (winner === person ? "You win!" : "The engine wins") : "A draw";
  const mover = cells[lastCell] === person ? "You" : "The engine";
  say(
    isOver ? ending : canPlay ? "Your move" : "Thinking…",
    lastCell === undefined
      ? `You are ${person}. Get ${k} in a row.`
      : `${mover} played ${place(lastCell)}.`,
  );
}

// A stroke through every k of the engine's winning cells that lie in a straight line.
function strokes(winningCells, k) {
  const points = winningCells.map(rowAndCol);
  const wins = (row, col) => points.some((point) => point[0] === row && point[1] === col);
  const directions = [
    [0, 1],
    [1, 0],
    [1, 1],
    [1, -1],
  ];
  const steps = [...Array(k).keys()];
  const reach = k - 1 + 2 * OVERSHOOT;
  const from = (start, step) => start + 0.5 - OVERSHOOT * step;
  return points.flatMap(([row, col]) =>
    directions
      .filter(([down, right]) => steps.every((i) => wins(row + i * down, col + i * right)))
      .map(
        ([down, right]) =>
          `M${from(col, right)} ${from(row, down)}l${reach * right} ${reach * down}`,
      )
      .map((path) => `<path d="${path}" pathLength="1"/>`),
  );
}

const verdict = ({ outcome, plies }) => (OUTCOMES[outcome] ?? "") + (plies ? ` in ${plies}` : "");

export async function showHints(search) {
  showAdvice("Looking for the best moves…", []);
  const analysis = await search;
  const best = analysis.moves.slice(0, BEST_SHOWN);
  for (const move of analysis.moves) {
    const button = buttons[move.cell];
    // An unproven move has only its rank, and no colour that could pass for a proof.
    const rank = !move.outcome && best.includes(move) ? `#${best.indexOf(move) + 1}` : "";
    const brief = move.outcome ? OUTCOMES[move.outcome][0] + (move.plies ?? "") : rank;
    button.className = move.outcome ?? (rank && "ranked");
    button.classList.toggle("listed", best.includes(move));
    button.classList.toggle("best", move === best[0]);
    button.querySelector(".brief").textContent = brief;
    button.querySelector(".verdict").textContent = verdict(move) || rank;
    button.querySelector(".reason").textContent = REASONS[move.reason];
    button.ariaLabel = joined(button.ariaLabel, verdict(move) || rank, REASONS[move.reason]);
  }
  const item = (move) =>
    make(
      "li",
      { className: move.outcome ?? "ranked" },
      make("b", {}, verdict(move) || `#${best.indexOf(move) + 1} unproven`),
      make("span", {}, place(move.cell), " ", make("small", {}, REASONS[move.reason])),
    );
  showAdvice("Best moves", best.map(item));
}

function showAdvice(title, items) {
  element("advice-title").textContent = title;
  element("best").replaceChildren(...items);
  element("advice").hidden = false;
}
