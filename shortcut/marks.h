/* What the value in a cell means: by the usual marks, as _read/plain.py has them, or by the
 * caller's own. Only exact types are read, so no Python code runs. */
#ifndef SHORTCUT_MARKS_H
#define SHORTCUT_MARKS_H

#include "references.h"

#include "engine/binding.h"

/* ---- Keys: a number for each plain value, which is the same where Python finds them equal ---- */

typedef int32_t key;
enum { MOST_NUMBER = 1 << 24, NO_KEY, NONE, WORD, CHARACTER = WORD + 3 }; /* "" is CHARACTER + 0 */

/* marks=(x, o, empty), by the engine's codes. NULL stands for the usual marks. */
typedef struct {
    PyObject *objects[3];
    key keys[3];
} named_marks;

static inline key key_of_integer(int64_t number) {
    return number >= -MOST_NUMBER && number <= MOST_NUMBER ? (key)number : NO_KEY;
}

static inline key key_of_real(double number) {
    return number >= -MOST_NUMBER && number <= MOST_NUMBER && number == (key)number ? (key)number
                                                                                    : NO_KEY;
}

/* A text with blanks in it could be padding, or a row. */
static bool is_word(PyObject *text, Py_ssize_t length) {
    Py_UCS4 character = '!';
    while (length-- && character > ' ' && character <= '~')
        character = PyUnicode_ReadChar(text, length);
    return character > ' ' && character <= '~';
}

static key key_of(const named_marks *named, PyObject *value) {
    if (PyUnicode_CheckExact(value)) {
        enum { LONGEST_WORD = 20 };
        const Py_ssize_t length = PyUnicode_GetLength(value);
        for (int code = 0; named && length > 1 && length <= LONGEST_WORD && code < 3; code++)
            if (PyUnicode_CheckExact(named->objects[code]) &&
                !PyUnicode_Compare(value, named->objects[code]))
                return is_word(value, length) ? WORD + code : NO_KEY;
        const key character = length == 1 ? (key)PyUnicode_ReadChar(value, 0) : 0;
        return character || !length ? CHARACTER + character : NO_KEY;
    }
    if (PyFloat_CheckExact(value))
        return key_of_real(PyFloat_AsDouble(value));
    if (!PyLong_CheckExact(value) && !PyBool_Check(value))
        return value == Py_None ? NONE : NO_KEY;
    int overflow;
    const long number = PyLong_AsLongAndOverflow(value, &overflow);
    return overflow ? NO_KEY : key_of_integer(number);
}

/* ---- Symbols: one of these kinds, shifted up by two, and below it the engine's code ---- */

#define SYMBOL(kind, code) ((kind) << 2 | (code))
enum { BLANK = 1, LETTER = 2, ZERO = 4, ONE = 8, TWO = 16, MINUS_ONE = 32, SPACE = 64, OWN = 128 };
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
static inline bool is_one_family(unsigned symbols) {
    const unsigned kinds = symbols >> 2;
    return !(kinds & ZERO && kinds & (BLANK | SPACE)) && !(kinds & TWO && kinds & MINUS_ONE) &&
           !(kinds & LETTER && kinds & (ONE | TWO | MINUS_ONE));
}

/* With no branch on which mark it is, since that cannot be foreseen. */
#define OWN_SYMBOL(three, sought)                                                                  \
    (unsigned)(((three)[0] == (sought)) * SYMBOL(OWN, 0) |                                         \
               ((three)[1] == (sought)) * SYMBOL(OWN, 1) |                                         \
               ((three)[2] == (sought)) * SYMBOL(OWN, 2))

static inline unsigned symbol_of_key(const named_marks *named, key key) {
    if (named)
        return OWN_SYMBOL(named->keys, key);
    if (key >= -1 && key <= 2)
        return NUMBERS[key + 1];
    if (key == NONE || key == CHARACTER)
        return SYMBOL(BLANK, TTT_NOBODY);
    return key > CHARACTER && key <= CHARACTER + UINT8_MAX ? CHARACTERS[key - CHARACTER] : UNKNOWN;
}

static unsigned symbol_by_value(const named_marks *named, PyObject *value) {
    return symbol_of_key(named, key_of(named, value));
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

static ALWAYS_INLINE unsigned symbol_of(const named_marks *named, PyObject *value) {
    const unsigned slot = address_slot(value);
    const unsigned symbol = named                              ? OWN_SYMBOL(named->objects, value)
                            : by_address[slot].object == value ? by_address[slot].symbol
                                                               : UNKNOWN;
    return symbol ? symbol : symbol_by_value(named, value);
}

static bool learn_addresses(void) {
    /* Where two share a slot the later has it, and the other is read by its value. */
    PyObject *marks = Py_BuildValue("(OOCCCCOsCCiiiiCC)", Py_True, Py_False, '_', '-', 'x', 'o',
                                    Py_None, "", '.', ' ', -1, 2, 1, 0, 'X', 'O');
    for (Py_ssize_t i = 0; marks && i < Py_SIZE(marks); i++) {
        PyObject *mark = PyTuple_GetItem(marks, i); /* `marks` is kept for good */
        by_address[address_slot(mark)].symbol = symbol_by_value(NULL, mark);
        by_address[address_slot(mark)].object = mark;
    }
    return marks;
}

#endif
