"""The `backends` key: which engine does each job, with its settings."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from pipeline.experiment.fields import Encoding, Existing, Location, Section

Order = Annotated[int, Field(ge=2, le=6)]  # the kenlm module is built for no more
KBest = Annotated[int, Field(ge=1, le=1000)]


def _rising_from_zero(counts: list[int]) -> list[int]:
    if counts[:1] != [0] or counts != sorted(counts):
        raise ValueError("`prune` gives a count for each order, from 0 for single words and never falling: [0, 0, 1]")
    return counts


Prune = Annotated[list[int], AfterValidator(_rising_from_zero)]


class Backend(Section):
    short_for: ClassVar[str] = "name"


class Embedded(Backend):
    name: Literal["embedded"] = "embedded"


class Command(Backend):
    name: Literal["command"]
    command: str | list[str]


class CommandSegmenter(Command):
    language: str | None = None


class Stanza(Backend):
    name: Literal["stanza"]
    folder: Location | None = None
    package: str = "default"


class StanzaSegmenter(Stanza):
    language: str | None = None


class StanzaParser(Stanza):
    trees: Literal["constituency", "dependency"] = "constituency"
    kbest: KBest = 1


class EmbeddedParser(Embedded):
    grammar: Existing | None = None
    kbest: KBest = 20
    max_length: int = Field(default=100, ge=20, le=250)
    improve: int | None = Field(default=None, ge=0, le=5)  # rounds


class Berkeley(Backend):
    name: Literal["berkeley"]
    jar: Location
    grammar: Location
    kbest: KBest = 20


class Spacy(Backend):
    name: Literal["spacy"]
    model: str | None = None


class TreeFile(Backend):
    name: Literal["conllu", "brackets"]
    path: Existing


class FastAlign(Backend):
    name: Literal["fast_align"]
    folder: Location | None = None


class Eflomal(Backend):
    name: Literal["eflomal"]


class UserFile(Backend):
    name: Literal["file"]
    path: Existing


class EmbeddedLM(Embedded):
    order: Order = 6
    prune: Prune = [0]
    arpa: bool = False


class LSH(Backend):
    name: Literal["lsh"]
    order: Order = 6
    prune: Prune = [0]


class KenLM(Backend):
    name: Literal["kenlm"]
    folder: Location | None = None
    order: Order = 6
    prune: Prune = [0]
    memory: str = "1G"


class EmbeddedDecoder(Embedded):
    ini: Existing | None = None


class Moses(Backend):
    name: Literal["moses", "moses2"]
    home: Location | None = None
    ini: Existing | None = None


class EmbeddedRBMT(Embedded):
    terms: bool = True


class Apertium(Backend):
    name: Literal["apertium"]
    mode: str
    folder: Location | None = None


class ExchangedFiles(Backend):
    name: Literal["files"]
    folder: Location
    encoding: Encoding = "utf-8"


def _named(value: Any) -> Any:
    """A name alone stands for its defaults, and settings alone are the embedded engine's."""
    if isinstance(value, str):
        return {"name": value}
    return {"name": "embedded"} | value if isinstance(value, dict) else value


_BY_NAME, _NAMED = Field(discriminator="name"), BeforeValidator(_named)

Dependencies = Annotated[Embedded | Spacy | Stanza, _BY_NAME, _NAMED]


class Backends(Section):
    segmenter: Annotated[Embedded | CommandSegmenter | StanzaSegmenter, _BY_NAME, _NAMED] = Embedded()
    parser: Annotated[EmbeddedParser | Berkeley | StanzaParser | Spacy | TreeFile, _BY_NAME, _NAMED] = EmbeddedParser()
    aligner: Annotated[Embedded | FastAlign | Eflomal | UserFile, _BY_NAME, _NAMED] = Embedded()
    lm: Annotated[EmbeddedLM | LSH | KenLM | UserFile, _BY_NAME, _NAMED] = EmbeddedLM()
    decoder: Annotated[EmbeddedDecoder | Moses, _BY_NAME, _NAMED] = EmbeddedDecoder()
    rbmt: Annotated[EmbeddedRBMT | Apertium | Command | ExchangedFiles, _BY_NAME, _NAMED] = EmbeddedRBMT()
