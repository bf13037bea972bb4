// A cell's name is its column's letter and its row's number from the bottom: a1 is the bottom left.

export const letterOf = (col) => String.fromCharCode(97 + col);

export function nameOf(cell, { rows, cols }) {
  return letterOf(cell % cols) + (rows - Math.floor(cell / cols));
}

export const other = (side) => (side === "X" ? "O" : "X");

// The places in a square of three by three, such as Ultimate's small boards.
export const NINE = ["top", "", "bottom"].flatMap((row) =>
  ["left", "", "right"].map((col) => `${row} ${col}`.trim() || "centre"),
);

export const smallBoardOf = (cell) => 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3);

/** In the vanishing game, the mark that leaves next, once its side has all three. */
export const leavingCell = ({ order, isOver }) => (order?.length >= 5 && !isOver ? order[0] : -1);
