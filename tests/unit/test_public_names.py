import inspect
import textwrap

import pytest

import xiaoer


@pytest.mark.parametrize("name", xiaoer.__all__)
def test_a_public_name_has_an_example_that_uses_it_and_loads(name):
    _, _, example = inspect.cleandoc(getattr(xiaoer, name).__doc__).partition("Example:\n")
    assert name in example
    exec(textwrap.dedent(example), {each: getattr(xiaoer, each) for each in xiaoer.__all__})
