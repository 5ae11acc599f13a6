"""Treebank files as trees in the pipeline's own tokens and case."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from nltk import Tree

from pipeline.errors import InputError
from pipeline.syntax.brackets import read_brackets, tag_nodes
from pipeline.syntax.conllu import read_conllu
from pipeline.syntax.dependencies import to_brackets
from pipeline.syntax.retokenise import retokenise
from pipeline.text.lines import read_lines
from pipeline.text.truecase import learn_lowered, truecase


def read_treebank(path: Path, language: str = "en") -> Iterator[Tree]:
    """The trees of a bracket or CoNLL-U file, told apart by their first line, in the file's own tokens."""
    first = next((line.strip() for line in read_lines(path) if line.strip()), None)
    if first is None:
        raise InputError(f"{path}: holds no trees")
    is_conllu = first.startswith("#") or first[0].isdecimal()
    return (to_brackets(words, language) for words in read_conllu(path)) if is_conllu else read_brackets(path)


def prepare_treebanks(paths: Sequence[Path], language: str, pretokenized: bool = False) -> list[Tree]:
    """The trees of all the files, retokenised and truecased unless pretokenized."""
    trees = [tree for path in paths for tree in read_treebank(path, language)]
    if pretokenized:
        return trees
    trees = [moved for tree in trees if (moved := retokenise(tree, language))]
    leaves = [tag_nodes(tree) for tree in trees]
    sentences = [[node[0] for node in nodes] for nodes in leaves]
    lowered = frozenset(learn_lowered(sentences))
    for nodes, tokens in zip(leaves, sentences, strict=True):
        for node, token in zip(nodes, truecase(tokens, lowered), strict=True):
            node[0] = token
    return trees
