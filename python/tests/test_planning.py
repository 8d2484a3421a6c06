"""Turns, sizes, reaches, real costs, metres and edits."""

import json
import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import waybreaker as wb

EXAMPLES = Path(__file__).parents[2] / "examples"
OPEN = np.zeros((4, 5), bool)
CORNERS = {"start": (0, 0), "goal": (3, 4)}


def test_turns_are_counted_minimized_and_priced():
    assert wb.solve(OPEN, minimize=("steps", "turns"), **CORNERS).turns == 1
    priced = wb.solve(OPEN, facing="up", turn_cost=2, **CORNERS)
    assert (priced.cost, priced.moves) == (11, "rrrrddd")
    many = wb.solve_many([OPEN, OPEN], facing="up", turn_cost=2, **CORNERS)
    assert (many.cost.tolist(), many.turns.tolist()) == ([11, 11], [2, 2])


def test_a_size_a_reach_and_keys_in_hand():
    assert wb.solve(wb.load(EXAMPLES / "wide.txt"), size=2).steps == 14
    narrow = wb.solve("..#..\n.....\n..#..", (0, 0), (0, 3), size=2, explain=True)
    assert (narrow.obstacle.cause, narrow.obstacle.widest) == ("too-wide", 1)
    assert wb.solve(OPEN, reach=2, **CORNERS).steps == 5
    assert wb.solve(OPEN, reach="1m", resolution=0.5, **CORNERS).steps == 5
    assert not wb.solve("SAG", legend={"A": "door:red"})
    assert wb.solve("SAG", legend={"A": "door:red"}, holding=["red"]).steps == 2


def test_routes_are_counted_past_any_integer():
    outcome = wb.solve(np.zeros((61, 61), bool), (0, 0), (60, 60), count_routes=True)
    assert outcome.routes == math.comb(120, 60)


def test_the_mean_step_cost_is_that_of_bellman_ford():
    costs = np.random.default_rng(1).integers(1, 900, (9, 11)) / 100
    padded, best = np.pad(costs, 1, constant_values=np.inf), np.full((11, 13), np.inf)
    best[3, 4] = 0
    for _ in range(costs.size):
        for way in [(0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1)]:
            step = (padded + np.roll(padded, way, (0, 1))) / 2 * math.hypot(*way)
            best = np.minimum(best, np.roll(best, way, (0, 1)) + step)
    ours = wb.field(None, (2, 3), costs=costs, moves=8, step_cost="mean")
    np.testing.assert_allclose(ours, best[1:-1, 1:-1], rtol=1e-12)


def test_small_costs_are_kept_and_pickled():
    costs = np.array([[0.0004, 0.00054, 0.0012]])
    tiny = wb.Map(None, costs=costs)
    assert tiny.costs.tolist() == costs.tolist()
    assert pickle.loads(pickle.dumps(tiny)).costs.tolist() == costs.tolist()
    assert wb.solve(tiny, (0, 0), (0, 2)).cost == pytest.approx(0.00174, rel=1e-12)


@pytest.mark.parametrize("nodata", [-9999, math.nan])
def test_missing_data_is_bedrock_only_once_it_is_named(nodata):
    costs = np.array([[1, nodata, 1], [2, 2, 2]], float)
    with pytest.raises(ValueError, match=r"0, ?1"):
        wb.Map(None, costs=costs)
    assert wb.solve(None, (0, 0), (0, 2), costs=costs, nodata=nodata).cost == 7
    many = wb.solve_many(
        np.zeros((1, 2, 3), bool), start=(0, 0), goal=(0, 2), costs=costs[None], nodata=nodata
    )
    assert many.cost.tolist() == [7]


def test_a_legend_gives_numbers_their_tiles():
    rink, legend = np.array([[2, 9, 9, 3]]), {9: "ice"}
    assert wb.Map(rink, legend=legend).tiles == {(0, 1): "ice", (0, 2): "ice"}
    many = wb.solve_many(rink[None], legend=legend)
    assert (many.steps.tolist(), many.actions.tolist()) == ([3], [1])


def test_directions_and_owners_follow_the_field():
    walls = np.random.default_rng(2).random((12, 14)) < 0.2
    goals = [(0, 0), (5, 7), (11, 13)]
    walls[tuple(np.transpose(goals))] = False
    found = wb.survey(walls, goal=goals, directions=True, owners=True)
    each = np.array([wb.field(walls, goal=goal) for goal in goals])
    nearest = np.where(each < 0, np.inf, each).argmin(axis=0)
    assert found.sources == goals
    assert np.array_equal(found.owners, np.where(found.values < 0, -1, nearest))
    padded = np.pad(found.values, 1, constant_values=-1)
    for bit, (down, right) in enumerate([(-1, 0), (1, 0), (0, -1), (0, 1)]):
        beyond = padded[1 + down :, 1 + right :][:12, :14]
        is_optimal = (beyond >= 0) & (beyond + 1 == found.values)
        assert np.array_equal(found.directions >> bit & 1, is_optimal)


def test_a_field_says_what_it_counts():
    assert wb.field("G3#.", by="breaks", breaks="any").tolist() == [[0, 0, 1, 1]]
    with pytest.warns(UserWarning, match='by="steps"'):
        wb.field("G3.", minimize="steps")


def test_many_fields_and_first_moves_are_those_of_each_map():
    grids = wb.generate("noise", 30, size=(6, 7), seed=4, solvable=True)
    found = wb.survey_many(grids, directions=True, threads=2)
    each = [wb.survey(grid, directions=True) for grid in grids]
    assert np.array_equal(found.values, [one.values for one in each])
    assert np.array_equal(found.directions, [one.directions for one in each])
    assert np.array_equal(
        wb.solve_many(grids, directions=True).directions, found.directions[:, 0, 0]
    )
    grids[7, 1, 1] = 77
    assert list(wb.survey_many(grids).errors) == [7]
    with pytest.raises(ValueError, match=r"grids\[7\]"):
        wb.field_many(grids)


def test_generated_maps_meet_their_filters_and_repeat():
    grids = wb.generate("noise", 5, size=6, needs_breaks=2, walls=0.5)
    assert wb.solve_many(grids, breaks="any", minimize="breaks").breaks.tolist() == [2] * 5
    assert np.array_equal(grids, wb.generate("noise", 5, size=6, needs_breaks=2, walls=0.5))
    with pytest.raises(ValueError, match="rocks goes only with rubble"):
        wb.generate("maze", rocks=0.1)


def test_the_diameter_is_the_longest_of_all_pairs():
    walls = np.random.default_rng(5).random((6, 7)) < 0.25
    costs = np.random.default_rng(6).integers(1, 9, walls.shape)
    table = wb.pairs(walls, np.argwhere(~walls), costs=costs)
    longest = wb.diameter(walls, costs=costs)
    first, last = map(table.cells.index, longest.ends)
    assert longest.cost == table.costs.max() == table.costs[first, last]


def test_routes_are_saved_in_the_coordinates_of_the_map(tmp_path):
    valley = wb.load(EXAMPLES / "valley.asc")
    ends = [wb.metres(412060, 5320110), wb.metres(412110, 5320135)]
    outcome = wb.solve(valley, *ends, moves=8)
    points = valley.points_of(outcome.path).tolist()
    assert points[0] == [412062.5, 5320112.5]
    assert valley.cells_at(points).tolist() == outcome.path.tolist()
    assert outcome.route.__geo_interface__["geometry"]["coordinates"] == points
    outcome.save(tmp_path / "route.csv")
    assert "412062.5,5320112.5" in (tmp_path / "route.csv").read_text()
    wb.pairs(valley, ends).save(tmp_path / "pairs.geojson")
    assert len(json.loads((tmp_path / "pairs.geojson").read_text())["features"]) == 2


def test_floats_are_not_taken_for_cells_in_silence_where_they_may_be_metres():
    room = wb.Map(OPEN, resolution=0.5)
    with pytest.warns(UserWarning, match="metres"):
        assert wb.solve(room, (1.0, 1.0), (2, 2)).steps == 2
    with pytest.raises(ValueError, match="metres"):
        wb.solve(room, (1.5, 1.0), (2, 2))
    assert wb.field(room, goal=(0, 0), metres=True, within="1m")[0].tolist() == [0, 0.5, 1, -1, -1]


def test_an_edit_keeps_what_it_does_not_name():
    solver = wb.Solver(None, costs=[[1, 7.5, 1]])
    solver.set((0, 1), "wall")
    solver = pickle.loads(pickle.dumps(solver))
    solver.set((0, 1), "floor")
    assert solver.solve((0, 0), (0, 2)).cost == 8.5
    solver.set((0, 1), "bedrock")
    solver.set_entry_cost((0, 1), 3)
    assert not solver.solve((0, 0), (0, 2))
    solver.set((0, 1), "ice")
    assert solver.solve((0, 0), (0, 2)).cost == 4


def test_many_cells_are_edited_at_once_or_not_at_all():
    solver = wb.Solver(OPEN)
    before = solver.solve(**CORNERS)
    solver.set(np.eye(4, 5, 1, dtype=bool), "wall")
    solver.set_entry_cost([(1, 0), (2, 0)], [2, 3])
    edited = solver.map
    assert np.array_equal(edited.cells, np.eye(4, 5, 1))
    assert edited.costs[:, 0].tolist() == [1, 2, 3, 1]
    with pytest.raises(ValueError, match="9"):
        solver.set([(3, 0), (9, 9)], "wall")
    with pytest.raises(ValueError, match="cost"):
        solver.set_entry_cost([(3, 0), (3, 1)], [2, -1])
    assert solver.map == edited
    assert str(before) == str(wb.solve(OPEN, **CORNERS))


def test_each_pair_is_saved_under_its_own_goal(tmp_path):
    found = wb.pairs(".O..\nXX.X", [(0, 3), (0, 0), (1, 2)])
    found.save(tmp_path / "pairs.geojson")
    features = json.loads((tmp_path / "pairs.geojson").read_text())["features"]
    saved = {(it["from"], it["to"]): it["cost"] for it in (f["properties"] for f in features)}
    assert saved[1, 2] == 3
    assert all(cost == found.costs[pair] for pair, cost in saved.items())


def test_a_jump_to_the_next_cell_stays_a_jump():
    outcome = wb.solve("SPX\nXPG", legend={"P": "portal:a"}, turn_cost=5, resolution=1)
    feature = outcome.route.__geo_interface__
    assert (feature["properties"]["cost"], feature["geometry"]["type"]) == (3, "MultiLineString")
    assert outcome.metres["length"] == 2


def test_a_legend_may_name_bools():
    walkable = np.array([[True, False]])
    assert wb.Map(walkable, legend={True: "floor", False: "wall"}).cells.tolist() == [[0, 1]]


def test_an_option_that_changes_nothing_is_warned_of():
    with pytest.warns(UserWarning, match="cut_corners= changes nothing without moves=8"):
        wb.solve("S#\n#G", cut_corners="both")
    with pytest.warns(UserWarning, match="break_cost= changes nothing without breaks="):
        wb.solve("S#G", break_cost=2)
    with pytest.warns(UserWarning, match="minimize"):
        wb.field_many(["G3."], minimize="steps")


def test_an_item_that_is_added_becomes_the_goal():
    solver = wb.Solver("S..")
    solver.set((0, 2), "item")
    assert solver.solve().moves == "rr"


def test_indices_by_axis_do_not_pass_for_cells():
    with pytest.raises(ValueError, match="nonzero"):
        wb.Solver(OPEN).set(np.nonzero(np.eye(2, 3, 1)), "wall")


def test_a_bad_cost_in_a_stack_is_placed():
    with pytest.raises(ValueError, match=r"at \[1, 0, 1\]"):
        wb.solve_many(["SG", "SG"], costs=[[[1, 1]], [[1, 0]]])
