"""A window in which you play X. The engine thinks on another thread, so it never freezes.

python examples/tk_game.py [plain | vanishing | ultimate]
"""

import sys
import tkinter as tk
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from fastttt import Board, choose_move


class Game:
    def __init__(self, window, board):
        self.window, self.board = window, board
        self.thinker = ThreadPoolExecutor(1)
        self.buttons = []
        for cell in range(board.rows * board.cols):
            row, col = divmod(cell, board.cols)
            button = tk.Button(window, width=2, font=("", 16), command=partial(self.play, cell))
            button.grid(row=row, column=col, padx=gap_before(col), pady=gap_before(row))
            self.buttons.append(button)
        self.draw()

    def play(self, cell):
        self.board = self.board.play(cell)
        self.draw()
        if self.board.turn == "O" and not self.board.is_over:
            self.wait_for(self.thinker.submit(choose_move, self.board, level="hard"))

    def wait_for(self, reply):
        if reply.done():
            self.play(reply.result())
        else:
            self.window.after(20, self.wait_for, reply)

    def draw(self):
        board = self.board
        yours = board.legal_moves if board.turn == "X" else ()
        for cell, button in enumerate(self.buttons):
            button.config(
                text=board[cell] or "·" * (cell in yours),
                state="normal" if cell in yours else "disabled",
                disabledforeground="red" if cell in board.winning_cells else "black",
            )
        ending = f"{board.winner} wins" if board.winner else "A draw"
        self.window.title(ending if board.is_over else f"{board.turn} to move")


def gap_before(index):
    """Sets Ultimate's small boards apart."""
    return (8 if index and index % 3 == 0 else 0, 0)


if __name__ == "__main__":
    start = Board(rules=sys.argv[1] if len(sys.argv) > 1 else "plain")
    Game(tk.Tk(), start).window.mainloop()
