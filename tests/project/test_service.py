"""The FastAPI example."""

import runpy

import pytest
from support import ROOT

pytest.importorskip("httpx")
testclient = pytest.importorskip("fastapi.testclient")


@pytest.fixture(scope="module")
def get():
    client = testclient.TestClient(runpy.run_path(str(ROOT / "examples" / "service.py"))["app"])
    return lambda **params: client.get("/best-move", params=params)


def test_a_board_gets_its_move(get):
    after = {"board": "XXX/OO./...", "k": 3, "rules": "plain", "turn": "O", "winner": "X"}
    assert get(board="XX./OO./...").json() == {"cell": 2, **after}
    assert get(board="XX./OO./...", player="O").json()["cell"] == 5
    assert get(board="." * 400, time_limit=0.01).json()["board"].count("X") == 1


@pytest.mark.parametrize(
    ("params", "status", "cause"),
    [
        ({"board": "XXX/OOO/..."}, 422, "both sides"),
        ({"board": "XXX/OO./..."}, 409, "X has won"),
        ({"k": 10**30}, 422, "k is"),
        ({"player": "Z"}, 422, "player"),
        ({"time_limit": 60}, 422, "time_limit"),
        ({"time_limit": "nan"}, 422, "time_limit"),
    ],
)
def test_errors_become_status_codes(get, params, status, cause):
    response = get(**{"board": ".../.../...", **params})
    assert response.status_code == status
    assert cause in response.text
