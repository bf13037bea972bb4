"""The proof checker: against brute force, and on damaged and forged files."""

import ast
import functools
import gzip
import inspect
import itertools
import json
import random
import shutil
import sys
from pathlib import Path

import pytest
from support import ROOT, random_position, run_python

from fastttt import Board, checker, proof
from fastttt.proof import InvalidProofError

FIXTURES = ROOT / "tests" / "fixtures"
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}
SMALL_GAMES = [(3, 3, 3, 9), (3, 4, 3, 9), (4, 4, 3, 9), (4, 4, 4, 9), (4, 5, 4, 9), (2, 7, 3, 9)]


@functools.cache
def minimax(lines, own, enemy, free):
    """1, 0 or -1 for the side to move."""
    if any(line & enemy == line for line in lines):
        return -1
    best = -1 if free else 0
    for cell in checker.members(free):
        best = max(best, -minimax(lines, enemy, own | 1 << cell, free ^ 1 << cell))
        if best == 1:
            break
    return best


def true_outcome(claim):
    rows = claim["board"].rstrip("/").split("/")
    lines = tuple(checker.lines_of(len(rows), len(rows[0]), claim["k"], claim["rules"]))
    own, enemy, free = (
        sum(1 << cell for cell, mark in enumerate("".join(rows)) if mark == wanted)
        for wanted in (claim["turn"], "XO".replace(claim["turn"], ""), ".")
    )
    return OUTCOMES[minimax(lines, own, enemy, free)]


def claim_of(board=".../.../...", outcome="draw", **changes):
    claim = {"format": "fastttt-proof", "version": 1, "board": board, "k": 3, "rules": "plain"}
    return claim | {"turn": "X", "outcome": outcome} | changes


def small_proofs(path, game, count):
    *size, most_free = game
    rng = random.Random(str(game))
    for _ in range(count):
        proof.write(random_position(rng, *size, rng.randint(most_free - 3, most_free)), path)
        claim, *steps = path.read_text().splitlines()
        yield json.loads(claim), [step.split() for step in steps]


def accepts(claim, steps):
    """Whether the steps start with a proof of the claim."""
    rest = ([word.encode() for word in step] for step in steps)
    try:
        checker.check_claim(claim, lambda: next(rest, [b"cut"]))
    except InvalidProofError:
        return False
    return True


def changed_claim(rng, claim):
    board = list(claim["board"])
    cells = [i for i, mark in enumerate(board) if mark != "/"]
    for cell in rng.sample(cells, rng.choice([0, 1, 1, 2])):
        board[cell] = rng.choice("XO.")
    others = [{}, {}, {"turn": rng.choice("XO")}, {"outcome": rng.choice(list(OUTCOMES.values()))}]
    others += [{"k": claim["k"] + rng.choice([-1, 1])}, {"rules": "torus"}]
    return claim | {"board": "".join(board)} | rng.choice(others)


def changed_steps(rng, steps):
    steps = [list(step) for step in steps]
    at, other = rng.randrange(len(steps)), rng.choice(steps)
    word = rng.randrange(len(steps[at]))
    match rng.randrange(6):
        case 0:
            del steps[at : at + rng.randint(1, 3)]
        case 1:
            steps.insert(at, other)
        case 2:
            steps[at] = other
        case 3:
            steps[at][word] = rng.choice(["-", str(rng.randrange(20)), rng.choice(other)])
        case 4:
            del steps[at][max(word, 1) :]
    return steps or [["end"]]


@pytest.mark.parametrize("game", SMALL_GAMES, ids=str)
def test_no_change_gets_a_false_claim_accepted(tmp_path, monkeypatch, game):
    monkeypatch.setattr(checker, "Game", functools.cache(checker.Game))
    rng, accepted, refused = random.Random(1), 0, 0
    for claim, steps in small_proofs(tmp_path / "proof", game, 12):
        assert claim["outcome"] == true_outcome(claim)
        for _ in range(120):
            forged = changed_claim(rng, claim)
            if accepts(forged, changed_steps(rng, steps) if rng.random() < 0.5 else steps):
                assert forged["outcome"] == true_outcome(forged), (claim, forged)
                accepted += forged != claim
            else:
                refused += 1
    assert refused > accepted > 25


@pytest.mark.parametrize("game", SMALL_GAMES, ids=str)
def test_every_margin_holds_by_brute_force(tmp_path, monkeypatch, game):
    """The rival gets as many extra marks as each branch's margin allows, and must still fail."""
    rng, branch, extras = random.Random(2), checker.Plan.branch, []

    def tested_branch(plan, hero, rival):
        zone, risks = yield from branch(plan, hero, rival)
        lines, free = tuple(plan.game.lines), plan.game.cells & ~(hero.marks | rival.marks)
        limits = [divmod(bit, len(lines)) for bit in checker.members(risks)]
        outside = list(checker.members(free & ~zone))
        for _ in outside:
            extra = 0
            for cell in rng.sample(outside, len(outside)):
                if all(((extra | 1 << cell) & lines[i]).bit_count() < n for n, i in limits):
                    extra |= 1 << cell
            assert not any(line & ~(rival.marks | extra) == 0 for line in lines)
            assert minimax(lines, rival.marks | extra, hero.marks, free ^ extra) <= -plan.must_win
            extras.append(extra)
        return zone, risks

    monkeypatch.setattr(checker.Plan, "branch", tested_branch)
    for claim, steps in small_proofs(tmp_path / "proof", (*game[:3], 11), 60):
        assert accepts(claim, steps)
    assert any(extras)


def sides_of(game, text):
    hero, rival = (sum(1 << i for i, mark in enumerate(text) if mark == own) for own in "XO")
    return game.side(hero, rival), game.side(rival, hero)


def margin_of(step):
    """For a step with no branch within it."""
    with pytest.raises(StopIteration) as end:
        next(step)
    return end.value.value


def test_a_mirror_leaves_no_room_for_an_extra_mark():
    game = checker.Game(1, 8, 3, "plain")
    steps = iter([b"- 2", b"2 5", b"mirror 7 6 5 4 3 2 1 0", b"end"])
    plan = checker.Plan(game, lambda: next(steps).split(), must_win=True)
    zone, _ = margin_of(plan.branch(*sides_of(game, "...XX...")))
    assert zone == 0b11100111


def test_a_slot_serves_just_the_positions_with_the_same_live_lines():
    game, margin = checker.Game(1, 5, 3, "plain"), (0b10101, 0)
    rows = ["".join(row) for row in itertools.product("XO.", repeat=5)]
    positions = {row: sides_of(game, row) for row in rows}

    def live_lines(row):
        return [(at, row[at : at + 3]) for at in range(3) if not {"X", "O"} <= {*row[at : at + 3]}]

    def any_round(*_):
        yield from ()
        return margin

    for kept in rows[::4]:
        steps = [[b"-"], *([b"%d" % cell] for cell in range(5)), [b"end", b"7"]]
        plan = checker.Plan(game, iter(steps).__next__, must_win=False)
        plan.round = any_round
        margin_of(plan.branch(*positions[kept]))
        for row in rows:
            if live_lines(row) == live_lines(kept):
                assert plan.recall(*positions[row], b"7") == margin
            else:
                with pytest.raises(InvalidProofError, match="another position"):
                    plan.recall(*positions[row], b"7")


@pytest.mark.parametrize("size", [2, 5, 7, 9])
def test_a_pair_or_a_ring_stops_the_lines_that_it_claims(size):
    """Here every set of two or three cells is a line, of which the guard picks out its own."""
    game = checker.Game(1, size, 2, "plain")
    lines = [line for line in range(1 << size) if line.bit_count() in (2, 3)]
    game.through = [sum((line >> c & 1) << i for i, line in enumerate(lines)) for c in range(size)]
    _, stopped = game.guard("-".join(map(str, range(size))).encode())
    stopped = [lines[index] for index in checker.members(stopped)]

    @functools.cache
    def rival_wins(rival, free):
        return any(
            any(line & ~(rival | 1 << move) == 0 for line in stopped)
            or (
                free != 1 << move
                and all(
                    rival_wins(rival | 1 << move, free ^ 1 << move ^ 1 << answer)
                    for answer in checker.members(free ^ 1 << move)
                )
            )
            for move in checker.members(free)
        )

    assert len(stopped) >= size // 2
    assert not rival_wins(0, game.cells)


@pytest.mark.parametrize(
    ("game", "count"),
    [
        ((3, 3, 3, "plain"), 8),
        ((8, 8, 5, "plain"), 96),
        ((1, 5, 2, "plain"), 4),
        ((3, 3, 3, "torus"), 12),
        ((5, 6, 4, "torus"), 120),
        ((9, 3, 3, "cube"), 49),
        ((16, 4, 4, "cube"), 76),
    ],
)
def test_each_game_has_its_known_number_of_lines(game, count):
    lines = checker.lines_of(*game)
    assert [line.bit_count() for line in lines] == [game[2]] * count


FORK = claim_of("XX./X../.O.", "loss", turn="O")
KEPT_FORK = "- -", "7 -", "- 2", "2 8", "end 0"
FORGERIES = [
    ("", "line 1: the file ends"),
    (json.dumps(FORK), "line 1: the file ends within a line"),
    ("[]\n", "line 1: the claim is not a JSON object"),
    ("[" * 5000 + "\n", "line 1: the claim is not a JSON object"),
    ('{"k": 3, "k": 4}\n', "line 1: .*a key is repeated"),
    ("x" * 100_000, "line 1: the line is over 8192 bytes"),
    ((claim_of(format="other"),), "line 1: the format"),
    ((claim_of(version=2),), "line 1: .*only version 1"),
    ((claim_of(version=True),), "line 1: the claim needs version"),
    ((claim_of(k=10**100),), "line 1: k does not fit"),
    ((claim_of(rules="misere"),), "line 1: the rules must be"),
    ((claim_of(rules="cube"),), "line 1: a cube is"),
    ((claim_of(turn=["X"]),), "line 1: the turn"),
    ((claim_of(outcome="unknown"),), "line 1: the outcome"),
    ((claim_of("...\n/.../..."),), "line 1: the board must be"),
    ((claim_of(".../../..."),), "line 1: .*of one length"),
    ((claim_of("." * 21 + "/"),), "line 1: a side is over 20"),
    ((claim_of("XXX/OO./...", "win"),), "line 1: the side to move has a line"),
    ((claim_of("XXX/OO./...", turn="O"),), "line 1: the game is over, and is a loss"),
    ((claim_of("XXX/.../XXX", "loss", turn="O"),), "line 1: no one move could"),
    ((claim_of(),), "line 2: the file ends"),
    ((claim_of(), ""), "line 2: the line is empty"),
    ((claim_of(), "4 0"), "line 2: a plan must start with a pass"),
    ((FORK, "- 2"), "line 2: the hero must pass"),
    ((claim_of(), "- -", "4"), "line 3: a round needs"),
    ((claim_of(), "- -", "9 0"), "line 3: '9' is not a cell"),
    ((claim_of(), "- -", "4 4"), "line 3: cell 4 is taken"),
    ((claim_of(), "- - obviously"), "line 2: expected pairs"),
    ((claim_of(), *["- -"] * 5000), "line 12: the plan is deeper"),
    ((claim_of("/".join(["." * 20] * 20)), *["- -"] * 5000), "line 403: the plan is deeper"),
    ((claim_of("XO./.../...", "win"), "- - pairs"), "line 2: a pairing cannot prove a win"),
    ((claim_of(), "- - pairs 0-1 1-2"), "line 2: cell 1 of the pairing"),
    ((claim_of("O../.../..."), "- - pairs 0-1"), "line 2: cell 0 of the pairing"),
    ((claim_of(), "- - pairs 0-0"), "line 2: '0-0' has a cell twice"),
    ((claim_of(), "- - pairs 0-1-2"), "line 2: '0-1-2' is neither"),
    ((claim_of(), "- - pairs 0-1"), r"line 2: the pairing does not stop the line \[3, 4, 5\]"),
    ((claim_of(), "- - use 0"), "line 2: slot 0 is empty"),
    ((claim_of(), "- - use " + "9" * 5000), "line 2: '9+' is not a slot"),
    ((claim_of("XOX/XO./OXO", "win"), "- 5", "end"), "line 3: a branch must have a round"),
    ((claim_of("XX./OO./...", "loss"), "- -", "2 5"), "line 3: the rival has made a line"),
    ((claim_of("XX./OO./..O", "loss"), "- -", "- 5", "end"), "line 4: the rival's move 2 has no"),
    ((FORK, "- -", "- 2", "end"), "line 4: the rival's move 2 has no answer"),
    ((FORK, "- -", "- 2", "- 2"), "line 4: this move has been tried"),
    ((FORK, "- -", "- 2 use 0"), "line 3: the game is over"),
    ((FORK, "- -", "- 2", "mirror 0 0"), "line 4: a mirror must name each cell once"),
    ((FORK, "- -", "- 2", "mirror 2 1 0 5 4 3 8 7 6"), "line 4: the mirror changes the marks"),
    ((FORK, "- -", "- 2", "mirror 0 1 5 3 4 2 6 7 8"), "line 4: the mirror changes the lines"),
    ((FORK, "- -", "- 2", "mirror 0 1 2 3 4 5 6 7 8", "end"), "line 5: the rival's move 2 has"),
    ((FORK, "- -", *["mirror 0 1 2 3 4 5 6 7 8"] * 99), "line 12: there are more mirrors"),
    ((FORK, "- -", "- 2", "2 6", "end 00"), "line 5: '00' is not a slot"),
    ((FORK, "- -", "- 2", "2 6", "end +1"), r"line 5: '\+1' is not a slot"),
    ((FORK, "- -", "- 02"), "line 3: '02' is not a cell"),
    ((claim_of(), "- - use 07"), "line 2: '07' is not a slot"),
    ((FORK, "- -", "- 2", "2 6", "end 1 2"), "line 5: expected end"),
    ((FORK, "- -", "- 2", "2 6", "end", "end"), "line 6: the file goes on"),
    (
        (claim_of("XX../X.../..../....", "loss", turn="O"), *KEPT_FORK, "11 - use 0"),
        "line 7: slot 0 holds another position",
    ),
]


@pytest.mark.parametrize(("content", "cause"), FORGERIES, ids=[cause for _, cause in FORGERIES])
def test_a_forgery_is_refused_with_its_line_and_cause(tmp_path, content, cause):
    if not isinstance(content, str):
        content = "".join(f"{line}\n" for line in (json.dumps(content[0]), *content[1:]))
    (tmp_path / "proof").write_text(content)
    with pytest.raises(InvalidProofError, match=f"^{cause}"):
        proof.check(tmp_path / "proof")


def with_few_frames_left(call, *arguments):
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 60)
    try:
        return call(*arguments)
    finally:
        sys.setrecursionlimit(usual)


def test_the_depth_of_a_proof_takes_none_of_the_caller_s_stack(tmp_path):
    path, rows = tmp_path / "proof", ["." * 20, ".XX" + "." * 17, *["." * 20] * 18]
    claim = claim_of("/".join(rows), "loss", turn="O")
    path.write_text(json.dumps(claim) + "\n" + "- -\n" * 500)
    with pytest.raises(InvalidProofError, match="line 403: the plan is deeper"):
        with_few_frames_left(proof.check, path)
    # However often both sides pass, X has two cells that win.
    lines = json.dumps(claim), *["- -"] * 300, "- 20", *["20 23", "23 20", "end"] * 300
    path.write_text("\n".join(lines) + "\n")
    assert with_few_frames_left(proof.check, path)[1] == "loss"


@pytest.mark.parametrize("name", ["proof", "proof.gz"])
def test_a_cut_or_damaged_file_raises_nothing_but_the_one_error(tmp_path, name):
    path, rng = tmp_path / name, random.Random(3)
    proof.write("XO./.X./..O", path)
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(InvalidProofError, match=r"^line \d+: "):
            proof.check(path)
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + rng.randbytes(1) + whole[at + 1 :])
        try:
            claim = checker.check(path)
        except InvalidProofError:
            continue
        assert claim["outcome"] == true_outcome(claim)


def test_a_gzip_bomb_is_refused_at_its_start(tmp_path):
    claim = gzip.compress(f"{json.dumps(claim_of())}\n".encode())
    (tmp_path / "proof.gz").write_bytes(claim + gzip.compress(b"0" * 10**6) * 10**4)
    with pytest.raises(InvalidProofError, match="line 2: the line is over"):
        proof.check(tmp_path / "proof.gz")


def test_a_gzipped_proof_that_has_lost_its_suffix_is_named_as_such(tmp_path):
    proof.write(Board(), tmp_path / "proof.gz")
    with pytest.raises(InvalidProofError, match=r"line 1: this is gzip data.*\.gz"):
        proof.check((tmp_path / "proof.gz").rename(tmp_path / "proof"))


def test_an_editor_s_line_ends_and_byte_order_mark_do_no_harm(tmp_path):
    proof.write(Board(), tmp_path / "proof")
    text = (tmp_path / "proof").read_text()
    (tmp_path / "proof").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert proof.check(tmp_path / "proof") == (Board(), "draw")


def test_a_stored_proof_of_version_1_still_checks():
    """It has every kind of step. Never write it again."""
    assert proof.check(FIXTURES / "proof-1.txt") == (Board.empty(5, 5, 4), "draw")


def test_a_copy_of_the_checker_works_alone(tmp_path):
    source = Path(checker.__file__).read_text(encoding="utf-8")
    imported = {
        (getattr(node, "module", None) or node.names[0].name).split(".")[0]
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert imported <= sys.stdlib_module_names
    assert source.count("\n") <= 400
    copy = shutil.copy(checker.__file__, tmp_path)
    good = run_python("-I", "-S", copy, FIXTURES / "proof-1.txt")
    assert (good.returncode, good.stdout[:24]) == (0, "proven: draw for X to mo")
    for path in copy, tmp_path / "missing":
        bad = run_python("-I", "-S", copy, path)
        assert (bad.returncode, bad.stdout, bad.stderr[:12]) == (1, "", "not proven: ")
