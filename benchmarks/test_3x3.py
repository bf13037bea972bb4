"""Tic-tac-toe against Python's own costs, against what a user would write, and against peers.

Peers get their positions ready-made, off the clock, and every side's answers are checked.
"""

import functools
import random
import time

import numpy as np
import pytest

import fastttt
from fastttt import reference
from fastttt._bench import workloads
from fastttt._bench.timing import Work, race
from fastttt._bench.workloads import calls, held_as, positions

GAMES_OF_9_PLIES = 127_872


def assert_perfect(work_function, inputs, to_cell=lambda answer: answer):
    """A rival is only comparable if each of its moves keeps the outcome."""
    assert len(inputs) == 4520
    for board, one in zip(positions(), inputs, strict=True):
        assert to_cell(work_function(one)) in fastttt.analyze(board).optimal_moves, board


def empty_call_with_player():
    def empty(board, player):
        pass

    return calls_with_player("an empty Python function", empty, positions())


def calls_with_player(name, function, inputs):
    questions = [(one, board.turn) for one, board in zip(inputs, positions(), strict=True)]

    def run():
        call = function
        for one, player in questions:
            call(one, player)

    return Work(f"{name}, with player", run, len(questions))


def against_an_empty_call(compare, function, form, inputs, with_player):
    name = f"{function.__name__}, {form}"
    clock = time.thread_time  # a slow call's run outlasts its turn on a busy processor
    if with_player:
        compare(calls_with_player(name, function, inputs), empty_call_with_player(), clock=clock)
    else:
        compare(calls(name, function, inputs), workloads.empty_call(), clock=clock)


@pytest.mark.parametrize("with_player", [False, True])
@pytest.mark.parametrize("form", [*workloads.FORMS, "NumPy"])
def test_best_move(compare, form, with_player):
    boards = [*map(np.array, held_as("nested numbers"))] if form == "NumPy" else held_as(form)
    assert_perfect(fastttt.best_move, boards)
    against_an_empty_call(compare, fastttt.best_move, form, boards, with_player)


@pytest.mark.parametrize("with_player", [False, True])
@pytest.mark.parametrize("name", ["heuristic_move", "choose_move", "solve", "analyze"])
def test_other_calls(compare, name, with_player):
    form = "nested lists"
    against_an_empty_call(compare, getattr(fastttt, name), form, held_as(form), with_player)


def calls_with(name, function, inputs, keyword, value):
    """The work, and the same calls of an empty function. The keyword is written out, as a user
    writes it: unpacking a dict would add the same large cost to both sides."""
    names = {}
    exec(
        f"def empty(board, {keyword}): pass\n"
        f"def run(call, inputs):\n for one in inputs: call(one, {keyword}={value!r})",
        names,
    )
    sides = (name, function), ("an empty Python function", names["empty"])
    return [
        Work(
            f"{side}, {keyword}={value!r}",
            functools.partial(names["run"], call, inputs),
            len(inputs),
        )
        for side, call in sides
    ]


def rows_of(board, x, o, empty):
    cells = [{"X": x, "O": o, None: empty}[mark] for mark in board]
    return [cells[at : at + board.cols] for at in range(0, len(cells), board.cols)]


@pytest.mark.parametrize(
    ("form", "keyword", "value"),
    [
        ("nested lists", "marks", ("a", "b", None)),
        ("text", "time_limit", 0.5),
        ("text", "rules", "misere"),
    ],
)
def test_best_move_with_a_keyword(compare, form, keyword, value):
    boards = [rows_of(b, *value) for b in positions()] if keyword == "marks" else held_as(form)
    engine, options = fastttt.Engine(1), {keyword: value}
    for board in boards:
        assert fastttt.best_move(board, **options) == engine.best_move(board, **options)
    sides = calls_with(f"best_move, {form}", fastttt.best_move, boards, keyword, value)
    compare(*sides, clock=time.thread_time)


def test_best_move_with_vanishing_marks(compare):
    rng, texts, board = random.Random(0), [], fastttt.Board(rules="vanishing")
    while len(texts) < 4520:
        texts.append(board.notation)
        board = board.play(rng.choice(board.legal_moves))
        board = fastttt.Board(rules="vanishing") if board.is_over else board
    sides = calls_with("best_move, text", fastttt.best_move, texts, "rules", "vanishing")
    compare(*sides, clock=time.thread_time)


@functools.cache
def connect_four():
    """Each position of 200 random games, and the column that was played there."""
    rng, played = random.Random(0), []
    for _ in range(200):
        board = fastttt.Board.empty(6, 7, rules="gravity")
        while not board.is_over:
            played.append((board, rng.choice(board.legal_moves) % 7))
            board = board.drop(played[-1][1])
    return played


def test_reading_connect_four(compare):
    boards = [board for board, _ in connect_four()]
    lists = [rows_of(board, 1, -1, 0) for board in boards]
    assert [fastttt.Board(rows, rules="gravity") for rows in lists] == boards
    sides = calls_with("Board, 6x7 nested lists", fastttt.Board, lists, "rules", "gravity")
    compare(*sides, clock=time.thread_time)


def test_drop(compare):
    class Empty:
        def drop(self, col):
            pass

    def drops(name, played):
        def run():
            for board, col in played:
                board.drop(col)

        return Work(name, run, len(played))

    rival = drops("an empty Python method", [(Empty(), col) for _, col in connect_four()])
    compare(drops("Board.drop, 6x7", connect_four()), rival, clock=time.thread_time)


def test_process(compare):
    compare(workloads.one_move_process(), workloads.bare_process())


# What a user would write instead.


def test_plain_dict(compare):
    answers = {text: fastttt.best_move(text) for text in held_as("text")}

    def look_up(board):
        return answers[board]

    rival = calls("a function that reads a dict", look_up, held_as("text"))
    compare(workloads.moves("text"), rival)


def test_cached_reference(compare):
    cached = functools.cache(reference.best_move)
    assert_perfect(cached, held_as("text"))
    rival = calls("the reference, functools.cache", cached, held_as("text"))
    compare(workloads.moves("text"), rival)


def test_reference(compare):
    rival = calls("the reference, warm", reference.best_move, held_as("text"))
    assert_perfect(reference.best_move, held_as("text"))
    compare(workloads.moves("text"), rival)


def test_cold_reference(compare):
    forget = reference._classic_choice.cache_clear
    rival = calls("the reference, cold", reference.best_move, held_as("text"), forget)
    compare(workloads.moves("text"), rival)


# easyAI


def test_easyai(compare):
    search, games = easyai()
    compare(workloads.moves("flat numbers"), calls("easyAI, warm table", search, games))


def easyai():
    easyAI = pytest.importorskip("easyAI")
    from easyAI.games import TicTacToe

    class Keyed(TicTacToe):
        def ttentry(self):
            return (*self.board, self.current_player)

    def game_at(board):
        game = Keyed(players=[None, None])
        game.board = [{None: 0, "X": 1, "O": 2}[mark] for mark in board]
        game.current_player = 1 if board.turn == "X" else 2
        return game

    # Last moves first, so that each entry ends up exact and a later call is a single lookup.
    search = easyAI.Negamax(9, tt=easyAI.TranspositionTable())
    games = [game_at(board) for board in positions()]
    for game in reversed(games):
        search(game)
    assert_perfect(search, games, lambda move: move - 1)
    return search, games


# OpenSpiel. Its Python package has the game in C++ and alpha-beta in Python.


@pytest.fixture
def spiel():
    return pytest.importorskip("pyspiel").load_game("tic_tac_toe")


@pytest.fixture
def alpha_beta(spiel):
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    return functools.partial(alpha_beta_search, spiel)


def state_at(spiel, board):
    cells = {side: [cell for cell, mark in enumerate(board) if mark == side] for side in "XO"}
    state = spiel.new_initial_state()
    while moves := cells["XO"[state.current_player()]]:
        state.apply_action(moves.pop())
    return state


def test_openspiel_best_move(compare, spiel, alpha_beta):
    states = [state_at(spiel, board) for board in positions()]
    assert_perfect(alpha_beta, states, lambda answer: answer[1])
    compare(workloads.moves("text"), calls("OpenSpiel alpha-beta", alpha_beta, states))


@pytest.mark.parametrize(
    ("rows", "cols", "k", "count"), [(3, 3, 3, 500), (6, 6, 4, 100), (15, 15, 5, 10)]
)
def test_whole_games(compare, rows, cols, k, count):
    """Both sides play the same games, each against OpenSpiel's fastest class for that size."""
    load = pytest.importorskip("pyspiel").load_game
    names = [f"mnk(m={cols},n={rows},k={k})", f"gomoku(size={rows},connect={k})"]
    ours, rng = workloads.games(rows, cols, k, count), random.Random()

    def games_of(name):
        spiel = load(name)

        def run():
            draw = rng.random
            for _ in range(count):
                state = spiel.new_initial_state()
                while not state.is_terminal():
                    moves = state.legal_actions()
                    state.apply_action(moves[int(draw() * len(moves))])
            return moves

        return Work(f"OpenSpiel's {name}", run, count, lambda: rng.seed(0))

    rivals = [*map(games_of, names + ["tic_tac_toe"] * (rows == 3))]
    # One game of another length would shift the dice for all that follow.
    assert len({work.prepare() or tuple(work.run()) for work in (ours, *rivals)}) == 1
    times = race(rivals, 0.1)
    compare(ours, rivals[times.index(min(times))])


def test_perft(compare, spiel):
    def walk(state, depth):
        moves = state.legal_actions()  # none once the game is over
        if depth == 1:
            return len(moves)  # the last ply is counted and not played, as in our perft
        count, player = 0, state.current_player()
        for move in moves:
            state.apply_action(move)
            count += walk(state, depth - 1)
            state.undo_action(player, move)
        return count

    ours = workloads.perft_9()
    rival = Work("OpenSpiel, apply and undo", lambda: walk(spiel.new_initial_state(), 9))
    assert ours.run() == rival.run() == GAMES_OF_9_PLIES
    compare(ours, rival)
