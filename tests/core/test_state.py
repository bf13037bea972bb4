"""Boards whose marks alone do not give the position: Ultimate's and the vanishing game's."""

import copy
import pickle
import random

import pytest

from fastttt import Board, IllegalMoveError, InvalidBoardError, best_move, perft

GAMES = "ultimate", "ultimate_majority", "vanishing"
SMALL = 0, 1, 2, 9, 10, 11, 18, 19, 20  # the cells of the first small board


def played(rules, seed, player="X"):
    rng, board = random.Random(seed), Board(player=player, rules=rules)
    yield board
    while not board.is_over:
        yield (board := board.play(rng.choice(board.legal_moves)))


def marks_of(board):
    return board.notation.partition(":")[0]


@pytest.mark.parametrize("rules", GAMES)
def test_every_way_of_writing_a_board_gives_it_back(rules):
    for board in (board for seed in range(10) for board in played(rules, seed)):
        assert Board(board.notation, board.turn, k=board.k, rules=rules) == board
        assert Board(str(board), rules=rules) == eval(repr(board)) == Board(board) == board
        assert Board(board.notation.upper().encode(), rules=rules) == board
        assert pickle.loads(pickle.dumps(board)) == copy.copy(board) == board
        active = board.active[0] if len(board.active) == 1 else "any"
        state = {"order": board.order} if rules == "vanishing" else {"active": active}
        assert Board(list(board), rules=rules, **state) == board


@pytest.mark.parametrize("rules", GAMES)
def test_a_missing_state_is_inferred_rightly_or_refused(rules):
    inferred = refused = 0
    for board in (board for seed in range(30) for board in played(rules, seed)):
        try:
            assert Board(marks_of(board), rules=rules) == board
            inferred += 1
        except InvalidBoardError as error:
            refused += error.mend[0].option in ("active", "order")
    assert inferred > 50
    assert refused > 50


@pytest.mark.parametrize("rules", GAMES)
def test_the_images_of_a_game_share_its_canonical_boards(rules):
    rng, board = random.Random(1), Board(rules=rules)
    images = dict.fromkeys(board.symmetries(), board)
    while not board.is_over:
        board = board.play(cell := rng.choice(board.legal_moves))
        images = {symmetry: image.play(symmetry[cell]) for symmetry, image in images.items()}
        assert {image.canonical() for image in images.values()} == {board.canonical()}
        assert board.canonical() in images.values()


def test_a_move_sends_play_to_a_small_board():
    board = Board(rules="ultimate").play(30)
    assert (board.active, board.small_winners, board.order) == ((0,), (None,) * 9, ())
    assert board.legal_moves == (0, 1, 2, 9, 10, 11, 18, 19, 20)
    with pytest.raises(IllegalMoveError, match="active small board, 0"):
        board.play(40)


def test_the_oldest_mark_leaves_and_its_cell_is_not_free_before():
    board = Board(rules="vanishing").after([0, 3, 1, 4, 8, 7])
    with pytest.raises(IllegalMoveError, match="taken"):
        board.play(0)
    board = board.play(2)
    assert (board.notation, board.winner) == (".XX/OO./.OX:314872", None)
    assert best_move(board.notation, rules="vanishing") == best_move(board)


CENTRE = "........./" * 4 + "....X...." + "/........." * 4
THRICE = marks_of(Board(rules="ultimate").after([40, 30, 10, 31, 13, 32, 15]))
WON = "XXXXXXXXX" + "/........." * 8


@pytest.mark.parametrize(
    ("source", "keywords", "cause"),
    [
        (CENTRE, {"rules": "ultimate", "active": 0}, "cannot be 0"),
        (CENTRE, {"rules": "ultimate", "active": "any"}, "cannot be any"),
        (CENTRE, {"rules": "ultimate", "active": 9}, "at most 8"),
        (CENTRE + ":4", {"rules": "ultimate", "active": 3}, "state is 4"),
        (CENTRE + ":4", {}, 'rules="ultimate"'),
        (CENTRE, {"active": 4}, "no small boards"),
        (CENTRE, {"rules": "ultimate", "k": 4}, "k=3, not k=4"),
        ("XXX....../OOO......" + "/........." * 7, {"rules": "ultimate"}, "after it was won"),
        ("X../.../...", {"rules": "ultimate"}, "9x9"),
        ("XO./X../...", {"rules": "vanishing"}, "order"),
        ("XO./X../...", {"rules": "vanishing", "order": [0, 3, 1]}, "taking turns"),
        ("XO./X../...", {"rules": "vanishing", "order": [0, 1]}, "each marked cell"),
        ("X../.../...", {"rules": "vanishing", "order": []}, "no cells"),
        ("XO./.../...:01", {"rules": "vanishing", "player": "O"}, "other side"),
        ("XOX/XOO/OX.", {"rules": "vanishing"}, "three marks"),
        ("XO./.../...:01", {}, 'rules="vanishing"'),
        ("XO./.../...", {"rules": "vanishing", "order": range(7)}, "still on the board"),
        ("O" + CENTRE[1:], {"rules": "ultimate"}, "sent to"),
        ("O" + CENTRE[1:], {"rules": "ultimate", "active": 0}, "sent to"),
        (THRICE, {"rules": "ultimate", "active": 4}, "cannot be 4"),
        (WON + ":zzz", {"rules": "ultimate", "player": "O"}, "cell"),
        (WON + ":44", {"rules": "ultimate", "player": "O"}, "cannot be 44"),
    ],
)
def test_a_state_that_does_not_fit_is_refused(source, keywords, cause):
    with pytest.raises(InvalidBoardError, match=cause):
        Board(source, **keywords)


@pytest.mark.parametrize("first", "XO")
def test_a_list_of_small_boards_is_not_taken_for_rows(first):
    for seed in range(10):
        for board in list(played("ultimate", seed, first))[8:30]:
            cells, active = list(board), board.active[0] if len(board.active) == 1 else "any"
            assert Board(cells, board.turn, rules="ultimate", active=active) == board
            smalls = [[cells[27 * (b // 3) + 3 * (b % 3) + at] for at in SMALL] for b in range(9)]
            for player in None, board.turn:
                with pytest.raises(InvalidBoardError, match="only as nine small boards"):
                    Board(smalls, player, rules="ultimate", active=active)


def test_a_named_player_may_set_up_any_marks():
    board = Board(list("O" + CENTRE.replace("/", "")[1:]), "X", rules="ultimate", active=8)
    assert board.active == (8,)


def test_an_endless_count_is_refused_by_its_depth():
    with pytest.raises(ValueError, match="depth must be at most 400"):
        perft(Board(rules="vanishing"), 401)
