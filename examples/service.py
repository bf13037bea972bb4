"""A web service. From this folder: `pip install fastapi uvicorn`, then `uvicorn service:app`."""

from typing import Annotated, Literal

from fastapi import FastAPI, HTTPException, Query

import fastttt

app = FastAPI(title="fastttt")
KInARow = Literal["plain", "gravity", "misere", "exact", "torus", "cube"]
Rules = Literal[KInARow, "ultimate", "ultimate_majority", "vanishing"]


# A plain def runs on a worker thread, and the search releases the GIL: other requests go on.
@app.get("/best-move")
def best_move(
    board: Annotated[str, Query(max_length=1000)],
    player: Literal["X", "O"] | None = None,
    k: int | None = None,
    rules: Rules = "plain",
    time_limit: Annotated[float, Query(ge=0, le=2)] = 0.2,  # never let a client choose freely
) -> dict[str, int | str | None]:
    try:
        position = fastttt.Board(board, player, k=k, rules=rules)
        cell = fastttt.best_move(position, time_limit=time_limit)
    except fastttt.InvalidBoardError as error:
        raise HTTPException(422, str(error)) from None
    except fastttt.GameOverError as error:
        raise HTTPException(409, str(error)) from None
    after = position.play(cell)
    game = {"k": after.k, "rules": after.rules, "turn": after.turn}
    return {"cell": cell, "board": after.notation, **game, "winner": after.winner}
