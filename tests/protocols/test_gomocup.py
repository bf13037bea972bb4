"""The Gomocup protocol: the brain alone, as a process, and under a real client."""

import re
import runpy
import subprocess
import sys

import pytest
from support import ROOT, run_python

import fastttt
from fastttt._native import lib
from fastttt._protocols.gomocup import PYTHON_MB, Brain

MODULE = ["-m", "fastttt._cli.gomocup"]
MOVE = re.compile(r"\d+,\d+")


def talk(brain, script):
    """The replies to lines that are separated by "|"."""
    return [reply for line in script.split("|") if (reply := brain.answer(line))]


def started(script="START 15", k=None):
    brain = Brain(k, seconds=0.01)
    assert not any(reply.startswith(("ERROR", "UNKNOWN")) for reply in talk(brain, script))
    return brain


class Stopwatch(Brain):
    def choose(self, board, seconds):
        self.allowed = seconds
        return board.legal_moves[0]


@pytest.mark.parametrize(
    ("start", "k", "game"),
    [
        ("START 20", None, (20, 20, 5)),
        ("start 5", None, (5, 5, 5)),
        ("START 15 15", None, (15, 15, 5)),
        ("start 12 7", None, (12, 7, 5)),  # Yixin-Board's points have the row first
        ("START 3", None, (3, 3, 3)),
        ("START 15", 6, (15, 15, 6)),
        ("RECTSTART 20,4", None, (4, 20, 5)),
        ("RECTSTART 1, 7", None, (7, 1, 5)),
    ],
)
def test_sizes(start, k, game):
    brain = started(f"{start}|BEGIN|RESTART", k)
    assert (brain.empty, brain.stones) == (fastttt.Board.empty(*game), {})


@pytest.mark.parametrize("turn", [0, 10])
@pytest.mark.parametrize(
    ("stones", "move"),
    [
        ("10,1,1|7,1,1|6,1,2|9,1,1|8,1,1", "11,1"),  # wins, with more stones and out of order
        ("11,3,2|11,0,2|11,2,2|11,1,2", "11,4"),  # blocks, with no stones
        ("0,0,1|1,0,1|2,0,1|4,0,1|5,0,1|0,5,2|1,5,2|2,5,2|3,5,2", "3,0"),  # six in a row win
    ],
)
def test_wins_and_blocks_with_x_as_the_column(stones, move, turn):
    brain = started(f"RECTSTART 12,6|INFO timeout_turn {turn}|BEGIN")
    assert talk(brain, f"BOARD|{stones}|DONE") == [move]


def test_under_rule_1_six_in_a_row_neither_win_nor_threaten():
    own = "|".join(f"{x},0,1" for x in (0, 1, 2, 4, 5))
    other = "|".join(
        f"{x},{y},2" for x, y in [*((x, 3) for x in (0, 1, 2, 4, 5)), *((9, y) for y in range(4))]
    )
    brain = started("START 15|INFO rule 1")
    assert talk(brain, f"BOARD|{own}|{other}|DONE") == ["9,4"]
    assert MOVE.fullmatch(brain.answer("TURN 3,3"))
    assert talk(brain, f"INFO rule 0|BOARD|{own}|{other}|DONE") == ["3,0"]


def test_play_turn_and_takeback_keep_the_position():
    brain = started("START 3|PLAY 0,0")
    assert talk(brain, "play 1,0|TURN 2,2|TAKEBACK 2,0|TAKEBACK 2,2") == ["1,0", "2,0", "OK", "OK"]
    assert talk(brain, "TURN 2,2") == ["2,0"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("START 21", "limit is 20"),
        ("START 15 21", "limit is 20"),
        ("START 5 5 5", "expected size"),
        ("START 0", "at least 1"),
        ("START", "expected size"),
        ("START ٩", "expected size"),
        ("RECTSTART 30,20", "30 columns"),
        ("RESTART now", "alone"),
        ("TURN 7,7", "taken"),
        ("TURN 15,0", "off the board"),
        ("TURN 0,-1", "off the board"),
        ("TURN 1,2,3", "expected x,y"),
        ("PLAY 7,7", "taken"),
        ("TAKEBACK 0,0", "no stone"),
        ("BOARD|1,1,1|1,1,2|2,2,1|DONE", "taken"),
        ("BOARD|1,1,3|DONE", "field is 3"),
        ("BOARD|START 9|99,0,1|DONE", "expected x,y,field"),
        ("BOARD|0,0,2|1,0,2|2,0,2|3,0,2|4,0,2|DONE", "over"),
    ],
)
def test_a_bad_command_gets_one_error_and_changes_nothing(script, cause):
    brain = started("START 15|PLAY 7,7")
    before = brain.empty, dict(brain.stones)
    [reply] = talk(brain, script)
    assert re.match(f"ERROR .*{cause}", reply)
    assert (brain.empty, brain.stones) == before
    assert MOVE.fullmatch(brain.answer("TURN 8,8"))


@pytest.mark.parametrize("script", ["BEGIN", "TURN 1,1", "RESTART", "BOARD|1,1,1|DONE"])
def test_start_comes_first(script):
    assert talk(Brain(), script) == ["ERROR there is no game yet; send START first"]


@pytest.mark.parametrize("script", ["BEGIN", "TURN 1,1", "BOARD|1,1,2|DONE"])
@pytest.mark.parametrize("info", ["rule 3", "rule 2", "RULE 4", "rule 8", "max_memory 1000"])
def test_what_cannot_be_met_is_refused_at_the_next_move(info, script):
    brain, key = Brain(seconds=0), info.split()[0]
    ok, refusal = talk(brain, f"INFO {info}|START 15|{script}")
    assert ok == "OK"
    assert refusal.startswith(f"ERROR {key.lower()}")
    [move] = talk(brain, f"INFO {key} 0|{script}")
    assert MOVE.fullmatch(move)


def test_the_table_leaves_room_for_python():
    brain = started(f"START 15|BEGIN|INFO max_memory {50 * 2**20}|TURN 0,0")
    assert repr(brain._engine) == f"Engine(memory_mb={50 - PYTHON_MB})"


@pytest.mark.parametrize(
    ("info", "least", "most"),
    [
        ("", 0.95, 1),
        ("INFO timeout_turn 200", 0.19, 0.198),
        ("info TIMEOUT_TURN 0", 0, 0),
        ("INFO timeout_turn -5|INFO timeout_turn soon|INFO folder C:\\x|INFO", 0.95, 1),
        ("INFO timeout_match 4000", 0.1, 0.4),
        ("INFO timeout_match 900000|INFO time_left 4000", 0.1, 0.4),
        ("INFO timeout_match 900000|INFO time_left 1|RESTART", 0.95, 1),
        ("INFO time_left -20", 0, 0),
        ("INFO timeout_match 0|INFO time_left 0", 0.95, 1),
    ],
)
def test_clocks(info, least, most):
    brain = Stopwatch()
    assert talk(brain, f"START 15|{info}|BEGIN")[-1] == "0,0"
    assert least <= brain.allowed <= most


def test_the_match_clock_runs_without_time_left():
    assert started("START 15|INFO timeout_match 1000|TURN 3,3").clock.left < 1


def test_a_process_outlives_bad_lines_and_ends_with_its_input():
    lines = [b"\xef\xbb\xbfSTART 3", b"", b"\xff?\0", b"TURN 1,1" + b" " * 10**7 + b"2"]
    lines += [b"END of it", b"about", b"TURN 0,0"]
    done = subprocess.run(
        [sys.executable, *MODULE], input=b"\r\n".join(lines), capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode().split("\r\n") == [
        "OK",
        r"UNKNOWN command '\ufffd?\x00'",
        "ERROR expected x,y, not '1,1                 '",
        "UNKNOWN command 'END'",
        f'name="fastttt", version="{fastttt.__version__}"',
        "1,1",
        "",
    ]


def test_end_cuts_a_search_short_and_nothing_after_it_is_read():
    script = "START 20\nTURN 9,9\nEND\nABOUT\n"
    done = run_python(*MODULE, "--time", 3600, stdin=script)
    assert re.fullmatch(r"OK\n(MESSAGE .*\n)*\d+,\d+\n", done.stdout)


def test_a_message_gives_the_line_that_the_move_begins():
    done = run_python(*MODULE, "--time", 3600, stdin="START 15\nINFO max_node 3000\nTURN 7,7\n")
    *_, message, move = done.stdout.splitlines()
    figures = r"depth \d+ \| expected 0\.\d+ \| nodes \d+"
    assert re.fullmatch(rf"MESSAGE {figures} \| line {move}( \d+,\d+)+", message)


@pytest.mark.parametrize(
    "block",
    ["SWAP2BOARD|DONE", "SWAP2BOARD|7,7|8,7|9,9|DONE", "yxboard|7,7,1|8, 7,2|done", "yxblock|1,1"],
)
def test_a_list_that_is_not_served_gets_one_reply(block):
    brain = started()
    [refusal, move] = talk(brain, f"{block}|TURN 7,7")
    assert refusal.startswith("UNKNOWN")
    assert MOVE.fullmatch(move)
    assert len(brain.stones) == 2
    assert [reply.split()[0] for reply in talk(brain, "1,1|2,2|DONE")] == ["UNKNOWN"] * 3


def test_max_node_ends_a_search_and_minus_one_lifts_it():
    brain = started("START 15 15|INFO timeout_turn 2000000|INFO max_node 3000")
    board = fastttt.Board.empty(15, 15, player="O").play((7, 7))
    y, x = divmod(fastttt.Engine().best_move(board, node_limit=3000), 15)
    assert talk(brain, "TURN 7,7|INFO max_node -1") == [f"{x},{y}"]
    assert brain.max_node is None


@pytest.mark.parametrize(("sent", "used"), [(2, 2), (0, 1), (-1, 1), (10**6, lib.TTT_MAX_THREADS)])
def test_thread_num_reaches_the_next_search(sent, used):
    brain = started(f"START 3|BEGIN|INFO thread_num {sent}|RESTART|BEGIN")
    assert brain._engine._threads == used


def test_max_depth_reaches_each_search_until_it_is_lifted(monkeypatch):
    caps = []
    monkeypatch.setattr(fastttt.Engine, "_cap_depth", lambda _, cap: caps.append(cap))
    for setting in "max_depth 4", "max_memory 50000000", "max_depth -1", f"max_depth {10**19}":
        started(f"START 3|INFO max_depth 2|BEGIN|INFO {setting}|RESTART|BEGIN")
    assert caps == [2, 4, 2, 2, 2, 0, 2, 400]


def test_a_capped_depth_ends_the_search_long_before_its_limit():
    engine, reports = fastttt.Engine(1), []
    engine._cap_depth(1)
    board = fastttt.Board.empty(15, 15).after("h8 i9 j8 i7")
    engine.best_move(board, node_limit=100_000, progress=reports.append)
    assert 0 < reports[-1].nodes < 2000


def test_yxstop_brings_the_move_at_once_and_has_no_reply_of_its_own():
    done = run_python(*MODULE, "--time", 3600, stdin="yxstop\nSTART 20 20\nTURN 9,9\nyxstop\nABOUT")
    assert re.fullmatch(r"OK\n\d+,\d+\nname=.*\n", done.stdout)


def test_yxstop_does_not_reach_a_later_search():
    brain = started("START 20|INFO timeout_turn 150|INFO timeout_match 100000")
    assert brain.overhear("yxstop\n")
    talk(brain, "yxstop|TURN 9,9")
    assert brain.clock.left < 99.9


def test_k_is_a_flag():
    done = run_python(*MODULE, "-k", 3, stdin="START 9\nBOARD\n0,0,1\n0,1,1\nDONE\n")
    assert done.stdout == "OK\n0,2\n"


@pytest.mark.parametrize("flag", ["-k=1", "-k=21", "--time=nan", "--time=-1"])
def test_bad_flags(flag):
    done = run_python(*MODULE, flag)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_with_pygomo():
    pygomo = pytest.importorskip("pygomo")
    with pygomo.EngineClient(sys.executable, args=MODULE) as engine:
        assert 'name="fastttt"' in engine.about()
        assert engine.start(20)
        engine.set_time(turn_time_ms=20, match_time_ms=60_000, time_left_ms=60_000)
        engine.set_memory(80 * 2**20)
        engine.set_rule(0)
        # An opponent who takes the first free cell loses soon.
        board = fastttt.Board.empty(20, 20).play(engine.begin().move.to_tuple()[::-1])
        while not board.is_over:
            y, x = divmod(board.legal_moves[0], 20)
            reply = engine.turn((x, y)).move
            board = board.play((y, x)).play(reply.to_tuple()[::-1])
        assert board.winner == "X"
        assert engine.takeback(reply)
        assert engine.restart()
        four = [(pygomo.Move((x, 2)), pygomo.BoardPosition.OPPONENT) for x in (3, 0, 2, 1)]
        assert engine.board(pygomo.BoardPosition(four)).move.to_tuple() == (4, 2)


def test_fuzz():
    check_session = runpy.run_path(ROOT / "tests/fuzz/fuzz_gomocup.py")["check_session"]
    assert sum(map(check_session, range(40))) > 200
