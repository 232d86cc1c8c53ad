"""However an array is stored, it means the same."""

import numpy as np
import pytest
import runepath

COST = np.array([[1, 9, 2, 4], [3, 7, 1, 1], [1, 1, 5, 2]])
FIELD = [[0, 9, 11, 15], [3, 10, 11, 12], [4, 5, 10, 12]]
INT_MAX = 2**63 - 1
REAL_DTYPES = [order + code for code in "bBhHiIlLqQefdg" for order in "<>"]


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "c": lambda a: a,
    "fortran": np.asfortranarray,
    "strided": lambda a: a.repeat(2, axis=1)[:, ::2],
    "reversed": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "read-only": lambda a: np.broadcast_to(a, a.shape),
    "unaligned": unaligned,
    "masked": np.ma.masked_array,
    "matrix": lambda a: a.view(np.matrix),
    "lists": lambda a: a.tolist(),
    "objects": lambda a: a.astype(object),
}
each_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS.keys())


@each_layout
def test_costs_of_every_dtype(layout):
    for dtype in map(np.dtype, REAL_DTYPES):
        m = runepath.Map(layout(COST.astype(dtype)))
        cost = m.field((0, 0)).cost
        assert cost.tolist() == FIELD, dtype
        assert cost.dtype == (np.float64 if dtype.kind == "f" else np.int64)
        assert type(m.route((0, 0), (2, 3)).cost) is (float if dtype.kind == "f" else int)


@each_layout
def test_layers_and_cells_of_every_dtype(layout):
    layers = {"walls": COST == 7, "colors": COST % 2, "tolls": COST * (COST % 2 == 0)}
    expected = runepath.Map(COST, change=3, **layers).field([(0, 0), (0, 1)]).cost
    for dtype in REAL_DTYPES:
        stored = {name: layout(layer.astype(dtype)) for name, layer in layers.items()}
        cells = np.array([(0, 0), (0, 1)], dtype if np.dtype(dtype).kind != "f" else int)
        field = runepath.Map(COST, change=3, **stored).field(layout(cells))
        np.testing.assert_array_equal(field.cost, expected)


@pytest.mark.parametrize(
    ("cost", "walls"),
    [
        ([[1, np.inf, 1]], None),
        ([[True, False, True]], None),
        (np.array([[2, 0, 255]], np.uint8).view(bool), None),
        (np.ma.masked_equal([[1, 0, 1]], 0), None),
        (np.ma.masked_invalid([[1, np.nan, 1]]), False),
        (np.ma.masked_array([[1, None, 1]], [[0, 1, 0]]), None),
        ([[1, -1, 1]], [[False, True, False]]),
        ([[1, np.nan, 1]], [[0, 1, 0]]),
    ],
)
def test_ways_to_give_a_wall(cost, walls):
    m = runepath.Map(cost, walls=walls)
    assert m.walls.tolist() == [[False, True, False]]
    assert m.field((0, 0)).cost[0, 2] in (INT_MAX, np.inf)


def test_zero_is_free_once_walls_are_settled():
    assert runepath.Map([[1, 0, 1]], walls=False).cost((0, 0), (0, 2)) == 1
    assert runepath.Map([[1.0, 0.0, 1.0]]).cost((0, 0), (0, 2)) == 1


def test_integers_are_exact_to_the_last_bit():
    m = runepath.Map(np.array([[1, INT_MAX - 1, 1, 1]], np.uint64))
    assert m.route((0, 0), (0, 2)).cost == m.costs((0, 0), (0, 2))[0] == INT_MAX
    field = m.field((0, 0), budget=INT_MAX)
    assert field.costs.tolist() == [0, INT_MAX - 1, INT_MAX]
    assert field.reached.tolist() == [[True, True, True, False]]
    with pytest.raises(OverflowError):
        m.route((0, 0), (0, 3))


def test_floats_overrides_the_dtype():
    assert runepath.Map([[1, np.inf]], floats=False).field((0, 0)).cost.tolist() == [[0, INT_MAX]]
    assert runepath.Map([[1, 1]], floats=True).costs((0, 0), (0, 1)).dtype == np.float64


def test_the_map_keeps_its_own_copy():
    cost = COST.copy()
    m = runepath.Map(cost)
    cost[:] = 1
    assert m.field((0, 0)).cost.tolist() == FIELD
    with pytest.raises(ValueError, match="read-only"):
        m.entry_costs[0, 0] = 5


@pytest.mark.parametrize(
    "cells",
    [[(0, 1)], [0, 1], [[0, 1]], ((0, 1),), {(0, 1)}, iter([(0, 1)]), (np.uint8(0), 1), COST == 9],
)
def test_ways_to_give_cells(cells):
    assert runepath.Map(COST).field(cells, budget=0).cells.tolist() == [[0, 1]]


def test_lists_of_two_bools_are_a_mask():
    field = runepath.Map(np.ones((2, 2))).field([[False, False], [True, False]], budget=0)
    assert field.cells.tolist() == [[1, 0]]


def test_an_empty_batch():
    for nothing in ([], np.empty((0, 2), int)):
        assert runepath.Map(COST).costs(nothing, nothing).shape == (0,)
