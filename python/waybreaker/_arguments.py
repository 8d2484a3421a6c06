"""Checks on arguments. Each names the argument that it refuses."""

import math
import numbers
import operator
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays as arrays

Position = tuple[int, int]

LARGEST_INDEX = 2**32 - 1

IN_METRES = '; give a point in metres as waybreaker.metres(x, y), or as text such as "1.5m,-2m"'


class FromFloats(tuple[int, int]):
    """A cell that was given as floats. On a map with a resolution, it was likelier a point."""

    __slots__ = ()


def metres(x: float, y: float) -> str:
    """The point x, y in a map's own coordinates, for use as a start or a goal.

    >>> metres(1.5, -2)
    '1.5m,-2.0m'
    """
    return f"{finite('x', x)}m,{finite('y', y)}m"


def number(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return float(value)


def finite(name: str, value: Any) -> float:
    if not math.isfinite(number(name, value)):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def length(name: str, value: Any) -> float | str:
    """So many cells, or text such as "0.3m"."""
    return value if isinstance(value, str) else amount(name, value)


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    """A whole number of at least `least`. One past `most` is as good as endless, so is clipped."""
    if isinstance(value, bool | np.bool_) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if operator.index(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return min(operator.index(value), most)


def amount(name: str, value: Any) -> float:
    """A number that is neither negative nor NaN."""
    if not number(name, value) >= 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return float(value)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def one_of(name: str, value: Any, choices: Sequence[Any]) -> Any:
    if np.ndim(value) != 0 or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices[choices.index(value)]


def is_cell(value: Any) -> bool:
    """Whether it is a plain (row, col), which needs no help from NumPy."""
    return (
        type(value) in (tuple, list)
        and len(value) == 2
        and all(type(index) is int and 0 <= index <= LARGEST_INDEX for index in value)
    )


def listed(name: str, value: Any) -> NDArray[Any]:
    """An array that is meant as a list of cells or points."""
    arrays.check_length(name, math.prod(arrays.shape_of(value)) // 2)
    return arrays.numbers(name, value)


def positions(name: str, value: Any) -> NDArray[np.uint32]:
    """An (n, 2) array of rows and columns, from that or from a single pair."""
    given = listed(name, value)
    if given.dtype == bool and given.ndim == 2:
        raise ValueError(f"{name} must be cells, not a mask: np.argwhere gives a mask's cells")
    cells = arrays.integers(name, given, IN_METRES)
    if cells.size and (cells.ndim not in (1, 2) or cells.shape[-1] != 2):
        raise ValueError(f"{name} must be (row, col) or a list of them, not of shape {cells.shape}")
    if cells.size and not 0 <= int(cells.min()) <= int(cells.max()) <= LARGEST_INDEX:
        raise ValueError(f"{name} is outside the map: rows and columns count up from 0")
    return np.array(cells, np.uint32, order="C").reshape(-1, 2)


def spots(name: str, value: Any) -> tuple[Position | str, ...]:
    """One place or several: each (row, col), or text such as "1.5m,-2m"."""
    if isinstance(value, str | FromFloats):
        return (value,)
    if is_cell(value):
        return ((value[0], value[1]),)
    is_list = isinstance(value, tuple | list) and len(value) > 0
    if is_list and all(isinstance(spot, str | tuple) for spot in value):
        return tuple(spot for each in value for spot in spots(name, each))
    given = listed(name, value)
    has_floats = given.dtype.kind == "f"
    try:
        cells = positions(name, given)
    except ValueError as error:
        hint = IN_METRES if has_floats and IN_METRES not in str(error) else ""
        raise ValueError(f"{error}{hint}") from None
    if not len(cells):
        raise ValueError(f"{name} must not be empty")
    kind = FromFloats if has_floats else tuple
    return tuple(kind(cell) for cell in cells.tolist())


def warn_of_floats(name: str, cells: Any) -> None:
    """For a map with a resolution, where floats could be cells or metres."""
    if isinstance(cells, tuple):
        has_floats = any(isinstance(cell, FromFloats) for cell in cells)
    else:
        has_floats = cells is not None and np.asarray(cells).dtype.kind == "f"
    if has_floats:
        warnings.warn(f"{name} has floats, which were taken as (row, col){IN_METRES}", stacklevel=4)
