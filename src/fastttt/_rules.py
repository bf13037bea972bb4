"""What each rule set is like, as the engine tells it. Code asks for a trait, never for a name."""

from __future__ import annotations

from ._native import ffi, lib


class RuleSet:
    """A ttt_traits, which csrc/rules/game.h explains."""

    def __init__(self, number: int) -> None:
        traits = lib.ttt_traits_of(number)
        self.number = number
        self.name = str(ffi.string(traits.name), "ascii")
        self.is_plain: bool = number == lib.TTT_PLAIN
        self.usual_size: tuple[int, int] = traits.usual_rows, traits.usual_cols
        self.falls: bool = traits.falls
        self.line_loses: bool = traits.line_loses
        self.exact: bool = traits.exact
        self.wraps: bool = traits.wraps
        self.layered: bool = traits.layered
        self.nested: bool = traits.nested
        self.majority: bool = traits.majority
        self.has_state: bool = traits.has_state
        self.marks_leave: bool = traits.marks_leave
        self.k_in_a_row: bool = traits.k_in_a_row
        self.any_free_cell: bool = traits.any_free_cell


RULE_SETS: dict[str, RuleSet] = {}
while lib.ttt_traits_of(len(RULE_SETS)):
    _next = RuleSet(len(RULE_SETS))
    RULE_SETS[_next.name] = _next
