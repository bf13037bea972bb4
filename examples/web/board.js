// Draws a board, for the eye and for screen readers, and reports the cells that are picked.
import { element, make } from "./dom.js";
import { lookOf, sideName } from "./games.js";
import { leavingCell, letterOf, nameOf, smallBoardOf } from "./names.js";

const FINGER = 40; // pixels: a tap on a narrower cell may well be a slip

const times = (length, makeOne) => Array.from({ length }, (_, i) => makeOne(i));

export class BoardView {
  #root;
  #buttons = [];
  #position = {};

  /**
   * `onPick` gets the cell, whether a slip is likely, and whether it is the second half of a double
   * click. `onPoint` gets the cell under a mouse.
   */
  constructor(root, onPick, onPoint = () => {}) {
    this.#root = root;
    const cellAt = (event) => this.#buttons.indexOf(event.target.closest("button"));
    let isTouch = false; // some browsers call every click a mouse's
    let clicked;
    root.onpointerdown = (event) => (isTouch = event.pointerType !== "mouse");
    root.onclick = (event) => {
      const cell = cellAt(event);
      if (cell < 0) return;
      const maySlip = isTouch && event.detail > 0 && this.#buttons[cell].offsetWidth < FINGER;
      onPick(cell, { maySlip, isRepeat: event.detail > 1 && cell === clicked });
      clicked = cell;
    };
    root.onpointerover = (event) => event.pointerType === "mouse" && onPoint(cellAt(event));
    root.onpointerleave = (event) => event.pointerType === "mouse" && onPoint(-1);
    root.onkeydown = (event) => this.#moveFocus(event, cellAt(event));
    // The whole board is one stop for the Tab key.
    root.addEventListener("focusin", ({ target }) => {
      for (const button of this.#buttons) button.tabIndex = button === target ? 0 : -1;
    });
  }

  /** `mover` is the side that a pick would play for, if any. */
  show(position, { last, mover = "" } = {}) {
    const isNewShape = ["rows", "cols", "rules"].some(
      (key) => position[key] !== this.#position[key],
    );
    this.#position = position;
    if (isNewShape) this.#build();
    const { cells, cols, rules, winner, winningCells, smallWinners } = position;
    this.#root.dataset.look = lookOf(position);
    this.#root.dataset.mover = mover;
    this.#buttons.forEach((button, cell) => {
      const line = winningCells.includes(cell) && (cells[cell] === winner ? "winning" : "losing");
      const layer = rules === "cube" && `layer ${Math.floor(cell / cols ** 2) + 1}`;
      button.className = line ? `line ${line}` : cell === last ? "last" : "";
      button.dataset.mark = cells[cell] ?? "";
      button.removeAttribute("aria-label");
      for (const label of button.querySelectorAll("b, small")) label.textContent = "";
      const state = [sideName(cells[cell], position) ?? "empty", line && `in the ${line} line`];
      const isLeaving = cell === leavingCell(position);
      button.classList.toggle("leaving", isLeaving);
      const more = isLeaving ? "leaves next" : smallWinners && aboutSmallBoard(cell, position);
      describe(button, nameOf(cell, position), layer, ...state, more);
    });
    const decisive = winningCells.map(smallBoardOf);
    this.#root.querySelectorAll(".small").forEach((small, index) => {
      small.dataset.mark = smallWinners[index] ?? "";
      small.classList.toggle("active", position.active.includes(index));
      small.classList.toggle("decisive", decisive.includes(index));
    });
  }

  /** Small cells show `brief`, and large ones `verdict` and `reason`. The first note on a cell stays. */
  annotate(cell, classes, { brief, verdict, reason }) {
    const button = this.#buttons[cell];
    if (button.querySelector(".brief").textContent) return;
    button.classList.add(...classes.filter(Boolean));
    for (const [part, text] of Object.entries({ brief, verdict, reason }))
      button.querySelector(`.${part}`).textContent = text;
    describe(button, verdict, reason);
  }

  /** Waits until the last mark is drawn, or has fallen. */
  settled() {
    const animations = this.#root.getAnimations({ subtree: true });
    return Promise.allSettled(animations.map((animation) => animation.finished));
  }

  focus() {
    this.#buttons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** Gives the class to this cell alone, or to none. */
  single(className, cell) {
    this.#buttons.forEach((button, index) => button.classList.toggle(className, index === cell));
  }

  get #layerRows() {
    const { rows, cols, rules } = this.#position;
    return rules === "cube" ? cols : rows;
  }

  #build() {
    const { rows, cols, rules, smallWinners } = this.#position;
    const layerRows = this.#layerRows;
    const hadFocus = this.#root.contains(document.activeElement);
    const label = (text) => make("i", { "aria-hidden": true }, text);
    const row = (index) => {
      const cells = times(cols, () => element("cell").content.cloneNode(true));
      return make("div", { role: "row", style: `--row: ${index}` }, label(rows - index), ...cells);
    };
    const layer = (index) =>
      make(
        "div",
        { role: "grid", "aria-label": rules === "cube" ? `Layer ${index + 1}` : "Cells" },
        ...times(layerRows, (i) => row(index * layerRows + i)),
        make("div", { class: "letters" }, label(""), ...times(cols, (i) => label(letterOf(i)))),
      );
    this.#root.replaceChildren(...times(rows / layerRows, layer));
    if (smallWinners) this.#root.firstChild.append(smallBoards());
    this.#root.dataset.rules = rules;
    this.#root.dataset.layers = rows / layerRows;
    this.#root.style = `--rows: ${layerRows}; --cols: ${cols}; --layers: ${rows / layerRows}`;
    this.#buttons = [...this.#root.querySelectorAll("button")];
    this.#buttons[Math.floor(rows / 2) * cols + Math.floor(cols / 2)].tabIndex = 0;
    if (hadFocus) this.focus();
  }

  // Left and right go on into a cube's next layer, as the eye does.
  #moveFocus(event, cell) {
    const { cols } = this.#position;
    const col = cell % cols;
    const toNextLayer = (this.#layerRows - 1) * cols + 1;
    const step = {
      ArrowUp: -cols,
      ArrowDown: cols,
      ArrowLeft: col > 0 ? -1 : -toNextLayer,
      ArrowRight: col < cols - 1 ? 1 : toNextLayer,
      Home: -col,
      End: cols - 1 - col,
    }[event.key];
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // a held key is one move
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    this.#buttons[cell + step]?.focus();
  }
}

// They lie over the cells, each with a large mark for the side that wins it.
function smallBoards() {
  const mark = () => element("cell").content.querySelector("svg").cloneNode(true);
  const nine = times(9, () => make("div", { class: "small" }, mark()));
  return make("div", { class: "smalls", "aria-hidden": true }, ...nine);
}

function aboutSmallBoard(cell, { active, smallWinners }) {
  const small = smallBoardOf(cell);
  if (smallWinners[small]) return `in a small board that ${smallWinners[small]} has won`;
  return active.includes(small) && "in an active small board";
}

function describe(button, ...parts) {
  const all = [button.getAttribute("aria-label"), ...parts];
  button.setAttribute("aria-label", all.filter(Boolean).join(", "));
}
