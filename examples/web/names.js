// A cell's name is its column's letter and its row's number from the bottom: a1 is the bottom left.

export const letterOf = (col) => String.fromCharCode(97 + col);

export function nameOf(cell, { rows, cols }) {
  return letterOf(cell % cols) + (rows - Math.floor(cell / cols));
}

export const other = (side) => (side === "X" ? "O" : "X");
