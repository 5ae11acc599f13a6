"""The user's Berkeley jar, and a grammar that its own trainer makes from the toy treebank."""

import os
import re
from functools import cache
from itertools import count
from pathlib import Path

from tests.wrappers.awkward import FOLDER
from tests.wrappers.toy_treebank import bracket_lines
from wrappers.process import run


@cache
def jar_and_grammar(base_folder):
    assert "BERKELEY_JAR" in os.environ, "set BERKELEY_JAR to the path of BerkeleyParser-1.7.jar"
    jar = Path(os.environ["BERKELEY_JAR"]).absolute()
    folder = base_folder / "tiny-berkeley"
    (folder / FOLDER).mkdir(parents=True, exist_ok=True)
    numbers = count()  # unknown words get only the tags of rare ones
    (folder / "trees").write_text(re.sub("parser", lambda _: f"rare{next(numbers)}", bracket_lines()))
    trainer = ["java", "-cp", jar, "edu.berkeley.nlp.PCFGLA.GrammarTrainer", "-treebank", "SINGLEFILE"]
    run("The trainer", [*trainer, "-path", "trees", "-out", "toy.gr", "-SMcycles", 1], folder / "log", cwd=folder)
    return jar, (folder / "toy.gr").rename(folder / FOLDER / "toy.gr")
