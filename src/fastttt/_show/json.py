"""Results as JSON values, with their Python names as keys."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._rules import RULE_SETS

if TYPE_CHECKING:
    from .._core.board import Board
    from .._core.results import Analysis, Solution
    from .._core.review import MoveReview


def status_json(board: Board) -> dict[str, Any]:
    return {
        **_position(board),
        "legal_moves": list(board.legal_moves),
        "is_over": board.is_over,
        "winner": board.winner,
        "winning_cells": list(board.winning_cells),
        **_state(board),
    }


def analysis_json(analysis: Analysis) -> dict[str, Any]:
    return {
        **_position(analysis.board),
        "outcome": _plain(analysis.outcome),
        "plies": analysis.plies,
        "expected_score": analysis.expected_score,
        "best_move": analysis.best_move,
        "optimal_moves": list(analysis.optimal_moves),
        "line": list(analysis.line),
        "moves": [{**vars(move), "outcome": _plain(move.outcome)} for move in analysis.moves],
    }


def solution_json(board: Board, solution: Solution) -> dict[str, Any]:
    return {**_position(board), **vars(solution), "outcome": _plain(solution.outcome)}


def review_json(move: MoveReview) -> dict[str, Any]:
    return {
        **vars(move),
        **_position(move.board),
        "outcome_before": _plain(move.outcome_before),
        "outcome_after": _plain(move.outcome_after),
    }


def _position(board: Board) -> dict[str, Any]:
    return {
        "board": board.notation,
        "rows": board.rows,
        "cols": board.cols,
        "k": board.k,
        "rules": board.rules,
        "turn": board.turn,
    }


def _state(board: Board) -> dict[str, Any]:
    if RULE_SETS[board.rules].nested:
        return {"active": list(board.active), "small_winners": list(board.small_winners)}
    return {"order": list(board.order)} if RULE_SETS[board.rules].marks_leave else {}


def _plain(outcome: str | None) -> str | None:
    return None if outcome is None else str(outcome)
