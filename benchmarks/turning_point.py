"""How often a review names the move where another engine sees a 15x15 game turn.

The games are those that match.py saved. The judge must heed "INFO max_node", and report its
evaluation as for make_openings.py. The same games then serve to time winning_moves.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from time import process_time

from gomocup_client import Client, Point
from make_openings import EVALUATION
from match import OPENINGS_SIZE, position

from fastttt import Engine
from fastttt._native import ffi, lib

LOST = (250, 500, 1000, 30000)  # so far behind, in the judge's units; the last is a forced loss


def judged(judge: Client, moves: list[Point], nodes: int) -> list[tuple[int, int]]:
    """The loser's plies with the judge's score before each, from the end back to an even game."""
    judge.start(OPENINGS_SIZE)
    judge._send([f"INFO max_node {nodes}"])
    scores = []
    for ply in range(len(moves) - 2, 0, -2):
        judge.board(moves[:ply])
        if reported := EVALUATION.findall("\n".join(judge.remarks)):
            sign, word = -1 if reported[-1][0] == "-" else 1, reported[-1].lstrip("+-")
            scores.append((ply, sign * (int(word) if word.isdigit() else LOST[-1])))
            if scores[-1][1] > -LOST[0]:
                break
    return scores


def named_ply(moves: list[Point], nodes: int) -> int:
    """By the C call, whose limit on nodes gives the same answer on any machine."""
    cells, start = [y * OPENINGS_SIZE + x for x, y in moves], position([], OPENINGS_SIZE)
    found = ffi.new("ttt_move_review[]", len(cells))
    limits = ffi.new("ttt_limits *", {"nodes": nodes})
    lib.ttt_review(ffi.NULL, start._native, cells, len(cells), limits, found)
    return next(ply for ply, move in enumerate(found) if move.is_turning_point)


def puzzle_seconds(engine: Engine, moves: list[Point]) -> float:
    board = position(moves, OPENINGS_SIZE)
    engine.clear()
    began = process_time()
    engine.winning_moves(board, within=7)
    return process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", help="the judging engine's command")
    parser.add_argument("games", type=Path, help="its first 50 wins; the scores are kept beside it")
    parser.add_argument("--judge-nodes", type=int, default=600_000, help="for a position")
    parser.add_argument("--nodes", type=int, default=1_500_000, help="for the review of a game")
    options = parser.parse_args()
    saved = map(json.loads, options.games.read_text().splitlines())
    games = [game["moves"] for game in saved if game["score"] != 0.5 and not game["forfeit"]][:50]
    kept = options.games.with_suffix(f".{options.judge_nodes}.json")
    if not kept.exists():
        with Client(options.judge, 1000, patience=5) as judge:
            kept.write_text(json.dumps([judged(judge, g, options.judge_nodes) for g in games]))
    named = [named_ply(game, options.nodes) for game in games]
    for lost in LOST:
        turns = [
            next((ply for ply, score in scores if score > -lost), 0)
            for scores in json.loads(kept.read_text())
        ]
        gaps = [abs(ours - theirs) for ours, theirs in zip(named, turns, strict=True)]
        near = sum(gap <= 2 for gap in gaps)
        print(f"lost at {lost}: {gaps.count(0)} the same, {near} at most one off, of {len(games)}")
    engine = Engine()
    times = sorted(puzzle_seconds(engine, g[:ply]) for g in games for ply in range(6, len(g)))
    middle, most = times[len(times) // 2], times[-1]
    print(f"winning_moves in {len(times)} positions: median {middle:.4f} s, at most {most:.4f} s")


if __name__ == "__main__":
    main()
