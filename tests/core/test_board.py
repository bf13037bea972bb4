"""Board and the rules on every size, against the reference."""

import copy
import pickle
import random

import pytest
from support import random_position

import fastttt
from fastttt import Board, GameOverError, IllegalMoveError, InvalidBoardError, reference

# Thin boards, and cell counts on either side of 64, 128, 192, 256, 320 and 384.
SIZES = [
    *[(1, 2, 2), (2, 1, 2), (2, 2, 2), (1, 20, 3), (20, 1, 4), (2, 12, 3), (3, 3, 2), (3, 7, 5)],
    *[(4, 4, 3), (7, 9, 4), (8, 8, 5), (5, 13, 4), (13, 5, 6), (8, 16, 5), (10, 13, 5)],
    *[(12, 16, 5), (14, 14, 6), (16, 16, 5), (13, 20, 4), (16, 20, 5), (19, 17, 5), (20, 20, 5)],
]
each_size = pytest.mark.parametrize("size", SIZES, ids=str)


def status(board):
    return board.turn, board.winner, board.is_over, board.winning_cells, board.legal_moves


def expected_status(position):
    winner, over = position.winner(), position.is_over()
    cells = {cell for line in position.lines_of(winner) for cell in line}
    moves = () if over else tuple(position.moves())
    return position.turn, winner, over, tuple(sorted(cells)), moves


@each_size
def test_random_games_follow_the_reference(size):
    rng = random.Random(str(size))
    for player in "XO" * (1 if size[0] * size[1] > 100 else 4):
        board = Board.empty(*size, player)
        position = reference._position(board)
        while not board.is_over:
            if rng.random() < 4 / len(board.legal_moves):
                assert status(board) == expected_status(position), board
                assert fastttt.heuristic_move(board) == reference.heuristic_move(board), board
            cell = rng.choice(board.legal_moves)
            before, board, position = position, board.play(cell), position.play(cell)
        assert not before.is_over()
        assert status(board) == expected_status(position), board
        assert Board(board.notation, k=board.k).winner == board.winner


@each_size
def test_arrangements_are_judged_as_the_reference_judges_them(size):
    rows, cols, k = size
    rng = random.Random(str(size))
    for _ in range(20):
        weights = rng.random(), rng.random(), rng.random()
        grid = [rng.choices("XO.", weights, k=cols) for _ in range(rows)]
        player = rng.choice([None, "X", "O"])
        try:
            expected = expected_status(reference._position(grid, player, k))
        except InvalidBoardError:
            with pytest.raises(InvalidBoardError):
                Board(grid, player, k=k)
        else:
            assert status(Board(grid, player, k=k)) == expected


@each_size
def test_perft_equals_a_plain_walk(size):
    def walk(board, depth):
        if depth == 1:
            return len(board.legal_moves)
        return sum(walk(board.play(cell), depth - 1) for cell in board.legal_moves)

    rng = random.Random(str(size))
    board = random_position(rng, *size, free=8)
    assert fastttt.perft(board, 0) == 1
    for depth in range(1, 5 if len(board.legal_moves) <= 8 else 3):
        assert fastttt.perft(board, depth) == walk(board, depth), (board, depth)
    assert fastttt.perft(board, 401) == 0


def test_perft_of_a_finished_game():
    assert [fastttt.perft("XXX/OO./...", depth) for depth in range(3)] == [1, 0, 0]


@pytest.mark.parametrize("size", [(3, 3, 3), (5, 13, 4), (9, 15, 5), (20, 20, 5)], ids=str)
def test_every_run_of_k_wins_unless_it_wraps_round_an_edge(size):
    rows, cols, k = size
    lines = {tuple(line.cells) for line in reference._lines(*size)}
    for step in 1, cols - 1, cols, cols + 1:
        for first in range(rows * cols - (k - 1) * step):
            run = tuple(range(first, first + k * step, step))
            grid = [[0] * cols for _ in range(rows)]
            for cell in run:
                grid[cell // cols][cell % cols] = 1
            assert Board(grid, "O", k=k).winning_cells == (run if run in lines else ())


@pytest.mark.parametrize(
    ("text", "player", "turn"),
    [
        (".../.../...", None, "X"),
        ("X../.../...", None, "O"),
        ("O../.../...", None, "X"),
        ("XO./.../...", None, "X"),
        ("XO./.../...", "o", "O"),
        ("XX./X../...", "X", "X"),
        ("XXX/OO./...", "X", "O"),
        ("OOO/XX./...", None, "X"),
        ("OOO/XX./X..", "O", "X"),
        ("XXX/OO./OO.", "X", "O"),
    ],
)
def test_side_to_move(text, player, turn):
    assert Board(text, player).turn == turn


@pytest.mark.parametrize(
    ("text", "player", "k", "cause"),
    [
        ("XX./.../...", None, None, "2 X and 0 O .* player"),
        ("OO./O../X..", None, None, "1 X and 3 O .* player"),
        ("XXX/OOO/...", None, None, "both sides"),
        ("XXX/OOO/...", "X", None, "both sides"),
        ("XXX/OO./XXX", "O", None, "no single move"),
        ("XXXXXX/OO.OO./.....O", None, 3, "no single move"),
        ("XXX/OO./OO.", None, None, "X has won, yet O has more marks.* player"),
        ("..../....", None, None, "no default k"),
        (".../.../...", None, 4, "k is 4"),
        (".../.../...", None, 1, "k is 1"),
        (".../.../...", None, 0, "k is 0"),
    ],
)
def test_impossible_boards_name_their_cause(text, player, k, cause):
    with pytest.raises(InvalidBoardError, match=cause):
        Board(text, player, k=k)


def test_one_move_may_complete_several_lines():
    assert Board("XXX/XOO/XOO").winning_cells == (0, 1, 2, 3, 6)
    assert Board("XXXXX/OO.OO", k=3).winning_cells == (0, 1, 2, 3, 4)


def test_the_default_k():
    sizes = (3, 3), (3, 9), (9, 4), (5, 5), (20, 20)
    assert [Board.empty(*size).k for size in sizes] == [3, 3, 4, 5, 5]


def test_a_board_keeps_its_k_and_turn_unless_they_are_given():
    board = Board.empty(4, 4, 3, "O")
    assert Board(board) == board
    assert Board(board, "X") == Board.empty(4, 4, 3)
    assert Board(board, k=4) == Board.empty(4, 4, 4, "O")


def test_text_of_every_shape_reads_back():
    rng = random.Random(1)
    for rows, cols in [(r, c) for r in range(1, 21) for c in range(1, 21) if r * c > 1]:
        board = Board.empty(rows, cols, rng.randint(2, max(rows, cols)), rng.choice("XO"))
        for moves in 0, 1, rng.randrange(40):
            for _ in range(moves):
                board = board if board.is_over else board.play(rng.choice(board.legal_moves))
            assert eval(repr(board)) == board
            assert Board(board.notation, board.turn, k=board.k) == board
            assert Board(str(board), board.turn, k=board.k, rules="plain") == board


def test_repr_leaves_out_what_is_inferred():
    assert repr(Board("xo./.x./...")) == "Board('XO./.X./...')"
    assert repr(Board.empty(1, 4, 3, "O")) == "Board('..../', 'O', k=3)"


@each_size
def test_canonical_is_one_of_the_images_and_the_same_for_all(size):
    rows, cols, k = size
    board = random_position(random.Random(str(size)), *size, free=rows * cols * 2 // 3)
    grids = [board.notation.split("/")[:rows]]
    grids += [grid[::-1] for grid in grids]
    grids += [[row[::-1] for row in grid] for grid in grids]
    if rows == cols:
        grids += [list(zip(*grid, strict=True)) for grid in grids]
    images = {Board([list(row) for row in grid], board.turn, k=k) for grid in grids}
    assert {image.canonical() for image in images} == {board.canonical()}
    assert board.canonical() in images


def test_equality_takes_size_k_marks_and_turn():
    board = Board.empty(3, 4)
    others = Board.empty(4, 3), Board.empty(3, 4, 4), Board.empty(3, 4, 3, "O"), board.play(0)
    assert len({board, Board("..../..../...."), *others}) == 5
    assert board != board.notation


def test_cells_count_by_rows():
    board = Board.empty(3, 5).play((1, 3)).play(14)
    assert board.notation == "...../...X./....O"
    assert (board[8], board[1, 3], board[2, 4], board[0]) == ("X", "X", "O", None)
    assert list(board) == [board[cell] for cell in range(15)]


@pytest.mark.parametrize("cell", [-1, 15, (3, 0), (0, 5), (0, -1), 10**30], ids=str)
def test_a_cell_off_the_board(cell):
    board = Board.empty(3, 5)
    with pytest.raises(IllegalMoveError, match="off the board"):
        board.play(cell)
    with pytest.raises(IndexError, match="off the board"):
        board[cell]


def test_illegal_moves():
    with pytest.raises(IllegalMoveError, match="cell 4 is taken by X"):
        Board().play(4).play(4)
    with pytest.raises(GameOverError, match="X has won"):
        Board("XXX/OO./...").play(8)
    with pytest.raises(GameOverError, match="draw"):
        Board("XOX/OXX/OXO").play(0)


def test_a_board_cannot_be_changed():
    source = [["X", None, None], [None, "O", None], [None, None, None]]
    before = copy.deepcopy(source)
    board = Board(source)
    for call in Board.canonical, fastttt.best_move, fastttt.analyze, lambda b: b.play(8):
        call(board)
    assert source == before
    source[0][0] = None
    for name in "rows", "k", "turn", "notation", "winner", "anything":
        with pytest.raises(AttributeError):
            setattr(board, name, 1)
    with pytest.raises(TypeError):
        board[0] = "O"
    assert board.notation == "X../.O./..."
    assert fastttt.heuristic_move(board) == 2


def test_a_cell_may_be_a_name_and_on_a_cube_three_numbers():
    assert Board().play("c1") == Board().play("C1") == Board().play(8)
    cube = Board.empty(16, 4, rules="cube")
    assert cube.play((1, 2, 3)) == cube.play(27)
    assert cube.play(27)[1, 2, 3] == Board().play(8)["c1"] == "X"
    for board, cell in (Board(), "d1"), (Board(), "centre"), (cube, (0, 4, 0)), (cube, (4, 0, 0)):
        with pytest.raises(IllegalMoveError):
            board.play(cell)


class Slotted(Board):
    __slots__ = ("__hidden", "tags", "unset")

    def __new__(cls, tags):
        board = super().__new__(cls, "X../.../...", rules="misere")
        board.tags = board.__hidden = tags
        return board


class Noted(Slotted):
    pass


@pytest.mark.parametrize("kind", [Slotted, Noted])
def test_a_copy_or_pickle_of_a_subclass_keeps_its_attributes(kind):
    board = kind(["easy"])
    if kind is Noted:
        board.note = "mine"
    pickles = [pickle.loads(pickle.dumps(board, protocol)) for protocol in range(6)]
    for other in copy.copy(board), copy.deepcopy(board), *pickles:
        assert (type(other), other, other.tags) == (kind, board, ["easy"])
        assert other._Slotted__hidden is other.tags
        assert getattr(other, "note", None) == getattr(board, "note", None)
        assert not hasattr(other, "unset")


def test_a_board_is_an_array_of_signs():
    numpy = pytest.importorskip("numpy")
    board = Board("XO../...X", k=2)
    array = numpy.asarray(board)
    assert (array.dtype, array.tolist()) == (numpy.int8, [[1, -1, 0, 0], [0, 0, 0, 1]])
    assert numpy.array([board, board], dtype=float).shape == (2, 2, 4)
    array[0, 0] = 0
    assert board[0] == "X"


@pytest.mark.parametrize(
    ("size", "rules", "count"),
    [((3, 3), "plain", 8), ((1, 5, 3), "plain", 2), ((6, 7), "gravity", 2), ((16, 4), "cube", 192)],
)
def test_symmetries_start_with_the_identity_and_keep_the_game(size, rules, count):
    empty = Board.empty(*size, rules=rules)
    symmetries, cell = empty.symmetries(), empty.legal_moves[1]
    assert (len(symmetries), symmetries[0]) == (count, tuple(range(size[0] * size[1])))
    assert len({empty.play(symmetry[cell]).canonical() for symmetry in symmetries}) == 1
