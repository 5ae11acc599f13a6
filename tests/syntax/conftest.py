from pathlib import Path

import pytest

from pipeline.syntax.parser import SHIPPED, Grammar, load_grammar


@pytest.fixture(scope="session")
def english() -> Grammar:
    return load_grammar(SHIPPED / "en.npz")


@pytest.fixture(scope="session")
def small_treebank() -> Path:
    return SHIPPED / "en-technical.ptb"
