/* Reads notation, lists and tuples as _read/ does. Each function returns false or UNKNOWN, with no
 * exception set, for what it does not know.
 *
 * Nothing is allocated while a list is read, so no Python code can run and change that list. */
#ifndef SHORTCUT_READING_H
#define SHORTCUT_READING_H

#include "marks.h"

typedef struct {
    int rules, rows, cols, k, player; /* as ttt_pack takes them */
    const char *state;
    uint8_t cells[TTT_MAX_CELLS];
} grid;

/* Sets the size of a board that comes without rows: a square or, where marks fall, the usual. */
static inline bool fit_flat(Py_ssize_t cells, grid *found) {
    int side = 3;
    while (side < TTT_MAX_SIDE && side * side < cells)
        side++;
    const ttt_traits *traits = &RULE_SETS[found->rules]->traits;
    const bool is_usual = side * side != cells && traits->falls;
    found->rows = is_usual ? traits->usual_rows : side;
    found->cols = is_usual ? traits->usual_cols : side;
    return found->rows * found->cols == cells;
}

/* ---- Text ---- */

/* Reads `count` characters, and returns their symbols or-ed. */
static ALWAYS_INLINE unsigned read_characters(const char *text, int count, uint8_t *cells) {
    unsigned symbols = 0;
    for (int i = 0; i < count; i++) {
        const unsigned symbol = CHARACTERS[(uint8_t)text[i]];
        if (!symbol)
            return UNKNOWN;
        cells[i] = symbol & CODE_BITS;
        symbols |= symbol;
    }
    return symbols;
}

static ALWAYS_INLINE bool read_notation(const char *text, int rows, int cols, grid *found) {
    found->rows = rows;
    found->cols = cols;
    for (int row = 0; row < rows; row++, text += cols + 1) {
        const unsigned symbols = read_characters(text, cols, &found->cells[row * cols]);
        if (!symbols || symbols >> 2 & SPACE || (row > 0 && text[-1] != '/'))
            return false;
    }
    return true;
}

enum { LONGEST_TEXT = TTT_MAX_CELLS + TTT_MAX_SIDE };

/* Writes the text with the usual marks. Any but letters and digits could be part of a drawing. */
static const char *respelt(const named_marks *named, const char *text, Py_ssize_t length,
                           char *to) {
    for (Py_ssize_t i = 0; i < length; i++) {
        const int own = (uint8_t)text[i], lower = own | ('a' - 'A');
        const unsigned symbol = symbol_of_key(named, CHARACTER + own);
        const bool is_mark = (lower >= 'a' && lower <= 'z') || (own >= '0' && own <= '9') ||
                             CHARACTERS[own] == SYMBOL(BLANK, TTT_NOBODY);
        to[i] = symbol ? is_mark ? ".XO"[symbol & CODE_BITS] : '?' : own == '/' ? '/' : '?';
    }
    return to;
}

static ALWAYS_INLINE bool read_text(const named_marks *named, PyObject *source, grid *found) {
    /* The length comes first, since encoding a long text would keep a copy of it. */
    Py_ssize_t length = PyUnicode_GetLength(source);
    const char *text = length > LONGEST_TEXT ? NULL : PyUnicode_AsUTF8AndSize(source, &length);
    char usual[LONGEST_TEXT];
    if (!text || length > LONGEST_TEXT)
        return PyErr_Clear(), false;
    if (named) {
        text = respelt(named, text, length, usual);
    } else if (RULE_SETS[found->rules]->traits.has_state) {
        const char *colon = strchr(text, ':');
        if (colon && colon[1] && strlen(text) == (size_t)length)
            found->state = colon + 1, length = colon - text;
    }
    /* Here and below, 3 by 3 is a call of its own so that the compiler unrolls it. */
    if (length == 11 && text[3] == '/')
        return read_notation(text, 3, 3, found);
    unsigned kinds;
    if (length == 9 && (kinds = read_characters(text, 9, found->cells) >> 2))
        return fit_flat(9, found) && !(kinds & SPACE && kinds & BLANK);
    const char *slash = memchr(text, '/', (size_t)length);
    if (!slash)
        return fit_flat(length, found) &&
               (kinds = read_characters(text, (int)length, found->cells) >> 2) && !(kinds & SPACE);
    const int cols = (int)(slash - text), rows = (int)(length + 1) / (cols + 1);
    return cols && cols <= TTT_MAX_SIDE && rows <= TTT_MAX_SIDE &&
           rows * (cols + 1) == length + 1 && read_notation(text, rows, cols, found);
}

/* ---- Lists and tuples ---- */

static inline bool is_sequence(PyObject *value) {
    return PyList_CheckExact(value) || PyTuple_CheckExact(value);
}

static inline PyObject *item_of(PyObject *sequence, int index) {
    return PyList_CheckExact(sequence) ? PyList_GetItem(sequence, index)
                                       : PyTuple_GetItem(sequence, index);
}

/* Reads `count` items, and returns their symbols or-ed. */
static ALWAYS_INLINE unsigned read_items(const named_marks *named, PyObject *sequence, int count,
                                         uint8_t *cells) {
    PyObject *(*const get)(PyObject *, Py_ssize_t) =
        PyList_CheckExact(sequence) ? PyList_GetItem : PyTuple_GetItem;
    unsigned symbols = 0;
    for (int i = 0; i < count; i++) {
        const unsigned symbol = symbol_of(named, get(sequence, i));
        if (!symbol)
            return UNKNOWN;
        cells[i] = symbol & CODE_BITS;
        symbols |= symbol;
    }
    return symbols;
}

static ALWAYS_INLINE unsigned read_rows(const named_marks *named, PyObject *source, int rows,
                                        int cols, grid *found) {
    found->rows = rows;
    found->cols = cols;
    unsigned symbols = 0, more;
    for (int row = 0; row < rows; row++, symbols |= more) {
        PyObject *items = item_of(source, row);
        if (!is_sequence(items) || Py_SIZE(items) != cols ||
            !(more = read_items(named, items, cols, &found->cells[row * cols])))
            return UNKNOWN;
    }
    return symbols;
}

static ALWAYS_INLINE bool read_sequence(const named_marks *named, PyObject *source, grid *found) {
    const Py_ssize_t count = Py_SIZE(source);
    if (!count)
        return false;
    PyObject *first = item_of(source, 0);
    unsigned symbols = UNKNOWN;
    if (!is_sequence(first)) {
        if (fit_flat(count, found))
            symbols = count == 9 ? read_items(named, source, 9, found->cells)
                                 : read_items(named, source, (int)count, found->cells);
    } else if (count == 3 && Py_SIZE(first) == 3) {
        symbols = read_rows(named, source, 3, 3, found);
    } else if (count <= TTT_MAX_SIDE && Py_SIZE(first) <= TTT_MAX_SIDE) {
        symbols = read_rows(named, source, (int)count, (int)Py_SIZE(first), found);
    }
    return symbols && is_one_family(symbols);
}

#ifdef Py_GIL_DISABLED
/* Here another thread can change a list at any time, so a copy is read. */
static PyObject *own_copy(PyObject *sequence, int depth) {
    PyObject *copy = PyList_CheckExact(sequence) ? PyList_GetSlice(sequence, 0, TTT_MAX_CELLS + 1)
                     : Py_SIZE(sequence) <= TTT_MAX_CELLS ? PySequence_List(sequence)
                                                          : PyList_New(0);
    for (Py_ssize_t i = 0; copy && depth > 1 && i < Py_SIZE(copy); i++) {
        PyObject *row = PyList_GetItem(copy, i);
        if (is_sequence(row) && (!(row = own_copy(row, 1)) || PyList_SetItem(copy, i, row)))
            Py_CLEAR(copy);
    }
    return copy;
}

static bool read_copy(const named_marks *named, PyObject *source, grid *found) {
    PyObject *copy = own_copy(source, 2);
    const bool is_read = copy && read_sequence(named, copy, found);
    Py_XDECREF(copy);
    PyErr_Clear();
    return is_read;
}
#define read_sequence read_copy
#endif

#endif
