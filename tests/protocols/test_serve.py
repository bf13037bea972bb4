"""`fastttt serve`, against the JSON-RPC 2.0 specification and its own limits."""

import io
import itertools
import json
import os
import shutil
import subprocess
import sys

import pytest
from fuzz import fuzz_serve
from support import ROOT, run_command

import fastttt
from fastttt._protocols import jsonrpc, methods

BOARD = "XO./.X./..."
HUGE = "/".join(["." * 15] * 15)
COMMAND = [sys.executable, "-m", "fastttt", "serve"]


def request(method="best_move", id=1, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": {"board": BOARD, **params}}


def notification(**changes):
    return {"jsonrpc": "2.0", "method": "best_move", "params": {"board": BOARD}, **changes}


def replies_to(*messages, seconds=10, call=methods.call):
    lines = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in messages]
    sink = io.BytesIO()
    jsonrpc.serve(io.BytesIO(b"\n".join(lines)), sink, call, seconds)
    return [json.loads(line) for line in sink.getvalue().splitlines()]


def result_of(method, **params):
    (reply,) = replies_to(request(method, **params))
    return reply["result"]


@pytest.fixture
def server():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(COMMAND, text=True, **pipes) as process:
        yield process
        process.kill()


def test_moves_are_those_of_the_python_functions():
    assert result_of("best_move") == fastttt.best_move(BOARD) == 8
    assert result_of("best_move", board="XX./OO./...", player="O") == 5
    assert result_of("best_move", board=[[7, 7, 3], [5, 5, 3], [3, 3, 3]], marks=[5, 7, 3]) == 5
    assert result_of("heuristic_move", board="XX../O.../O.../....", k=3) == 2
    for seed, level in enumerate(["random", "easy", 0, 0.25, 1]):
        expected = fastttt.choose_move(BOARD, level=level, rng=seed)
        assert result_of("choose_move", level=level, rng=seed) == expected


def test_answers_are_objects_with_the_python_names():
    analysis = result_of("analyze")
    assert (analysis["outcome"], analysis["plies"], analysis["best_move"]) == ("loss", 4, 8)
    assert analysis["moves"][0]["reason"] == "block"
    assert result_of("solve", board="..../..../..../....", k=3)["outcome"] == "win"
    assert result_of("status")["legal_moves"] == [2, 3, 5, 6, 7, 8]
    after = result_of("play", player="X", cell=[2, 2])
    assert after["board"] == "XO./.X./..X"
    assert (after["winner"], after["winning_cells"]) == ("X", [0, 4, 8])


@pytest.mark.parametrize("rules", ["plain", "misere"])
def test_every_object_says_which_game_it_is_for(rules):
    results = [result_of(method, rules=rules) for method in ("solve", "analyze", "status")]
    results += [
        result_of("play", cell=2, rules=rules),
        *result_of("review", moves=[2], rules=rules),
    ]
    assert [(result["k"], result["rules"]) for result in results] == [(3, rules)] * 5


@pytest.mark.parametrize("id", [0, -3, 1.5, 10**30, "", "é\n\ud800", None])
def test_the_id_comes_back(id):
    assert replies_to(request(id=id)) == [{"jsonrpc": "2.0", "id": id, "result": 8}]


def test_notifications_and_blank_lines_get_no_reply():
    silent = [notification(), notification(method="nothing"), notification(params={"board": 5})]
    assert replies_to(*silent, silent, b"", b" \r") == []


def test_a_batch_gets_one_reply_for_each_request_in_it():
    (replies,) = replies_to([request(id="a"), notification(), 1, request("nothing", id="b"), []])
    assert [(reply["id"], reply.get("result") or reply["error"]["code"]) for reply in replies] == [
        ("a", 8),
        (None, -32600),
        ("b", -32601),
        (None, -32600),
    ]


BAD_LINES = {
    "cut short": (b'{"jsonrpc": "2.0", "method', -32700, None),
    "two messages": (b"{} {}", -32700, None),
    "bad UTF-8": (b'"\xff"', -32700, None),
    "UTF-16": (json.dumps(request()).encode("utf-16-le"), -32700, None),
    "NaN": (request(time_limit=float("nan")), -32700, None),
    "deep": (b"[" * 1_000_000, -32700, None),
    "long": (b" " * (3 * jsonrpc.MOST_LINE_BYTES) + b"[]", -32600, None),
    "no object": (b"null", -32600, None),
    "empty batch": ([], -32600, None),
    "large batch": ([request()] * (jsonrpc.MOST_BATCH_REQUESTS + 1), -32600, None),
    "old version": ({**request(), "jsonrpc": "1.0"}, -32600, 1),
    "method no string": (notification(method=1), -32600, None),
    "params no object": ({**request(), "params": "X"}, -32600, 1),
    "boolean id": (request(id=True), -32600, None),
    "list id": (request(id=[1]), -32600, None),
    "infinite id": (b'{"jsonrpc": "2.0", "method": "status", "id": 1e999}', -32600, None),
    "unknown method": (request("x" * 10_000), -32601, 1),
    "by position": ({**request(), "params": [BOARD]}, -32602, 1),
    "no board": ({**request(), "params": {}}, -32602, 1),
    "no cell": (request("play"), -32602, 1),
    "unknown name": (request(**{"x" * 10_000: 1}), -32602, 1),
    "negative time": (request(time_limit=-1), -32602, 1),
    "boolean k": (request(k=True), -32602, 1),
}


@pytest.mark.parametrize(("line", "code", "id"), BAD_LINES.values(), ids=BAD_LINES)
def test_a_bad_line_gets_a_short_error_and_the_server_goes_on(line, code, id):
    refusal, answer = replies_to(line, request(id=2))
    assert (refusal["id"], refusal["error"]["code"]) == (id, code)
    assert len(refusal["error"]["message"]) < 200
    assert answer == {"jsonrpc": "2.0", "id": 2, "result": 8}


@pytest.mark.parametrize("excess", [-1, 0, 1, 2])
def test_the_line_limit_is_exact(excess):
    line = json.dumps(request()).encode().ljust(jsonrpc.MOST_LINE_BYTES + excess - len(b"\n"))
    first, second = replies_to(line, request(id=2))
    assert ("error" in first, second["id"]) == (excess > 0, 2)


def test_a_byte_order_mark_and_a_carriage_return_do_no_harm():
    assert replies_to(json.dumps(request()).encode("utf-8-sig") + b"\r")[0]["result"] == 8


@pytest.mark.parametrize(
    ("board", "cell", "kind"),
    [
        ("XXX/OOO/...", 8, fastttt.InvalidBoardError),
        (BOARD, 0, fastttt.IllegalMoveError),
        ("XXX/OO./...", 8, fastttt.GameOverError),
    ],
)
def test_a_board_error_carries_its_message_and_type(board, cell, kind):
    with pytest.raises(kind) as raised:
        fastttt.Board(board).play(cell)
    (reply,) = replies_to(request("play", board=board, cell=cell))
    data = {"type": kind.__name__}
    assert reply["error"] == {"code": -32602, "message": str(raised.value), "data": data}


def test_a_fault_in_a_method_is_an_internal_error():
    def fail(*_):
        raise MemoryError

    replies = replies_to(request(), request(), call=fail)
    assert [reply["error"]["code"] for reply in replies] == [-32603, -32603]


@pytest.mark.parametrize("asked", [{}, {"time_limit": 1e9}])
def test_the_time_cap_ends_an_endless_solve(asked):
    line = json.dumps(request("solve", board=HUGE, **asked))
    done = run_command("serve", "--time", "0.05", stdin=line)
    assert json.loads(done.stdout)["result"]["outcome"] is None


def test_a_batch_shares_one_time_cap():
    batch = [request("solve", id, board=HUGE) for id in range(1000)]
    replies, answer = replies_to(batch, request(), seconds=0.05)
    assert replies[0]["result"]["outcome"] is None
    assert (replies[-1]["id"], replies[-1]["error"]["code"]) == (999, -32000)
    assert answer["result"] == 8


def test_it_ends_quietly_with_its_input(server):
    assert server.communicate("", timeout=60) == ("", "")
    assert server.returncode == 0


def test_it_ends_quietly_when_nobody_reads(server):
    server.stdout.close()
    print(json.dumps(request()), file=server.stdin, flush=True)
    assert server.stderr.read() == ""


def test_an_existing_client_library_can_talk_to_it(server):
    client = pytest.importorskip("jsonrpcclient")

    def ask(message):
        print(json.dumps(message), file=server.stdin, flush=True)
        return client.parse_json(server.stdout.readline())  # waits for ever unless it is flushed

    print(client.notification_json("status", {"board": BOARD}), file=server.stdin)
    question = client.request_uuid("best_move", {"board": BOARD})
    assert ask(question) == client.Ok(8, question["id"])
    good, bad = ask(
        [client.request("status", {"board": board}) for board in (BOARD, "XXX/OOO/...")]
    )
    assert good.result["turn"] == "O"
    assert (bad.code, bad.data) == (-32602, {"type": "InvalidBoardError"})


@pytest.mark.skipif(not shutil.which("node") or os.name == "nt", reason="needs Node and a shell")
def test_the_node_client_plays_a_game(tmp_path):
    command = tmp_path / "fastttt"
    command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m fastttt "$@"\n')
    command.chmod(0o755)
    lines = subprocess.check_output(
        ["node", ROOT / "examples" / "node" / "client.mjs"],
        env={**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"},
        text=True,
        timeout=60,
    ).splitlines()
    assert (len(lines), lines[-1]) == (10, "a draw")


def test_a_short_fuzzing_run_meets_only_documented_replies():
    kinds = set().union(*itertools.islice(fuzz_serve.fuzz(seed=1), 3000))
    assert kinds >= {"result", -32700, -32600, -32601, -32602}
