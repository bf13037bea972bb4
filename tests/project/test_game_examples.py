"""Plays the games of docs/opponent.md to their end."""

import random
import runpy
import sys
from types import SimpleNamespace

import pytest
from support import ROOT, run_python

from fastttt import Board


def test_the_console_game_asks_again_and_ends():
    typed = ["four", "9", "4", "4", *"012356789"]
    result = run_python(ROOT / "examples/console_game.py", stdin="\n".join(typed))
    assert result.returncode == 0, result.stderr
    assert "cell 9 is off the board" in result.stdout
    assert "cell 4 is taken by X" in result.stdout
    *_, ending = result.stdout.splitlines()
    assert ending in {"X wins.", "O wins.", "A draw."}


class Widget:
    """Stands in for a window and a button, since the tests have no display."""

    def __init__(self, parent=None, **options):
        self.options, self.timers = options, []

    def config(self, **options):
        self.options.update(options)

    grid = config

    def title(self, text):
        self.config(title=text)

    def after(self, milliseconds, call, reply):
        self.timers.append((call, reply))


@pytest.mark.parametrize("rules", ["plain", "vanishing", "ultimate"])
def test_the_window_offers_only_your_legal_moves(rules, monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", SimpleNamespace(Button=Widget))
    window, rng = Widget(), random.Random(0)
    game = runpy.run_path(ROOT / "examples/tk_game.py")["Game"](window, Board(rules=rules))

    def offered():
        return [cell for cell, b in enumerate(game.buttons) if b.options["state"] == "normal"]

    while not game.board.is_over:
        assert (game.board.turn, *offered()) == ("X", *game.board.legal_moves)
        game.buttons[rng.choice(offered())].options["command"]()
        while window.timers:
            assert offered() == []
            call, reply = window.timers.pop()
            reply.result(timeout=60)
            call(reply)
    assert [b.options["text"] or None for b in game.buttons] == list(game.board)
    assert window.options["title"] in {f"{game.board.winner} wins", "A draw"}
