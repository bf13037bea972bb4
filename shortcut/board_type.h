/* The core of Board. shortcut.py adds the Python class's other members to this type. */
#ifndef SHORTCUT_BOARD_TYPE_H
#define SHORTCUT_BOARD_TYPE_H

#include "calls.h"
#include "cells.h"

#include <structmember.h>

typedef struct {
    PyObject base;
    PyObject *is_over; /* borrowed. Python reads a member several times faster than a property. */
    game_board board;
} board_object;

static PyTypeObject *board_type;
static PyObject *mark_objects; /* by code: None, "X" and "O" */

/* The Python class's own methods, which take the unusual calls and raise every error. */
static struct {
    PyObject *construct, *empty, *play, *drop, *item;
} in_python;

static inline game_board *board_in(PyObject *self) { return &((board_object *)self)->board; }

/* ---- Making boards ---- */

static inline void note_ending(PyObject *self) {
    ((board_object *)self)->is_over = board_in(self)->is_over ? Py_True : Py_False;
}

static inline PyObject *holding(PyTypeObject *type, const game_board *board) {
    const size_t size = board_bytes(board->game);
    PyObject *made;
    if (type == board_type) { /* with no room for unused cells */
        if (!(made = PyObject_Malloc(offsetof(board_object, board) + size)))
            return PyErr_NoMemory();
        PyObject_Init(made, type);
    } else if (!(made = PyType_GenericAlloc(type, 0))) {
        return NULL;
    }
    if (is_classic(board->game)) /* a copy of a known size needs no call */
        memcpy(board_in(made), board, board_bytes(CLASSIC));
    else
        memcpy(board_in(made), board, size);
    note_ending(made);
    return made;
}

static void release(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    if (type == board_type)
        PyObject_Free(self);
    else
        ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

static inline const game_board *own_board(const call_arguments asked) {
    return asked[SOURCE] && Py_TYPE(asked[SOURCE]) == board_type ? board_in(asked[SOURCE]) : NULL;
}

/* Whether the call is about its Board as that stands. */
static inline bool leaves_as_is(const call_arguments asked) {
    return own_board(asked) && !is_given(asked[PLAYER]) && !is_given(asked[K]) &&
           !is_given(asked[RULES]);
}

/* The board that a call is about. Without a source it is a new game of this size. */
static bool pack(const call_arguments asked, int rows, int cols, game_board *board) {
    if (leaves_as_is(asked))
        return copy_board(board, own_board(asked)), true;
    grid found;
    found.rows = rows;
    found.cols = cols;
    return read_call(asked, own_board(asked), &found) &&
           !ttt_pack(board, found.rules, found.rows, found.cols, found.k,
                     asked[SOURCE] ? found.cells : NULL, found.state, found.player);
}

static PyObject *construct(PyTypeObject *type, PyObject *positional, PyObject *named) {
    call_arguments asked = {0};
    bool is_usual = Py_SIZE(positional) <= 2;
    for (int i = 0; is_usual && i < Py_SIZE(positional); i++)
        asked[i] = PyTuple_GetItem(positional, i);
    PyObject *name, *value;
    for (Py_ssize_t at = 0; is_usual && named && PyDict_Next(named, &at, &name, &value);)
        is_usual = take_keyword(name, value, RULES, asked);
    game_board board;
    if (is_usual && (asked[SOURCE] || !is_given(asked[RULES])) && pack(asked, 3, 3, &board))
        return holding(type, &board);
    PyObject *first = PyTuple_Pack(1, type);
    PyObject *all = first ? PySequence_Concat(first, positional) : NULL;
    PyObject *made = all ? PyObject_Call(in_python.construct, all, named) : NULL;
    Py_XDECREF(first);
    Py_XDECREF(all);
    return made;
}

/* Board.empty(rows, cols, k=None, player="X", *, rules=None) */
static PyObject *empty(PyObject *type, PyObject *const *values, Py_ssize_t count,
                       PyObject *keywords) {
    call_arguments asked = {[K] = count > 2 ? values[2] : NULL,
                            [PLAYER] = count > 3 ? values[3] : NULL};
    game_board board;
    if (count >= 2 && count <= 4 && take_keywords(keywords, values + count, RULES, asked) &&
        !asked[MARKS] && pack(asked, small_number(values[0]), small_number(values[1]), &board))
        return holding((PyTypeObject *)type, &board);
    return hand_over(in_python.empty, type, values, count, keywords);
}

/* Board._holding(packed). The bytes are judged again, since all else trusts them. */
static PyObject *holding_bytes(PyObject *type, PyObject *bytes) {
    const game_board *given = (const game_board *)PyBytes_AsString(bytes);
    if (!given)
        return NULL;
    const size_t size = (size_t)Py_SIZE(bytes);
    game_board board;
    if (size < offsetof(game_board, cells) || size != board_bytes(given->game) ||
        given->turn > TTT_O ||
        ttt_pack(&board, given->game.rules, given->game.rows, given->game.cols, given->game.k,
                 given->cells, given->state, given->turn))
        return PyErr_Format(PyExc_ValueError, "the bytes are not a packed board");
    return holding((PyTypeObject *)type, &board);
}

/* ---- Cells and moves ---- */

/* The cell that an int or a tuple of two names, or -1. */
static inline int cell_named(game game, PyObject *name) {
    if (!PyTuple_CheckExact(name)) {
        const int cell = small_number(name);
        return cell < cell_count(game) ? cell : -1;
    }
    if (Py_SIZE(name) != 2)
        return -1;
    const int row = small_number(item_of(name, 0)), col = small_number(item_of(name, 1));
    return row >= 0 && row < game.rows && col >= 0 && col < game.cols ? row * game.cols + col : -1;
}

/* Gives the board after a move to `cell` or, where that is none, whatever `method` gives. */
static inline PyObject *moved(int cell, PyObject *method, PyObject *self, PyObject *const *values,
                              Py_ssize_t count, PyObject *keywords) {
    if (cell >= 0) {
        PyObject *after = holding(Py_TYPE(self), board_in(self));
        if (!after)
            return NULL;
        if (!ttt_packed_play(board_in(after), cell)) {
            note_ending(after);
            return after;
        }
        Py_DECREF(after);
    }
    return hand_over(method, self, values, count, keywords);
}

static PyObject *play(PyObject *self, PyObject *const *values, Py_ssize_t count,
                      PyObject *keywords) {
    const int cell = count == 1 && !keywords ? cell_named(board_in(self)->game, values[0]) : -1;
    return moved(cell, in_python.play, self, values, count, keywords);
}

static PyObject *drop(PyObject *self, PyObject *const *values, Py_ssize_t count,
                      PyObject *keywords) {
    /* A subclass may have a play() of its own, which Python's drop() calls. */
    const bool is_usual = count == 1 && !keywords && Py_TYPE(self) == board_type;
    const int cell = is_usual ? ttt_packed_landing(board_in(self), small_number(values[0])) : -1;
    return moved(cell, in_python.drop, self, values, count, keywords);
}

static PyObject *mark_object(int code) { return Py_NewRef(PyTuple_GetItem(mark_objects, code)); }

static PyObject *item(PyObject *self, PyObject *name) {
    const int cell = cell_named(board_in(self)->game, name);
    return cell < 0 ? hand_over(in_python.item, self, &name, 1, NULL)
                    : mark_object(board_in(self)->cells[cell]);
}

/* ---- Properties ---- */

#define PROPERTY(name) static PyObject *name(PyObject *self, void *Py_UNUSED(closure))

PROPERTY(get_legal_moves) {
    const game_board *board = board_in(self);
    if (is_table(board->game) && traits_of(board->game).any_free_cell && !board->is_over) {
        const uint32_t marks = small_marks(board->game, board->cells);
        return Py_NewRef(cell_sets[~(marks | marks >> 16) & ((1u << cell_count(board->game)) - 1)]);
    }
    static shared_word move_sets[MOVE_SETS]; /* tuples, each kept from its first use */
    const int set = ttt_packed_move_set(board);
    PyObject *tuple = set < 0 ? NULL : (PyObject *)shared_load(&move_sets[set]);
    if (tuple)
        return Py_NewRef(tuple);
    int16_t moves[TTT_MAX_CELLS];
    tuple = tuple_of_cells(moves, ttt_packed_moves(board, moves));
    if (tuple && set >= 0 && shared_replace(&move_sets[set], 0, (uintptr_t)tuple))
        Py_INCREF(tuple);
    return tuple;
}

PROPERTY(get_rows) { return Py_NewRef(cell_numbers[board_in(self)->game.rows]); }
PROPERTY(get_cols) { return Py_NewRef(cell_numbers[board_in(self)->game.cols]); }
PROPERTY(get_k) { return Py_NewRef(cell_numbers[board_in(self)->game.k]); }
PROPERTY(get_turn) { return mark_object(board_in(self)->turn); }
PROPERTY(get_winner) { return mark_object(board_in(self)->winner); }

PROPERTY(get_bytes) {
    const game_board *board = board_in(self);
    return PyBytes_FromStringAndSize((const char *)board, (Py_ssize_t)board_bytes(board->game));
}

/* ---- Equality ---- */

/* A method, not a slot: that would add != and <, which a subclass could not leave to Python. */
static PyObject *equals(PyObject *self, PyObject *other) {
    if (!PyObject_TypeCheck(other, board_type))
        return Py_NewRef(Py_NotImplemented);
    const game_board *a = board_in(self), *b = board_in(other);
    return PyBool_FromLong(same_game(a->game, b->game) && !memcmp(a, b, board_bytes(a->game)));
}

static Py_hash_t hash(PyObject *self) {
    const uint8_t *bytes = (const uint8_t *)board_in(self);
    const size_t size = board_bytes(board_in(self)->game);
    uint64_t mixed = 0, word;
    for (size_t at = 0; at < size; at += sizeof word) {
        /* No board is shorter than a word. The last may overlap the one before. */
        memcpy(&word, bytes + (at + sizeof word < size ? at : size - sizeof word), sizeof word);
        mixed = (mixed ^ word) * 0x9E3779B97F4A7C15u;
        mixed ^= mixed >> 32;
    }
    return (Py_hash_t)((size_t)mixed >> 1); /* never -1, which would mean an error */
}

/* ---- The type ---- */

static PyMethodDef methods[] = {
    {"play", FASTCALL(play), NULL},
    {"drop", FASTCALL(drop), NULL},
    {"empty", FASTCALL(empty) | METH_CLASS, NULL},
    {"__eq__", equals, METH_O, NULL},
    {"_holding", holding_bytes, METH_O | METH_CLASS, NULL},
    {0},
};

static PyGetSetDef properties[] = {
    {.name = "legal_moves", .get = get_legal_moves},
    {.name = "rows", .get = get_rows},
    {.name = "cols", .get = get_cols},
    {.name = "k", .get = get_k},
    {.name = "turn", .get = get_turn},
    {.name = "winner", .get = get_winner},
    {.name = "_bytes", .get = get_bytes},
    {0},
};

static PyMemberDef members[] = {
    {"is_over", T_OBJECT_EX, offsetof(board_object, is_over), READONLY, NULL},
    {0},
};

/* board_type(help, the names of the rules, __new__, empty, play, drop, __getitem__) */
static PyObject *make_board_type(PyObject *Py_UNUSED(module), PyObject *arguments) {
    if (board_type)
        return Py_NewRef(Py_None);
    PyObject *help, *rules;
    if (!PyArg_ParseTuple(arguments, "O!O!OOOOO", &PyDict_Type, &help, &PyTuple_Type, &rules,
                          &in_python.construct, &in_python.empty, &in_python.play, &in_python.drop,
                          &in_python.item) ||
        !(mark_objects = Py_BuildValue("(OCC)", Py_None, 'X', 'O')))
        return NULL;
    Py_INCREF(arguments);
    for (; rules_count < Py_SIZE(rules) && rules_count < RULE_SET_COUNT; rules_count++)
        rules_names[rules_count] = PyTuple_GetItem(rules, rules_count);
    for (PyMethodDef *method = methods; method->ml_name; method++)
        method->ml_doc = help_for(help, method->ml_name);
    for (PyGetSetDef *property = properties; property->name; property++)
        property->doc = help_for(help, property->name);
    PyType_Slot slots[] = {
        {Py_tp_doc, (void *)help_for(help, "Board")},
        {Py_tp_new, (void *)construct},
        {Py_tp_dealloc, (void *)release},
        {Py_tp_hash, (void *)hash},
        {Py_mp_subscript, (void *)item},
        {Py_tp_methods, methods},
        {Py_tp_getset, properties},
        {Py_tp_members, members},
        {0},
    };
    PyType_Spec spec = {"fastttt.Board", sizeof(board_object), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    PyObject *type = PyErr_Occurred() ? NULL : PyType_FromSpec(&spec);
    board_type = (PyTypeObject *)Py_XNewRef(type);
    return type;
}

#endif
