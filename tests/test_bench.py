"""The benchmarks' arithmetic and workloads. Speed itself is measured in benchmarks/."""

import pytest
from support import FACTS

from fastttt import Board
from fastttt._bench import timing, workloads
from fastttt._bench.timing import Comparison, Work


def test_sides_take_turns_and_preparing_is_off_the_clock(monkeypatch):
    monkeypatch.setattr(timing, "_TURN_SECONDS", 0)
    spent = []
    ours = Work("ours", lambda: spent.append(8), items=4, prepare=lambda: spent.append(100))
    rival = Work("rival", lambda: spent.append(30))
    assert timing.race([ours, rival], 0, clock=lambda: sum(spent)) == [2, 30]
    assert spent == [100, 8, 30] * 3


@pytest.mark.parametrize(
    ("seconds", "target", "shown"),
    [
        (2e-6, {"at_most": 3}, ("2.00x as long", "at most 3x: met")),
        (4e-6, {"at_most": 3}, ("4.00x as long", "at most 3x: MISSED")),
        (5e-10, {"at_least": 1000}, ("2,000x as fast", "at least 1,000x: met")),
        (2e-6, {"at_least": 5}, ("0.500x as fast", "at least 5x: MISSED")),
        (2e-6, {}, ("2.00x as long", "")),
    ],
)
def test_a_ratio_stands_beside_its_target(seconds, target, shown):
    assert Comparison("ours", seconds, "rival", 1e-6, **target).row()[3:] == ("1.00 us", *shown)


def test_the_workloads_do_what_they_say():
    assert len(set(workloads.positions())) == FACTS["3x3"]["unfinished"]
    for form in workloads.FORMS:
        assert tuple(map(Board, workloads.held_as(form))) == workloads.positions()
    assert workloads.negamax().run() == 0
    assert workloads.perft_9().run() == FACTS["3x3"]["perft_1_to_9"][-1]
