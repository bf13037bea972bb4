// One game: where it started, each move since, and which of its positions is in view.
// Every position comes from the engine, by playing the moves.

export const BOTH = "B"; // two people play

export function emptyBoard(engine, { rows, cols, k, rules }, player) {
  return engine.status(`${".".repeat(cols)}/`.repeat(rows), { k, rules, player });
}

export class Game {
  #engine;
  #undone = []; // the moves that each undo took back
  moves = [];
  ply = 0; // how many of the moves are in view
  review = null; // of each move, once the game is over and has been gone over

  /** `you` is the person's side or BOTH, and `level` the engine's, from 0 to 1. */
  constructor(engine, start, you, level, moves = []) {
    this.#engine = engine;
    this.positions = [start]; // before each move, and after the last
    this.you = you;
    this.level = level;
    for (const cell of moves) this.#add(cell);
  }

  get start() {
    return this.positions[0];
  }

  get end() {
    return this.positions.at(-1);
  }

  get position() {
    return this.positions[this.ply];
  }

  get isAtEnd() {
    return this.ply === this.moves.length;
  }

  get isYourTurn() {
    return this.isAtEnd && !this.end.isOver && this.isYours(this.end.turn);
  }

  get isSetUp() {
    return this.start.cells.some(Boolean) || this.start.active?.length === 1;
  }

  get canUndo() {
    return this.#yourLastMove >= 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  isYours(side) {
    return this.you === BOTH || this.you === side;
  }

  play(cell) {
    this.#undone = [];
    this.#add(cell);
  }

  undo() {
    this.ply = this.#yourLastMove;
    this.#undone.push(this.moves.splice(this.ply));
    this.positions.length = this.ply + 1;
    this.review = null;
  }

  redo() {
    for (const cell of this.#undone.pop()) this.#add(cell);
  }

  #add(cell) {
    this.positions.push(this.#engine.play(this.end, cell));
    this.ply = this.moves.push(cell);
  }

  get #yourLastMove() {
    return this.moves.findLastIndex((_, ply) => this.isYours(this.positions[ply].turn));
  }
}
