"""How long it takes to refuse input far past each stated limit, with 2 GiB of address space."""

import gzip
import resource
import shlex
import tempfile
from functools import partial
from pathlib import Path

from timing import measure

EXPERIMENT = "source: en\ntarget: ja\ntrain: {}\ndev: small\ntest: small\nsystems: smt\n"
SMALL = EXPERIMENT.format("small")
ALIASES = "a0: &a0 [x]\n" + "".join(f"a{at + 1}: &a{at + 1} [{f'*a{at}, ' * 9}x]\n" for at in range(20))
ENTITIES = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
UNIT = '<tmx><body><tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="ja"><seg>弁</seg></tuv></tu></body></tmx>'
CHAIN = "".join(f"{at + 1}\ta\ta\tNOUN\tNN\t_\t{at}\tnmod\t_\t_\n" for at in range(10_000))
SLOTS = " ".join(f"a {{x{at}}}" for at in range(5000))
PATTERN = f"sentence patterns:\n- source: {SLOTS}\n  target: {SLOTS}"
ENDLESS_LINE = gzip.compress(b"a" * 2**24) * 256  # 4 GiB
GRAMMAR, MEMORY = "train-grammar a --output g.npz", "run memory.yaml"
# The limit, a command, and the file that breaks it, with a part of the message.
CASES = [
    ("Length of a line", "translate --pair en-ja --input a.gz", "a.gz", ENDLESS_LINE, "100,000"),
    ("The same, in a corpus", "run long.yaml", "long.en.gz", ENDLESS_LINE, "100,000"),
    ("The same, in a dictionary", "dict check a.tsv.gz", "a.tsv.gz", ENDLESS_LINE, "100,000"),
    ("Depth of YAML", "run a.yaml", "a.yaml", "[\n" * 10**6, "nested"),
    ("YAML aliases", "run a.yaml", "a.yaml", ALIASES, "aliases"),
    ("A setting's range", "run a.yaml", "a.yaml", SMALL + "cleaning: {max_length: 1000000}", "1000"),
    ("Depth of a tree", GRAMMAR, "a", "(NP\n" * 10**6, "deep"),
    ("A chain of heads", GRAMMAR, "a", CHAIN, "chain"),
    (
        "Depth of a rule",
        "rules check a.yaml",
        "a.yaml",
        f"rules:\n- rule: S => {'NP(' * 9999}X{')' * 9999}\n  order: 0",
        "20",
    ),
    ("Slots of a pattern", "dict check a.yaml", "a.yaml", PATTERN, "8"),
    ("XML entities", MEMORY, "a.tmx", f'<!DOCTYPE a [<!ENTITY e0 "a">{ENTITIES}]>' + UNIT.format("&e12;"), "a.tmx"),
    ("Depth of XML", MEMORY, "a.tmx", UNIT.format("<hi>" * 10**6 + "</hi>" * 10**6), "a.tmx"),
    ("Order of a language model", "run lm.yaml", "a.arpa", "".join(f"ngram {at}=1\n" for at in range(1, 99)), "order"),
    ("Position of a link", "run links.yaml", "a.links", "0-999999999\n", "position"),
    ("Parses of a sentence", "parse --kbest 1000000000", "a", "", "10000"),
]
FILES = {
    "small.en": "Open the valve.\n",
    "small.ja": "弁を開く。\n",
    "long.ja": "弁\n",
    "long.yaml": EXPERIMENT.format("long"),
    "memory.yaml": EXPERIMENT.format("a.tmx"),
    "lm.yaml": SMALL + "backends: {lm: {name: file, path: a.arpa}}",
    "links.yaml": SMALL + "backends: {aligner: {name: file, path: a.links}}",
}


def main() -> None:
    cap = partial(resource.setrlimit, resource.RLIMIT_AS, (2**31, 2**31))
    for limit, command, name, content, expected in CASES:
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
            for file, own in (FILES | {name: content}).items():
                Path(folder, file).write_bytes(own if isinstance(own, bytes) else own.encode())
            options = {"cwd": folder, "stdout": errors, "stderr": errors, "preexec_fn": cap}
            cost = measure("hybridmt", *shlex.split(command), fails=True, **options)
            errors.seek(0)
            said = errors.read()
            print(f"{limit}: {cost}" + ("" if expected in said and "Traceback" not in said else f"; UNCLEAR: {said}"))


if __name__ == "__main__":
    main()
