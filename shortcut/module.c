/* The CPython shortcut: the commonest calls, without the cost of Python code and of cffi.
 *
 * It knows no rule of the game, and words no error. A call that is unusual, or that fails, goes to
 * the Python function that the shortcut stands in for. shortcut.py loads it, as a second module in
 * the file that cffi builds. */
#include "board_type.h"

static ALWAYS_INLINE int table_move(const call_arguments asked) {
    PyObject *limit = asked[TIME_LIMIT]; /* a table needs no time, but a wrong limit is an error */
    if (is_given(limit) &&
        !(PyFloat_CheckExact(limit) ? PyFloat_AsDouble(limit) >= 0 : small_number(limit) >= 0))
        return -1;
    if (leaves_as_is(asked))
        return ttt_packed_best_move(own_board(asked));
    grid found;
    return read_call(asked, own_board(asked), &found)
               ? ttt_cells_best_move(found.rules, found.rows, found.cols, found.k, found.cells,
                                     found.state, found.player)
               : -1;
}

static int rule_of_thumb(const call_arguments asked) {
    game_board board;
    return pack(asked, 0, 0, &board) ? ttt_packed_heuristic_move(&board) : -1;
}

/* Gives the cell that `answer` finds or, where that is -1, whatever `function` gives. */
static ALWAYS_INLINE PyObject *move_by(int (*answer)(const call_arguments), int last,
                                       PyObject *function, PyObject *const *values,
                                       Py_ssize_t count, PyObject *keywords) {
    call_arguments asked = {count > 0 ? values[0] : NULL, count > 1 ? values[1] : NULL};
    const bool is_usual =
        count >= 1 && count <= 2 && take_keywords(keywords, values + count, last, asked);
    const int cell = is_usual ? answer(asked) : -1;
    return cell < 0 ? hand_over(function, NULL, values, count, keywords)
                    : Py_NewRef(cell_numbers[cell]);
}

enum { BEST_MOVE, HEURISTIC_MOVE, AS_BOARD, STAND_INS };
static PyObject *originals[STAND_INS];

static PyObject *best_move(PyObject *Py_UNUSED(self), PyObject *const *values, Py_ssize_t count,
                           PyObject *keywords) {
    return move_by(table_move, TIME_LIMIT, originals[BEST_MOVE], values, count, keywords);
}

static PyObject *heuristic_move(PyObject *Py_UNUSED(self), PyObject *const *values,
                                Py_ssize_t count, PyObject *keywords) {
    return move_by(rule_of_thumb, RULES, originals[HEURISTIC_MOVE], values, count, keywords);
}

static PyObject *as_board(PyObject *Py_UNUSED(self), PyObject *const *values, Py_ssize_t count,
                          PyObject *keywords) {
    call_arguments asked = {0};
    const bool is_usual = board_type && count >= 1 && count <= RULES + 1 && !keywords;
    for (Py_ssize_t i = 0; is_usual && i < count; i++)
        asked[i] = values[i];
    if (leaves_as_is(asked))
        return Py_NewRef(asked[SOURCE]);
    game_board board;
    if (is_usual && pack(asked, 0, 0, &board))
        return holding(board_type, &board);
    return hand_over(originals[AS_BOARD], NULL, values, count, keywords);
}

/* stand_in(help, function, its name, its module's name) */
static PyObject *make_stand_in(PyObject *Py_UNUSED(module), PyObject *arguments) {
    static PyMethodDef stand_ins[STAND_INS] = {
        [BEST_MOVE] = {"best_move", FASTCALL(best_move), NULL},
        [HEURISTIC_MOVE] = {"heuristic_move", FASTCALL(heuristic_move), NULL},
        [AS_BOARD] = {"as_board", FASTCALL(as_board), NULL},
    };
    PyObject *help, *function, *module_name;
    const char *name;
    if (!PyArg_ParseTuple(arguments, "O!OsU", &PyDict_Type, &help, &function, &name, &module_name))
        return NULL;
    for (int i = 0; i < STAND_INS; i++) {
        if (originals[i] || strcmp(name, stand_ins[i].ml_name))
            continue;
        Py_INCREF(arguments);
        originals[i] = function;
        stand_ins[i].ml_doc = help_for(help, name);
        return PyErr_Occurred() ? NULL : PyCFunction_NewEx(&stand_ins[i], NULL, module_name);
    }
    return Py_NewRef(Py_None);
}

PyMODINIT_FUNC PyInit__speedups(void) {
    static PyMethodDef functions[] = {
        {"board_type", make_board_type, METH_VARARGS, NULL},
        {"stand_in", make_stand_in, METH_VARARGS, NULL},
        {0},
    };
    static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
        {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
        {0},
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "fastttt._speedups",
                                     .m_methods = functions, .m_slots = slots};
    /* Its objects are static, so a second interpreter in the process goes through cffi. */
    if (cell_numbers[0])
        return PyErr_Format(PyExc_ImportError, "the shortcut is already in use");
    if (!make_cells() || !learn_addresses() || !learn_names())
        return NULL;
    return PyModuleDef_Init(&definition);
}
