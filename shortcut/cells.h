/* Cells as Python's ints, and moves as tuples of them. */
#ifndef SHORTCUT_CELLS_H
#define SHORTCUT_CELLS_H

#include "references.h"

#include "base/platform.h"
#include "engine/binding.h"

static PyObject *cell_numbers[TTT_MAX_CELLS];
static PyObject *classic_moves[1 << TTT_TABLE_CELLS]; /* each set of cells, by its bits */

static PyObject *new_tuple(const int16_t *cells, int count) {
    PyObject *tuple = PyTuple_New(count);
    for (int i = 0; tuple && i < count; i++)
        PyTuple_SetItem(tuple, i, Py_NewRef(cell_numbers[cells[i]]));
    return tuple;
}

/* Filling a tuple takes two calls an item, and copying a list one call in all. Boards that follow
 * each other have nearly the same moves, so the last are kept in a list, which is then edited. */
static struct {
    shared_word is_in_use; /* by another thread, or by a call that a collection has interrupted */
    PyObject *list;
    int count;
    int16_t cells[TTT_MAX_CELLS];
} recent;

static bool edit_recent(const int16_t *cells, int count) {
    const int16_t *old = recent.cells, *const end = old + recent.count;
    enum { STRIDE = 8 };
    int error = 0;
    for (int at = 0; !error && (old < end || at < count);) {
        while (end - old > STRIDE && count - at > STRIDE &&
               !memcmp(old, &cells[at], STRIDE * sizeof *old))
            old += STRIDE, at += STRIDE;
        while (old < end && at < count && *old == cells[at])
            old++, at++;
        if (old < end && (at == count || *old < cells[at]))
            error = PySequence_DelItem(recent.list, at), old++;
        else if (at < count)
            error = PyList_Insert(recent.list, at, cell_numbers[cells[at]]), at++;
    }
    memcpy(recent.cells, cells, (size_t)count * sizeof *cells);
    recent.count = count;
    return !error;
}

static PyObject *tuple_of_cells(const int16_t *cells, int count) {
    enum { FEW = 16 };
    if (count <= FEW || !shared_replace(&recent.is_in_use, false, true))
        return new_tuple(cells, count);
    if (!edit_recent(cells, count))
        return NULL; /* out of memory halfway, so the list stays out of use */
    PyObject *tuple = PyList_AsTuple(recent.list);
    shared_store(&recent.is_in_use, false);
    return tuple;
}

static bool make_cells(void) {
    for (int cell = 0; cell < TTT_MAX_CELLS; cell++)
        if (!(cell_numbers[cell] = PyLong_FromLong(cell)))
            return false;
    for (int set = 0; set < 1 << TTT_TABLE_CELLS; set++) {
        int16_t cells[TTT_TABLE_CELLS];
        int count = 0;
        for (int16_t cell = 0; cell < TTT_TABLE_CELLS; cell++)
            if (set >> cell & 1)
                cells[count++] = cell;
        if (!(classic_moves[set] = new_tuple(cells, count)))
            return false;
    }
    if ((recent.list = PyList_New(0)))
        PyObject_GC_UnTrack(recent.list); /* so that gc.get_objects() cannot hand it out */
    return recent.list;
}

#endif
