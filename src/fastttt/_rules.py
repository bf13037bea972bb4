"""What each rule set is like. Code asks for these traits, and never compares a name."""

from __future__ import annotations


class RuleSet:
    def __init__(self, number: int, name: str) -> None:
        self.number = number
        self.name = name
        self.falls = name == "gravity"  # a mark drops to the lowest free cell of its column
        self.line_loses = name == "misere"
        self.exact = name == "exact"  # a run longer than k is no line
        self.wraps = name == "torus"
        self.layered = name == "cube"  # the rows are those of a cube's layers


RULE_SETS = {
    name: RuleSet(number, name)
    for number, name in enumerate(["plain", "gravity", "misere", "exact", "torus", "cube"])
}
