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


@pytest.mark.parametrize(("seconds", "shown"), [(2e-6, "2.00x as long"), (5e-10, "2,000x as fast")])
def test_a_ratio_says_which_side_is_faster(seconds, shown):
    assert Comparison("ours", seconds, "rival", 1e-6).row()[3:] == ("1.00 us", shown)


def test_the_workloads_do_what_they_say():
    assert len(set(workloads.positions())) == FACTS["3x3"]["unfinished"]
    for form in workloads.FORMS:
        assert tuple(map(Board, workloads.held_as(form))) == workloads.positions()
    assert workloads.perft_9().run() == FACTS["3x3"]["perft_1_to_9"][-1]
