import numpy as np
import pytest
import runepath
from runepath import Link, Map


@pytest.fixture
def m():
    return Map(np.ones((1, 5), int))


def test_many_edits_match_a_rebuilt_map():
    rng = np.random.default_rng(0)
    cost, walls = rng.integers(1, 9, (20, 70)), np.zeros((20, 70), bool)
    m = Map(cost)
    for _ in range(5):
        chosen = rng.random(cost.shape) < 0.3
        chosen[0, 0] = False
        cost[chosen] = rng.integers(1, 10**6, chosen.sum())
        walls[chosen] = rng.random(chosen.sum()) < 0.2
        m.set_cost(chosen, cost[chosen])
        m.set_wall(np.argwhere(chosen), walls[chosen])
        expected = Map(cost, walls=walls).field((0, 0)).cost
        np.testing.assert_array_equal(m.field((0, 0)).cost, expected)


def test_a_door_suspends_a_link(m):
    m.add_links([((0, 0), (0, 4), 1), Link((0, 1), (0, 3), 7, two_way=True)])
    m.set_wall((0, 4), True)
    assert m.cost((0, 0), (0, 3)) == 3
    m.set_wall((0, 4), False)
    assert m.cost((0, 0), (0, 3)) == 2
    links = m.links
    assert m.remove_link([(0, 0), (0, 3)], [(0, 4), (0, 1)]) == links
    assert m.cost((0, 0), (0, 4)) == 4


def test_a_refused_edit_changes_nothing(m):
    m.add_link((0, 0), (0, 4), 3)
    field = m.field((0, 0))
    with pytest.raises(ValueError, match=r"\(0, 2\) is -1"):
        m.set_cost([(0, 1), (0, 2)], [5, -1])
    with pytest.raises(IndexError):
        m.set_wall([(0, 1), (0, 5)], True)
    with pytest.raises(ValueError, match="to itself"):
        m.add_links([((0, 0), (0, 4)), ((0, 1), (0, 1))])
    assert m.links == [Link((0, 0), (0, 4), 3)]
    assert m.field((0, 0)).cost.tolist() == [[0, 1, 2, 3, 3]]
    assert field.route((0, 2)).cost == 2


def test_results_outlive_an_edit(m):
    routes, field = [m.route((0, 0), (0, 4)) for _ in range(20)], m.field((0, 0))
    m.set_wall((0, 2), True)
    assert all(route.moves.entry.tolist() == [1] * 4 for route in routes)
    assert field.cost.tolist() == [[0, 1, 2, 3, 4]]
    with pytest.raises(runepath.StaleError):
        field.route((0, 1))
    with pytest.raises(ValueError, match=r"move 2 to \(0, 2\)"):
        m.replay(routes[0])


def test_a_copy_is_edited_separately(m):
    other = m.copy()
    other.set_cost((0, 1), 0.5)
    assert (m.cost((0, 0), (0, 1)), other.cost((0, 0), (0, 1))) == (1, 0.5)
