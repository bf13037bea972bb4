"""What lies behind fastttt.batch, fastttt.env and `fastttt positions`."""

from importlib import import_module

from .._arguments import rules_code
from .._core.board import Board
from .._errors import InvalidBoardError
from .._rules import RULE_SETS, RuleSet


def require(module: str, user: str) -> None:
    """Imports an optional dependency, or says what to install."""
    try:
        import_module(module)
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        message = f"{user} needs {module}: pip install {module}, or fastttt's [{module}] extra"
        raise ModuleNotFoundError(message, name=module) from None


def traits_of(rules: object) -> RuleSet:
    """For `rules` as a caller gives it."""
    return list(RULE_SETS.values())[rules_code(rules)]


def check_arrays_hold(rules: object) -> None:
    if (traits := traits_of(rules)).has_state:
        raise InvalidBoardError(
            f"an array holds only marks, and those do not give a position under {traits.name} rules"
        )


def game_of(board: Board) -> tuple[int, int, int, int]:
    """The rules' code, rows, cols and k, as the engine's calls for many boards take them."""
    return board._rules, board.rows, board.cols, board.k
