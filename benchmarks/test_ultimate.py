"""Ultimate tic-tac-toe against OpenSpiel. tests/ holds the two games to the same rules."""

import time

import pytest
from ultimate import game_race, playout_race


@pytest.mark.parametrize("race", [playout_race, game_race])
def test_against_openspiel(compare, race):
    pytest.importorskip("pyspiel")
    compare(*race(), clock=time.process_time)
