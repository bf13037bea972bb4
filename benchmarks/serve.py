"""Round trips a second through `fastttt serve`, beside a Python process that only echoes lines."""

import json
import subprocess
import sys

from fastttt._bench import timing

ECHO = """
import sys
for line in sys.stdin.buffer:
    sys.stdout.buffer.write(line)
    sys.stdout.buffer.flush()
"""
TRIPS = 100  # timed together, so that the usual cost of waking a process counts, not the luckiest


def start(*arguments: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def trip(process: subprocess.Popen[bytes], line: bytes) -> bytes:
    assert process.stdin
    assert process.stdout
    process.stdin.write(line)
    process.stdin.flush()
    return process.stdout.readline()


def trips(process: subprocess.Popen[bytes], line: bytes) -> timing.Work:
    return timing.Work("", lambda: [trip(process, line) for _ in range(TRIPS)], TRIPS)


def request(method: str) -> object:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"board": "X../.O./..."}}


def main() -> None:
    messages = {method: request(method) for method in ("best_move", "status", "analyze")}
    messages["a batch of 100 best_move"] = [request("best_move")] * 100
    rows = []
    with start("-m", "fastttt", "serve") as server, start("-c", ECHO) as echo:
        for name, message in messages.items():
            line = json.dumps(message).encode() + b"\n"
            assert b'"error"' not in trip(server, line)
            ours, bare = timing.race([trips(server, line), trips(echo, line)], seconds=2)
            rows.append(
                (name, f"{1 / ours:,.0f}", f"{1 / bare:,.0f}", f"{ours / bare:.1f}x as long")
            )
    print(timing.machine(), end="\n\n")
    print(timing.markdown(("On 3x3", "Round trips a second", "Bare echo", "Ratio"), rows))


if __name__ == "__main__":
    main()
