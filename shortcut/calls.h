/* The arguments that the shortcut knows, and the way back to Python for all others. */
#ifndef SHORTCUT_CALLS_H
#define SHORTCUT_CALLS_H

#include "arrays.h"

/* A call of the form f(source, player=None, *, k=None). A field of 0 was not given. */
typedef struct {
    PyObject *source;
    int player, k;
} question;

static inline bool read_grid(PyObject *source, grid *found) {
    if (PyUnicode_CheckExact(source))
        return read_text(source, found);
    const bool is_read = is_sequence(source) ? read_sequence(source, found)
                                             : is_array(source) && read_array(source, found);
    /* 6 by 7 and 7 by 6 need their rules, as Python says. */
    return is_read && !(found->rows * found->cols == 42 && found->rows + found->cols == 13);
}

/* The value of an exact int from 0 to TTT_MAX_CELLS, or else -1. */
static inline int small_number(PyObject *value) {
    int overflow;
    const long number = PyLong_CheckExact(value) ? PyLong_AsLongAndOverflow(value, &overflow) : -1;
    return number >= 0 && number <= TTT_MAX_CELLS ? (int)number : -1;
}

static inline bool take_player(PyObject *value, question *asked) {
    return value == Py_None ||
           (PyUnicode_CheckExact(value) && (asked->player = symbol_of(value) & CODE_BITS));
}

static inline bool take_k(PyObject *value, question *asked) {
    return value == Py_None || (asked->k = small_number(value)) > 0;
}

static bool take_keyword(PyObject *name, PyObject *value, Py_ssize_t positional, question *asked) {
    if (name == names.player)
        return positional < 2 && take_player(value, asked);
    return name == names.k && take_k(value, asked);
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
