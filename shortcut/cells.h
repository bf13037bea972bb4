/* Cells as Python's ints, and moves as tuples of them. */
#ifndef SHORTCUT_CELLS_H
#define SHORTCUT_CELLS_H

#include "references.h"

#include "base/score.h"
#include "engine/binding.h"

static PyObject *cell_numbers[TTT_MAX_CELLS];
static PyObject *cell_sets[1 << TTT_TABLE_CELLS]; /* each set of cells, by its bits */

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

/* Replaces what lies between the start and the end that the two have in common. */
static bool edit_recent(const int16_t *cells, int count) {
    enum { STRIDE = 8 };
    const int16_t *old = recent.cells;
    int start = 0, end = count, old_end = recent.count;
    while (smaller(end, old_end) - start >= STRIDE &&
           !memcmp(old + start, cells + start, STRIDE * sizeof *old))
        start += STRIDE;
    while (start < smaller(end, old_end) && old[start] == cells[start])
        start++;
    while (smaller(end, old_end) - start >= STRIDE &&
           !memcmp(old + old_end - STRIDE, cells + end - STRIDE, STRIDE * sizeof *old))
        end -= STRIDE, old_end -= STRIDE;
    while (start < smaller(end, old_end) && old[old_end - 1] == cells[end - 1])
        end--, old_end--;
    PyObject *middle = new_tuple(cells + start, end - start);
    const bool is_done = middle && !PyList_SetSlice(recent.list, start, old_end, middle);
    Py_XDECREF(middle);
    if (is_done)
        memcpy(recent.cells, cells, (size_t)(recent.count = count) * sizeof *cells);
    return is_done;
}

static PyObject *tuple_of_cells(const int16_t *cells, int count) {
    enum { FEW = 32 };
    if (count <= FEW || !shared_replace(&recent.is_in_use, false, true))
        return new_tuple(cells, count);
    PyObject *tuple = edit_recent(cells, count) ? PyList_AsTuple(recent.list) : NULL;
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
        if (!(cell_sets[set] = new_tuple(cells, count)))
            return false;
    }
    if ((recent.list = PyList_New(0)))
        PyObject_GC_UnTrack(recent.list); /* so that gc.get_objects() cannot hand it out */
    return recent.list;
}

#endif
