"""The examples in the docstrings and the manual run, and the stubs match the module."""

import doctest
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import runepath


def docstrings():
    yield "runepath", runepath.__doc__
    for item in (runepath.dask, runepath.dask.field, runepath.dask.route):
        yield item.__name__, item.__doc__
    for name in runepath.__all__:
        item = getattr(runepath, name)
        yield name, item.__doc__
        for member, value in getattr(item, "__dict__", {}).items():
            if not member.startswith("_"):
                yield f"{name}.{member}", value.__doc__


def check_examples(name, text, names):
    examples = doctest.DocTestParser().get_doctest(text, names, name, None, None)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert not failed
    return attempted


@pytest.mark.parametrize(("name", "text"), list(docstrings()), ids=list(dict(docstrings())))
def test_docstring(name, text):
    assert text
    check_examples(name, text, {"np": np, "runepath": runepath})


@pytest.mark.parametrize("name", ["README.md", "docs/python.md", "docs/games.md", "docs/dask.md"])
def test_manual(name):
    page = Path(name).read_text(encoding="utf-8").replace("```", "\n")
    assert check_examples(name, page, {})


def test_stubs():
    command = [sys.executable, "-m", "mypy.stubtest", "runepath"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
