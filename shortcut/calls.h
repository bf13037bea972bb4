/* The arguments that the shortcut knows, and the way back to Python for all others. */
#ifndef SHORTCUT_CALLS_H
#define SHORTCUT_CALLS_H

#include "arrays.h"

/* A call's arguments, in the order of as_board's. Those that were not given are NULL. */
enum { SOURCE, PLAYER, K, MARKS, RULES, TIME_LIMIT, PARAMETERS };
typedef PyObject *call_arguments[PARAMETERS];

/* Interned, as are the names that a program spells out, so that an address tells them. */
static PyObject *parameter_names[PARAMETERS], *rules_names[RULE_SET_COUNT];
static int rules_count;

static bool learn_names(void) {
    static const char *const names[] = {"", "player", "k", "marks", "rules", "time_limit"};
    bool is_done = (struct_name = PyUnicode_InternFromString("__array_struct__"));
    for (int i = 0; is_done && i < PARAMETERS; i++)
        is_done = (parameter_names[i] = PyUnicode_InternFromString(names[i]));
    return is_done;
}

/* `last` is the last parameter that the function has. */
static inline bool take_keyword(PyObject *name, PyObject *value, int last, call_arguments asked) {
    for (int i = PLAYER; i <= last; i++)
        if (name == parameter_names[i] && !asked[i])
            return (asked[i] = value);
    return false;
}

static inline bool take_keywords(PyObject *names, PyObject *const *values, int last,
                                 call_arguments asked) {
    for (Py_ssize_t i = 0; names && i < Py_SIZE(names); i++)
        if (!take_keyword(PyTuple_GetItem(names, i), values[i], last, asked))
            return false;
    return true;
}

static inline bool is_given(PyObject *value) { return value && value != Py_None; }

/* The value of an exact int from 0 to TTT_MAX_CELLS, or else -1. */
static inline int small_number(PyObject *value) {
    int overflow;
    const long number = PyLong_CheckExact(value) ? PyLong_AsLongAndOverflow(value, &overflow) : -1;
    return number >= 0 && number <= TTT_MAX_CELLS ? (int)number : -1;
}

static int rules_named(PyObject *name) {
    for (int rules = 0; rules < rules_count; rules++)
        if (name == rules_names[rules])
            return rules;
    for (int rules = 0; PyUnicode_CheckExact(name) && rules < rules_count; rules++)
        if (!PyUnicode_Compare(name, rules_names[rules]))
            return rules;
    return -1;
}

/* `marks` is a tuple, which keeps its items alive. */
static bool name_marks(PyObject *marks, named_marks *named) {
    if (Py_SIZE(marks) != 3)
        return false;
    for (int i = 0; i < 3; i++)
        named->objects[(i + 1) % 3] = PyTuple_GetItem(marks, i);
    key *keys = named->keys;
    for (int code = 0; code < 3; code++)
        if ((keys[code] = key_of(named, named->objects[code])) == NO_KEY)
            return false;
    return keys[0] != keys[1] && keys[0] != keys[2] && keys[1] != keys[2];
}

/* The side that `player` names, or 0. Its own mark comes first, however that is spelt, so "X" and
 * "O" are known here only beside marks that cannot be a spelling of them. */
static inline int side_named(const named_marks *named, PyObject *player) {
    const unsigned usual = symbol_of(NULL, player), own = named ? symbol_of(named, player) : 0;
    if (own)
        return own & CODE_BITS;
    for (int side = TTT_X; named && side <= TTT_O; side++) {
        const key mark = named->keys[side];
        if (usual >> 2 != LETTER || (mark >= WORD && mark < CHARACTER) || mark > CHARACTER + '~' ||
            symbol_of_key(NULL, mark) >> 2 == LETTER)
            return 0;
    }
    return PyBool_Check(player) ? 0 : usual & CODE_BITS;
}

static ALWAYS_INLINE bool read_source(const named_marks *named, const call_arguments asked,
                                      grid *found) {
    PyObject *source = asked[SOURCE];
    const bool is_text = PyUnicode_CheckExact(source);
    if (!(is_text               ? read_text(named, source, found)
          : is_sequence(source) ? read_sequence(named, source, found)
                                : is_array(source) && read_array(named, source, found)))
        return false;
    /* As in read(): these could be a cube's layers, the columns' stacks, or Connect Four. */
    const int cells = found->rows * found->cols;
    if (is_given(asked[RULES]))
        return !RULE_SETS[found->rules]->traits.layered &&
               (is_text || memchr(found->cells, TTT_NOBODY, (size_t)cells));
    return cells != 6 * 7 || (is_text && !named);
}

/* Reads all but the time limit. `own` is the source, if that is a Board. With no source, it reads
 * no size and no cells. */
static ALWAYS_INLINE bool read_with(const named_marks *named, const call_arguments asked,
                                    const game_board *own, grid *found) {
    found->rules = own ? own->game.rules : TTT_PLAIN;
    found->state = NULL;
    found->k = own ? own->game.k : 0;
    found->player = own ? own->turn : TTT_NOBODY;
    if ((is_given(asked[RULES]) && (found->rules = rules_named(asked[RULES])) < 0) ||
        (is_given(asked[K]) && (found->k = small_number(asked[K])) <= 0) ||
        (is_given(asked[PLAYER]) && !(found->player = side_named(named, asked[PLAYER]))))
        return false;
    if (!own)
        return !asked[SOURCE] || read_source(named, asked, found);
    found->rows = own->game.rows;
    found->cols = own->game.cols;
    if (cell_count(own->game) == TTT_TABLE_CELLS) /* a copy of a known size needs no call */
        memcpy(found->cells, own->cells, TTT_TABLE_CELLS);
    else
        memcpy(found->cells, own->cells, (size_t)cell_count(own->game));
    return !traits_of(own->game).has_state;
}

static bool read_with_marks(const call_arguments asked, const game_board *own, grid *found) {
    PyObject *given = asked[MARKS];
    const bool is_plain = is_sequence(given)
                              ? Py_SIZE(given) == 3
                              : PyUnicode_CheckExact(given) && PyUnicode_GetLength(given) == 3;
    PyObject *marks = is_plain ? PySequence_Tuple(given) : NULL;
    named_marks named;
    const bool is_read =
        marks && asked[SOURCE] && name_marks(marks, &named) && read_with(&named, asked, own, found);
    if (!marks)
        PyErr_Clear();
    Py_XDECREF(marks);
    return is_read;
}

static ALWAYS_INLINE bool read_call(const call_arguments asked, const game_board *own,
                                    grid *found) {
    return is_given(asked[MARKS]) ? read_with_marks(asked, own, found)
                                  : read_with(NULL, asked, own, found);
}

/* Passes a METH_FASTCALL call on to `function`, with `self` in front unless it is NULL. */
static PyObject *hand_over(PyObject *function, PyObject *self, PyObject *const *values,
                           Py_ssize_t count, PyObject *keywords) {
    const Py_ssize_t first = self != NULL;
    PyObject *positional = PyTuple_New(first + count), *named = keywords ? PyDict_New() : NULL;
    bool is_ready = positional && (named || !keywords);
    for (Py_ssize_t i = -first; is_ready && i < count; i++)
        PyTuple_SetItem(positional, first + i, Py_NewRef(i < 0 ? self : values[i]));
    for (Py_ssize_t i = 0; is_ready && keywords && i < Py_SIZE(keywords); i++)
        is_ready = !PyDict_SetItem(named, PyTuple_GetItem(keywords, i), values[count + i]);
    PyObject *result = is_ready ? PyObject_Call(function, positional, named) : NULL;
    Py_XDECREF(positional);
    Py_XDECREF(named);
    return result;
}

/* The help text of `name`, from a dict that is kept for good, or NULL. */
static const char *help_for(PyObject *help, const char *name) {
    PyObject *text = PyDict_GetItemString(help, name);
    return text ? PyUnicode_AsUTF8AndSize(text, NULL) : NULL;
}

#define FASTCALL(function) (PyCFunction)(void (*)(void))(function), METH_FASTCALL | METH_KEYWORDS

#endif
