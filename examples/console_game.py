"""A game that keeps its own grid, and asks fastttt for the rules and the opponent.

python examples/console_game.py
"""

from fastttt import Board, choose_move

grid = [[" "] * 3 for _ in range(3)]

while not (board := Board(grid)).is_over:
    if board.turn == "O":
        cell = choose_move(grid, level="hard")
    else:
        try:
            cell = int(input(f"{board}\nYour cell, from 0 to 8: "))
            board.play(cell)  # raises if the move is illegal
        except ValueError as error:
            print(error)
            continue
    row, col = divmod(cell, 3)
    grid[row][col] = board.turn

print(board)
print(f"{board.winner} wins." if board.winner else "A draw.")
