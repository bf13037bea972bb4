/* Counts references by calling the interpreter, in the shortcut and in the code that cffi writes.
 *
 * One wheel runs on Pythons that are newer than its headers, whose macros change a count in place.
 * From 3.12 on, None and the small ints are immortal, and Python itself leaves their counts alone.
 * The macros' half of each pair would add up, until the count wraps and a live object is freed. */
#ifndef SHORTCUT_REFERENCES_H
#define SHORTCUT_REFERENCES_H

#include <Python.h>

#undef Py_INCREF
#undef Py_XINCREF
#undef Py_DECREF
#undef Py_XDECREF
#undef Py_NewRef /* which leaves the function of that name */
#undef Py_XNewRef

#define Py_INCREF(object) Py_IncRef((PyObject *)(object))
#define Py_XINCREF Py_INCREF
#define Py_DECREF(object) Py_DecRef((PyObject *)(object))
#define Py_XDECREF Py_DECREF

#endif
