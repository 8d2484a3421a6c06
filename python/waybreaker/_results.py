"""What searches give back. Attributes have the names of the JSON contract's fields."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Position
from ._pickling import growable
from ._pictures import Drawable
from ._query import Query
from ._writing import write_whole

Status = Literal["found", "no-route", "limit"]
Edit = tuple[Position | NDArray[np.uint32], str | float | NDArray[np.float64]]
Extent = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Setting:
    """The map and query behind a result, kept so that it can be drawn.

    A solver's later edits only lengthen `edits`, so no result needs a copy of the map.
    """

    base: _native.Level
    edits: list[Edit]
    edit_count: int
    query: Query

    def level(self) -> _native.Level:
        if not self.edit_count:
            return self.base
        solver = _native.Solver(self.base)
        for cell, content in self.edits[: self.edit_count]:
            solver.edit(cell, content)
        return solver.level()

    def export(self, kind: str, routes: "list[tuple[Route, bool, Position | None]]") -> bytes:
        """Routes as a file, each with whether it is optimal and any pair that it joins."""
        walks = [(route._setting.query, route._walk, *more) for route, *more in routes]
        return self.level().export(walks, kind)


@growable
@dataclass(frozen=True, slots=True, eq=False)
class Route(Drawable):
    """A start and the moves from it. `print` draws it in text.

    Attributes:
        path: An (n, 2) array of every cell from the start to the end.
        moves: Sokoban's "udlr", in capitals for a push, with a diagonal in brackets: "[ul]".
            There is one for each action, and a jump is its destination: "[3,14]".
        broken: An (n, 2) array of the walls broken, in order.
    """

    cost: float
    steps: int
    breaks: int
    pushes: int
    path: NDArray[np.intp] = field(repr=False)
    moves: str = field(repr=False)
    broken: NDArray[np.intp] = field(repr=False)
    _setting: Setting = field(repr=False)
    _turns: int | None = field(default=None, repr=False)
    _is_found: bool = field(default=True, repr=False)

    @property
    def actions(self) -> int:
        """The walker's choices: each a step with any slide that follows, or a jump."""
        return len(re.findall(r"\[.*?\]|.", self.moves))

    @property
    def turns(self) -> int:
        """The actions whose direction differs from the walker's heading."""
        if self._turns is not None:
            return self._turns
        # An older pickle has neither jumps nor a heading at the start.
        return int(np.diff(self.path, 2, axis=0).any(axis=1).sum())

    @classmethod
    def _of(cls, fields: "_native._Route", setting: Setting, is_found: bool = True) -> "Route":
        cost, steps, breaks, pushes, path, moves, broken, turns = fields
        return cls(cost, steps, breaks, pushes, path, moves, broken, setting, turns, is_found)

    @property
    def _walk(self) -> tuple[Position, str]:
        row, col = self.path[0].tolist()
        return (row, col), self.moves

    @property
    def metres(self) -> dict[str, Any] | None:
        """On a map with a resolution: the "cost", "length", and "path" as each cell's x and y."""
        level = self._setting.base
        if level.resolution is None:
            return None
        points = level.points(self.path.astype(np.uint32))
        length = float(np.hypot(*np.diff(self.path, axis=0).T).sum()) * level.resolution
        if "," in self.moves:  # A jump goes no way.
            length = self._setting.level().length(self._setting.query, self._walk)
        return {"cost": self.cost * level.resolution, "length": length, "path": points}

    def picture(self, kind: str = "svg") -> bytes:
        return self._setting.level().draw(self._setting.query, self._walk, kind)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The route as a GeoJSON feature, which Shapely and GeoPandas take."""
        feature: dict[str, Any] = json.loads(self._export("geojson"))["features"][0]
        return feature

    def _export(self, kind: str) -> bytes:
        return self._setting.export(kind, [(self, self._is_found, None)])

    def __str__(self) -> str:
        return self.picture("text").decode()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        same_way = self.moves == other.moves and np.array_equal(self.path[0], other.path[0])
        return same_way and (self.cost, self.breaks) == (other.cost, other.breaks)

    def __hash__(self) -> int:
        return hash(self.moves)


@growable
@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why there is no route.

    Attributes:
        cause: "walls", "bedrock", "rocks", "too-few-rocks", "no-exit" or, past a limit, "unknown".
            Among tiles also "locked-door", "door", "pit", "ice", "one-way", "item", "named-target".
            With a size, "too-wide".
        route: With "walls", a route that breaks the fewest.
        cell: The tile that is in the way, if one can be named.
        key: With "locked-door", the name of the key that is out of reach.
        widest: With "too-wide", the largest size that has a route, or 0.
    """

    cause: str
    route: Route | None
    cell: Position | None = None
    key: str | None = None
    widest: int | None = None


@dataclass(frozen=True, slots=True)
class Mistakes:
    """Where someone's moves first went wrong, each by its index from 0.

    Attributes:
        lost_par: The move after which no way of finishing is optimal.
        unwinnable: The move after which there is no way of finishing.
        limit: The limit that was hit, if any. What is still None is then unknown.
    """

    lost_par: int | None
    unwinnable: int | None
    limit: str | None


@dataclass(frozen=True, slots=True)
class Nearest:
    """The reachable cell closest to the goal in a straight line, and the cheapest route to it.

    Attributes:
        proven: False if a limit was hit, so that this is only the closest cell seen.
    """

    cell: Position
    proven: bool
    route: Route


def _of_route(name: str) -> Any:
    def read(result: Any) -> Any:
        return None if result.route is None else getattr(result.route, name)

    return property(read, doc=f"The route's `{name}`, or None if there is no route.")


class _WithRoute:
    """Offers the fields of `self.route` as its own, as the JSON contract does."""

    __slots__ = ()

    cost: float | None = _of_route("cost")
    steps: int | None = _of_route("steps")
    breaks: int | None = _of_route("breaks")
    pushes: int | None = _of_route("pushes")
    actions: int | None = _of_route("actions")
    turns: int | None = _of_route("turns")
    path: NDArray[np.intp] | None = _of_route("path")
    moves: str | None = _of_route("moves")
    broken: NDArray[np.intp] | None = _of_route("broken")
    metres: dict[str, Any] | None = _of_route("metres")


class _Searched(_WithRoute, Drawable):
    """The end of a search, which draws its best route or else its bare map."""

    __slots__ = ()
    _setting: Setting

    def _shown(self) -> Route | None:
        raise NotImplementedError

    def picture(self, kind: str = "svg") -> bytes:
        if route := self._shown():
            return route.picture(kind)
        return self._setting.level().draw(self._setting.query, None, kind)

    def _export(self, kind: str) -> bytes:
        route = self._shown()
        return route._export(kind) if route else self._setting.export(kind, [])


@growable
@dataclass(frozen=True, slots=True)
class Outcome(_Searched):
    """The answer to a query. It is true if a route was found, and `print` draws it in text.

    The counts, `path`, `moves` and `broken` are those of `route`.

    Attributes:
        status: "found" (the route is optimal), "no-route" (proved) or "limit" (undecided).
        limit: "time", "memory", "states" or "first", if one was hit.
        lower_bound: After a limit, the least that a route can have of the first count minimised.
        obstacle: Why there is no route, if `explain` was asked for.
        nearest: The closest that a walker can get, if `nearest` was asked for.
        best: After a limit, the best route known, if any. It is legal, but not proved optimal.
        hint: With `after`, the moves of the route that follow those.
        routes: With `count_routes`, how many routes are optimal.
        routes_limit: The limit that left that unknown, if one did.
    """

    status: Status
    minimized: list[str]
    route: Route | None
    limit: str | None
    lower_bound: float | None
    engine: str
    states: int
    _setting: Setting = field(repr=False, compare=False)
    obstacle: Obstacle | None = None
    nearest: Nearest | None = None
    best: Route | None = None
    hint: str | None = None
    routes: int | None = field(default=None, repr=False)
    routes_limit: str | None = field(default=None, repr=False)

    def _shown(self) -> Route | None:
        return self.route or self.best or (self.nearest.route if self.nearest else None)

    def __bool__(self) -> bool:
        return self.status == "found"

    def __str__(self) -> str:
        return f"{self.status}\n{self.picture('text').decode()}"


@dataclass(frozen=True, slots=True)
class Tradeoff(Drawable):
    """Each number of breaks that gives a cheaper route than any fewer.

    Attributes:
        front: The cheapest route for each, by rising breaks. After a limit, some with fewer breaks
            may be missing.
        lower_bound: After a limit, a cost that none of those is under.
    """

    status: Status
    front: list[Route]
    limit: str | None
    lower_bound: float | None
    _setting: Setting = field(repr=False, compare=False)

    def picture(self, kind: str = "svg") -> bytes:
        return _native.Solver(self._setting.level()).draw_tradeoff(self._setting.query, kind)


@dataclass(frozen=True, slots=True)
class Diameter(_Searched):
    """The costliest of the cheapest routes between any two cells.

    Attributes:
        status: "found", "limit" or, if the walker can stand nowhere, "no-route".
        best: After a limit, the longest that was known. Other cells may be farther apart.
    """

    status: Status
    route: Route | None
    limit: str | None
    best: Route | None
    _setting: Setting = field(repr=False, compare=False)

    @property
    def ends(self) -> tuple[Position, Position] | None:
        """The two cells."""
        if self.route is None:
            return None
        first, last = self.route.path[[0, -1]].tolist()
        return (first[0], first[1]), (last[0], last[1])

    def _shown(self) -> Route | None:
        return self.route or self.best


@dataclass(frozen=True, slots=True)
class Pairs:
    """An outcome from each of some cells to each.

    Attributes:
        status: "found" if every pair has a route, "limit" if one is undecided, or "no-route".
        outcomes: `outcomes[i][j]` is from `cells[i]` to `cells[j]`.
    """

    status: Status
    cells: list[Position]
    outcomes: list[list[Outcome]] = field(repr=False)

    @property
    def costs(self) -> NDArray[np.float64]:
        """A square array of the costs, with -1 where there is no route."""
        return np.array(
            [[each.cost if each else -1 for each in row] for row in self.outcomes], float
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write every route to a ".geojson" or a ".csv", whole or not at all."""
        kind = Path(path).suffix.lstrip(".").lower()
        if kind not in ("geojson", "csv"):
            raise ValueError(f"kind: expected geojson or csv, found {kind!r}")
        routes: list[tuple[Route, bool, Position | None]] = [
            (outcome.route, True, (first, last))
            for first, row in enumerate(self.outcomes)
            for last, outcome in enumerate(row)
            if first != last and outcome.route
        ]
        write_whole(Path(path), self.outcomes[0][0]._setting.export(kind, routes))


@growable
@dataclass(frozen=True, slots=True, eq=False)
class Survey(Drawable):
    """A field, with what stands out in it. It draws as a heat map.

    Attributes:
        values: Each cell's cost, or -1.
        farthest: The cell that costs most, and its cost.
        cut_off: Each region of floor without a value: its first cell, and how many it has.
        directions: If asked for, bit `d` of each cell is set if `DIRECTIONS[d]` is an optimal first
            move. It is 0 at a goal and where there is no route.
        owners: If asked for, each cell's nearest source as an index into `sources`. The lowest wins
            a tie, and -1 is none.
        sources: With owners, the goals or the starts in reading order.
    """

    values: NDArray[np.float64] = field(repr=False)
    farthest: tuple[Position, float] | None
    cut_off: list[tuple[Position, int]]
    _setting: Setting = field(repr=False)
    _extent: Extent | tuple[bool, float | None] = field(repr=False)
    directions: NDArray[np.uint8] | None = field(default=None, repr=False)
    owners: NDArray[np.int32] | None = field(default=None, repr=False)
    sources: list[Position] | None = field(default=None, repr=False)

    def picture(self, kind: str = "svg") -> bytes:
        solver, query = _native.Solver(self._setting.level()), self._setting.query
        extent = self._extent
        if isinstance(extent, tuple):  # As an older pickle has it.
            extent = {"from_start": extent[0], "within": extent[1]}
        return solver.draw_field(query, solver.field(query, extent), kind)


@growable
@dataclass(frozen=True, slots=True)
class Verification(_WithRoute, Drawable):
    """The verdict on someone's moves. It is true if they are legal and complete.

    Attributes:
        fault: Which move is illegal, and why.
        route: The moves before any fault. Its counts are offered here too.
        optimal: Whether no route is better, if that was asked and could be told.
        optimum: The outcome that it was compared with.
        mistakes: Where the moves first went wrong, if that was asked.
    """

    legal: bool
    complete: bool
    fault: str | None
    route: Route
    optimal: bool | None = None
    optimum: Outcome | None = None
    mistakes: Mistakes | None = None

    def picture(self, kind: str = "svg") -> bytes:
        return self.route.picture(kind)

    def _export(self, kind: str) -> bytes:
        return self.route._setting.export(kind, [(self.route, bool(self.optimal), None)])

    def __bool__(self) -> bool:
        return self.complete
