/* Cells as Python's ints, and moves as tuples of them. */
#ifndef SHORTCUT_CELLS_H
#define SHORTCUT_CELLS_H

#include <Python.h>

#include "engine/binding.h"

static PyObject *cell_numbers[TTT_MAX_CELLS];
static PyObject *classic_moves[1 << TTT_TABLE_CELLS]; /* each set of cells, by its bits */

/* Where a tuple's items begin. The limited API sets them by a call each, which doubles the cost of
 * a large board's moves. It does not promise this place, so make_cells() tries it. */
static Py_ssize_t items_offset;

static inline PyObject **items_of(PyObject *tuple) {
    return (PyObject **)((char *)tuple + items_offset);
}

static PyObject *tuple_of_cells(const int16_t *cells, int count) {
    PyObject *tuple = PyTuple_New(count);
    PyObject **items = tuple ? items_of(tuple) : NULL;
    for (int i = 0; items && i < count; i++)
        items[i] = Py_NewRef(cell_numbers[cells[i]]);
    return tuple;
}

static bool make_cells(void) {
    for (int cell = 0; cell < TTT_MAX_CELLS; cell++)
        if (!(cell_numbers[cell] = PyLong_FromLong(cell)))
            return false;
    PyObject *size = PyObject_GetAttrString((PyObject *)&PyTuple_Type, "__basicsize__");
    PyObject *pair = size ? PyTuple_Pack(2, size, Py_None) : NULL;
    items_offset = pair ? PyLong_AsSsize_t(size) : 0;
    const bool is_so = pair && items_of(pair)[0] == size && items_of(pair)[1] == Py_None;
    Py_XDECREF(pair);
    Py_XDECREF(size);
    if (!is_so)
        return PyErr_Format(PyExc_ImportError, "tuples have a layout that is not known");
    for (int set = 0; set < 1 << TTT_TABLE_CELLS; set++) {
        int16_t cells[TTT_TABLE_CELLS];
        int count = 0;
        for (int16_t cell = 0; cell < TTT_TABLE_CELLS; cell++)
            if (set >> cell & 1)
                cells[count++] = cell;
        if (!(classic_moves[set] = tuple_of_cells(cells, count)))
            return false;
    }
    return true;
}

#endif
