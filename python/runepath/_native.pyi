from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, disjoint_base

from runepath._records import Bridge, Link

__all__ = ["VERSION", "Field", "Map", "Picture", "Route", "load", "parse", "solve"]

_Path: TypeAlias = str | PathLike[str]
_Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
_Cells: TypeAlias = _Cell | Iterable[_Cell] | NDArray[np.bool_]
_Links: TypeAlias = Iterable[Link | Sequence[Any]]
# int64 or float64, as the map's costs and rules decide.
_Costs: TypeAlias = NDArray[Any]

VERSION: str

@disjoint_base
class Picture:
    def save(self, path: _Path) -> None: ...
    def text(self) -> str: ...
    def _repr_svg_(self) -> str | None: ...
    def _repr_png_(self) -> bytes | None: ...

@final
class Map(Picture):
    def __new__(
        cls,
        cost: ArrayLike,
        *,
        walls: ArrayLike | None = None,
        blanks: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        color_names: Iterable[str | int] | None = None,
        portals: ArrayLike | None = None,
        tolls: ArrayLike | None = None,
        networks: ArrayLike | None = None,
        network_names: Iterable[str | int] | None = None,
        links: _Links | None = None,
        step: SupportsFloat | None = None,
        moves: int | None = None,
        diagonal: SupportsFloat | None = None,
        corners: Literal["never", "one", "always"] | None = None,
        change: SupportsFloat | None = None,
        changes: Mapping[tuple[Any, Any], SupportsFloat] | None = None,
        turn: SupportsFloat | None = None,
        bridge: Bridge | dict[str, Any] | SupportsFloat | None = None,
        floats: bool | None = None,
    ) -> Self: ...
    def route(
        self,
        start: _Cells | None = None,
        goal: _Cells | None = None,
        *,
        closest: bool = False,
        budget: SupportsFloat | None = None,
    ) -> Route | None: ...
    def cost(
        self,
        start: _Cells | None = None,
        goal: _Cells | None = None,
        *,
        budget: SupportsFloat | None = None,
    ) -> int | float | None: ...
    def field(
        self,
        sources: _Cells | None = None,
        *,
        to: _Cells | None = None,
        budget: SupportsFloat | None = None,
    ) -> Field: ...
    def costs(self, starts: _Cells, goals: _Cells, *, threads: int | None = None) -> _Costs: ...
    def replay(self, route: Route | _Cells) -> Route: ...
    def set_cost(self, cells: _Cells, cost: ArrayLike) -> None: ...
    def set_wall(self, cells: _Cells, wall: ArrayLike) -> None: ...
    def add_link(
        self,
        start: _Cell,
        end: _Cell,
        cost: SupportsFloat | None = None,
        *,
        two_way: bool = False,
        forced: bool = False,
    ) -> None: ...
    def add_links(self, links: _Links) -> None: ...
    def remove_link(self, start: _Cells, end: _Cells) -> list[Link]: ...
    def copy(self) -> Map: ...
    def _set_origin(self, state: Mapping[str, Any]) -> None: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def floats(self) -> bool: ...
    @property
    def rules(self) -> dict[str, Any]: ...
    @property
    def links(self) -> list[Link]: ...
    @property
    def walls(self) -> NDArray[np.bool_]: ...
    @property
    def entry_costs(self) -> _Costs: ...
    @property
    def blanks(self) -> NDArray[np.bool_]: ...
    @property
    def colors(self) -> NDArray[np.int32]: ...
    @property
    def portals(self) -> NDArray[np.bool_]: ...
    @property
    def tolls(self) -> _Costs: ...
    @property
    def networks(self) -> NDArray[np.int32]: ...
    @property
    def color_names(self) -> list[str | int]: ...
    @property
    def network_names(self) -> list[str | int]: ...
    @property
    def starts(self) -> list[tuple[int, int]]: ...
    @property
    def goals(self) -> list[tuple[int, int]]: ...
    @property
    def notes(self) -> list[str]: ...

@final
class Route(Picture):
    @property
    def cost(self) -> int | float: ...
    @property
    def reached(self) -> bool: ...
    @property
    def start(self) -> tuple[int, int]: ...
    @property
    def end(self) -> tuple[int, int]: ...
    @property
    def cells(self) -> NDArray[np.int64]: ...
    @property
    def moves(self) -> np.recarray[Any, Any]: ...

@final
class Field(Picture):
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def cost(self) -> _Costs: ...
    @property
    def reached(self) -> NDArray[np.bool_]: ...
    @property
    def cells(self) -> NDArray[np.int64]: ...
    @property
    def costs(self) -> _Costs: ...
    def get(self, cell: _Cell) -> int | float | None: ...
    def route(self, cell: _Cell) -> Route | None: ...

def load(
    path: _Path,
    *,
    format: str | None = None,
    problem: str | None = None,
    rules: _Path | None = None,
    walls: str | None = None,
    threads: int | None = None,
) -> Map: ...
def parse(
    text: str,
    *,
    format: str | None = None,
    problem: str | None = None,
    rules: _Path | None = None,
    walls: str | None = None,
    threads: int | None = None,
) -> Map: ...
def solve(text: str | bytes, problem: str | None = None, *, threads: int | None = None) -> int: ...
