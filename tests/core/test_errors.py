"""An error's cause and mend are data, from which each front end words its own message."""

import pickle

from fastttt import InvalidBoardError
from fastttt._errors import Mend

ERROR = InvalidBoardError(
    "it is odd", Mend("rules", "gravity"), Mend("k", hint="from 2 to 4"), Mend(hint="use after()")
)


def test_each_wording():
    assert str(ERROR) == 'it is odd; pass rules="gravity", or k from 2 to 4; use after()'
    assert ERROR.for_command({"rules", "k"}) == "it is odd; pass --rules gravity, or -k from 2 to 4"
    assert ERROR.for_command({"k"}) == "it is odd; pass -k from 2 to 4"
    assert ERROR.for_command(()) == ERROR.for_json()["cause"] == "it is odd"
    assert ERROR.for_json()["mend"][0] == {"option": "rules", "value": "gravity", "hint": ""}


def test_the_fields_survive_a_place_and_a_pickle():
    copy = pickle.loads(pickle.dumps(ERROR.at("row 3")))
    assert (type(copy), str(copy)) == (InvalidBoardError, f"row 3: {ERROR}")
    assert (copy.cause, repr(copy.mend)) == ("row 3: it is odd", repr(ERROR.mend))
