"""A glossary that contradicts the corpus, on a trained en-ja model: its terms' accuracy, and what they cost in BLEU.

The commonest nouns get made-up translations. A line counts if its reference has the usual translation of each matched
term once for each match, so that the same substitutions can be made there.
"""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path

from pipeline.dictionary.entry import Entry
from pipeline.dictionary.files import write_dictionary
from pipeline.evaluate.metrics import score
from pipeline.experiment.dictionaries import inflections
from pipeline.glossary.binding import term_accuracy
from pipeline.glossary.terms import Glossary
from pipeline.rbmt.engine import LEXICON_FILE
from pipeline.text.japanese import morphemes
from pipeline.text.lines import read_json, read_lines, stream_tokens
from pipeline.translator import Translator

TERMS = 200


def usual_translations(workdir: Path) -> dict[str, str]:
    """Of the commonest words that RBMT knows as nouns alone."""
    entries = {step["step"]: workdir / "cache" / step["entry"] for step in read_json(workdir / "results.json")["steps"]}
    senses = read_json(entries["Train rbmt"] / LEXICON_FILE)["senses"]
    counts = Counter(word for tokens in stream_tokens(entries["Segment train"] / "text.tokens") for word in tokens)
    nouns = (word for word, _ in counts.most_common() if list(senses.get(word, ())) == ["noun"] and word.islower())
    usual = ((word, senses[word]["noun"][0]) for word in nouns if not word.endswith("s"))
    return dict([(word, text) for word, text in usual if not text.isascii()][:TERMS])


def made_up(usual: str, chance: random.Random) -> str:
    """With as many tokens as the usual word, as far as MeCab allows, so that it weighs the same in BLEU."""
    return "".join(
        chance.choices("ゾヌペヨムヘ", k=4)
        if len(morphemes(usual)) == 1
        else [*chance.choices("ゾヌペヨムヘ", k=4), "体"]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workdir", type=Path, help="of a run on pydocs en-ja with `rbmt` among its systems")
    parser.add_argument("--corpus", type=Path, default=Path("../shared/data/pydocs/en-ja/test"), help="a prefix")
    arguments = parser.parse_args()
    usual, chance = usual_translations(arguments.workdir), random.Random(1)
    entries = [Entry(word, made_up(text, chance), "noun") for word, text in usual.items()]
    glossary = Glossary(entries, ("en", "ja"), inflections("en"), False)
    sources, references = (list(read_lines(Path(f"{arguments.corpus}.{code}"))) for code in ("en", "ja"))
    matched, changed = {}, {}
    for number, (source, reference) in enumerate(zip(sources, references, strict=True)):
        if terms := Counter(match.term for match in glossary.matches(source)):
            matched[number] = source
            for term in sorted(terms, key=lambda term: -len(usual[term.source])):
                old = usual[term.source]
                reference = reference.replace(old, term.target) if reference.count(old) == terms[term] else ""
            changed |= {number: reference} if reference else {}
    print(f"{len(entries)} terms match in {len(matched)} lines, of which {len(changed)} can be scored")
    print("| System | Term accuracy | BLEU without | BLEU with |")
    with tempfile.TemporaryDirectory() as folder:
        write_dictionary(path := Path(folder, "terms.tsv"), entries)
        for system in read_json(arguments.workdir / "results.json")["systems"]:
            plain = Translator(arguments.workdir, system).translate([sources[number] for number in changed])
            lines = Translator(arguments.workdir, system, [path]).translate(list(matched.values()))
            accuracy = term_accuracy(glossary, list(matched.values()), lines)["term_accuracy"]
            bound = [line for number, line in zip(matched, lines, strict=True) if number in changed]
            before = score(plain, [references[number] for number in changed], "ja", False)["bleu"]
            after = score(bound, list(changed.values()), "ja", False)["bleu"]
            print(f"| `{system}` | {accuracy:.1f}% | {before:.2f} | {after:.2f} |", flush=True)


if __name__ == "__main__":
    main()
