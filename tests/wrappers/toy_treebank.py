"""A treebank so small and regular that real parsers learn it in seconds."""

from itertools import product

from pipeline.syntax.conllu import Word
from pipeline.syntax.dependencies import to_brackets

NOUNS = ["parser", "file", "user", "tool", "Smith"]
SENTENCE = "The user opens the file .".split()
BRACKETS = "(ROOT (S (NP (DT The) (NN user)) (VP (VBZ opens) (NP (DT the) (NN file))) (. .)))"
HEADS = [1, 2, -1, 4, 2, 2]
AMBIGUOUS = "The user opens the file with the tool .".split()

_CATEGORIES = {"DT": "DET", "NN": "NOUN", "VBZ": "VERB", "IN": "ADP", ".": "PUNCT"}


def _words(rows):
    return [Word(form, _CATEGORIES[tag], tag, head, relation) for form, tag, head, relation in rows]


def dependency_trees():
    """A phrase that starts with `with` belongs to the verb as often as to the object."""
    for subject, verb, thing in product(NOUNS, ["opens", "reads"], NOUNS):
        clause = [("The", "DT", 1, "det"), (subject, "NN", 2, "nsubj"), (verb, "VBZ", -1, "root")]
        clause += [("the", "DT", 4, "det"), (thing, "NN", 2, "obj")]
        stop = (".", ".", 2, "punct")
        yield _words([*clause, stop])
        for head, relation in [(2, "obl"), (4, "nmod")]:
            phrase = [("with", "IN", 7, "case"), ("the", "DT", 7, "det"), ("tool", "NN", head, relation)]
            yield _words([*clause, *phrase, stop])


def conllu(trees):
    lines = []
    for words in trees:
        for number, (form, category, tag, head, relation) in enumerate(words, 1):
            lines.append(f"{number}\t{form}\t{form}\t{category}\t{tag}\t_\t{head + 1}\t{relation}\t_\t_\n")
        lines.append("\n")
    return "".join(lines)


def one_line(tree):
    return " ".join(str(tree).split())


def bracket_lines():
    return "".join(f"{one_line(to_brackets(words))}\n" for words in dependency_trees())
