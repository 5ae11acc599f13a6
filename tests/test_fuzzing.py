"""Each reader gets damaged copies of good files, and must work or give a clear error.

FUZZ_SECONDS=600 pytest tests/test_fuzzing.py runs each for that long, and FUZZ_SEED chooses other damage.
"""

import io
import os
import random
import re
import shutil
import time
import zipfile
from functools import partial
from itertools import count
from pathlib import Path

import openpyxl
import pytest

from pipeline.arrays import load_arrays
from pipeline.dictionary.compiled import TRIE_FILE, compile_dictionary, open_compiled
from pipeline.dictionary.files import DictionaryFile, read_dictionary
from pipeline.dictionary.patterns import read_patterns
from pipeline.errors import EXPECTED
from pipeline.experiment.plan import Plan
from pipeline.export import export_model
from pipeline.formats.memory import Memory
from pipeline.glossary.terms import Glossary
from pipeline.lm.query import LanguageModel
from pipeline.outside_parsers.files import forest_from_brackets, forest_from_conllu
from pipeline.preorder.apply import reorder
from pipeline.preorder.rules import load_rules
from pipeline.rbmt.engine import Engine
from pipeline.rbmt.templates import Template, first_match
from pipeline.smt.align.links import read_links
from pipeline.stages import import_moses, train_lm
from pipeline.syntax.forest import Forest
from pipeline.syntax.grammar import load_counts
from pipeline.syntax.treebank import prepare_treebanks
from pipeline.systems.phrase import PhraseBased
from pipeline.text.pieces import Text, load_sentences
from pipeline.translate_document import translate_document
from pipeline.translator import Translator
from tests.dictionary.test_files import TBX_2008
from wrappers.moses.text_model import TextModel, read_ini, write_ini

ROOT = Path(__file__).parent.parent
PAIR = "en", "ja"
SENTENCE = "open the valve .".split()
ODD = [
    *"()[]{}<>|&*!?$@#:;,.=+-_\\/'\"~^ \t\r\n\0\x85\u2028\ufeff²٣",
    *["-1", "0", "99999", "9" * 30, "9" * 5000, "1e999", "nan", "inf", "|||", "=>", "...", "[]", "{}", "<s>", "<unk>"],
    *["(" * 300, "[" * 300, "{x}", "\n\n", "\n- ", "&a ", "*a", "<!--", "&#0;", "%s", "%(", "x" * 300, "弁"],
]

BRACKETS = """( (S (NP-SBJ (-NONE- *)) (VP (VB Open) (NP (DT the) (NN valve))) (. .)) )
(ROOT (S (NP (PRP It)) (VP (VBD did) (RB n't) (VP (VB run) (PRN (-LRB- -LRB-) (NP (CD 3.5) (NN mm)) (-RRB- -RRB-))))))
"""
CONLLU = """# text = Open the valve.
1 Open open VERB VB _ 0 root _ _
2 the the DET DT _ 3 det _ _
3 valve valve NOUN NN _ 1 obj _ _
4 . . PUNCT . _ 1 punct _ _

1-2 It's _ _ _ _ _ _ _ _
1 It it PRON PRP _ 3 nsubj _ _
2 's be AUX VBZ _ 3 cop _ _
3 red red ADJ JJ _ 0 root _ _
4 and and CCONJ CC _ 5 cc _ _
5 hot hot ADJ JJ _ 3 conj _ _
""".replace(" ", "\t")
DICTIONARIES = {
    "a.tsv": "source\ttarget\tpos\tconjugation\tdomain\tpriority\nvalve\t弁\tnoun\t\tpipes\t2\nopen\t〜を開く\tverb\n",
    "a.csv": 'English,Japanese,POS\n"the valve",弁,n\nopen,開ける,v\nred,赤い,adjective\n',
    "a.tbx": TBX_2008,
    "a.utx": "#UTX 1.20; lang: ja/en\n#term:ja\tterm:en\tpos:en\tterm status:ja\n弁\tvalve\tnoun\tapproved\n",
    "edict.txt": "弁 [べん] /(n) (1) valve/(2) speech/(P)/\n開く [ひらく] /(v5k,vt) to open/EntL1202440X/\n",
    "a.yaml": """valve: {target: 弁, pos: noun, priority: 1}
open: [{target: 開く, pos: verb}]
sentence patterns:
  - {source: "Open {x}.", target: "{x}<plain>を開け。"}
""",
}
ARPA = """\\data\\\nngram 1=5\nngram 2=2\nngram 3=1\n
\\1-grams:\n-1\t<unk>\n-99\t<s>\t-0.3\n-0.7\t</s>\n-0.6\t弁\t-0.2\n-0.8\t開く\t-0.1\n
\\2-grams:\n-0.2\t<s> 弁\t-0.1\n-0.3\t弁 開く\n\n\\3-grams:\n-0.1\t<s> 弁 開く\n\n\\end\\\n"""
PHRASES = "open ||| 開く ||| .5 .4 .3 .2 ||| 0-0\nthe valve ||| 弁 ||| 1 1 .9 .1\nvalve . ||| 弁 。 ||| .2 .2 .2 .2\n"
XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en" target-language="ja"><body>
<trans-unit id="1"><source>Open <g id="1">the</g> valve<x id="2"/></source></trans-unit>
<trans-unit id="2"><source>Stop <bpt id="1">&lt;b></bpt>it<ept id="1">&lt;/b></ept></source>
<target state="final">止める</target></trans-unit></body></file></xliff>"""
XLIFF_2 = """<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="ja"><file id="f">
<unit id="1"><segment><source>Open <pc id="1">the</pc> <ph id="2"/></source></segment><ignorable><source> </source>
</ignorable><segment state="final"><source>Stop</source><target>止める</target></segment></unit></file></xliff>"""
TMX = """<tmx version="1.4"><header srclang="en"/><body><tu changedate="20200101T000000Z">
<tuv xml:lang="en-US"><seg>Open <bpt i="1" x="1">b</bpt>it<ept i="1">c</ept></seg></tuv>
<tuv xml:lang="ja"><seg><hi>開く</hi><ph x="2"/></seg></tuv></tu></body></tmx>"""


def damaged(content, chance):
    """Words, lines or bytes are dropped, repeated, swapped or replaced. A zip file is damaged inside, half the time."""
    if content.startswith(b"PK\3\4") and chance.random() < 0.5:
        with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
            victim = chance.choice(old.namelist())
            for name in old.namelist():
                new.writestr(name, damaged(old.read(name), chance) if name == victim else old.read(name))
        return out.getvalue()
    for _ in range(chance.choice([1, 1, 2, 4])):
        kind, at = chance.randrange(8), chance.randrange(min(len(content), chance.choice([200, 10**9])) + 1)
        if kind == 0 and chance.random() < 0.3:
            content = content[:at]
        elif kind == 1 or len(content) > 20_000:
            content = content[:at] + chance.randbytes(1) + content[at + 1 :]
        else:
            parts = re.findall(chance.choice([rb"[\w\x80-\xff]+|\W", rb".*\n|.+"]), content) or [b""]
            at, other, odd = chance.randrange(len(parts)), chance.choice(parts), chance.choice(ODD).encode()
            parts[at] = chance.choice([b"", other, odd, odd + parts[at], parts[at] + other, parts[at] * 2])
            content = b"".join(parts)
    return content


def save(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [folder / name for name in files]


def rules(folder, trained):
    parsed = load_arrays(trained.entry("Parse dev"), Forest), load_sentences(trained.entry("Segment dev en"))

    def use(path):
        for purpose in "preorder", "transfer":
            reorder(load_rules([path.parent], purpose), *parsed, kbest=2)

    return dict.fromkeys(sorted(shutil.copytree(ROOT / "rules", folder / "rules").glob("*/*.yaml")), use)


def trees(folder, trained):
    def use(look_up, path):
        prepare_treebanks([path], "en")
        look_up(path, [SENTENCE, "It 's red and hot".split()])

    brackets, conllu = save(folder, {"a.mrg": BRACKETS, "a.conllu": CONLLU})
    return {brackets: partial(use, forest_from_brackets), conllu: partial(use, forest_from_conllu)}


def dictionaries(folder, trained):
    engine = trained.entry("Train rbmt")
    parses = forest_from_brackets(*save(folder, {"a.mrg": BRACKETS}), [SENTENCE])

    def use(path):
        list(Glossary(read_dictionary(path), PAIR, {}, False).matches("Open the valve."))
        first_match(list(map(Template.of, read_patterns(path))), SENTENCE)
        compile_dictionary(DictionaryFile(path), PAIR, folder / TRIE_FILE)
        Engine(engine, open_compiled([(folder, 0)])).translate([SENTENCE], parses)

    book = openpyxl.Workbook()
    for row in ("en", "ja"), ("valve", "弁"), (3, True):
        book.active.append(row)
    book.save(folder / "a.xlsx")
    return dict.fromkeys([*save(folder, DICTIONARIES), folder / "a.xlsx"], use)


def tables(folder, trained):
    orientations = "open ||| 開く ||| .1 .2 .7 .3 .3 .4\n"
    files = save(folder, {"phrases": PHRASES, "reordering": orientations, "lm.arpa": ARPA, "links": "0-1 2-0\n\n1-1\n"})
    weights = {"TranslationModel": [0.2] * 4, "LexicalReordering": [0.3] * 6, "LM": [0.5], "Distortion": [0.3]}
    weights |= {"WordPenalty": [-1], "PhrasePenalty": [0.2], "UnknownWordPenalty": [1]}
    write_ini(folder / "moses.ini", TextModel(Path("phrases"), Path("reordering"), [Path("lm.arpa")], weights, 6))

    def use(path):
        model, out = read_ini(folder / "moses.ini"), folder / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        import_moses.language_model(out, model.language_models[0])
        import_moses.tables(out, model.phrases, model.reordering, {"lm": out}, model.weights, model.table_limit)
        PhraseBased(out, {"lm": out}, model.distortion_limit, out, 5).translate(Text([SENTENCE], [1]), None)

    return dict.fromkeys([*files, folder / "moses.ini"], use) | {files[-1]: read_links}


def stored_models(folder, trained):
    def translate():
        return Translator(folder / "model").translate(["Open the valve."])

    def use(path):
        assert translate() == expected

    def query(path):
        LanguageModel(path).score_sentences([["弁", "開く", "弁", "。"]])

    export_model(trained.workdir, folder / "model")
    train_lm.from_file(folder, *save(folder, {"lm.arpa": ARPA}))
    grammar, expected = save(folder, {"g.npz": (ROOT / "pipeline/syntax/grammars/zh.npz").read_bytes()})[0], translate()
    entries = sorted(folder.glob("model/models/*-*"))
    files = [folder / "model/model.json", *(entry / "manifest.json" for entry in entries[:2])]
    files += [min(entry.iterdir()) for entry in entries[-2:]]
    return dict.fromkeys(files, use) | {grammar: load_counts, folder / "lm.bin": query}


def translators_files(folder, trained):
    def fill(path):
        kind = "po" if path.suffix == ".po" else "xliff"
        translate_document(list, PAIR, Memory.read([folder / "a.tmx"], PAIR), kind, path, folder / "filled")
        Memory.read([path], PAIR)

    po = (ROOT / "examples/team/messages.po").read_text("utf-8") + '\nmsgid "Stop %d"\nmsgstr "%d 止める"\n'
    files = save(folder, {"a.po": po, "a.xlf": XLIFF, "b.xlf": XLIFF_2, "a.tmx": TMX})
    return dict.fromkeys(files, fill) | {files[-1]: lambda path: Memory.read([path], PAIR)}


def experiments(folder, trained):
    trained.configure(
        train=[{"path": "train", "first": 50, "weight": 2, "encoding": "utf-8"}],
        test={"one": "test"},
        cleaning={"max_length": 50, "max_ratio": 3},
        backends={"parser": {"name": "embedded", "kbest": 5}, "lm": {"name": "embedded", "prune": [0, 1]}},
        do_not_translate=["valve"],
    )
    return {trained.config: lambda path: [step.name for step in Plan(path).final_steps()]}


@pytest.mark.parametrize("reader", [rules, trees, dictionaries, tables, stored_models, translators_files, experiments])
def test_damage_gives_only_clear_errors(reader, tmp_path, trained):
    uses, seconds = reader(tmp_path, trained), float(os.environ.get("FUZZ_SECONDS", 0))
    for path, use in uses.items():
        use(path)
    end, refused, faults = time.monotonic() + seconds, 0, {}
    for number in count():
        if number >= 40 and time.monotonic() > end:
            break
        chance = random.Random(f"{os.environ.get('FUZZ_SEED', 0)} {number}")
        good = (path := chance.choice(list(uses))).read_bytes()
        path.write_bytes(bad := damaged(good, chance))
        try:
            uses[path](path)
        except EXPECTED:
            refused += 1
        except Exception as error:
            place = pytest.ExceptionInfo.from_exception(error).traceback[-1]
            kept = save(tmp_path, {f"{number}-{path.name}": bad})[0]
            faults.setdefault(f"{place.path}:{place.lineno + 1}", f"{error!r:.200} on {kept}")
        path.write_bytes(good)
    print(f"{reader.__name__}: {number} files, {refused} refused")
    assert refused and not faults, "\n".join(map(": ".join, faults.items()))
