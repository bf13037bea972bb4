// The list of moves, and the buttons that step through it.
import { element, enable, make } from "./dom.js";
import { sideName } from "./games.js";
import { nameOf } from "./names.js";
import { verdictOn } from "./verdicts.js";

const SIGNS = { mistake: "?", doubtful: "?!" };

const list = element("moves");
let current; // the button of the position in view

new ResizeObserver(() => current && reveal(current)).observe(list); // as when a phone is turned

/** `visit` gets the number of moves to put in view. */
export function showRecord(game, visit) {
  const hadFocus = list.contains(document.activeElement);
  const buttons = [make("button", {}, "Start"), ...game.moves.map((_, ply) => chip(game, ply))];
  buttons.forEach((button, ply) => {
    button.setAttribute("aria-current", ply === game.ply);
    button.tabIndex = ply === game.ply ? 0 : -1; // the whole list is one stop for the Tab key
    button.onclick = () => visit(ply);
  });
  list.replaceChildren(...buttons.map((button) => make("li", {}, button)));
  current = buttons[game.ply];
  reveal(current);
  if (hadFocus) current.focus({ preventScroll: true });
  enable(element("back"), game.ply > 0);
  for (const id of ["forward", "last"]) enable(element(id), !game.isAtEnd);
  element("onward").hidden = game.isAtEnd;
}

function chip(game, ply) {
  const { turn } = game.positions[ply];
  const name = nameOf(game.moves[ply], game.start);
  const { kind = "", text = "" } = verdictOn(game, ply) ?? {};
  const label = `${ply + 1} ${sideName(turn, game.start)} ${name}${text && `, ${text}`}`;
  const attributes = { class: kind, title: text, "aria-label": label, "data-piece": turn };
  return make("button", attributes, make("i", {}, ply + 1), name + (SIGNS[kind] ?? ""));
}

// scrollIntoView would move the page too.
function reveal({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) {
  const within = (now, start, size, room) => Math.min(start, Math.max(now, start + size - room));
  list.scrollLeft = within(list.scrollLeft, offsetLeft, offsetWidth, list.clientWidth);
  list.scrollTop = within(list.scrollTop, offsetTop, offsetHeight, list.clientHeight);
}
