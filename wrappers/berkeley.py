"""K-best parses from the Berkeley parser, with the user's jar and grammar."""

import math
import re
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from wrappers.process import Command, ToolError, failure, read_lines, run, write_lines
from wrappers.tool import UNKNOWN_VERSION, Tool, find_program

if TYPE_CHECKING:
    from nltk import Tree

NAME = "The Berkeley parser"

_PAGE = "https://github.com/slavpetrov/berkeleyparser"
_MAIN_CLASS = "edu.berkeley.nlp.PCFGLA.BerkeleyParser"
_NO_PARSE = "(())"
_BLANK = re.compile(r"[\s\x00-\x1f]")  # Java splits or trims at most of these
_PIECE = re.compile(r"\(([^ ()]*)( [^ ()]+\))?|\)")  # a whole tag node, or one bracket of a phrase
_EXCEPTION = re.compile(rb"^\tat [\w.$/<>]+\(", re.MULTILINE)


def find(jar: Path, grammar: Path) -> Tool:
    """The version is read from the jar's name, since the jar does not state it."""
    _java()
    for kind, path in (("jar", jar), ("grammar", grammar)):
        if not path.is_file():
            raise ToolError(f"{NAME}'s {kind} {path} was not found. Its jar and grammars are at {_PAGE}")
    if not zipfile.is_zipfile(jar):
        raise ToolError(f"{jar} is not a jar file. {NAME}'s jar is at {_PAGE}")
    version = re.search(r"\d+(?:\.\d+)+", jar.name)
    return Tool("berkeley", version[0] if version else UNKNOWN_VERSION, (jar, grammar))


def parse(
    jar: Path,
    grammar: Path,
    sentences: Sequence[Sequence[str]],
    kbest: int,
    max_length: int,
    log: Path,
    chinese: bool = False,
) -> Iterator[list[tuple[float, Tree]]]:
    """Each sentence's distinct trees under ROOT, best first; none if it is empty, too long or has no parse.

    A score is the log of the product of the tree's rule posteriors, by which the parser ranks. The trees wait in a
    file and are built one sentence at a time. One call is one single-threaded Java process: run several to use more
    cores, because -nThreads misplaces long sentences and takes its scores from a parser that has parsed nothing.
    """
    fitting = [0 < len(tokens) <= max_length for tokens in sentences]
    given = [tokens for tokens, fits in zip(sentences, fitting, strict=True) if fits]
    options: Command = ["-kbest", kbest, "-maxLength", max_length, *(["-chinese"] if chinese else [])]
    with tempfile.TemporaryDirectory(prefix="hybridmt-") as folder:
        output = Path(folder, "trees")
        output.touch()
        if given:
            _run(jar, grammar, given, options, output, log)
        answered = sum(1 for _ in _lists(output, kbest))
        if answered != len(given):
            raise failure(NAME, f"answered {answered} of the {len(given)} sentences that it was given", log)
        lists = _lists(output, kbest)
        for tokens, fits in zip(sentences, fitting, strict=True):
            yield _scored_trees(next(lists), tokens, log) if fits else []


def _java() -> Path:
    return find_program("java", None, f"{NAME} needs it. On Debian: apt-get install default-jre-headless")


def _run(jar: Path, grammar: Path, sentences: list[Sequence[str]], options: Command, output: Path, log: Path) -> None:
    """Java cannot open a path that is not ASCII under LANG=C, so it is shown links in the output's folder."""
    folder = output.parent
    (folder / "parser.jar").symlink_to(jar.absolute())
    (folder / "grammar").symlink_to(grammar.absolute())
    write_lines(folder / "text", (" ".join(map(_escaped, tokens)) for tokens in sentences))
    # The locale decides whether scores are written with a decimal comma.
    java: Command = [_java(), "-XX:+UseSerialGC", "-Duser.language=en", "-Duser.country=US", "-cp", "parser.jar"]
    files = ["-gr", "grammar", "-inputFile", "text", "-outputFile", output.name]
    logged = log.stat().st_size if log.exists() else 0
    run(f"{NAME} with {grammar}", [*java, _MAIN_CLASS, *files, "-modelScore", *options], log, cwd=folder)
    with log.open("rb") as file:
        file.seek(logged)
        if _EXCEPTION.search(file.read()):  # it exits 0 all the same
            raise failure(NAME, "stopped with a Java exception", log)


def _escaped(token: str) -> str:
    return _BLANK.sub("_", token).replace("(", "-LRB-").replace(")", "-RRB-") or "_"


def _lists(output: Path, kbest: int) -> Iterator[list[str]]:
    """The lines of each sentence. A blank line ends them only if more than one tree was asked for."""
    if kbest == 1:
        return ([line] for line in read_lines(output))
    return (list(lines) for filled, lines in groupby(read_lines(output), bool) if filled)


def _scored_trees(lines: list[str], tokens: Sequence[str], log: Path) -> list[tuple[float, Tree]]:
    scores: dict[str, float] = {}
    try:
        for line in lines:
            score, brackets = line.split("\t")
            if brackets != _NO_PARSE and math.isfinite(float(score)):
                scores.setdefault(brackets, float(score))  # two binarised trees can flatten to the same one
        return [(score, _read_tree(brackets, tokens)) for brackets, score in scores.items()]
    except (ValueError, IndexError) as error:
        raise failure(NAME, f"wrote something other than a tree of '{' '.join(tokens)}'", log) from error


def _read_tree(brackets: str, tokens: Sequence[str]) -> Tree:
    """Takes its leaves from `tokens`. Several unlabelled brackets may lie around the top phrases."""
    from nltk import Tree

    root = Tree("ROOT", [])
    open_nodes = [root]
    position = 0
    for label, word in _PIECE.findall(brackets.replace("( ", "(ROOT ")):
        if word:
            open_nodes[-1].append(Tree(label, [tokens[position]]))
            position += 1
        elif label == "ROOT":
            open_nodes.append(open_nodes[-1])
        elif label:
            open_nodes.append(Tree(label, []))
            open_nodes[-2].append(open_nodes[-1])
        else:
            open_nodes.pop()
    if position != len(tokens) or len(open_nodes) != 1:
        raise ValueError(brackets)
    return root
