"""The arguments of a function that takes many maps."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _arrays as arrays
from . import _native
from ._map import Grid, GridOptions, Map, legend_text, read_keywords, split
from ._query import Places, Query, as_query

Grids = ArrayLike | Sequence[Grid]


@dataclass(frozen=True, slots=True)
class Batch:
    """Checked arguments, which the native half reads by name."""

    grids: NDArray[Any] | list[_native.Level]
    size: int
    starts: NDArray[np.uint32] | None
    goals: NDArray[np.uint32] | None
    costs: NDArray[np.float64] | None
    wall_costs: NDArray[np.float64] | None
    reading: dict[str, Any]
    query: Query
    threads: int


def as_batch(
    grids: Any,
    ends: tuple[Any, Any],
    shared_ends: tuple[Places | None, Places | None],
    costs: Any,
    options: GridOptions,
    threads: int | None,
) -> Batch:
    """`ends` has a start and a goal for each map, and `shared_ends` one of each for all."""
    own, rest = split(options)
    query, legend = as_query(*shared_ends, rest), legend_text(own.get("legend"))
    nodata = None if own.get("nodata") is None else check.number("nodata", own["nodata"])
    reading = read_keywords(
        {"nodata": nodata, "resolution": own.get("resolution"), "radius": own.get("radius")}
    )
    has_frame = "resolution" in reading
    items: NDArray[Any] | list[_native.Level]
    if isinstance(grids, str | Map):
        raise TypeError("grids must be an (N, H, W) array or a list of maps, not one map")
    if isinstance(grids, Sequence):
        items = [_level(grid, index, legend) for index, grid in enumerate(grids)]
        framed = [index for index, level in enumerate(items) if level.resolution is not None]
        if framed and has_frame:
            raise ValueError(f"resolution: grids[{framed[0]}] has one already")
        has_frame = has_frame or bool(framed)
    else:
        items = _stack(grids)
        if legend is not None:
            reading["legend"] = legend
    if has_frame:
        query._warn_of_floats()

    def one_each(name: str, cells: Any, shared: Any) -> NDArray[np.uint32] | None:
        if cells is None:
            return None
        if shared is not None:
            raise ValueError(f"{name} can't be given beside an end for all the maps")
        cells = check.listed(name, cells)
        if cells.shape != (len(items), 2):
            raise ValueError(f"{name} must have the shape ({len(items)}, 2), not {cells.shape}")
        if has_frame:
            check.warn_of_floats(name, cells)
        return check.positions(name, cells)

    starts = one_each("starts", ends[0], query.start)
    goals = one_each("goals", ends[1], query.goal or query.targets)
    floors = _costs("costs", costs, len(items), nodata)
    walls = _costs("wall_costs", own.get("wall_costs"), len(items), nodata)
    if nodata is None and floors is not None:
        _refuse_free_cells(arrays.unrepeated(floors))
    thread_count = _cores() if threads is None else check.whole("threads", threads, 1, 1024)
    return Batch(items, len(items), starts, goals, floors, walls, reading, query, thread_count)


def _stack(grids: Any) -> NDArray[Any]:
    # Where no copy is needed, a map that is too large is an error of its own, like any other.
    if not (arrays.is_native(grids) and grids.dtype.kind != "f"):
        arrays.check_size("grids", arrays.shape_of(grids))
    stack = arrays.integers("grids", grids)
    if stack.ndim != 3:
        raise ValueError(f"grids must have the shape (N, H, W), not {stack.shape}")
    return stack


def _costs(name: str, costs: Any, count: int, nodata: float | None) -> NDArray[np.float64] | None:
    if costs is None:
        return None
    stack = arrays.costs(name, costs, nodata)
    if stack.ndim != 3 or len(stack) != count:
        raise ValueError(f"{name} must have the shape ({count}, H, W), not {stack.shape}")
    return stack


def _refuse_free_cells(costs: NDArray[np.float64]) -> None:
    if not (least := costs.min(initial=1)) > 0:
        place = [int(index) for index in np.unravel_index(costs.argmin(), costs.shape)]
        raise ValueError(f"costs must all be above 0, but one is {least}, at {place}")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _level(grid: Grid, index: int, legend: str | None) -> _native.Level:
    try:
        return Map(grid, legend=None if isinstance(grid, Map) else legend)._level
    except (TypeError, ValueError) as error:
        raise type(error)(f"grids[{index}]: {error}") from None


@contextmanager
def progress_bar(
    shown: bool, total: int, unit: str = "map"
) -> Iterator[Callable[[int], object] | None]:
    if not shown:
        yield None
        return
    from tqdm.auto import tqdm  # Importing it takes longer than most batches do.

    with tqdm(total=total, unit=unit) as bar:
        yield bar.update


def warn_of(note: str | None) -> None:
    if note:
        warnings.warn(note, stacklevel=3)
