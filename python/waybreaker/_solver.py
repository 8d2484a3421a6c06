"""A map that answers many queries, and takes edits between them."""

import dataclasses
import math
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar, TypeVarTuple, Unpack, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _arrays as arrays
from . import _native
from ._map import Grid, Map, MapOptions
from ._query import Options, Places, Query, as_query
from ._results import (
    Diameter,
    Edit,
    Extent,
    Mistakes,
    Nearest,
    Obstacle,
    Outcome,
    Pairs,
    Route,
    Setting,
    Survey,
    Tradeoff,
    Verification,
)

CellName = Literal["floor", "wall", "rock", "bedrock"]
FieldCount = Literal["cost", "steps", "breaks"]
Answer = TypeVar("Answer")
More = TypeVarTuple("More")


class Solver:
    """A map, with working memory that is kept from one query to the next.

    After the first query, a short one costs in proportion to what it explores. The methods take the
    arguments of the functions of the same names. Threads that share a solver take turns, so give
    each its own if they are to search at once.

    >>> solver = Solver("S.G")
    >>> solver.set((0, 1), "wall")
    >>> solver.solve().status, solver.solve(breaks=1).moves
    ('no-route', 'rr')
    """

    def __init__(
        self, grid: Grid | None, *, costs: ArrayLike | None = None, **options: Unpack[MapOptions]
    ) -> None:
        self._base = Map(grid, costs=costs, **options)._level
        self._edits: list[Edit] = []
        self._edited_cells = 0
        self._native = _native.Solver(self._base)
        # Reentrant, so that a signal handler which calls back in gets an error and no deadlock.
        self._turn = threading.RLock()

    @property
    def map(self) -> Map:
        """A copy of the map as it is now."""
        with self._turn:
            return Map._of(self._native.level())

    def set(self, cell: ArrayLike, content: CellName | str) -> None:
        """Make cells "floor", "wall", "rock" or "bedrock", or any tile, such as "ice+key:red".

        A cell keeps its entry cost unless the tile names another, even after being a wall.

        Args:
            cell: (row, col), an (n, 2) array of them, or a mask of bools in the shape of the map.
        """
        if not isinstance(content, str):
            raise ValueError(
                f"content must be floor, wall, rock, bedrock or a tile, not {content!r}"
            )
        self._edit(self._cells(cell), content)

    def set_entry_cost(self, cell: ArrayLike, cost: ArrayLike) -> None:
        """Change what cells cost to enter. A wall stays one, and has this cost once it is floor.

        Args:
            cell: As for `set`.
            cost: One for all, or one for each cell in order. It is rounded as a `Map`'s costs are.
        """
        cells = self._cells(cell)
        if not arrays.shape_of(cost) and np.ndim(cost) == 0:
            return self._edit(cells, check.amount("cost", cost))
        costs, count = check.listed("cost", cost), 1 if isinstance(cells, tuple) else len(cells)
        if costs.shape != (count,):
            raise ValueError(
                f"cost must be a number or {count} of them, not of shape {costs.shape}"
            )
        return self._edit(cells, costs.astype(np.float64))

    def prepare(
        self,
        queries: int,
        start: Places | None = None,
        goal: Places | None = None,
        **options: Unpack[Options],
    ) -> None:
        """Precompute whatever pays for itself over so many queries like this one.

        It needs no start or goal. Answers stay optimal, though which of several optimal routes
        is found may change.
        """
        with self._turn:
            self._native.prepare(self._query(start, goal, options), check.whole("queries", queries))

    def solve(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        *,
        explain: bool = False,
        nearest: bool = False,
        after: str | ArrayLike | None = None,
        count_routes: bool = False,
        **options: Unpack[Options],
    ) -> Outcome:
        """Find one optimal route."""
        query = self._query(start, goal, options)
        begun = None if after is None else _attempt(after)
        setting, (fields, why, near, hint, (count, count_limit)) = self._ask(
            self._native.solve, query, bool(explain), bool(nearest), begun, bool(count_routes)
        )
        obstacle = closest = None
        if why:
            cause, route, cell, key, widest = why
            through = Route._of(route, _with_any_breaks(setting), False) if route else None
            obstacle = Obstacle(cause, through, cell, key, widest)
        if near:
            closest = Nearest(near[0], near[1], Route._of(near[2], setting, False))
        routes = None if count is None else int.from_bytes(count, "little")
        return _outcome(fields, setting, obstacle, closest, hint, routes, count_limit)

    def tradeoff(
        self, start: Places | None = None, goal: Places | None = None, **options: Unpack[Options]
    ) -> Tradeoff:
        """Find the whole curve of cost against breaks."""
        query = self._query(start, goal, options)
        setting, (status, routes, limit, bound) = self._ask(self._native.tradeoff, query)
        front = [Route._of(route, _with_any_breaks(setting)) for route in routes]
        return Tradeoff(status, front, limit, bound, setting)

    def field(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        *,
        from_start: bool = False,
        within: float | str | None = None,
        metres: bool = False,
        by: FieldCount | None = None,
        **options: Unpack[Options],
    ) -> NDArray[np.float64]:
        """Find the least cost of every cell."""
        query = self._query(start, goal, options)
        asked = extent(from_start, within, metres, by)
        return self._ask(self._native.field, query, asked)[1].values()

    def survey(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        *,
        from_start: bool = False,
        within: float | str | None = None,
        metres: bool = False,
        by: FieldCount | None = None,
        directions: bool = False,
        owners: bool = False,
        **options: Unpack[Options],
    ) -> Survey:
        """Find a field, its farthest cell and the regions that it does not reach."""
        query = self._query(start, goal, options)
        asked = extent(from_start, within, metres, by, directions, owners)
        with self._turn:
            setting, field = self._ask(self._native.field, query, asked)
            cut_off = self._native.cut_off(field)
        sources = field.sources() if owners else None
        return Survey(
            field.values(), field.farthest(), cut_off, setting, asked, *field.details(), sources
        )

    def diameter(self, **options: Unpack[Options]) -> Diameter:
        """Find the two cells that are farthest apart, and the route between them."""
        query = self._query(None, None, options)
        setting, (status, fields, limit) = self._ask(self._native.diameter, query)
        route = None
        if fields:
            route = Route._of(fields, _between(setting, *fields[4][[0, -1]]), limit is None)
        return Diameter(status, None if limit else route, limit, route if limit else None, setting)

    def pairs(self, cells: Places | None = None, **options: Unpack[Options]) -> Pairs:
        """Find an optimal route from each of a few cells to each."""
        query = self._query(cells, cells, options)
        setting, (status, ends, rows) = self._ask(self._native.pairs, query)
        outcomes = [
            [
                _outcome(fields, _between(setting, first, last))
                for last, fields in zip(ends, row, strict=True)
            ]
            for first, row in zip(ends, rows, strict=True)
        ]
        return Pairs(status, ends, outcomes)

    def verify(
        self,
        route: str | ArrayLike,
        start: Places | None = None,
        goal: Places | None = None,
        *,
        optimal: bool = False,
        mistakes: bool = False,
        **options: Unpack[Options],
    ) -> Verification:
        """Replay someone's moves."""
        query = self._query(start, goal, options)
        setting, review = self._ask(
            self._native.verify, query, _attempt(route), bool(optimal), bool(mistakes)
        )
        complete, fault, legal_part, is_optimal, optimum, found = review
        best = _outcome(optimum, setting) if optimum else None
        walked = Route._of(legal_part, setting, bool(is_optimal))
        wrong = Mistakes(*found) if found else None
        return Verification(fault is None, complete, fault, walked, is_optimal, best, wrong)

    def improve(
        self,
        route: str | ArrayLike | None = None,
        start: Places | None = None,
        goal: Places | None = None,
        **options: Unpack[Options],
    ) -> Outcome:
        """Shorten someone's route."""
        query = self._query(start, goal, options)
        attempt = None if route is None else _attempt(route)
        setting, fields = self._ask(self._native.improve, query, attempt)
        return _outcome(fields, setting)

    def __reduce__(self) -> tuple[Any, ...]:
        return Solver, (self.map,)

    def __repr__(self) -> str:
        return f"<waybreaker.Solver of shape {self._base.shape}>"

    def _ask(
        self, search: Callable[[Query, *More], Answer], query: Query, *more: *More
    ) -> tuple[Setting, Answer]:
        """The answer of a search, with the map that it was made on."""
        with self._turn:
            return Setting(self._base, self._edits, len(self._edits), query), search(query, *more)

    def _query(self, start: Places | None, goal: Places | None, options: Options) -> Query:
        query = as_query(start, goal, options)
        if self._base.resolution is not None:
            query._warn_of_floats()
        return query

    def _cells(self, cell: Any) -> check.Position | NDArray[np.uint32]:
        if check.is_cell(cell):
            return cell[0], cell[1]
        if isinstance(cell, tuple) and [type(each) for each in cell] == [np.ndarray] * 2:
            raise ValueError(
                "cell may be two cells, or what np.nonzero gives: pass a list or a mask"
            )
        cell = check.listed("cell", cell)
        if cell.dtype == bool:
            if cell.shape != self._base.shape:
                raise ValueError(
                    f"cell must be a mask of shape {self._base.shape}, not {cell.shape}"
                )
            return np.argwhere(cell).astype(np.uint32)
        if self._base.resolution is not None:
            check.warn_of_floats("cell", cell)
        cells = check.positions("cell", cell)
        return (int(cells[0, 0]), int(cells[0, 1])) if len(cells) == 1 else cells

    def _edit(
        self, cells: check.Position | NDArray[np.uint32], content: str | float | NDArray[np.float64]
    ) -> None:
        with self._turn:
            note = self._native.edit(cells, content)
            self._edits.append((cells, content))
            self._edited_cells += 1 if isinstance(cells, tuple) else 1 + len(cells)
            # A fresh copy of the map is paid for by the edits that it replaces.
            rows, cols = self._base.shape
            if self._edited_cells > 64 + rows * cols // 256:
                self._base, self._edits, self._edited_cells = self._native.level(), [], 0
        if note:
            warnings.warn(note, stacklevel=3)


def _outcome(
    fields: "_native._Outcome",
    setting: Setting,
    obstacle: Obstacle | None = None,
    nearest: Nearest | None = None,
    hint: str | None = None,
    routes: int | None = None,
    routes_limit: str | None = None,
) -> Outcome:
    status, minimized, route, limit, bound, engine, states, best = fields
    found = Route._of(route, setting) if route else None
    so_far = Route._of(best, setting, False) if best else None
    return Outcome(
        status,
        minimized,
        found,
        limit,
        bound,
        engine,
        states,
        setting,
        obstacle,
        nearest,
        so_far,
        hint,
        routes,
        routes_limit,
    )


def _attempt(route: str | ArrayLike) -> str | NDArray[np.uint32]:
    return route if isinstance(route, str) else check.positions("route", route)


def extent(
    from_start: bool,
    within: float | str | None,
    metres: bool,
    by: FieldCount | None,
    directions: bool = False,
    owners: bool = False,
) -> Extent:
    """The checked keywords that say what a field covers."""
    flags = {"from_start": from_start, "metres": metres, "directions": directions, "owners": owners}
    most = None if within is None else check.length("within", within)
    return {
        **{name: check.flag(name, value) for name, value in flags.items()},
        "within": None if most == math.inf else most,
        "by": None if by is None else check.one_of("by", by, get_args(FieldCount)),
    }


def _between(setting: Setting, start: Sequence[int], goal: Sequence[int]) -> Setting:
    """The setting of a route with these ends."""
    query = dataclasses.replace(setting.query, start=start, goal=goal, targets=None)
    return dataclasses.replace(setting, query=query)


def _with_any_breaks(setting: Setting) -> Setting:
    """The setting of routes that may pass the query's own budget."""
    return dataclasses.replace(setting, query=dataclasses.replace(setting.query, breaks="any"))
