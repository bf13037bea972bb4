"""Saved games: Piskvork's files, SGF, moves under tags, episodes and links."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cases
from terminal import assert_refused, command

from fastttt import Board, GameOverError, IllegalMoveError, InvalidBoardError, review

GOMOKU = Board.empty(15, 15)
RECORDS = cases("records")
EPISODE = next(case["text"] for case in RECORDS if "episode" in case["what"])

SAVED = "Piskvorky 7x6, 11:11, 1\n1,2,0\n7,6,15\n3,1\n"


def review_saved(text, *options):
    return command("review", "-", "--time", 0, "--json", *options, stdin=text)


@pytest.mark.parametrize(
    ("data", "rules"),
    [
        (SAVED, "plain"),
        (SAVED.replace("\n", "\r\n") + "-1\r\n", "plain"),
        ((SAVED + "pbrain-p\xed\u0161q 7.exe\n5inrow.exe\n0\n").encode("cp1250"), "plain"),
        ("\ufeff" + SAVED + "\nA.zip\nB.zip\n-1\n1,Freestyle15_1\n", "plain"),
        (SAVED + "A.zip\nB.zip\n-1\n2,Standard1\n", "exact"),
    ],
)
def test_piskvork_s_files(data, rules):
    moves = json.loads(review_saved(data).out)
    assert [move["cell"] for move in moves] == [7, 41, 2]
    assert [moves[0][key] for key in ("rows", "cols", "k", "rules")] == [6, 7, 5, rules]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAVED + "0,3,0\n", "line 5, '0,3,0': move 4 is off the board"),
        (SAVED + "4,,0\n-1\n", "line 5"),
        (SAVED + "4;4;0\n", "line 5"),
        (SAVED + "4,x,0\n", "line 5"),
        (SAVED + "-1\n" + SAVED, "line 6"),
        (SAVED + "pass\n4,4,0", "line 5, 'pass': that is no move, yet moves follow"),
        (SAVED + "1,2,0\n", "move 4"),
        (SAVED + "-1\n1,Renju\n", "'renju', are not played here; pass --rules"),
        (SAVED.replace(", 1\n", ", 2\n"), "line 1"),
        (SAVED.replace("7x6", "30x30"), "the limit is 20"),
    ],
)
def test_a_bad_saved_game(text, cause):
    assert_refused(review_saved(text), cause)


def test_a_saved_game_and_the_options():
    assert review_saved(SAVED + "1,Renju\n", "--rules", "plain", "--board", "6x7").status == 0
    assert_refused(review_saved(SAVED, "--board", "15x15"), "6x7")


def end_of(ran):
    assert ran.err == ""
    last = json.loads(ran.out)[-1]
    return Board(last["board"], last["turn"], k=last["k"], rules=last["rules"]).play(last["cell"])


@pytest.mark.parametrize("case", RECORDS, ids=lambda case: case["what"])
def test_the_cases(case, tmp_path):
    source = case["text"]
    if "name" in case:
        source = tmp_path / case["name"]
        source.write_bytes(case["text"].encode())
    game = "--board", case["board"], "--rules", case["rules"]
    ran = command("review", source, *game, "--time", 0, "--json")
    if ran.status:
        assert re.search(case["or_error"], ran.err)
    else:
        assert end_of(ran).notation == case["notation"]


def test_who_began_a_piskvork_game(tmp_path):
    def first_mover(text, *options):
        return json.loads(review_saved(text, *options).out)[0]["turn"]

    assert first_mover(SAVED) == first_mover(SAVED, "--board", "6x7") == "O"
    assert first_mover(SAVED.replace(", 1\n", ", 0\n")) == "X"
    assert first_mover(SAVED, "--player", "X") == "X"
    (tmp_path / "cut.psq").write_text("1,2\n2,1\n")
    assert_refused(command("review", tmp_path / "cut.psq"), "Piskvorky")


@pytest.mark.parametrize(
    "text",
    [
        "(;B[hh];W[ig];B[gi])",
        "\ufeff(\r\n;GM[4] FF[4]\r\nSZ[15:15]RU[Freestyle]\r\n;B [hh]\r\n;W[ig]\r\n;B[gi]\r\n)\r\n",
        r"(;SZ[15]PB[a (b];B[hh]C[;W[aa\] or )];W[ig]BL[3];B[gi];W[resign])",
        "(;SZ[15];B[hh](;W[ig](;B[gi])(;B[aa]))(;W[bb];B[cc]))",
        "(;SZ[15]RU[0]AB[hh]AW[ig][aa]AE[aa];B[gi];W[])",
        "(;GaMe[4]SiZe[15];Black[hh];White[ig];Black[gi])",
        '[Size "15"]\n[Date "?"]\n\n1. h8 {best; (really} i9 $2 ; or h1?\n2. g7 *',
        '[Board "15x15"] [Variant "Standard"] 1. h8 i9 (1... g9 (1... a1) 2. a2) 2. g7',
        '[Size "15"] [SetUp "0"]\n(7, 7) (6 8) (8, 6)',
    ],
)
def test_one_game_in_many_records(text):
    game = GOMOKU.after("h8 i9 g7")
    assert end_of(review_saved(text)) == GOMOKU.after(text) == game


def test_a_record_says_what_the_game_is():
    ran = review_saved("(;SZ[7:6]RU[Standard]AB[aa:bb]AW[gf];W[ca])")
    assert end_of(ran) == Board(f"XXO..../XX...../{'......./' * 3}......O", "X", rules="exact")
    assert end_of(review_saved("(;SZ[3];W[bb])")) == Board(".../.O./...")
    assert end_of(review_saved("(;SZ[20];B[tt])"))[399] == "X"
    ran = review_saved('[Game "Connect Four"] [First "O"] [K "3"] 447')
    assert end_of(ran) == Board.empty(6, 7, 3, "O", rules="gravity").after("ddg")
    ran = review_saved('[Site "PlayOK"] [GameType "61,15"] 1. h8 i9 2. g7 white 3. -- a1 4. b1 0-1')
    assert end_of(ran) == Board.empty(15, 15, rules="exact").after("h8 i9 g7 a1 b1")
    four = Board.empty(6, 7, rules="gravity")
    assert end_of(review_saved(EPISODE)) == four.after(EPISODE) == four.after("dceb")
    assert four.after("https://solver.example/?pos=445", first_column=1) == four.after("dde")
    [move] = review(Board(), "(;SZ[3]AB[aa][ba]AW[ab][bb];W[cb])")
    assert (move.board, move.is_mistake) == (Board("XX./OO./...", "O"), False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;B[hh];B[ig])", "move 2, 'B[ig]': it is written as X's"),
        ("(;PL[W];B[hh])", "O is to move"),
        ("(;B[hh];W[];B[ig])", "move 2, 'W[]': a move is two letters, and nobody may pass"),
        ("(;B[hh];AW[aa];W[ig])", "AW changes the stones after move 1"),
        ("(;SZ[9]AB[jj];W[aa])", "setup stone"),
        ("(;SZ[9];B[jj])", "off the board"),
        ("(;SZ[9];SZ[15];B[aa])", "twice"),
        ("(;B[hh])(;B[aa])", "one game at a time"),
        ("(;B[hh];W[ig]", "cut short"),
        ("(;B[hh];W[ig", "not SGF"),
        ("(;RU[Renju];B[hh])", "--rules"),
        ("(;GM[1];B[hh])", "GM[1]"),
        ('[Rule "Renju"] b2', "--rules"),
        ('[FEN "X../.../..."] b2', "sets up a position"),
        ('[Size "3"] [Size "4"] b2', "disagrees"),
        ('[Size "big"] b2', "no size"),
        ('[Event "1"] b2 *\n[Event "2"] a1 *', "one game at a time"),
        ('[Event "1"] b2 (a1 c3', "no end"),
        ('[Event "1"] b2; a1; c3', "moves, or a comment"),
        ('[Game "Connect 4"] 4 4 (3) 7', "may be a variation"),
        ('[Event "1"] b2 {a1 c3', "no move"),
        ('[Site "PlayOK"] 1. b2 a1 2. c3 white 4. a2', "out of step"),
        ('[Event "1"] 1. b2 -- 2. a1', "nobody may pass"),
        ('[Event "1"] 1... b2 2. a1', "written as O's"),
        ('[Width "4"] [Height "4"] b2', "'width' is not read"),
        ('{"moves": [4]}', "JSON"),
        (EPISODE.replace('"action": 3', '"action": null'), "bad action"),
        ("https://solver.example/game/4", "link"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_not_heeded_is_refused(text, cause):
    assert_refused(review_saved(text), cause)


@pytest.mark.parametrize(
    ("board", "text", "cause"),
    [
        (GOMOKU, "(;SZ[19];B[hh])", "size is 19x19, but the board's is 15x15"),
        (GOMOKU, "(;RU[1];B[hh])", "rule set is exact"),
        (GOMOKU, '[K "4"] h8', "k is 4"),
        (Board.empty(6, 7), SAVED, "first mover is O"),
        (GOMOKU.play(0), "(;AB[hh];W[ig])", "the board has others"),
    ],
)
def test_a_record_must_fit_the_board(board, text, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        board.after(text)


PIECES = ["(", ")", ";", "[", "]", '"', "B", "AW", "SZ", "PL", "[aa]", "[3]", "b2", " ", "{", "}"]


@given(
    st.sampled_from(["(;", '[Size "3"]', "Piskvorky 3x3\n", "{"]),
    st.lists(st.sampled_from(PIECES), max_size=12),
)
def test_any_record_is_played_or_refused(start, pieces):
    try:
        end = Board().after(start + "".join(pieces))
    except (IllegalMoveError, GameOverError, InvalidBoardError):
        return
    assert (end.rows, end.cols) == (3, 3)
