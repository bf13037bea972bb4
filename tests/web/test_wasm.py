"""The WebAssembly build and its ES module, in Node, against the native build."""

import itertools
import random
import re

import manual
import pytest
from frontends import (
    SIGNATURE,
    built_wasm,
    needs,
    python_signature,
    signature_from,
)
from javascript import as_in_javascript, node, position_of
from support import ROOT

import fastttt
from fastttt import Board
from fastttt._show.json import analysis_json, review_json

pytestmark = needs("node")


def test_it_is_as_small_as_the_docs_say():
    promised = re.search(r"under (\d+) KB", manual.read("docs/embedding.md"))
    assert len(built_wasm()) < int(promised[1]) * 1000


def test_the_signature_is_that_of_python(site):
    wasm = site / "wasm" / "fastttt.wasm"
    assert signature_from("node", SIGNATURE / "signature.mjs", wasm) == python_signature()


def test_it_agrees_with_the_native_build_on_every_3x3_position(evaluate):
    boards, layer = [], {Board(), Board(player="O")}
    while layer:
        boards += layer
        layer = {board.play(cell) for board in layer for cell in board.legal_moves}
    assert len(boards) == 2 * 5478
    answers = evaluate(
        """data.map(([text, player]) => {
            const board = engine.status(text, { player });
            const { outcome, move } = engine.solve(board);
            const moves = board.isOver ? [] : [engine.bestMove(board), engine.heuristicMove(board)];
            const fields = { ...board, ...engine.analyze(board), nodes: undefined };
            return [fields, [outcome, move], moves];
        })""",
        [(board.notation, board.turn) for board in boards],
    )
    for board, answer in zip(boards, answers, strict=True):
        analysis = fastttt.analyze(board)
        fields = position_of(board) | as_in_javascript(analysis_json(analysis))
        fields["moves"] = [
            as_in_javascript(vars(move) | {"expected_score": move.expected_score})
            for move in analysis.moves
        ]
        solution = fastttt.solve(board)
        moves = [] if board.is_over else [fastttt.best_move(board), fastttt.heuristic_move(board)]
        assert answer == [fields, [solution.outcome, solution.move], moves]


@pytest.mark.parametrize("rules", ["ultimate", "ultimate_majority", "vanishing"])
def test_a_games_state_goes_in_and_out(evaluate, rules):
    rng, boards, cells = random.Random(1), [Board(rules=rules)], []
    while not boards[-1].is_over:
        cells.append(rng.choice(boards[-1].legal_moves))
        boards.append(boards[-1].play(cells[-1]))
    found = evaluate(
        """data.cells.map((_, ply) => {
            const game = engine.after(data.start, data.cells.slice(0, ply + 1), data.options);
            const { active, order } = game;
            const state = order ? { order } : { active: active.length === 1 ? active[0] : "any" };
            const again = engine.status(game.cells, { ...data.options, ...state });
            return [game, again, engine.solve(game, { nodeLimit: 1 }).notation];
        })""",
        {"start": boards[0].notation, "cells": cells, "options": {"rules": rules}},
    )
    assert found == [[position_of(b), position_of(b), b.notation] for b in boards[1:]]


def test_reviews_and_winning_moves_are_python_s(evaluate):
    games = [("plain", "." * 9, "b2 b3 a1 c3 a3 a2 c1"), ("gravity", "." * 16, "b c b c a a d")]
    games += [("vanishing", "." * 9, "a1 b1 c1 a2 c2 b2 a3 c3 b3 a1")]
    answers = evaluate(
        """data.map(([rules, board, moves]) => {
            const reviews = engine.review(board, moves, { rules, timeLimit: 100 });
            return [reviews, reviews.map((move) => engine.winningMoves(move, { within: 5 }))];
        })""",
        games,
    )
    for (rules, board, moves), (reviews, wins) in zip(games, answers, strict=True):
        expected = fastttt.review(Board(board, rules=rules), moves, time_limit=100)
        for found, move in zip(reviews, expected, strict=True):
            assert found | {"rows": move.board.rows, "cols": move.board.cols} == as_in_javascript(
                review_json(move)
            )
        assert wins == [list(fastttt.winning_moves(move.board, within=5)) for move in expected]
    assert evaluate("engine.winningMoves('.'.repeat(225), { within: 99, nodeLimit: 9 })") is None
    assert "within" in evaluate("thrown(() => engine.winningMoves('.'.repeat(9), { within: 0 }))")


def test_progress_gives_the_line_and_what_it_throws_leaves_the_engine_whole(evaluate):
    last, line, raised, busy, move = evaluate(
        """(() => {
            const board = engine.after(".".repeat(225), "h8 i9 i7");
            let last;
            const { line } = engine.analyze(board, { nodeLimit: 9000, progress: (p) => last = p });
            const raised = thrown(() => engine.solve(board, { progress() { throw "enough" } }));
            const busy = fields(() => engine.solve(board, { progress: () => engine.solve(board) }));
            return [last, line, raised, busy.reason, engine.solve("XX./OO./...").move];
        })()"""
    )
    assert last["line"] == line
    assert last["depth"] > 0 < last["expectedScore"] < 1
    assert (raised, busy, move) == ("enough", "busy", 2)


def test_a_position_keeps_its_k_and_its_side_to_move(evaluate):
    after = evaluate("engine.play(engine.play('O..../', 1, { k: 2, player: 'x' }), 4)")
    assert after == position_of(Board("OX..O/", "X", k=2))


@pytest.mark.parametrize(
    ("rules", "rows", "cols", "k"),
    [
        ("gravity", 3, 4, 3),
        ("misère", 3, 3, 3),
        ("exact", 3, 4, 3),
        ("torus", 3, 4, 3),
        ("cube", 9, 3, 3),
    ],
)
def test_it_agrees_with_the_native_build_under_other_rules(evaluate, rules, rows, cols, k):
    games = evaluate(
        """[1, 2, 3].map((seed) => {
            const steps = [];
            for (let game = engine.status(...data); ; ) {
                const moves = engine.analyze(game, { timeLimit: Infinity }).moves;
                steps.push([game, engine.solve(game).outcome, moves]);
                if (game.isOver) return steps;
                steps.at(-1).push(engine.heuristicMove(game), engine.bestMove(game));
                game = engine.play(game, engine.chooseMove(game, { level: "random", seed }));
            }
        })""",
        [f"{'.' * cols}/" * rows, {"rules": rules, "k": k}],
    )
    for position, outcome, moves, *choices in itertools.chain(*games):
        board = Board(position["notation"], k=k, rules=rules)
        analysis = fastttt.analyze(board, time_limit=60)
        assert (position, outcome) == (position_of(board), analysis.outcome)
        assert {move["cell"]: (move["outcome"], move["plies"]) for move in moves} == {
            move.cell: (move.outcome, move.plies) for move in analysis.moves
        }
        if choices:
            assert choices[0] == fastttt.heuristic_move(board)
            assert choices[1] in analysis.optimal_moves


def test_a_result_says_which_game_it_is_for(evaluate):
    game = {"notation": "..../..../X...", "k": 3, "rules": "gravity", "turn": "O"}
    for result in evaluate("[engine.solve(data), engine.analyze(data)]", game):
        assert game.items() <= result.items()


def test_node_loads_the_engine_from_a_path_a_url_or_bytes(evaluate, site):
    wasm = site / "wasm" / "fastttt.wasm"
    moves = evaluate(
        """await Promise.all([...data, new URL(data[2]), readFileSync(data[0])].map(
            async (wasm) => (await load({ wasm })).bestMove("XO./.X./...")))""",
        ["wasm/fastttt.wasm", str(wasm), wasm.as_uri()],
    )
    assert moves == [8] * 5


def test_a_seed_repeats_a_choice(evaluate):
    first, again = evaluate(
        "[0, 1].map(() => data.map((seed) => engine.chooseMove('.'.repeat(400), "
        "{ level: 'random', seed })))",
        list(range(-5, 5)),
    )
    assert first == again
    assert len(set(first)) > 5


def test_a_level_may_be_a_number(evaluate):
    """A corner opening has one safe reply, which the higher levels find more often."""
    found = evaluate(
        """[0, 0.4, 0.8, 1].map((level) => data.filter((seed) =>
            engine.chooseMove("X../.../...", { level, seed }) === 4).length)""",
        list(range(500)),
    )
    assert found[0] < found[1] < found[2] < found[3] == 500


def test_an_expected_score_is_that_of_python(evaluate):
    board = Board.empty(15, 15).play(112).play(0)
    found = evaluate("engine.analyze(data, { nodeLimit: 2000 })", board.notation)
    analysis = fastttt.Engine(memory_mb=30).analyze(board, node_limit=2000)
    assert 0.5 < found["expectedScore"] == pytest.approx(analysis.expected_score)
    assert [move["expectedScore"] for move in found["moves"]] == pytest.approx(
        [move.expected_score for move in analysis.moves]
    )


def test_the_clock_ends_a_search(evaluate):
    found = evaluate(
        """[0, 0.1].map((timeLimit) => {
            const began = performance.now();
            const { outcome } = engine.solve(".".repeat(225), { timeLimit });
            return [outcome, performance.now() - began >= 500 * timeLimit];
        })"""
    )
    assert found == [[None, True], [None, True]]


def test_the_connect_four_book_is_there_and_can_be_turned_off(evaluate):
    solve = 'solve(Array(42).fill(0), { rules: "gravity", nodeLimit: 1000 }).outcome'
    assert evaluate(f"[engine.{solve}, (await load({{ book: false }})).{solve}]") == ["win", None]
    assert evaluate("await load({ book: 0 }).catch(String)").startswith("TypeError: book")


def test_the_declarations_name_every_method(evaluate):
    declared = re.findall(r"^  (\w+)\(", (ROOT / "wasm" / "fastttt.d.ts").read_text(), re.MULTILINE)
    methods = evaluate("Object.getOwnPropertyNames(Object.getPrototypeOf(engine))")
    assert sorted(methods) == sorted(["constructor", *declared])


@pytest.mark.parametrize("program", manual.programs("js"), ids=str)
def test_the_examples_in_the_docs_run(site, program):
    assert node(site, program.text).splitlines() == manual.promised_output(program)
