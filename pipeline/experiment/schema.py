"""The keys of an experiment file, with their defaults and limits."""

import re
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from pipeline.errors import unknown
from pipeline.experiment.backends import Backends, Dependencies, Embedded, Order, Prune
from pipeline.experiment.fields import Encoding, Existing, Location, Section, Several
from pipeline.formats.kinds import Kind
from pipeline.text.codes import language_of
from pipeline.workdir import SELECTION

SystemType = Literal[
    "rbmt", "spe", "preorder-smt", "smt", "hiero", "tree-to-string", "multi-target", "nmt", "neural-combination"
]
NEURAL = ("nmt", "neural-combination")


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w+-]*", name):
        raise ValueError(f"'{name}' will name a file, so it may hold only letters, digits, _, + and -")
    return name


Name = Annotated[str, AfterValidator(_file_name)]


class Input(Section):
    short_for: ClassVar[str] = "path"
    path: Location | None = None
    url: str = Field(default="", pattern="^$|^(https?|ftp)://")
    sha256: str = Field(default="", pattern="^$|^[0-9a-fA-F]{64}$")
    encoding: Encoding = "utf-8"

    @model_validator(mode="after")
    def _one_origin(self) -> Input:
        if bool(self.path) == bool(self.url) or bool(self.url) != bool(self.sha256):
            raise ValueError(f"a {type(self).__name__.lower()} needs either a `path`, or a `url` with its `sha256`")
        return self


class Corpus(Input):
    format: Kind | None = None
    first: int | None = Field(default=None, ge=1)
    weight: int = Field(default=1, ge=1, le=100)


class Dictionary(Input):
    path: Existing | None = None
    reverse: bool = False
    priority: int = 0


class Cleaning(Section):
    max_length: int = Field(default=100, ge=1, le=1000)
    max_ratio: float = Field(default=9, ge=1)


class FurtherLM(Section):
    """From `text`, or a ready `model`."""

    text: Several[Corpus] = []
    model: Existing | None = None
    order: Order = 6
    prune: Prune = [0]

    @model_validator(mode="after")
    def _one_origin(self) -> FurtherLM:
        if bool(self.text) == bool(self.model) or self.model and len(self.model_fields_set) > 1:
            raise ValueError("a language model needs either `text`, with `order` and `prune` if you like, or `model`")
        return self


class SecondTarget(Section):
    short_for: ClassVar[str] = "target"
    target: Name
    monolingual: Several[Corpus] = []
    order: Order = 6


# The settings that only some types of system have.
_PHRASE_BASED = ("spe", "preorder-smt", "smt")
_ONLY_FOR = {
    "distortion_limit": _PHRASE_BASED,
    "phrase_scores": _PHRASE_BASED,
    "max_span": ("hiero", "multi-target"),
    "max_phrase_length": (*_PHRASE_BASED, "hiero", "multi-target"),
    **dict.fromkeys(["trees", "dependencies"], ("tree-to-string",)),
    **dict.fromkeys(["second", "search"], ("multi-target",)),
    **dict.fromkeys(["epochs", "width", "ensemble"], NEURAL),
    **dict.fromkeys(["inputs", "with_source", "copies", "guided", "revises"], NEURAL[1:]),
}


class System(Section):
    short_for: ClassVar[str] = "name"
    name: Name
    type: SystemType
    distortion_limit: int | None = Field(default=None, ge=0, le=50)
    beam: int | None = Field(default=None, ge=1, le=10_000)
    max_phrase_length: int | None = Field(default=None, ge=1, le=12)
    max_span: int = Field(default=20, ge=2, le=100)
    table_limit: int = Field(default=20, ge=1, le=200)
    tuning_rounds: int = Field(default=6, ge=0, le=50)
    tune_for: Literal["bleu", "ribes", "both"] = "bleu"
    seed: int = Field(default=1, ge=1, lt=2**31)
    phrase_scores: Literal["own", "moses"] = "own"
    class_lm: bool = True
    joint_lm: bool = True
    rerank: Literal["trained", "combined", "lm", "first"] = "trained"
    trees: Literal["combined", "plain"] = "combined"
    dependencies: Dependencies = Embedded()
    second: SecondTarget | None = None
    search: Literal["joint", "sequential"] = "joint"
    epochs: int | None = Field(default=None, ge=1, le=1000)
    width: int = Field(default=256, ge=64, le=2048, multiple_of=64)
    ensemble: int = Field(default=1, ge=1, le=16)
    inputs: Annotated[Several[Name], Field(min_length=1)] = ["smt", "hiero", "nmt"]
    with_source: bool = True
    copies: bool = True
    guided: bool = True
    revises: bool = True
    backends: Backends = Backends()

    @model_validator(mode="after")
    def _settings_of_its_type(self) -> System:
        if foreign := [key for key in self.model_fields_set if self.type not in _ONLY_FOR.get(key, [self.type])]:
            raise ValueError(f"`{min(foreign)}` is a setting of {', '.join(_ONLY_FOR[min(foreign)])} only")
        if self.type == "multi-target" and not self.second:
            raise ValueError("multi-target needs its second target, as in `{name: multi-target, second: es}`")
        return self

    @model_validator(mode="before")
    @classmethod
    def _type_from_name(cls, value: Any) -> Any:
        value = {"name": value} if isinstance(value, str) else value
        if isinstance(value, dict) and isinstance(kind := value.get("type", value.get("name")), str):
            if kind not in get_args(SystemType):
                raise ValueError(unknown("system", kind, get_args(SystemType)))
            return {"name": kind, "type": kind} | value
        return value


Corpora = Annotated[Several[Corpus], Field(min_length=1)]


def _named_sets(value: Any) -> Any:
    return value if isinstance(value, dict) and not {"path", "url"} & set(value) else {"test": value}


class Update(Section):
    """The experiment of a finished run, with another training corpus."""

    updates: Existing
    train: Corpora


class Experiment(Section):
    source: Name
    target: Name
    train: Corpora
    dev: Corpora | None = None
    test: Annotated[dict[Name, Corpora], Field(min_length=1), BeforeValidator(_named_sets)] | None = None
    systems: Annotated[Several[System], Field(min_length=1)] | None = None
    selection: Literal["rerank", "tuned", "lm"] | None = None
    scoring: Literal["sacrebleu", "wat"] = "sacrebleu"
    rules: Several[Existing] = []
    dictionaries: Several[Dictionary] = []
    domain: str = ""
    glossary: Several[Dictionary] = []
    do_not_translate: Several[Annotated[str, Field(pattern=r"\S")]] = []
    monolingual: Several[Corpus] = []
    language_models: dict[Name, FurtherLM] = {}
    backends: Backends = Backends()
    cleaning: Cleaning = Cleaning()
    pretokenized: bool = False
    cache: Location | None = None
    shard_size: int = Field(default=2_000_000, ge=1)

    @property
    def pair(self) -> tuple[str, str]:
        """The two languages. `source` and `target` are their files' endings."""
        return language_of(self.source), language_of(self.target)

    @property
    def test_sets(self) -> dict[str, list[Corpus]]:
        """One that is taken from train has no corpora."""
        return self.test or {"test": []}

    @field_validator("systems")
    @classmethod
    def _distinct_systems(cls, systems: list[System]) -> list[System]:
        names = [SELECTION, *(system.name for system in systems)]
        if taken := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"the name '{taken[0]}' is taken; give each system a `name` of its own and a `type`")
        usable = {"rbmt", *_PHRASE_BASED, "hiero", "tree-to-string", "nmt"}
        usable = usable - set(names) | {one.name for one in systems if one.type not in ("multi-target", NEURAL[1])}
        for name in (name for one in systems if one.type == NEURAL[1] for name in one.inputs if name not in usable):
            raise ValueError(unknown("input", name, usable) + " It may be any system but a combination or multi-target")
        if any("segmenter" in system.backends.model_fields_set for system in systems):
            raise ValueError("all systems share one segmenter; name it under the experiment's own `backends`")
        return systems

    @field_validator("test")
    @classmethod
    def _distinct_splits(cls, sets: dict[str, list[Corpus]]) -> dict[str, list[Corpus]]:
        if taken := {"train", "dev"} & set(sets):
            raise ValueError(f"a test set cannot be called '{min(taken)}'")
        return sets

    @model_validator(mode="after")
    def _two_languages(self) -> Experiment:
        if self.source == self.target:
            raise ValueError("`source` and `target` must differ, since they tell a corpus's two files apart")
        if self.scoring == "wat" and (self.pretokenized or self.pair[1] not in ("ja", "en", "ko")):
            raise ValueError("`scoring: wat` is for raw text in Japanese, English or Korean")
        return self
