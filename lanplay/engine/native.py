"""The integer that mypyc understands, in a form that needs no mypy at run time.

The modules that `pyproject.toml` lists under `tool.lanplay.compiled` are compiled to C where a
compiler is at hand, and are plain Python elsewhere. docs/developing.md says how to write one.

An `i64` is an `int` that the compiled build keeps in a register. It wraps round at 64 bits there,
and nowhere else, so it must never come near that.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mypy_extensions import i64
else:
    i64 = int

__all__ = ["i64"]
