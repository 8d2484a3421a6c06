import doctest
import importlib
import pickle
import subprocess
import sys
from collections import deque
from pathlib import Path

import numpy as np
import pytest

import waybreaker as wb

DETOUR = np.array([[0, 1, 0, 1, 0], [0, 0, 0, 1, 1]])
ENDS = {"start": (0, 0), "goal": (0, 4)}
ROOT = Path(__file__).parents[2]


def fewest_steps(walls, start, goal, budget):
    queue, seen = deque([(*start, 0, 0)]), {(*start, 0)}
    while queue:
        row, col, used, steps = queue.popleft()
        if (row, col) == goal:
            return steps
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if 0 <= r < walls.shape[0] and 0 <= c < walls.shape[1]:
                state = (r, c, used + int(walls[r, c]))
                if state[2] <= budget and state not in seen:
                    seen.add(state)
                    queue.append((*state, steps + 1))
    return None


def test_an_outcome_has_the_fields_of_the_json_contract():
    outcome = wb.solve(DETOUR, **ENDS, breaks=1)
    assert (outcome.status, outcome.minimized, outcome.moves) == ("found", ["cost"], "drrurr")
    assert (outcome.cost, outcome.steps, outcome.breaks, outcome.pushes) == (6, 6, 1, 0)
    assert outcome.path.tolist() == [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2], [0, 3], [0, 4]]
    assert outcome.broken.tolist() == [[0, 3]]
    assert outcome

    blocked = wb.solve(DETOUR, **ENDS, explain=True, nearest=True)
    assert (blocked.status, blocked.path, blocked.steps, bool(blocked)) == (
        "no-route",
        None,
        None,
        False,
    )
    assert (blocked.obstacle.cause, blocked.obstacle.route.breaks) == ("walls", 1)
    assert (blocked.nearest.cell, blocked.nearest.proven) == ((0, 2), True)


@pytest.mark.parametrize(
    "grid",
    [
        *(
            DETOUR.astype(kind)
            for kind in ("?", "u1", "i1", "u2", "i2", "u4", ">i4", "u8", "i8", "f4")
        ),
        np.asfortranarray(DETOUR),
        np.repeat(DETOUR.astype(np.uint8), 2, axis=1)[:, ::2],
        DETOUR[::-1, ::-1].astype(np.uint8)[::-1, ::-1],
        np.rec.fromarrays([DETOUR.astype("u1"), DETOUR.astype("i4")])["f1"],
        DETOUR.tolist(),
        "S#.#G\n...##",
        "\n    S#.#G\n    ...##\n    ",
        ["S#.#G", "...##"],
        wb.Map(DETOUR),
    ],
)
def test_every_form_of_grid_gives_the_same_answer(grid):
    assert wb.solve(grid, **ENDS, breaks=1).moves == "drrurr"


def test_random_maps_equal_a_plain_search():
    rng = np.random.default_rng(1)
    for _ in range(150):
        walls = rng.random((rng.integers(1, 9), rng.integers(1, 80))) < 0.35
        walls[0, 0] = False
        goal, budget = (walls.shape[0] - 1, walls.shape[1] - 1), int(rng.integers(0, 8))
        outcome = wb.solve(walls, (0, 0), goal, breaks=budget)
        assert outcome.steps == fewest_steps(walls, (0, 0), goal, budget)
        assert not outcome or wb.verify(walls, outcome.path, (0, 0), goal, breaks=budget)


@pytest.mark.parametrize(
    ("grid", "options", "moves"),
    [
        ("S..\n...", {"goal": [(1, 2), (0, 1)]}, "r"),
        ("S..G", {"start": np.array([[0, 0], [0, 2]])}, "r"),
        ("###\n#S.\n###", {"goal": "exit"}, "r"),
        ("SO..", {"targets": (0, 3)}, "RR"),
        ("S##G", {"breaks": "any"}, "rrr"),
        ("S##G", {"minimize": "breaks"}, "rrr"),
        ("S#G\n...", {"breaks": 1, "break_cost": 2.5}, "drru"),
        ("S#\n#G", {"moves": 8, "cut_corners": "both"}, "[dr]"),
        ("SOG.", {"rocks_cross_goals": True}, "RR"),
        ("S.G\n...", {"costs": [[1, np.inf, 1], [1, 1, 1]]}, "drru"),
        (None, {"costs": [[1, 9, 1], [1, 0.5, 1]], "start": (0, 0), "goal": (0, 2)}, "drru"),
        ("S##G", {"query": wb.Query(breaks=1), "breaks": 2}, "rrr"),
    ],
)
def test_each_option_reaches_the_search(grid, options, moves):
    assert wb.solve(grid, **options).moves == moves


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("grid", np.zeros(3, int)),
        ("grid", np.zeros((0, 3), int)),
        ("grid", [[0, 0], [0]]),
        ("grid", [[0, 256]]),
        ("grid", np.array([[0, -1]], np.int8)),
        ("grid", np.array([[0, 9]], np.uint8)),
        ("grid", [[0, 0.5]]),
        ("grid", [[0, np.nan]]),
        ("grid", "S?G"),
        ("grid", object()),
        ("grid", None),
        ("grid", np.broadcast_to(np.uint8(0), (1 << 15, 1 << 15))),
        ("start", (0, 1)),
        ("start", (-1, 0)),
        ("start", (9, 0)),
        ("start", (0.5, 0)),
        ("start", (0, 0, 0)),
        ("start", None),
        ("goal", (0, 10**30)),
        ("goal", "door"),
        ("goal", []),
        ("costs", np.full((2, 5), np.nan)),
        ("costs", np.full((2, 5), -1)),
        ("costs", np.zeros((2, 5))),
        ("costs", np.ones((5, 2))),
        ("breaks", -1),
        ("breaks", 1.5),
        ("break_cost", np.nan),
        ("moves", 6),
        ("cut_corners", True),
        ("minimize", "time"),
        ("minimize", ["cost", "cost"]),
        ("time_limit", -1),
        ("brakes", 1),
    ],
)
def test_a_bad_argument_is_named(name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        wb.solve(**{"grid": DETOUR, **ENDS, name: value})


def test_rounding_is_reported():
    with pytest.warns(UserWarning, match="rounded"):
        assert wb.solve("SG", costs=[[1, 1 / 3]]).cost == 0.333


def test_a_limit_is_not_taken_for_no_route():
    outcome = wb.solve("S.O...G\n.......", breaks=1, moves=8, state_limit=1)
    assert (outcome.status, outcome.limit, outcome.lower_bound) == ("limit", "states", 0)
    with pytest.raises(wb.LimitError):
        wb.field(np.zeros((300, 300), bool), goal=(0, 0), memory_limit=10)


def test_fields():
    assert wb.field("S3G").tolist() == [[4, 1, 0]]
    assert wb.field("S3G", from_start=True, within=3).tolist() == [[0, 3, -1]]
    assert wb.field([[0, 1, 0]], start=(0, 0), breaks=1).tolist() == [[0, 1, 2]]
    assert wb.survey("G.#.").farthest == ((0, 1), 1)


def test_verify_names_the_illegal_move():
    verdict = wb.verify(DETOUR, "drrrr", **ENDS, breaks=1)
    assert (verdict.legal, verdict.complete, verdict.steps) == (False, False, 4)
    assert "move 5" in verdict.fault
    assert wb.verify(DETOUR, "d2ru2r", **ENDS, breaks=1, optimal=True).optimal


def test_an_outcome_draws_the_map_as_it_was_before_later_edits():
    solver = wb.Solver("S.G\n...")
    solver.set((0, 1), "wall")
    outcome = solver.solve()
    picture = str(outcome)
    for _ in range(100):
        solver.set((0, 1), "floor")
        solver.set_entry_cost((0, 1), 2.5)
    assert (outcome.steps, solver.solve().cost, str(outcome)) == (4, 3.5, picture)
    assert solver.map.costs[0, 1] == 2.5
    with pytest.raises(ValueError, match="cell"):
        solver.set((5, 5), "wall")


def test_results_draw_themselves_and_survive_pickling(tmp_path):
    grid = "; A <title>\nS#2G\n.O..\n...."
    results = [
        wb.Map(grid),
        wb.solve(grid, breaks=1),
        wb.tradeoff(grid),
        wb.verify(grid, "d"),
        wb.survey(grid),
    ]
    for result in [*results, wb.solve("S#G", explain=True).obstacle.route]:
        copy = pickle.loads(pickle.dumps(result))
        assert copy._repr_svg_() == result._repr_svg_()
        assert "<svg" in copy._repr_svg_()
        assert copy == result or isinstance(result, wb.Survey)
        result.save(tmp_path / "picture.png")
        assert (tmp_path / "picture.png").read_bytes().startswith(b"\x89PNG")
    query = wb.Query(start=np.array([0, 0]), minimize="pushes,steps")
    assert pickle.loads(pickle.dumps(query)) == wb.Query(start=(0, 0), minimize=["pushes", "steps"])
    assert pickle.loads(pickle.dumps(wb.Solver(grid))).solve() == wb.solve(grid)


def test_load(tmp_path):
    pack = ROOT / "examples/rules.txt"
    assert wb.load(pack, level=3) == wb.load_pack(pack)[2]
    assert wb.load(pack, 3).title == "A corner"
    with pytest.raises(ValueError, match="level"):
        wb.load(pack)
    (tmp_path / "own.txt").write_text("a~b\n")
    own = wb.load(tmp_path / "own.txt", legend="a=start,b=goal,~=floor", resolution=0.5)
    route = wb.solve(pickle.loads(pickle.dumps(own)), goal="1.3m,0.2m")
    assert (route.metres["cost"], route.metres["path"][0].tolist()) == (1, [0.25, 0.25])
    assert route.metres["length"] == 1
    with pytest.raises(ValueError, match=r"own\.txt: line 1"):
        wb.load(tmp_path / "own.txt")
    (tmp_path / "judge.txt").write_text("1 3 1\n010\n")
    assert (
        wb.solve(
            pickle.loads(pickle.dumps(wb.load(tmp_path / "judge.txt", format="boj-14442")))
        ).breaks
        == 1
    )


def test_load_takes_an_encoding(tmp_path):
    (tmp_path / "wide.txt").write_text("; 벽\nS#G\n", encoding="utf-16-le")
    assert wb.load(tmp_path / "wide.txt", encoding="utf-16le").title == "벽"
    with pytest.raises(ValueError, match="encoding"):
        wb.load(tmp_path / "wide.txt", encoding="runes")


def test_the_command_is_installed():
    command = [Path(sys.executable).with_name("waybreaker"), "solve", "-", "--json"]
    ran = subprocess.run(command, input="S#G", capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout.startswith('{"status":"no-route"')) == (1, True)


@pytest.mark.parametrize("module", ["", "._functions", "._many", "._solver"])
def test_the_docstrings_examples_run(module):
    failed, tried = doctest.testmod(importlib.import_module(f"waybreaker{module}"))
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", ["docs/python.md"])
def test_the_manuals_examples_run(page):
    text = (ROOT / page).read_text("utf-8").replace("```", "")
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert (failed, tried > 0) == (0, True)


def test_the_best_route_so_far():
    bay = "#######\n#@ $ .#\n#     #\n#######"
    assert wb.improve(bay, "rRdrruLdlluRR").pushes == 2
    stopped = wb.improve(bay, "rRdrruLdlluRR", state_limit=0)
    assert (stopped.status, stopped.route, bool(stopped)) == ("limit", None, False)
    assert stopped.lower_bound <= 2 <= stopped.best.pushes <= 4
    assert wb.verify(bay, stopped.best.moves)
    with pytest.raises(ValueError, match="route"):
        wb.improve(bay, "rR")

    rooms = wb.load(ROOT / "examples/depot.sok", 2)
    first = wb.solve(rooms, minimize="steps", first=True)
    many = wb.solve_many([rooms], minimize="steps", first=True, routes=True)
    moves = many.moves[0] or many.best[0].moves
    assert moves == (first.route or first.best).moves
    assert wb.verify(rooms, moves)
    assert wb.improve(wb.load(ROOT / "examples/depot.sok", 1), minimize="steps").steps == 8


def test_a_pickled_map_keeps_its_solutions():
    level = pickle.loads(pickle.dumps(wb.load(ROOT / "examples/depot.sok", 1)))
    assert wb.improve(level, minimize="steps").steps == 8


def test_an_attempt_is_not_exported_as_optimal():
    assert wb.verify("S.G", "rlrr").route.__geo_interface__["properties"]["optimal"] is False


def test_users_text_stays_text(tmp_path):
    steering = "\x9b\u202e"
    level = wb.Map(f"; <script>{steering}{'long' * 10**4}\nS#G\n...")
    assert level.title.startswith(f"<script>{steering}")
    for each in (level, wb.solve(level), wb.survey(level), wb.tradeoff(level)):
        assert set(steering).isdisjoint(repr(each) + str(each) + each._repr_svg_())
        assert "<script>" not in each._repr_svg_()
        assert len(repr(each) + str(each)) < 2000
    (tmp_path / steering).write_text("S?G")
    with pytest.raises(ValueError, match="line 1") as refusal:
        wb.load(tmp_path / steering)
    assert set(steering).isdisjoint(str(refusal.value))


def test_a_solver_is_prepared_without_ends():
    solver = wb.Solver([[1, 0, 0], [0, 0, 0]])
    solver.prepare(1000, moves=8)
    assert solver.solve((1, 0), (0, 2), moves=8).steps == 2
    with pytest.raises(ValueError, match="start"):
        solver.prepare(1000, (0, 0))
