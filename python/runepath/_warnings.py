"""What the native module warns of."""

import difflib
import warnings
from collections.abc import Sequence


def unknown_color(name: str, known: Sequence[str]) -> None:
    """`changes` names a colour that nothing else does."""
    hints = [f"; did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1, 0)]
    message = f"changes names the colour {name!r}, which is not in color_names, so no cell has it"
    warnings.warn(message + "".join(hints), stacklevel=2)
