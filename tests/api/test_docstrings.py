"""`help` on any public name says how to use it, with an example that works."""

import doctest
import inspect
import re

import pytest

import tlverify as tv

FUNCTIONS = [name for name in tv.__all__ if inspect.isfunction(getattr(tv, name))]


@pytest.mark.parametrize("name", tv.__all__)
def test_the_example_runs_as_written(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(getattr(tv, name).__doc__, {"tv": tv}, name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert tried and not failed


@pytest.mark.parametrize("name", [*FUNCTIONS, "ConceptClass"])
def test_every_parameter_is_explained(name):
    section = inspect.getdoc(getattr(tv, name)).partition("Args:")[2].partition("\n\n")[0]
    explained = ", ".join(re.findall(r"(?m)^    \**(\w[\w, ]*):", section))
    assert set(re.findall(r"\w+", explained)) == set(inspect.signature(getattr(tv, name)).parameters)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_result_is_explained(name):
    assert re.search(r"\n(Returns|Yields):\n", inspect.getdoc(getattr(tv, name)))
