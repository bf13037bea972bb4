// The controls that choose a game.
import { element } from "./dom.js";
import { BOTH } from "./game.js";
import { GAMES, keyOf, listGames, lookOf, shapeOf, shapesOf, sideName, sizeName } from "./games.js";

const LEVEL_NAMES = { 0: "Random", 0.3: "Easy", 0.5: "Medium", 0.7: "Hard", 1: "Perfect" };

const { kind, size, side, level } = element("settings").elements;

export function showSettings(game) {
  const { start } = game;
  const [key, board] = [keyOf(start), [start.rows, start.cols, start.k].join()];
  const boards = [...new Set([...GAMES[key].boards, board])];
  size.replaceChildren(...boards.map((each) => new Option(sizeName(shapeOf(each, key)), each)));
  [kind.value, size.value, side.value, level.value] = [key, board, game.you, game.level];
  level.disabled = game.you === BOTH;
  element("goal").textContent = GAMES[key].goal(start.k);
  document.querySelector("main").dataset.look = lookOf(start);
  for (const label of document.querySelectorAll("[data-names]"))
    label.textContent = sideName(label.dataset.names, start);
  showLevel();
}

function showLevel() {
  const text = LEVEL_NAMES[level.value] ?? level.valueAsNumber.toFixed(2);
  element("level-text").textContent = text;
  level.setAttribute("aria-valuetext", text);
}

export function onSettings({ onShape, onSide, onLevel }) {
  listGames(kind);
  level.list.append(...Object.entries(LEVEL_NAMES).map(([value, name]) => new Option(name, value)));
  kind.onchange = () => onShape(shapesOf(kind.value)[0]);
  size.onchange = () => onShape(shapeOf(size.value, kind.value));
  side.onchange = () => onSide(side.value);
  level.oninput = showLevel;
  level.onchange = () => onLevel(level.valueAsNumber);
}
