"""A caption is read by the grammar, or has nothing to do with the game, or is refused."""

import pytest
from board_forms import ANY_SHAPE, cells, joined

from fastttt import Board, InvalidBoardError, reference

LEVEL = "X O .\n. X .\n. . O"  # either side could be to move
X_LEADS = "X O .\n. X .\n. . ."
WIDE = "X O . . .\n. X . . .\n. . O . .\n. . . . .\n. . . . ."
ROWS = ["XO.", ".X.", "..."]


def each(text):
    return [line.strip() for line in text.replace("\n", "|").split("|") if line.strip()]


def beside(board, caption):
    return [f"{caption}\n{board}", f"{board}\n{caption}", f"{caption}\n\n```\n{board}\n```\n"]


O_MOVES = """O to move | o to play. | O to go | O's turn | O’s go | It is O's turn now. | Turn: O
    To move: O | Next: O | Next player: O | Next move: ⭕ | Current player: 'O' | current_player = O
    Side to move: white | **O to move** | --- O to move --- | ## O's turn | (O to move) | O is next
    O moves next | O plays | Noughts to play | О to move | ○ to move | ⚪ to play | W to move
    White to play and win | WHITE TO MOVE | White's turn | Player O's turn | Player 2's turn
    Player II to move | Second to move | Zero to move
    Player two to move | Second player to move | P2 to move | Player 2 (O) to move | Turn: Player 2
    Player 1 (O) to move | Player 1 is O. Player 1 to move | Current player: 2 | To play: -1
    Your turn, O! | O, your move: | Your turn (O) | Player O, enter your move (1-9):
    Move 5: O to play | X played 4. O to move. | You are X, and it's O's turn | O is to move
    What is the best move for O? | O to move (X just played b2) | [GAME] Player 2 to move
    O ist am Zug | Weiß am Zug | Spieler 2 ist dran. | Turno de O | Juegan las blancas | Ход: О
    After 4 moves it is O's turn | Au tour de O | 轮到O | Oの番
    You are O. Your turn! | You are playing as O and it is your move. | currentPlayer: O
    It is O who moves | Find O's best move. | Oの番です
    Black: X, Red: O. Red to move
    Yellow to move | 🟡 to move | Whose turn: O | Puzzle of the day: White to play
    GoState(komi=7.5, to_play=W, history.size()=4)"""


@pytest.mark.parametrize("caption", each(O_MOVES))
def test_a_plain_caption_gives_the_move_and_player_overrides_it(caption):
    for text in beside(LEVEL, caption):
        assert Board(text) == Board(LEVEL, "O")
        assert Board(text, "X") == Board(LEVEL)


@pytest.mark.parametrize(
    "text",
    [
        "O to move: XO./.X./..O",
        "XO./.X./..O (O to move)",
        "XO./.X./..O, White to play",
        "Player 2 to move\nBoard: XO./.X./..O",
        repr(f"{LEVEL}\nO to move"),
        f"{LEVEL}\nO to move".encode(),
    ],
)
def test_a_caption_on_the_line_of_the_board_or_inside_quotes(text):
    assert Board(text) == Board(LEVEL, "O")


UNCLEAR = """X just moved | Black played b2 | Last move: X | Not X's turn | It isn't Black's turn.
    Respond to O's move. | 0 to move | Ann (X) vs Bob (O). Bob to move | X loses a turn
    You are X. Computer's turn | x_to_move: false
    You are O and I am X. | X or O to move | Is it O's turn? | Blue to move
    Player 3 to move | X to move. O to move. | White wins in 3 moves | After Player 1's move:
    X's move: (1, 1) | X plays 5 | Waiting for O... | Player: 2 | Turn: 2 | X has finished.
    White went first. | Black passed. | Player B to move | X was the last to move
    Legal moves for player 2: [2, 3] | Dernier joueur: X"""


@pytest.mark.parametrize("caption", each(UNCLEAR))
def test_other_text_that_may_give_the_move_to_o_is_refused(caption):
    for text in beside(LEVEL, caption):
        with pytest.raises(InvalidBoardError, match=r"the text .* pass player"):
            Board(text)
        assert Board(text, "O") == Board(LEVEL, "O")


HARMLESS = """Your turn! | Move 5 | Turn 2 | Turn: 4 | Game 2 | Board after 2 moves: | 3x3 board
    A 3 × 3 game | Player 1 vs Player 2 | Noughts and Crosses! | Black: Ann, White: Bob
    Enter your move (1-9): | You have two in a row! | Two players. | Player 0 to move
    Player 1 to move | Tic-tac-toe: three in a row wins | Last move: b2 | Score: 2 wins, 1 loss
    Your options: [3, 4, 6] | Available positions are 3, 4, 6 | Enter a move [1-9]:
    There are two ways to win. | 1 move to win! | Tic Tac Toe
    Black moves first. | Make a move. | Legal moves: [2, 3, 5] | Free cells: (0, 2), (1, 0)
    Available: c1, a2 and c2. | valid_moves = [2, 3] | Your turn... | === Board ===
    Score: X 3 - O 2 | Round 2 of 3 | Step 2 | Winner: None | Game over: False | X goes first
    Player 2 joined the game | White has the centre. | History: a3 b3 b2 c1 | 2 wins, 1 loss
    Standard rules. | Which move wins? | You lose! | Reply with exactly one number. | Good luck!
    First to make a line wins. | Get three in a row (horizontally, vertically, or diagonally).
    Board B: | Congratulations, Player 2! | Dark mode board | Player 2: Bob
    Here is the current state of the game: | Have a nice day! | Sent from my phone. | Alice vs Bob
    You are playing Tic-Tac-Toe. Reply with the number of the cell that you want to play.
    Do not explain your move. | Computer is thinking... | The board after my blunder: | Viel Glück!
    Rows and columns are numbered from 1. | Difficulty: hard | It's a draw!
    Standard rules apply"""


@pytest.mark.parametrize("caption", each(HARMLESS))
@pytest.mark.parametrize("board", [LEVEL, X_LEADS])
def test_text_that_changes_nothing_is_dropped(board, caption):
    for text in beside(board, caption):
        assert Board(text) == Board(board)


@pytest.mark.parametrize("places", ["2, 3, 5", "[2]\n[3]", "- a1\n- b2", "\n3 4 6"])
def test_a_list_of_free_cells_on_lines_of_its_own(places):
    assert Board(f"{X_LEADS}\nAvailable moves:\n{places}\nYour turn!") == Board(X_LEADS)


def test_a_number_settles_only_what_the_marks_leave_open():
    assert Board(f"Player 1 to move\n{X_LEADS}").turn == "O"
    assert Board("Player 2 to move\nO . .\n. . .\n. . .").turn == "X"
    assert Board(f"X to move\n{X_LEADS}").turn == Board(f"Black to move\n{X_LEADS}").turn == "X"
    assert Board(f"Black played b2\n{X_LEADS}").turn == "O"
    assert Board("X X X\nO O .\n. . .\nPlayer 1 wins!").winner == "X"


@pytest.mark.parametrize(
    ("marks", "caption"),
    [
        ("AB.", "B to move"),
        ("OX.", "X to move"),
        ("WB.", "Black to move"),
        ("○●+", "Black to move"),
        ("🔴🟡⚪", "Yellow to move"),
        ("RY.", "Yellow's turn"),
        (("red", "blue", "."), "blue to play"),
        ((0, 1, -1), "Player 1 to move"),
    ],
)
def test_a_caption_goes_by_the_callers_marks(marks, caption):
    text = joined(cells(["XO.", ".X.", "..O"], *marks), " ")
    assert Board(f"{text}\n{caption}", marks=marks) == Board(LEVEL, "O")


FOUR = """4 in a row wins | Four in a row | four-in-a-row wins! | Connect 4 | Connect Four board:
    k=4 | k: 4 | Win length: 4 | win_length = 4 | Get 4 in a line to win. | You need four to win
    First to 4 wins | 4 consecutive marks win | A line of four wins. | The (5,5,4)-game
    5x5 board, 4 in a row | You have 2 in a row; 4 in a row wins | Vier gewinnt | 4 en raya
    A player who has 4 in a row wins. | To win, get 4 in a row. | Rules: 4 in a row | Connect4
    InARow: 4 | n_in_row: 4 | Winning length is 4 | Align 4 stones | Game: 4 in a row
    Get four of your own marks in a row."""


@pytest.mark.parametrize("caption", each(FOUR))
def test_a_plain_caption_gives_k_and_the_argument_overrides_it(caption):
    for text in beside(WIDE, caption):
        assert (Board(text).k, Board(text, k=3).k) == (4, 3)


@pytest.mark.parametrize(
    "caption",
    each("""3 in a row wins. 4 in a row wins.
        Watch out for 3 in a row! | 3 or 4 in a row wins
        Win by placing four together. | You win if you have 4 in a row. | Goal: 4"""),
)
def test_other_text_about_k_is_refused(caption):
    with pytest.raises(InvalidBoardError, match=r"the text .* pass k"):
        Board(f"{WIDE}\n{caption}")
    assert Board(f"{WIDE}\n{caption}", k=4).k == 4


def test_a_count_that_is_not_plain_is_held_against_the_k_of_the_rules():
    board = ". . . . . . .\n" * 6
    assert Board(f"{board}Goal: 4", rules="gravity").k == 4
    for caption in "Goal: 5", "First to five":
        with pytest.raises(InvalidBoardError, match="pass k"):
            Board(board + caption, rules="gravity")


@pytest.mark.parametrize(
    "caption",
    each("""Make your move in row 4. | A board with rows of 4. | 3 wins
    3 wins in a row! | You need two more in a row. | Winning move: 3 | A win is worth 3 points."""),
)
def test_other_counts_are_not_k(caption):
    assert Board(f"{WIDE}\n{caption}") == Board(WIDE)


@pytest.mark.parametrize(
    ("caption", "board", "rules", "k"),
    [
        ("Connect Four", "....\n....\n.O..\n.XX.", "gravity", 4),
        ("Misère", LEVEL, "misere", 3),
        ("4 in a row loses", WIDE, "misere", 4),
        ("Exactly four in a row wins", WIDE, "exact", 4),
        ("The edges wrap around.", WIDE, "torus", 5),
        ("3D tic-tac-toe", "\n".join(["X..", *["..."] * 8]), "cube", 3),
    ],
)
def test_a_caption_that_names_other_rules_needs_the_argument(caption, board, rules, k):
    for text in beside(board, caption):
        for call in Board, reference.best_move:
            with pytest.raises(InvalidBoardError, match=f'other rules; pass rules="{rules}"'):
                call(text)
        assert Board(text, rules=rules) == Board(board, k=k, rules=rules)
        assert Board(text, rules="plain") == Board(board, k=k)


@pytest.mark.parametrize("name", ["Board: ", "Position after 3 moves: ", "O to move: "])
def test_a_first_row_on_the_line_of_a_caption(name):
    for rows in ROWS, ["...", "XO.", ".X."]:
        for form in "lines", "csv", "quoted csv", "round cells", "labels", "escaped line ends":
            assert Board(name + ANY_SHAPE[form](rows)).notation == "/".join(rows), form


def test_a_board_of_blanks_under_a_caption():
    assert Board("Board:\n   \n   \n   ") == Board("Board: " + " " * 9) == Board()
    assert Board("Board:    \n X \n   ").notation == ".../.X./..."
    for name in "Board:", "Board: ", "Board:  ":
        assert Board(f"{name}    \n X  \n    \n    ").notation == "..../.X../..../...."


def test_a_row_beside_words_is_not_dropped_with_them():
    digits = "1 0 0 0\n0 2 0 0\n0 0 0 0\n"
    for text in (
        f"{WIDE}\n. . . . .  Your turn!",
        f"{digits}0 0 0 0  Your turn!",
        f"{digits}Last: 0000",
    ):
        with pytest.raises(InvalidBoardError):
            Board(text)
    for remark in "XO..  your move", "XO.. to play", "XOXO <- last move", ". . wall .":
        with pytest.raises(InvalidBoardError):
            Board(f"{remark}\n....\n....\n....")
    assert Board("Empty board: [0, 0, 0, 0, 0, 0, 0, 0, 0]") == Board()


@pytest.mark.parametrize(
    ("rules", "captions"),
    [
        (
            "misere",
            """First to make a line loses. | Whoever gets three loses | Don't get three in a row!
            Three in a row is a loss. | The player who makes a line is out. | Losing tic-tac-toe
            Make your opponent get three in a row. | Wer drei in einer Reihe hat, verliert.""",
        ),
        (
            "gravity",
            """Pieces fall to the bottom. | Drop a disc in a column. | Discs slide down.
            Choose a column: | ConnectX | Rules: gravity""",
        ),
        ("torus", "Edges are connected. | The left side joins the right side. | The board wraps"),
        ("exact", "Overlines don't count. | Six in a row does not win."),
        (
            "plain",
            """Diagonals don't count. | Only horizontal or vertical lines win. | Renju rules
            Each player has only three marks. | Corners win too. | To win, take all four corners.
            Three in a row or four corners wins. | Players place two stones per turn.
            Don't get three! | Try not to win | Pac-Man style board | Same player goes again
            Fill the board to triumph | Completing a triple costs you the game | Two is enough.
            Making a trio is fatal | The board is round. | Last one to move is the winner
            Top and bottom touch. | Three is bad. | No centre on the first move. | Draws go to O.
            Get two next to each other | The middle square is blocked
            Kto ułoży trzy przegrywa.""",
        ),
    ],
)
def test_rules_in_other_words_are_refused_unless_rules_is_given(rules, captions):
    board = ". . .\n. . .\nX . ."
    for caption in each(captions):
        for text in beside(board, caption):
            with pytest.raises(InvalidBoardError, match=f"pass rules.*{rules}"):
                Board(text)
            assert Board(text, "O", rules=rules) == Board(board, rules=rules)


@pytest.mark.parametrize("title", ["Four in a Row", "4-in-a-row", "Connect Four"])
def test_connect_fours_names_need_rules_if_no_mark_floats(title):
    board = ". . . . . . . .\n" * 6 + ". X O X O . . ."
    with pytest.raises(InvalidBoardError, match='rules="gravity"'):
        Board(f"{title}\n{board}")
    assert Board(f"{title}\n{WIDE}") == Board(WIDE, k=4)
