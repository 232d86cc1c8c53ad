"""The named tuples that describe rules."""

from typing import NamedTuple


class Link(NamedTuple):
    """A jump from one ground cell to another, for `cost` and nothing else.

    `two_way` adds the reverse. A `forced` link is taken at once on stepping onto `start`; any
    other may be taken whenever the walker stands there.

        >>> ladder = runepath.Link((0, 0), (0, 2), cost=3)
        >>> runepath.Map([[True, False, True]], links=[ladder]).cost((0, 0), (0, 2))
        3
    """

    start: tuple[int, int]
    end: tuple[int, int]
    cost: float = 0
    two_way: bool = False
    forced: bool = False


class Bridge(NamedTuple):
    """How blanks are entered.

    Each pays `cost` on top of the step. At most `span` are entered in a row, and `charges` in the
    whole route; `None` or `inf` is no limit.

        >>> plank = runepath.Bridge(cost=2, span=1)
        >>> runepath.Map([[1, 1, 1]], blanks=[[0, 1, 0]], bridge=plank).cost((0, 0), (0, 2))
        4
    """

    cost: float = 0
    span: float | None = 1
    charges: float | None = None


# Pickles and help() name them by where users find them.
Link.__module__ = Bridge.__module__ = "runepath"
