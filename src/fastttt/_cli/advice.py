"""The library's errors advise Python's arguments. A command's user needs its flags."""

import re

_MARKS = "marks=(x, o, empty)"


def in_flags(message: str, has_marks_option: bool = False) -> str:
    message = re.sub(r"\bpass player\b", "pass --player", message)
    message = re.sub(r"\bpass k\b", "pass -k", message)
    if has_marks_option:
        return message.replace(_MARKS, "--marks X,O,EMPTY")
    message = re.sub(rf", or (pass )?{re.escape(_MARKS)}.*", "", message)
    return re.sub(rf"pass {re.escape(_MARKS)}.*", "write the cells as X, O and '.'", message)
