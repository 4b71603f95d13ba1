"""Lists a kernel's variables. It is given the user's `namespace`, and adds nothing to it."""

import json
import reprlib
import types

from IPython import get_ipython

LIMIT = 1000
PLAIN = (bool, int, float, complex, str, bytes, list, tuple, set, frozenset, dict, range, type(None))
DEFINITIONS = (types.ModuleType, types.FunctionType, types.BuiltinFunctionType, type)

brief = reprlib.Repr()
brief.maxstring = brief.maxother = 120
brief.maxlevel = 2


def describe(value):
    """Other objects are not asked for their length or text, which may compute for hours."""
    kind = type(value)
    library = kind.__module__.partition(".")[0]
    if kind in PLAIN or library in ("builtins", "collections", "datetime", "pathlib"):
        return str(len(value)) if hasattr(kind, "__len__") else "", brief.repr(value)
    if library not in ("numpy", "pandas", "polars", "torch", "xarray", "scipy") or not hasattr(kind, "shape"):
        return "", ""
    size = " × ".join(str(length) for length in value.shape)
    if hasattr(kind, "columns"):
        return size, ", ".join(str(column) for column in value.columns[:20])
    return size, str(value.dtype) if size else brief.repr(value)


listed = []
hidden = get_ipython().user_ns_hidden
for name, value in sorted(namespace.items())[: LIMIT + len(hidden)]:  # noqa: F821
    if name.startswith("_") or (name in hidden and hidden[name] is value) or isinstance(value, DEFINITIONS):
        continue
    try:
        size, text = describe(value)
    except Exception:
        size, text = "", ""
    listed.append({"name": name, "type": type(value).__name__, "size": size, "value": text[:200]})
print("\nbenchtop-variables:" + json.dumps(listed))
