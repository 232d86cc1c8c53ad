from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import (
    Any,
    Literal,
    SupportsFloat,
    SupportsIndex,
    TypeAlias,
    TypedDict,
    final,
    overload,
    type_check_only,
)

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, Unpack, disjoint_base

from runepath._records import Bridge, Link

__all__ = ["VERSION", "Field", "Map", "Picture", "Route", "load", "parse", "solve"]

_Path: TypeAlias = str | PathLike[str]
_Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
_Cells: TypeAlias = _Cell | Iterable[_Cell] | NDArray[np.bool_]
_Links: TypeAlias = Iterable[Link | Sequence[Any]]
# int64 or float64, as the map's costs and rules decide.
_Costs: TypeAlias = NDArray[Any]
_Names: TypeAlias = Iterable[str | int]
_Marks: TypeAlias = str | float | Iterable[str | float]
_Numbers: TypeAlias = SupportsFloat | Iterable[SupportsFloat]
_Moves: TypeAlias = int | Iterable[_Cell]
_Hex: TypeAlias = Literal["odd-r", "even-r", "odd-q", "even-q", "axial"]
_Wrap: TypeAlias = Literal["x", "y", "both"]
_Corners: TypeAlias = Literal["never", "one", "always"]
_Pricing: TypeAlias = Literal["enter", "mean"]
_Side: TypeAlias = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
_Run: TypeAlias = tuple[int, float | None] | dict[str, float | None]
_Bridge: TypeAlias = Bridge | dict[str, Any] | SupportsFloat

@type_check_only
class _Options(TypedDict, total=False):
    avoid: _Cells | None
    stop_at: _Cells | None
    no_end: _Cells | None
    extra: Mapping[tuple[int, int], SupportsFloat] | ArrayLike | None
    facing: _Side | None

@type_check_only
class _FileOptions(TypedDict, total=False):
    format: str | None
    rules: _Path | None
    walls: _Marks | None
    floor: _Marks | None
    level: str | None
    heights: _Path | None
    threads: int | None
    step: SupportsFloat | None
    moves: _Moves | None
    hex: _Hex | None
    wrap: _Wrap | None
    diagonal: SupportsFloat | None
    corners: _Corners | None
    pricing: _Pricing | None
    cell_size: _Numbers | None
    slope: Mapping[str, SupportsFloat | None] | None
    change: SupportsFloat | None
    turn: _Numbers | None
    facing: _Side | None
    run: _Run | None
    collect: bool | None
    bridge: _Bridge | None

VERSION: str

@disjoint_base
class Picture:
    def save(self, path: _Path, *, nearest: bool = False) -> None: ...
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
        color_names: _Names | None = None,
        portals: ArrayLike | None = None,
        tolls: ArrayLike | None = None,
        networks: ArrayLike | None = None,
        network_names: _Names | None = None,
        heights: ArrayLike | None = None,
        ice: ArrayLike | None = None,
        keys: ArrayLike | None = None,
        doors: ArrayLike | None = None,
        key_names: _Names | None = None,
        no_exit: Mapping[str, ArrayLike] | None = None,
        no_entry: Mapping[str, ArrayLike] | None = None,
        fences: Mapping[str, ArrayLike] | None = None,
        links: _Links | None = None,
        step: SupportsFloat | None = None,
        moves: _Moves | None = None,
        hex: _Hex | None = None,
        wrap: _Wrap | None = None,
        diagonal: SupportsFloat | None = None,
        corners: _Corners | None = None,
        pricing: _Pricing | None = None,
        cell_size: _Numbers | None = None,
        slope: Mapping[str, SupportsFloat | None] | None = None,
        change: SupportsFloat | None = None,
        changes: Mapping[tuple[Any, Any], SupportsFloat] | None = None,
        turn: _Numbers | None = None,
        facing: _Side | None = None,
        run: _Run | None = None,
        collect: bool | None = None,
        bridge: _Bridge | None = None,
        floats: bool | None = None,
    ) -> Self: ...
    def route(
        self,
        start: _Cells | None = None,
        goal: _Cells | None = None,
        *,
        closest: bool = False,
        budget: SupportsFloat | None = None,
        **options: Unpack[_Options],
    ) -> Route | None: ...
    def cost(
        self,
        start: _Cells | None = None,
        goal: _Cells | None = None,
        *,
        budget: SupportsFloat | None = None,
        **options: Unpack[_Options],
    ) -> int | float | None: ...
    def field(
        self,
        sources: _Cells | None = None,
        *,
        to: _Cells | None = None,
        initial: ArrayLike | None = None,
        budget: SupportsFloat | None = None,
        **options: Unpack[_Options],
    ) -> Field: ...
    def costs(
        self,
        starts: _Cells,
        goals: _Cells,
        *,
        threads: int | None = None,
        budget: SupportsFloat | None = None,
        **options: Unpack[_Options],
    ) -> _Costs: ...
    def routes(
        self,
        starts: _Cells,
        goals: _Cells,
        *,
        threads: int | None = None,
        budget: SupportsFloat | None = None,
        **options: Unpack[_Options],
    ) -> list[Route | None]: ...
    def replay(self, route: Route | _Cells, **options: Unpack[_Options]) -> Route: ...
    def prepare(self) -> None: ...
    def around(self, cell: _Cell, radius: int) -> NDArray[np.int64]: ...
    def for_size(self, n: int) -> Map: ...
    def inflated(self, radius: SupportsFloat) -> Map: ...
    def cell_at(self, x: float, y: float) -> tuple[int, int]: ...
    def points(self, cells: _Cells) -> NDArray[np.float64]: ...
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
    def heights(self) -> NDArray[np.float64]: ...
    @property
    def ice(self) -> NDArray[np.bool_]: ...
    @property
    def keys(self) -> NDArray[np.int32]: ...
    @property
    def doors(self) -> NDArray[np.int32]: ...
    @property
    def no_exit(self) -> dict[str, NDArray[np.bool_]]: ...
    @property
    def no_entry(self) -> dict[str, NDArray[np.bool_]]: ...
    @property
    def fences(self) -> dict[str, NDArray[np.bool_]]: ...
    @property
    def prepared(self) -> bool: ...
    @property
    def geotransform(self) -> tuple[float, float, float, float, float, float] | None: ...
    @property
    def epsg(self) -> int | None: ...
    @property
    def key_names(self) -> list[str | int]: ...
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
    def within(self, budget: SupportsFloat) -> Route: ...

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
    @property
    def nearest(self) -> NDArray[np.int32]: ...
    @property
    def flow(self) -> NDArray[np.int32]: ...
    def next(self, cell: _Cell) -> tuple[int, int] | None: ...
    def get(self, cell: _Cell) -> int | float | None: ...
    def route(self, cell: _Cell) -> Route | None: ...

def load(path: _Path, *, problem: _Path | None = None, **options: Unpack[_FileOptions]) -> Map: ...
def parse(text: str, *, problem: _Path | None = None, **options: Unpack[_FileOptions]) -> Map: ...
@overload
def solve(text: str | bytes, problem: None = None, *, threads: int | None = None) -> int: ...

# An `int` for a built-in problem, and the output as a `str` for a problem file.
@overload
def solve(text: str | bytes, problem: _Path, *, threads: int | None = None) -> Any: ...
