"""The fields of many maps at once, on all cores."""

from dataclasses import dataclass, field
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays as arrays
from . import _native
from ._batch import Batch, Grids, as_batch, progress_bar, warn_of
from ._map import GridOptions
from ._query import Places
from ._results import Extent
from ._solver import FieldCount, extent


@dataclass(frozen=True, slots=True, eq=False)
class Surveys:
    """The fields of many maps, as (N, H, W) arrays. `Survey` describes them.

    Attributes:
        errors: What is wrong with each invalid item, by its index. No cell of one has a value.
        limits: The same for each item that hit a limit.
    """

    values: NDArray[np.float64] = field(repr=False)
    directions: NDArray[np.uint8] | None = field(repr=False)
    owners: NDArray[np.int32] | None = field(repr=False)
    errors: dict[int, str]
    limits: dict[int, str]

    def __len__(self) -> int:
        return len(self.values)


def field_many(
    grids: Grids,
    starts: ArrayLike | None = None,
    goals: ArrayLike | None = None,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    costs: ArrayLike | None = None,
    from_start: bool = False,
    within: float | str | None = None,
    metres: bool = False,
    by: FieldCount | None = None,
    threads: int | None = None,
    progress: bool = False,
    **options: Unpack[GridOptions],
) -> NDArray[np.float64]:
    """Find the `field` of each of many maps of one shape, as an (N, H, W) array.

    The other arguments are those of `solve_many`.

    Raises:
        ValueError: If a map is invalid. `survey_many` goes on past those.
        LimitError: If one hits a limit.

    >>> field_many(["G..", "G#."]).tolist()
    [[[0.0, 1.0, 2.0]], [[0.0, -1.0, -1.0]]]
    """
    batch = as_batch(grids, (starts, goals), (start, goal), costs, options, threads)
    found = _survey(batch, extent(from_start, within, metres, by), progress)
    for kind, faults in [(ValueError, found.errors), (_native.LimitError, found.limits)]:
        if faults:
            raise kind(f"grids[{min(faults)}]: {faults[min(faults)]}")
    return found.values


def survey_many(
    grids: Grids,
    starts: ArrayLike | None = None,
    goals: ArrayLike | None = None,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    costs: ArrayLike | None = None,
    from_start: bool = False,
    within: float | str | None = None,
    metres: bool = False,
    by: FieldCount | None = None,
    directions: bool = False,
    owners: bool = False,
    threads: int | None = None,
    progress: bool = False,
    **options: Unpack[GridOptions],
) -> Surveys:
    """As `field_many`, with any `directions` and `owners`. A bad item does not spoil the rest.

    >>> survey_many(["G.G"], directions=True).directions.tolist()
    [[[0, 12, 0]]]
    """
    batch = as_batch(grids, (starts, goals), (start, goal), costs, options, threads)
    asked = extent(from_start, within, metres, by, directions, owners)
    return _survey(batch, asked, progress)


def _survey(batch: Batch, asked: Extent, progress: bool) -> Surveys:
    if asked["by"] is None and batch.query.minimize and batch.query.minimize[0] != "cost":
        warn_of('a field compares costs, whatever minimize says; by="steps" counts steps')
    if isinstance(batch.grids, list):
        shapes = {level.shape for level in batch.grids} or {(0, 0)}
        if len(shapes) > 1:
            raise ValueError(f"grids must have one shape, not both {min(shapes)} and {max(shapes)}")
        [shape] = shapes
    else:
        shape = batch.grids.shape[1], batch.grids.shape[2]
        arrays.check_size("grids", shape)
    with progress_bar(progress, batch.size) as advance:
        values, details, faults, note = _native.survey_many(batch, asked, shape, advance)
    warn_of(note)
    errors = {index: why for index, (is_limit, why) in faults.items() if not is_limit}
    limits = {index: why for index, (is_limit, why) in faults.items() if is_limit}
    return Surveys(values, *details, errors, limits)
