"""Maps, from arrays, text and files."""

import hashlib
import json
import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _arrays as arrays
from . import _native
from ._arguments import Position
from ._pictures import Drawable
from ._query import Options, Query

_READ_KINDS = {name: kind for name, kind, _ in _native.declared_options(True)}
_LONGEST_TITLE_SHOWN = 80


class ReadOptions(TypedDict, total=False):
    """The keywords of `load`, which are the command line's options for reading."""

    format: str | None
    encoding: str | None
    legend: "Legend | os.PathLike[str] | None"
    numbers: Literal["matrix", "costs"] | None
    labels: Literal["none", "row", "column", "both"] | None
    threshold: float | None
    invert: bool | None
    crop: bool | None
    cell_size: int | None
    unknown: Literal["floor", "wall", "bedrock"] | None
    resolution: float | None
    radius: float | str | None
    nodata: float | None


Legend = str | Mapping[Any, str | float]


class MapOptions(TypedDict, total=False):
    """The keywords that make a map of a grid, besides `costs`. `Map` describes them."""

    legend: Legend | None
    wall_costs: ArrayLike | None
    nodata: float | None
    resolution: float | None
    radius: float | str | None


class GridOptions(Options, MapOptions, total=False):
    """The keywords of a search that is given a grid."""


def split(options: GridOptions) -> tuple[MapOptions, Options]:
    """The keywords that make the map, and the rest."""
    own = {name: value for name, value in options.items() if name in MapOptions.__annotations__}
    rest = {name: value for name, value in options.items() if name not in own}
    return cast(MapOptions, own), cast(Options, rest)


class Map(Drawable):
    """A grid of cells with any starts, goals and targets marked on it. It never changes.

    Args:
        grid: A matrix of any bool or integer type and any strides, or as nested lists: 0 floor,
            1 wall, 2 start, 3 goal, 4 rock, 5 bedrock, 6 target, 7 rock on a target, 8 start on a
            target. Or a text map. Or None, for open floor of the shape of `costs`.
        costs: Each cell's entry cost, up to 4,000,000, or inf for bedrock. Costs are kept to three
            decimal places, or to more if that would change one by over 1%. Rounding is warned of.
        legend: What the characters of a text map or the numbers of a matrix mean, as text or as a
            dictionary, such as {"~": "ice", "a": "key:red", "A": "door:red"} or {9: "ice"}.
        wall_costs: Each wall's entry cost, or inf for bedrock. Other cells' values play no part.
        nodata: The value among the costs, which may be nan, that stands for bedrock.
        resolution: The side of a cell in metres.
        origin: With a resolution, the x and y of the bottom left corner. Default: (0, 0).
        radius: Makes walls of floor this near to one: in cells, or as text such as "0.3m".
    """

    __slots__ = ("_level",)
    _level: _native.Level

    def __init__(
        self,
        grid: "Grid | None",
        *,
        costs: ArrayLike | None = None,
        legend: Legend | None = None,
        wall_costs: ArrayLike | None = None,
        nodata: float | None = None,
        resolution: float | None = None,
        origin: tuple[float, float] | None = None,
        radius: float | str | None = None,
    ) -> None:
        if nodata is not None:
            nodata = check.number("nodata", nodata)
            if costs is None and wall_costs is None:
                raise ValueError("nodata goes with costs or wall_costs")
        if grid is None and costs is not None:
            costs = _cost_grid("costs", costs, nodata)
            grid = np.zeros(costs.shape, np.uint8)
        level, rounded, walls_rounded = _level_of(grid, legend_text(legend)), None, None
        if costs is not None:
            weights = _cost_grid("costs", costs, nodata, level.shape)
            level, rounded = level.with_costs(weights, nodata)
        if wall_costs is not None:
            weights = _cost_grid("wall_costs", wall_costs, nodata, level.shape)
            level, walls_rounded = level.with_wall_costs(weights, nodata)
        if any(each is not None for each in (resolution, radius, origin)):
            keywords = read_keywords({"resolution": resolution, "radius": radius})
            level = level.adjusted(keywords, None if origin is None else _point("origin", origin))
        for note in filter(None, (rounded, walls_rounded)):
            warnings.warn(note, stacklevel=2)
        self._level = level

    @classmethod
    def _of(cls, level: _native.Level) -> "Map":
        wrapped = cls.__new__(cls)
        wrapped._level = level
        return wrapped

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._level.shape

    @property
    def title(self) -> str | None:
        """The title that its file gave it."""
        return self._level.title

    @property
    def notes(self) -> list[str]:
        """What to know of how it was read: a rounding, or a choice made for you."""
        return self._level.notes

    @property
    def resolution(self) -> float | None:
        """The side of a cell in metres, if that is known."""
        return self._level.resolution

    @property
    def starts(self) -> list[Position]:
        """The starts marked on it."""
        return self._level.marks()[0]

    @property
    def goals(self) -> list[Position]:
        """The goals marked on it."""
        return self._level.marks()[1]

    @property
    def targets(self) -> list[Position]:
        """The targets marked on it."""
        return self._level.marks()[2]

    @property
    def cells(self) -> NDArray[np.uint8]:
        """A new matrix of the cells without the marks: 0 floor, 1 wall, 4 rock, 5 bedrock."""
        return self._level.cells()

    @property
    def tiles(self) -> dict[Position, str]:
        """What is on each cell that `cells` and `costs` can't tell, such as "ice+rock".

        In `cells`, a pit and a door are bedrock.
        """
        return dict(self._level.tiles())

    @property
    def costs(self) -> NDArray[np.float64]:
        """A new array of the entry costs."""
        costs = self._level.costs()
        return np.ones(self.shape) if costs is None else costs

    def cells_at(self, points: ArrayLike) -> NDArray[np.intp]:
        """The (row, col) that holds a point (x, y) in metres, or an array of them for (n, 2)."""
        given = arrays.as_type(check.listed("points", points), np.float64)
        if given.ndim not in (1, 2) or given.shape[-1] != 2:
            raise ValueError(f"points must be (x, y) or a list of them, not of shape {given.shape}")
        return self._level.cells_at(given.reshape(-1, 2)).reshape(given.shape)

    def points_of(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The (x, y) in metres of a cell's centre, or an array of them for (n, 2)."""
        return self._level.points(check.positions("cells", cells)).reshape(np.shape(cells))

    def to_text(self) -> str:
        """A text map with its own legend and rules, which `Map` and `load` read back."""
        return self._level.text()

    def picture(self, kind: str = "svg") -> bytes:
        return self._level.draw(Query(), None, kind)

    def _fingerprint(self) -> str:
        cells, costs, text, *_ = self._level.__reduce__()[1]
        # Stored shards hold this, so it leaves out the notes, whose wording may change.
        kept = {name: value for name, value in json.loads(text).items() if name != "solutions"}
        details = json.dumps({**kept, "notes": None}, sort_keys=True)
        weights = b"" if costs is None else costs.astype("<f8").tobytes()
        return hashlib.sha256(
            f"{self.shape}{details}".encode() + cells.tobytes() + weights
        ).hexdigest()

    def __eq__(self, other: object) -> bool:
        return (
            self._fingerprint() == other._fingerprint()
            if isinstance(other, Map)
            else NotImplemented
        )

    def __hash__(self) -> int:
        return hash((self.shape, self.title))

    def __str__(self) -> str:
        return self.picture("text").decode()

    def __repr__(self) -> str:
        title = self.title or ""
        if len(title) > _LONGEST_TITLE_SHOWN:
            title = f"{title[:_LONGEST_TITLE_SHOWN]}…"
        return f"<waybreaker.Map of shape {self.shape}{title and f', {title!r}'}>"


Grid = Map | str | ArrayLike


def load(
    path: str | os.PathLike[str], level: int | None = None, **options: Unpack[ReadOptions]
) -> Map:
    """Read a map from a file in any of the formats that the command line reads.

    Args:
        level: Which level of a pack, from 1.
        format: The format's name, if it is not to be detected.
        encoding: That of its text, such as "utf-16le" or "latin1", if it is not to be detected.
        legend: What symbols, colours or tiles mean: the legend's text or name, or a `Path` to it.
        numbers: Whether a grid of numbers is a "matrix" or "costs".
        labels: Which of a table's first row and first column are labels.
        threshold: In an image, the grey level below which a pixel is a wall.
        invert: In an image, whether light pixels are the walls.
        crop: In an image, whether to cut off the blank margin around the walls.
        cell_size: In an image, the side of a cell in pixels. In text, its characters.
        unknown: What a ROS map's unknown cells become.
        resolution: The side of a pixel or a cell in metres.
        radius: Makes walls of floor this near to one: in cells, or as text such as "0.3m".
        nodata: In a grid of costs, the value that stands for bedrock. It may be nan.
    """
    return Map._of(_native.read_one(Path(path), read_keywords(options, level=level)))


def load_pack(path: str | os.PathLike[str], **options: Unpack[ReadOptions]) -> list[Map]:
    """Read every level of a file. The options are those of `load`."""
    return [_sound(level) for level in read_levels(Path(path), options)[0]]


def read_levels(
    path: Path,
    options: ReadOptions,
    open_file: Callable[[str], bytes] | None = None,
    cost_places: int | None = None,
) -> tuple[list[Map | ValueError], list[list[Position] | str] | None]:
    """Every level of a file, and the ends on each line of a scenario; or what is wrong with one.

    If `open_file` is given, it gives each file's bytes by its path from this one's folder.
    """
    levels, lines = _native.read_all(path, read_keywords(options), open_file, cost_places)
    return [ValueError(each) if isinstance(each, str) else Map._of(each) for each in levels], lines


def legend_text(legend: Legend | None) -> str | None:
    if isinstance(legend, Mapping):
        entries = {str(key): str(meaning) for key, meaning in legend.items()}
        return json.dumps(entries, ensure_ascii=False)
    if not isinstance(legend, str | None):
        raise TypeError(f"legend must be text or a dictionary, not {legend!r}")
    return legend


def read_keywords(options: ReadOptions, **more: Any) -> dict[str, Any]:
    """The keywords of `load` that are given, checked for their types."""
    if unknown := options.keys() - ReadOptions.__annotations__.keys():
        raise TypeError(f"unexpected argument {min(unknown)!r}; see help(waybreaker.load)")
    given = {**options, **more}
    return {name: _checked(name, value) for name, value in given.items() if value is not None}


def _checked(name: str, value: Any) -> Any:
    match _READ_KINDS[name]:
        case "switch":
            return check.flag(name, value)
        case "whole":
            return check.whole(name, value, 1, check.LARGEST_INDEX)
        case "amount":
            return check.amount(name, value)
    if isinstance(value, Mapping):
        return legend_text(value)
    return Path(value).read_text("utf-8-sig") if isinstance(value, os.PathLike) else str(value)


def _point(name: str, value: Any) -> tuple[float, float]:
    if np.shape(value) != (2,):
        raise ValueError(f"{name} must be (x, y), not {value!r}")
    return check.finite(name, value[0]), check.finite(name, value[1])


def _cost_grid(
    name: str, values: ArrayLike, nodata: float | None, shape: tuple[int, int] | None = None
) -> NDArray[np.float64]:
    given = arrays.shape_of(values)
    if shape and given and all(given) and given != shape:
        arrays.check_size(name, given)
        raise ValueError(f"{name} must have the map's shape {shape}, not {given}")
    costs = arrays.costs(name, values, nodata)
    if costs.ndim != 2:
        raise ValueError(f"{name} must have two dimensions, not the shape {costs.shape}")
    return costs


def _sound(level: Map | ValueError) -> Map:
    if isinstance(level, ValueError):
        raise level
    return level


def _level_of(grid: Grid | None, legend: str | None = None) -> _native.Level:
    is_rows = isinstance(grid, list | tuple) and grid and all(isinstance(row, str) for row in grid)
    if isinstance(grid, Map):
        if legend is not None:
            raise TypeError("a legend goes with a text map or a matrix, not with a Map")
        return grid._level
    if isinstance(grid, os.PathLike):
        raise TypeError("grid must be a map, not a path: read the file with waybreaker.load")
    if is_rows and isinstance(grid, list | tuple):
        _native.check_file_size("grid", sum(len(str(row)) for row in grid))
        grid = "\n".join(map(str, grid))
    if isinstance(grid, str):
        return _level_drawn(grid, legend)
    arrays.check_size("grid", arrays.shape_of(grid))
    matrix = arrays.integers("grid", grid, hint="; entry costs go in costs=")
    if matrix.ndim != 2:
        hint = "; solve_many takes a stack" if matrix.ndim == 3 else ""
        raise ValueError(f"grid must have two dimensions, not the shape {matrix.shape}{hint}")
    return _native.Level.from_matrix(matrix[np.newaxis], legend)


def _level_drawn(text: str, legend: str | None) -> _native.Level:
    try:
        return _native.read_text(text.encode(errors="replace"), legend)
    except ValueError as error:
        hint = "; to read a file, use waybreaker.load" if os.path.isfile(text) else ""
        raise ValueError(f"{error}{hint}") from None
