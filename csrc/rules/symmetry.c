#include "rules/symmetry.h"

/* A board that is not square cannot be transposed. */
int ttt_flat_symmetries(game game) { return game.rows == game.cols ? 8 : 4; }

int ttt_flat_mirror(game game, int symmetry, int cell) {
    int row = cell / game.cols, col = cell % game.cols;
    if (symmetry & 1)
        col = game.cols - 1 - col;
    if (symmetry & 2)
        row = game.rows - 1 - row;
    return symmetry & 4 ? col * game.cols + row : row * game.cols + col;
}

void ttt_mirror_digits(game game, int symmetry, char *state) {
    (void)game;
    for (; *state >= '0' && *state <= '8'; state++)
        *state = (char)('0' + ttt_flat_mirror(CLASSIC, symmetry, *state - '0'));
}

/* A torus slides as well. */
int ttt_torus_symmetries(game game) { return ttt_flat_symmetries(game) * cell_count(game); }

int ttt_torus_mirror(game game, int symmetry, int cell) {
    const int flat = ttt_flat_symmetries(game), slide = symmetry / flat;
    const int row = (cell / game.cols + slide / game.cols) % game.rows;
    return ttt_flat_mirror(game, symmetry % flat, row * game.cols + (cell + slide) % game.cols);
}

enum { CUBE_FLIPS = 8, CUBE_TURNS = 6 * CUBE_FLIPS };

/* Lines stay lines if all three axes are renumbered alike, so long as opposite layers stay
 * opposite. Four layers allow four such ways beyond a flip: one turns the cube inside out. */
static const uint8_t RENUMBERINGS[4][4] = {{0, 1, 2, 3}, {0, 2, 1, 3}, {1, 0, 3, 2}, {1, 3, 0, 2}};

int ttt_cube_symmetries(game game) { return game.cols == 4 ? 4 * CUBE_TURNS : CUBE_TURNS; }

int ttt_cube_mirror(game game, int symmetry, int cell) {
    const int side = game.cols;
    static const uint8_t orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                         {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const int at[3] = {cell / (side * side), cell / side % side, cell % side};
    const uint8_t *order = orders[symmetry % CUBE_TURNS / CUBE_FLIPS];
    int image = 0;
    for (int axis = 0; axis < 3; axis++) {
        int index = RENUMBERINGS[symmetry / CUBE_TURNS][at[order[axis]]];
        image = image * side + (symmetry >> axis & 1 ? side - 1 - index : index);
    }
    return image;
}

/* Only the marks are moved: a torus has thousands of symmetries, and most of it is empty. */
static void list_marks(const game_board *board, ttt_cell_list *marks) {
    marks->count = 0;
    for (int cell = 0; cell < cell_count(board->game); cell++)
        if (board->cells[cell])
            marks->cells[marks->count++] = (int16_t)cell;
}

static void mirror_state(const game_board *board, int symmetry, char *image) {
    memcpy(image, board->state, sizeof board->state);
    if (rules_of(board->game)->mirror_state)
        rules_of(board->game)->mirror_state(board->game, symmetry, image);
}

static bool keeps_board(const game_board *board, const ttt_cell_list *marks, int symmetry) {
    for (const int16_t *cell = marks->cells; cell < marks->cells + marks->count; cell++)
        if (board->cells[mirror_cell(board->game, symmetry, *cell)] != board->cells[*cell])
            return false;
    char state[TTT_STATE_BYTES];
    mirror_state(board, symmetry, state);
    return !memcmp(state, board->state, sizeof state);
}

void ttt_twin_cells(const game_board *board, int16_t twin[TTT_MAX_CELLS]) {
    ttt_cell_list marks;
    list_marks(board, &marks);
    int16_t kept[MAX_SYMMETRIES];
    int count = 0;
    for (int symmetry = symmetry_count(board->game); --symmetry;)
        if (keeps_board(board, &marks, symmetry))
            kept[count++] = (int16_t)symmetry;
    for (int cell = 0; cell < cell_count(board->game); cell++)
        twin[cell] = (int16_t)cell;
    for (int cell = 0; cell < cell_count(board->game); cell++)
        for (int i = 0; i < count && twin[cell] == cell; i++)
            twin[mirror_cell(board->game, kept[i], cell)] = (int16_t)cell;
}

void ttt_drop_twins(const game_board *board, move_list *list) {
    int16_t twin[TTT_MAX_CELLS];
    bool seen[TTT_MAX_CELLS] = {false};
    ttt_twin_cells(board, twin);
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        if (!seen[twin[list->moves[i].cell]])
            list->moves[kept++] = list->moves[i];
        seen[twin[list->moves[i].cell]] = true;
    }
    list->count = kept;
}

void ttt_make_canonical(game_board *least) {
    const size_t size = (size_t)cell_count(least->game);
    game_board board, image;
    copy_board(&board, least);
    copy_board(&image, least);
    ttt_cell_list marks;
    list_marks(&board, &marks);
    for (int symmetry = symmetry_count(board.game); --symmetry;) {
        memset(image.cells, TTT_NOBODY, size);
        for (const int16_t *cell = marks.cells; cell < marks.cells + marks.count; cell++)
            image.cells[mirror_cell(board.game, symmetry, *cell)] = board.cells[*cell];
        mirror_state(&board, symmetry, image.state);
        const int order = memcmp(image.cells, least->cells, size);
        if ((order ? order : memcmp(image.state, least->state, sizeof image.state)) < 0)
            copy_board(least, &image);
    }
}
