"""One spelling for all the values that mean the same: " X ", "❌" and b"x" are all "x"."""

from __future__ import annotations

from .._arguments import brief

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

UNREADABLE = object()
TYPED_ZERO = "0"  # kept apart from the number, since in text it may be meant as an O

_LONGEST_MARK = 100
_SAME = {
    **dict.fromkeys("хχ×✕✖✗✘❌❎╳⨯⨉☓🗙🇽🆇", "x"),
    **dict.fromkeys("оοօ⭕⭘❍🅾🇴ᴏ◎", "o"),
    **dict.fromkeys("·•∙⋅・□▢☐◻◽▫⬜🔲🔳➖␣∅░。", "."),
    **dict.fromkeys(("none", "null", "nil", "nan", "empty", "blank"), ""),
    **dict(zip("◯〇⚫⬤🔴🟥🟡🟨➕", "○○●●rryy+", strict=True)),
    "true": 1,
    "false": 0,
}
_PUNCTUATION = str.maketrans("‐‒–—―−‘’“”", "------''\"\"")
_WRAPPERS = ("''", '""', "``", "()", "[]", "<>")


def clean(text: str) -> str:
    """Without invisible characters, and with wide letters, odd spaces and dashes made plain."""
    if text.isascii():
        return text
    from unicodedata import category, normalize

    visible = (char for char in normalize("NFKC", text) if category(char) not in ("Cf", "Mn", "Me"))
    return "".join(visible).translate(_PUNCTUATION)


def scalar(value: Any) -> Any:
    """The value as Python's own type. What is long or nested is not safe to hash or to show."""
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, (str, bytes)):
        if len(value) > _LONGEST_MARK:
            return UNREADABLE
        return value if isinstance(value, str) else value.decode(errors="replace")
    if hasattr(type(value), "__len__") and not hasattr(type(value), "__members__"):
        return UNREADABLE
    try:
        hash(value)
    except (TypeError, RecursionError):
        return UNREADABLE
    return value


def spelling(value: object) -> Any:
    if type(value) is str and len(value) < 3 and value in _COMMON:
        return _COMMON[value]
    value = scalar(value)
    if hasattr(type(value), "__members__"):
        value = _meaning_of_member(value)
    if isinstance(value, str):
        return _of_text(value)
    is_missing = value is None or type(value).__name__ == "NAType" or value != value
    return "" if is_missing else value


def _of_text(text: str) -> object:
    word = clean(text).strip().lower()
    if len(word) > 1 and word[0] + word[-1] in _WRAPPERS:
        word = word[1:-1].strip()
    whole, point, _ = word.lstrip("+-").replace("e+", ".").partition(".")
    # "010" and "00" are rows of digits, but "07" can be the number of a cell.
    if whole.isdecimal() and (point or whole[0] != "0" or (len(whole) == 2 and whole != "00")):
        try:
            return float(word)
        except ValueError:
            pass
    return _SAME.get(word, word)


_COMMON = {text: _of_text(text) for text in [*"XOxo._- 012|+", "", "-1"]}  # to save time


def _meaning_of_member(member: Any) -> object:
    """An enum's member goes by the number or text that it equals, or else by its name."""
    name = str(member.name).lower()
    if isinstance(member, int):  # one named X may well be 0, or 2
        return member if member in {"x": (1,), "o": (2, -1)}.get(name, (member,)) else UNREADABLE
    names = {other.lower() for other in type(member).__members__}
    if isinstance(member, str) or len(names) > 3 or not names >= {"x", "o"}:
        return member
    return name if name in ("x", "o") else ""


def shown(value: object) -> str:
    value, kind = scalar(value), type(value).__name__
    if value is None or isinstance(value, (str, int, float)):
        return "None" if value is None else brief(value)
    return f"a long {kind}" if kind in ("str", "bytes") else f"a value of type {kind}"
