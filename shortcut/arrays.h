/* Reads NumPy's arrays in place, as reading.h would read their tolist(). */
#ifndef SHORTCUT_ARRAYS_H
#define SHORTCUT_ARRAYS_H

#include "reading.h"

static PyObject *struct_name; /* "__array_struct__" */

/* NumPy's array type, kept for good from the first call that finds NumPy imported. */
static shared_word ndarray;

static bool is_array(PyObject *source) {
    if (!shared_load(&ndarray)) {
        PyObject *name = PyUnicode_FromString("numpy");
        PyObject *numpy = name ? PyImport_GetModule(name) : NULL;
        PyObject *type = numpy ? PyObject_GetAttrString(numpy, "ndarray") : NULL;
        if (!type || !PyType_Check(type) || !shared_replace(&ndarray, 0, (uintptr_t)type))
            Py_XDECREF(type);
        Py_XDECREF(numpy);
        Py_XDECREF(name);
        PyErr_Clear();
    }
    return (uintptr_t)Py_TYPE(source) == shared_peek(&ndarray);
}

/* What __array_struct__ holds, by NumPy's array interface. Python 3.10's limited API has no
 * buffers. */
typedef struct {
    int two, dimensions;
    char kind;
    int item_size, flags;
    intptr_t *shape, *strides;
    const char *data;
} array_struct;
enum { ALIGNED = 0x100, NOT_SWAPPED = 0x200 };

#define ITEM_TYPE(kind, size) ((kind) << 4 | (size))

static ALWAYS_INLINE key key_at(const named_marks *named, const void *item, int type) {
    switch (type) {
    case ITEM_TYPE('i', 1):
        return key_of_integer(*(const int8_t *)item);
    case ITEM_TYPE('i', 2):
        return key_of_integer(*(const int16_t *)item);
    case ITEM_TYPE('i', 4):
        return key_of_integer(*(const int32_t *)item);
    case ITEM_TYPE('i', 8):
        return key_of_integer(*(const int64_t *)item);
    case ITEM_TYPE('u', 1):
        return key_of_integer(*(const uint8_t *)item);
    case ITEM_TYPE('f', 4):
        return key_of_real(*(const float *)item);
    case ITEM_TYPE('f', 8):
        return key_of_real(*(const double *)item);
    case ITEM_TYPE('U', 4):
        return *(const uint32_t *)item < MOST_NUMBER ? CHARACTER + *(const key *)item : NO_KEY;
#ifndef Py_GIL_DISABLED
    case ITEM_TYPE('O', sizeof(PyObject *)):
        return *(PyObject *const *)item ? key_of(named, *(PyObject *const *)item) : NO_KEY;
#endif
    default:
        return (void)named, NO_KEY;
    }
}

static bool read_struct(const named_marks *named, const array_struct *array, grid *found) {
    if (array->dimensions < 1 || array->dimensions > 2 || array->item_size > 8 ||
        ~array->flags & (ALIGNED | NOT_SWAPPED))
        return false;
    const bool is_flat = array->dimensions == 1;
    if (is_flat && !fit_flat(array->shape[0], found))
        return false;
    const intptr_t rows = is_flat ? found->rows : array->shape[0];
    const intptr_t cols = is_flat ? found->cols : array->shape[1];
    if (rows < 1 || rows > TTT_MAX_SIDE || cols < 1 || cols > TTT_MAX_SIDE)
        return false;
    const intptr_t across = array->strides[!is_flat];
    const intptr_t down = is_flat ? across * cols : array->strides[0];
    const int type = ITEM_TYPE(array->kind, array->item_size);
    unsigned symbols = 0;
    for (intptr_t row = 0; row < rows; row++)
        for (intptr_t col = 0; col < cols; col++) {
            const key key = key_at(named, array->data + row * down + col * across, type);
            const unsigned symbol = symbol_of_key(named, key);
            if (!symbol)
                return false;
            found->cells[row * cols + col] = symbol & CODE_BITS;
            symbols |= symbol;
        }
    found->rows = (int)rows;
    found->cols = (int)cols;
    return is_one_family(symbols);
}

static bool read_array(const named_marks *named, PyObject *source, grid *found) {
    PyObject *capsule = PyObject_GetAttr(source, struct_name);
    const array_struct *array = capsule ? PyCapsule_GetPointer(capsule, NULL) : NULL;
    if (!array)
        PyErr_Clear();
    const bool is_read = array && read_struct(named, array, found);
    Py_XDECREF(capsule);
    return is_read;
}

#endif
