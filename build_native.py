"""Describes the extension module to cffi: csrc/ with its declarations, and the shortcut."""

import re
import sys
import sysconfig
from pathlib import Path

from cffi import FFI

SOURCES = Path("csrc")
SHORTCUT = Path("shortcut")
PUBLIC_HEADER = SOURCES / "fastttt.h"
DECLARATIONS = re.compile(r"/\* cdef begin \*/(.*?)/\* cdef end \*/", re.DOTALL)

# A daemon thread may still be searching when the interpreter has gone, and must not enter it then.
ASK_PYTHON = """
static int keep_going(void *, uint64_t, double);
static int ask_python(void *context, uint64_t nodes, double seconds) {
#ifndef PYPY_VERSION
    if (!Py_IsInitialized())
        return 1;
#endif
    return keep_going(context, nodes, seconds);
}
"""

# Free-threaded builds have no stable ABI.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")

ffi = FFI()
includes = []
for header in [PUBLIC_HEADER, *sorted(set(SOURCES.rglob("*.h")) - {PUBLIC_HEADER})]:
    if marked := DECLARATIONS.search(header.read_text(encoding="utf-8")):
        ffi.cdef(marked[1].replace("TTT_API ", ""))
        includes.append(f'#include "{header.relative_to(SOURCES).as_posix()}"\n')
ffi.cdef('extern "Python" int keep_going(void *, uint64_t, double);')
ffi.cdef("int ask_python(void *, uint64_t, double);")

sources = [*SOURCES.glob("*.c")]
parts = [*SOURCES.rglob("*.[ch]"), *SOURCES.rglob("*.inc"), *SHORTCUT.glob("*.h")]
macros: list[tuple[str, str | None]] = [("NDEBUG", None)]
if sys.implementation.name == "cpython":
    sources.append(SHORTCUT / "module.c")
    includes.append('#include "references.h"\n')
    macros += [("Py_LIMITED_API", "0x030A0000")] * STABLE_ABI

ffi.set_source(
    "fastttt._native",
    "".join(includes) + ASK_PYTHON,
    sources=sorted(path.as_posix() for path in sources),
    depends=sorted(path.as_posix() for path in parts),
    define_macros=macros,
    include_dirs=[SOURCES.as_posix(), SHORTCUT.as_posix()],
    extra_compile_args=(
        ["/std:c11", "/O2"]
        if sys.platform == "win32"
        else ["-O3", "-fvisibility=hidden", "-fno-plt", "-pthread"]
    ),
    extra_link_args=[] if sys.platform == "win32" else ["-pthread"],
    py_limited_api=STABLE_ABI,
)
