"""Japanese dictionary targets, classified with MeCab when an engine is built."""

import re

from pipeline.text.japanese import morphemes

_GOVERNED = re.compile(r"[〜~～]\s*(のように|について|として|から|より|[をにとがでへの])\s*(.+)")
_VERB_ENDINGS = tuple("うくぐすつぬぶむる")


def split_particle(target: str) -> tuple[str, str]:
    """〜に依存する is 依存する, whose object takes に."""
    match = _GOVERNED.fullmatch(target)
    return (match[2], match[1]) if match else (target, "")


def verb_class(text: str) -> str:
    """The conjugation class of a verb in dictionary form; empty for anything else."""
    if not text.endswith(_VERB_ENDINGS):
        return ""
    last = morphemes(text)[-1]
    if text.endswith("である"):
        return "copula"
    if last.pos != "動詞" and not text.endswith(("する", "ある")):
        return ""
    for name, endings in ("suru", "する"), ("iku", ("行く", "ていく")):
        if text.endswith(endings):
            return name
    if last.text == "ある":
        return "aru"
    if last.conjugation.startswith("カ変"):
        return "kuru"
    return "ichidan" if last.conjugation.startswith("一段") and text.endswith("る") else "godan"


def adjective_class(text: str) -> str:
    """The conjugation class of a word as it stands before a noun; empty if it is a noun itself."""
    if text.endswith(("な", "の")):
        return "copula"
    if text.endswith(("た", "んだ", "いだ")) and morphemes(text)[-1].pos == "助動詞":
        return "resultative"
    if text.endswith("い") and morphemes(text)[-1].pos in ("形容詞", "助動詞"):
        return "i"
    return verb_class(text)


def as_predicate(text: str, pos: str) -> tuple[str, str]:
    """The dictionary form and class of a verb or adjective, which users often give as a bare stem: 実行, 有効."""
    if pos == "verb":
        conjugation = verb_class(text) or (adjective_class(text) if text.endswith(("い", "な")) else "")
        return (text, conjugation) if conjugation else (text + "する", "suru")
    if morphemes(text)[-1].kind == "形容動詞語幹":
        return text + "な", "copula"
    return text, adjective_class(text)


def guess_pos(text: str) -> str:
    if verb_class(text):
        return "verb"
    if adjective_class(text) and morphemes(text)[-1].pos != "名詞":
        return "adjective"
    return "adverb" if morphemes(text)[-1].pos in ("副詞", "助詞") else "noun"
