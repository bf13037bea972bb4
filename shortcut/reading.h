/* Reads the sources that _read/plain.py reads, in the same way. Each function returns false, with
 * no exception set, for what it does not know.
 *
 * Only exact types are read, and nothing is allocated while a list is, so no Python code can run
 * and change that list. */
#ifndef SHORTCUT_READING_H
#define SHORTCUT_READING_H

#include "references.h"

#include "engine/binding.h"

typedef struct {
    int rows, cols;
    uint8_t cells[TTT_MAX_CELLS];
} grid;

/* The strings that calls look up or compare with, made once. */
static struct {
    PyObject *numpy, *array_struct, *player, *k;
} names;

static bool learn_names(void) {
    return (names.numpy = PyUnicode_InternFromString("numpy")) &&
           (names.array_struct = PyUnicode_InternFromString("__array_struct__")) &&
           (names.player = PyUnicode_InternFromString("player")) &&
           (names.k = PyUnicode_InternFromString("k"));
}

/* ---- Cells ---- */

/* What a cell holds: one of these bits, shifted up by two, and below it the engine's code. */
#define SYMBOL(kind, code) ((kind) << 2 | (code))
enum { BLANK = 1, LETTER = 2, ZERO = 4, ONE = 8, TWO = 16, MINUS_ONE = 32, SPACE = 64 };
enum { UNKNOWN = 0, CODE_BITS = 3 };

static const uint16_t CHARACTERS[256] = {
    ['.'] = SYMBOL(BLANK, TTT_NOBODY), ['_'] = SYMBOL(BLANK, TTT_NOBODY),
    ['-'] = SYMBOL(BLANK, TTT_NOBODY), [' '] = SYMBOL(SPACE, TTT_NOBODY),
    ['X'] = SYMBOL(LETTER, TTT_X),     ['x'] = SYMBOL(LETTER, TTT_X),
    ['O'] = SYMBOL(LETTER, TTT_O),     ['o'] = SYMBOL(LETTER, TTT_O),
};
static const uint16_t NUMBERS[] = {SYMBOL(MINUS_ONE, TTT_O), SYMBOL(ZERO, TTT_NOBODY),
                                   SYMBOL(ONE, TTT_X), SYMBOL(TWO, TTT_O)};

/* A board may have one way to write each of its three marks. `symbols` is all of them, or-ed. */
static bool is_one_family(unsigned symbols) {
    const unsigned kinds = symbols >> 2;
    return !(kinds & ZERO && kinds & (BLANK | SPACE)) && !(kinds & TWO && kinds & MINUS_ONE) &&
           !(kinds & LETTER && kinds & (ONE | TWO | MINUS_ONE));
}

static const char *short_text(PyObject *text, Py_ssize_t longest, Py_ssize_t *length) {
    /* The length comes first, since encoding a long text would keep a copy of it. */
    if (PyUnicode_GetLength(text) > longest)
        return NULL;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, length);
    if (!bytes)
        PyErr_Clear();
    return bytes;
}

static inline unsigned symbol_of_integer(int64_t number) {
    return number >= -1 && number <= 2 ? NUMBERS[number + 1] : UNKNOWN;
}

static inline unsigned symbol_of_real(double number) {
    return number >= -1 && number <= 2 && number == (int)number ? symbol_of_integer((int)number)
                                                                : UNKNOWN;
}

static unsigned symbol_by_value(PyObject *value) {
    if (value == Py_None)
        return SYMBOL(BLANK, TTT_NOBODY);
    if (PyUnicode_CheckExact(value)) {
        Py_ssize_t length;
        const char *text = short_text(value, 1, &length);
        return !text ? UNKNOWN : CHARACTERS[length ? (uint8_t)text[0] : '.'];
    }
    if (PyFloat_CheckExact(value))
        return symbol_of_real(PyFloat_AsDouble(value));
    if (!PyLong_CheckExact(value) && !PyBool_Check(value))
        return UNKNOWN;
    int overflow;
    const long number = PyLong_AsLongAndOverflow(value, &overflow);
    return overflow ? UNKNOWN : symbol_of_integer(number);
}

/* Python keeps one object for each of the usual marks, so an address says which mark it is. */
enum { ADDRESS_BITS = 8 };
static struct {
    PyObject *object;
    unsigned symbol;
} by_address[1 << ADDRESS_BITS];

static inline unsigned address_slot(PyObject *value) {
    return (uint32_t)(uintptr_t)value * 0x9E3779B1u >> (32 - ADDRESS_BITS);
}

static inline unsigned symbol_of(PyObject *value) {
    const unsigned slot = address_slot(value);
    return by_address[slot].object == value ? by_address[slot].symbol : symbol_by_value(value);
}

static bool learn_addresses(void) {
    /* Where two share a slot the later has it, and the other is read by its value. */
    PyObject *marks = Py_BuildValue("(OOCCCCOsCCiiiiCC)", Py_True, Py_False, '_', '-', 'x', 'o',
                                    Py_None, "", '.', ' ', -1, 2, 1, 0, 'X', 'O');
    if (!marks)
        return false;
    for (Py_ssize_t i = 0; i < PyTuple_Size(marks); i++) {
        PyObject *mark = PyTuple_GetItem(marks, i); /* `marks` is kept for good */
        by_address[address_slot(mark)].object = mark;
        by_address[address_slot(mark)].symbol = symbol_by_value(mark);
    }
    return true;
}

/* The side of a square of so many cells, or 0. */
static inline int square_side(Py_ssize_t cells) {
    int side = 3;
    while (side < TTT_MAX_SIDE && side * side < cells)
        side++;
    return side * side == cells ? side : 0;
}

/* ---- Text ---- */

/* Reads `count` characters, and returns their symbols or-ed, or UNKNOWN. */
static inline unsigned read_characters(const char *text, int count, uint8_t *cells) {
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

static inline bool read_notation(const char *text, int rows, int cols, grid *found) {
    found->rows = rows;
    found->cols = cols;
    for (int row = 0; row < rows; row++, text += cols + 1) {
        const unsigned symbols = read_characters(text, cols, &found->cells[row * cols]);
        if (!symbols || symbols >> 2 & SPACE || (row > 0 && text[-1] != '/'))
            return false;
    }
    return true;
}

static inline bool read_text(PyObject *source, grid *found) {
    Py_ssize_t length;
    const char *text = short_text(source, TTT_MAX_CELLS + TTT_MAX_SIDE, &length);
    if (!text)
        return false;
    /* Here and below, 3 by 3 is a call of its own so that the compiler unrolls it. */
    if (length == 11 && text[3] == '/')
        return read_notation(text, 3, 3, found);
    unsigned kinds;
    if (length == 9 && (kinds = read_characters(text, 9, found->cells) >> 2)) {
        found->rows = found->cols = 3;
        return !(kinds & SPACE && kinds & BLANK);
    }
    const char *slash = memchr(text, '/', (size_t)length);
    if (!slash) {
        const int side = square_side(length);
        const bool is_read = side && read_notation(text, 1, side * side, found);
        found->rows = found->cols = side;
        return is_read;
    }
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

/* Reads `count` items, and returns their symbols or-ed, or UNKNOWN. */
static inline unsigned read_items(PyObject *sequence, int count, uint8_t *cells) {
    unsigned symbols = 0;
    for (int i = 0; i < count; i++) {
        const unsigned symbol = symbol_of(item_of(sequence, i));
        if (!symbol)
            return UNKNOWN;
        cells[i] = symbol & CODE_BITS;
        symbols |= symbol;
    }
    return symbols;
}

static inline unsigned read_rows(PyObject *source, int rows, int cols, grid *found) {
    found->rows = rows;
    found->cols = cols;
    unsigned symbols = 0;
    for (int row = 0; row < rows; row++) {
        PyObject *items = item_of(source, row);
        if (!is_sequence(items) || Py_SIZE(items) != cols)
            return UNKNOWN;
        const unsigned more = read_items(items, cols, &found->cells[row * cols]);
        if (!more)
            return UNKNOWN;
        symbols |= more;
    }
    return symbols;
}

static inline bool read_own_sequence(PyObject *source, grid *found) {
    const Py_ssize_t count = Py_SIZE(source);
    if (!count)
        return false;
    PyObject *first = item_of(source, 0);
    unsigned symbols = UNKNOWN;
    if (!is_sequence(first)) {
        const int side = found->rows = found->cols = square_side(count);
        symbols = side == 3 ? read_items(source, 9, found->cells)
                            : read_items(source, side * side, found->cells);
    } else if (count == 3 && Py_SIZE(first) == 3) {
        symbols = read_rows(source, 3, 3, found);
    } else if (count <= TTT_MAX_SIDE && Py_SIZE(first) <= TTT_MAX_SIDE) {
        symbols = read_rows(source, (int)count, (int)Py_SIZE(first), found);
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

static bool read_sequence(PyObject *source, grid *found) {
    PyObject *copy = own_copy(source, 2);
    const bool is_read = copy && read_own_sequence(copy, found);
    Py_XDECREF(copy);
    PyErr_Clear();
    return is_read;
}
#else
#define read_sequence read_own_sequence
#endif

#endif
