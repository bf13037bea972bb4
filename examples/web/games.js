// The games on offer: their names, boards and looks. The engine knows their rules.

const SENDING =
  "Your cell’s place in its small board is the board for the reply, if that is still open.";

// Each board is rows, columns and k. A game is drawn with marks unless it names another look.
export const GAMES = {
  plain: {
    name: "Tic-tac-toe",
    rules: "plain",
    boards: ["3,3,3", "4,4,4", "5,5,4", "7,7,4"],
    goal: (k) => `${k} or more in a row win: across, down or on a slant.`,
  },
  gravity: {
    name: "Connect Four",
    rules: "gravity",
    look: "discs",
    boards: ["6,7,4", "4,5,4", "5,6,4", "7,8,4"],
    goal: (k) => `Pick a column, and your disc falls to its lowest free cell. ${k} in a row win.`,
  },
  gomoku: {
    name: "Gomoku",
    rules: "plain",
    look: "stones",
    boards: ["15,15,5", "9,9,5", "19,19,5"],
    goal: (k) => `${k} or more stones in a row win: across, down or on a slant.`,
  },
  exact: {
    name: "Gomoku, exact",
    rules: "exact",
    look: "stones",
    boards: ["15,15,5", "9,9,5", "7,7,4"],
    goal: (k) => `Exactly ${k} in a row win. A longer run does nothing.`,
  },
  misere: {
    name: "Misère",
    rules: "misere",
    boards: ["3,3,3", "4,4,3", "5,5,4", "7,7,4"],
    goal: (k) => `Whoever makes ${k} in a row loses.`,
  },
  torus: {
    name: "Torus",
    rules: "torus",
    boards: ["5,5,4", "4,4,4", "7,7,5", "9,9,5"],
    goal: (k) =>
      `${k} in a row win. A line wraps: it leaves by one edge and returns by the opposite.`,
  },
  cube: {
    name: "Cube (Qubic)",
    rules: "cube",
    boards: ["16,4,4", "9,3,3"],
    goal: (k) =>
      `${k} in a row win: within a layer, or through all the layers, straight down or on a slant.`,
  },
  ultimate: {
    name: "Ultimate",
    rules: "ultimate",
    boards: ["9,9,3"],
    goal: () => `${SENDING} Three small boards in a row win.`,
  },
  ultimate_majority: {
    name: "Ultimate, by majority",
    rules: "ultimate_majority",
    boards: ["9,9,3"],
    goal: () => `${SENDING} Three small boards in a row win, or else the most of them.`,
  },
  vanishing: {
    name: "Vanishing",
    rules: "vanishing",
    boards: ["3,3,3"],
    goal: () => "3 in a row win. Each side keeps three marks: its fourth takes its oldest away.",
  },
};

const SIDES = {
  marks: { X: "X", O: "O" },
  discs: { X: "Red", O: "Yellow" },
  stones: { X: "Black", O: "White" },
};

/** A shape is the rows, cols, k and rules of a position. */
export function shapesOf(key) {
  return GAMES[key].boards.map((board) => shapeOf(board, key));
}

export function shapeOf(board, key) {
  const [rows, cols, k] = board.split(",").map(Number);
  return { rows, cols, k, rules: GAMES[key].rules };
}

export function keyOf({ rows, cols, k, rules }) {
  return rules === "plain" && k === 5 && Math.min(rows, cols) >= 9 ? "gomoku" : rules;
}

/** Given no time limit, the engine proves all of such a game. */
export const hasBook = ({ rows, cols, k, rules }) => [rules, rows, cols, k].join() === "gravity,6,7,4";

export const lookOf = (shape) => GAMES[keyOf(shape)].look ?? "marks";

export const sideName = (side, shape) => SIDES[lookOf(shape)][side];

export function sizeName({ rows, cols, k, rules }) {
  return `${(rules === "cube" ? [k, k, k] : [rows, cols]).join(" × ")}, ${k} in a row`;
}

export function listGames(select) {
  select.replaceChildren(...Object.entries(GAMES).map(([key, { name }]) => new Option(name, key)));
}
