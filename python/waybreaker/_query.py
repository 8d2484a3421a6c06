"""The question put to a map."""

import dataclasses
import functools
import math
import re
import warnings
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike

from . import _arguments as check
from . import _native
from ._pickling import growable

Places = ArrayLike | str | Sequence[str]
CountName = Literal["cost", "steps", "breaks", "pushes", "actions", "turns"]


class Options(TypedDict, total=False):
    """The keywords of every search, besides `start` and `goal`. `Query` describes them."""

    query: "Query | None"
    targets: Places | None
    breaks: int | Literal["any"] | None
    break_cost: float | None
    moves: Literal[4, 8] | None
    cut_corners: Literal["none", "one", "both"] | None
    rocks_cross_goals: bool | None
    minimize: str | Sequence[CountName] | None
    time_limit: float | None
    memory_limit: int | None
    state_limit: int | None
    first: bool | None
    push_row: int | None
    keys: Literal["kept", "spent"] | None
    facing: Literal["up", "down", "left", "right"] | None
    turn_cost: float | None
    holding: str | Sequence[str] | None
    size: int | None
    reach: float | str | None
    step_cost: Literal["entry", "mean"] | None


@growable
@dataclasses.dataclass(frozen=True, slots=True)
class Query:
    """Ends, rules and limits, checked once for use in many searches.

    Every search takes these as keywords, or all at once as `query=`. Whatever is left as None
    comes from the map, or else from the default.

    Attributes:
        start: (row, col), or several of which the best is used. On a map with a resolution,
            `metres(1.5, -2)` or "1.5m,-2m" is the point x,y in metres.
        goal: One or several cells to stand on, or "exit" for any border cell.
        targets: Cells that must each hold a rock, in place of a goal.
        breaks: How many walls may be broken, or "any". Default: 0, or any number when breaks are
            minimised first and in a trade-off.
        break_cost: What a break adds to the cost of its step. Default: 0.
        moves: 4 (the default), or 8 with diagonals.
        cut_corners: How many of the two cells beside a diagonal step may be blocked: "none" (the
            default), "one" or "both".
        rocks_cross_goals: Whether rocks may be pushed onto goal cells. Default: False.
        minimize: Counts in order of priority, from "cost", "steps", "breaks", "pushes", "actions"
            and "turns". Default: pushes on a map with rocks, else cost.
        time_limit: Seconds for each search.
        memory_limit: Bytes for each search. Default: 2 GiB.
        state_limit: States for each search: the one limit that is the same on every run.
        first: Stop at the first route. Unless it is proved optimal, it is the outcome's `best`.
        push_row: How many rocks in a line one step may push. Default: 1.
        keys: Whether opening a door uses its key up: "kept" (the default) or "spent".
        facing: The walker's heading at the start. Default: none, so the first step is no turn.
        turn_cost: What a right angle adds to the cost, and any other in proportion. Default: 0.
        holding: The names of the keys that the walker holds at the start.
        size: The walker covers size×size cells, and every position names the top left one.
        reach: Every cell this close to a goal is a goal: in cells, or as text such as "1.5m".
        step_cost: Whether a step pays for the cell that it enters ("entry", the default) or the
            "mean" of its two cells, as GIS tools do.
    """

    start: Places | None = None
    goal: Places | None = None
    targets: Places | None = None
    breaks: int | Literal["any"] | None = None
    break_cost: float | None = None
    moves: Literal[4, 8] | None = None
    cut_corners: Literal["none", "one", "both"] | None = None
    rocks_cross_goals: bool | None = None
    minimize: str | Sequence[CountName] | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    state_limit: int | None = None
    first: bool | None = None
    push_row: int | None = None
    keys: Literal["kept", "spent"] | None = None
    facing: Literal["up", "down", "left", "right"] | None = None
    turn_cost: float | None = None
    holding: str | Sequence[str] | None = None
    size: int | None = None
    reach: float | str | None = None
    step_cost: Literal["entry", "mean"] | None = None

    def __post_init__(self) -> None:
        for name, normal_form in _NORMAL_FORMS.items():
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, normal_form(name, value))
        if self.goal is not None and self.targets is not None:
            raise ValueError("goal and targets can't both be given")

    def _warn_of_floats(self) -> None:
        for name in ("start", "goal", "targets"):
            check.warn_of_floats(name, getattr(self, name))


def as_query(start: Places | None, goal: Places | None, options: Options) -> Query:
    """The query that a search's arguments make. Keywords override the fields of `query=`."""
    given: dict[str, Any] = {"start": start, "goal": goal, **options}
    base = given.pop("query", None)
    if unknown := given.keys() - _NORMAL_FORMS.keys():
        topic = "survey" if min(unknown) in ("directions", "owners") else "Query"
        raise TypeError(f"unexpected argument {min(unknown)!r}; see help(waybreaker.{topic})")
    if base is None:
        return Query(**given)
    if not isinstance(base, Query):
        raise TypeError(f"query must be a waybreaker.Query, not {base!r}")
    overrides = {name: value for name, value in given.items() if value is not None}
    return dataclasses.replace(base, **overrides) if overrides else base


def warn_of_idle_option(note: str) -> None:
    """Pass on a note from the native half, with keywords in place of its flags."""
    own = {"break": "breaks", "to": "goal", "target": "targets"}
    worded = re.sub(r"--([a-z-]+)", lambda it: own.get(it[1], it[1].replace("-", "_")) + "=", note)
    worded = re.sub(r"= (8|exit)", r"=\1", worded).replace("by= steps", 'by="steps"')
    warnings.warn(worded, stacklevel=4)


def _text(name: str, value: Any) -> str:
    """Words parted by commas."""
    words = [value] if isinstance(value, str) else value
    if not isinstance(words, Sequence) or not all(isinstance(word, str) for word in words):
        raise TypeError(f"{name} must be a name or a sequence of them, not {value!r}")
    return ",".join(words)


def _budget(name: str, value: Any) -> int | str:
    if isinstance(value, str | float) and value in ("any", math.inf):
        return "any"
    return check.whole(name, value, most=check.LARGEST_INDEX)


def _cost(name: str, value: Any) -> float:
    cost, notes = _native.rounded_cost(name, check.amount(name, value))
    for note in notes:
        warnings.warn(note, stacklevel=6)
    return cost


def _names(name: str, value: Any, choices: Sequence[Any]) -> tuple[str, ...]:
    names = [each.strip() for each in value.split(",")] if isinstance(value, str) else value
    if not isinstance(names, Sequence):
        raise TypeError(f"{name} must be a name or a sequence of them, not {value!r}")
    return tuple(check.one_of(name, each, choices) for each in names)


def _normal_form(kind: str, names: list[str]) -> Callable[[str, Any], Any]:
    """The check that gives each value one form, in which pickles and shards store it."""
    choices = [int(name) if name.isdigit() else name for name in names]
    forms: dict[str, Callable[[str, Any], Any]] = {
        "switch": check.flag,
        "name": functools.partial(check.one_of, choices=choices),
        "names": functools.partial(_names, choices=choices),
        "places": check.spots,
        "whole": check.whole,
        "budget": _budget,
        "amount": check.amount,
        "cost": _cost,
        "length": check.length,
        "text": _text,
    }
    return forms[kind]


_NORMAL_FORMS = {
    name: _normal_form(kind, names) for name, kind, names in _native.declared_options(False)
}
