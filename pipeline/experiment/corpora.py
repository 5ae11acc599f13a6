"""An experiment's corpus files, and the steps that segment them."""

from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.experiment import backends
from pipeline.experiment.earlier import Earlier
from pipeline.experiment.schema import Corpus, Experiment, SecondTarget
from pipeline.experiment.sources import Side, Sources, check_sides, plain_files
from pipeline.experiment.steps import LOG, Part, Step
from pipeline.experiment.tools import find_tool
from pipeline.text.codes import language_of

OTHER_HALF = "other half"
MOST_SHARDS = 100


class Corpora:
    """Splits are `train`, `dev` and the names of the test sets."""

    share = 1.0  # of the training corpus

    def __init__(self, experiment: Experiment, folder: Path, earlier: Earlier) -> None:
        self._experiment, self._folder, self.earlier = experiment, folder, earlier
        self.sources = sources = Sources(experiment)
        splits = sources.splits
        self.source_files = {split: sources.side(split, experiment.source) for split in splits}
        self.target_files = {
            split: sources.side(split, experiment.target) for split in splits if sources.has_references(split)
        }
        self._splitters = [self._splitter(experiment.source), self._splitter(experiment.target)]
        self.train = self._segment_train()
        self.source_language, self.target_language = (
            Part("language", {"folder": self.train, "side": side, "splitter": splitter})
            for side, splitter in zip(["text", "target"], self._splitters, strict=True)
        )
        self.source = {"train": self.train} | {
            split: self._segment(split, self.source_files[split], self.source_language, train=self.train)
            for split in splits[1:]
        }
        self.dev_references = self._segment("dev", self.target_files["dev"], self.target_language)

    def half(self, number: int) -> Corpora:
        """As if train were one half of it. The other is one more split to translate."""
        own, other = (
            Step(
                "Segment",
                "pipeline.stages.halves:half",
                {"train": self.train, "number": at},
                split="train",
                detail=f"half {at + 1}",
            )
            for at in (number, 1 - number)
        )
        half = copy(self)
        half.train, half.source = own, {"train": own, "dev": self.source["dev"], OTHER_HALF: other}
        half.share = 0.5
        return half

    def shard_count(self, split: str) -> int:
        size = self.sources.size("train") * self.share if split in ("train", OTHER_HALF) else self.sources.size(split)
        return min(max(round(size / self._experiment.shard_size), 1), MOST_SHARDS)

    @property
    def target_texts(self) -> list[tuple[Step, str]]:
        """What the target language model learns from."""
        return [(self.train, "target"), *self.monolingual(self._experiment.monolingual)]

    def monolingual(self, corpora: list[Corpus]) -> list[tuple[Step, str]]:
        return self._monolingual(corpora, self._experiment.target, self.target_language)

    def _monolingual(self, corpora: list[Corpus], ending: str, language: Part) -> list[tuple[Step, str]]:
        without = [file for split in self.sources.held_out for file in self.sources.side(split, ending)]
        files = plain_files(corpora, ending, may_be_whole_name=True)
        return [(self._segment("monolingual", [file], language, ending, without=without), "text") for file in files]

    def second_target(self, second: SecondTarget) -> tuple[Step, Part, list[tuple[Step, str]]]:
        """Its side of the training pairs, its language, and what its language model learns from."""
        experiment, files = self._experiment, self.sources.side("train", second.target)
        if second.target in (experiment.source, experiment.target):
            raise InputError(f"the second target, {second.target}, must be a third language")
        arguments = {"train": self.train, "files": files, "language": language_of(second.target)}
        arguments |= {"pretokenized": experiment.pretokenized, **experiment.cleaning.model_dump()}
        check = partial(check_sides, self.source_files["train"], files)
        function = "pipeline.stages.segment:second_target"
        step = Step("Segment", function, arguments, split="train", detail=second.target, check=check)
        text = self.earlier.given_to(step.of_corpus("files"))
        language = Part("language", {"folder": text, "side": "target"})
        return text, language, [(text, "target"), *self._monolingual(second.monolingual, second.target, language)]

    def check(self, split: str) -> None:
        check_sides(*(files[split] for files in (self.source_files, self.target_files) if split in files))

    def _segment(self, split: str, files: Side, language: Part, detail: str = "", **more: Any) -> Step:
        check = partial(self.check, split) if split in self.source_files else partial(check_sides, files)
        arguments = {"files": files, "language": language, **more}
        detail = detail or (self._experiment.source if language is self.source_language else self._experiment.target)
        return Step("Segment", "pipeline.stages.segment:one_side", arguments, split=split, detail=detail, check=check)

    def _segment_train(self) -> Step:
        experiment = self._experiment
        arguments = {
            "files": [self.source_files["train"], self.target_files["train"]],
            "languages": experiment.pair,
            "splitters": self._splitters,
            "pretokenized": experiment.pretokenized,
            **experiment.cleaning.model_dump(),
        }
        check = partial(self.check, "train")
        step = Step("Segment", "pipeline.stages.segment:training_corpus", arguments, split="train", check=check)
        return self.earlier.given_to(step.of_corpus("files"))

    def _splitter(self, language: str) -> Part | None:
        backend, source = self._experiment.backends.segmenter, self._experiment.source
        if isinstance(backend, backends.Embedded):
            return None
        if self._experiment.pretokenized:
            raise InputError("`pretokenized: true` leaves no work for a segmenter backend; remove one of the two")
        if backend.language not in (None, source, self._experiment.target):
            raise InputError(f"the segmenter's language, {backend.language}, is neither the source nor the target")
        if language != (backend.language or source):
            return None
        language = language_of(language)
        tool = find_tool(backend, language, self._folder)
        if isinstance(backend, backends.Command):
            return Part("command-segmenter", {"command": backend.command, "folder": self._folder, "log": LOG}, tool)
        return Part(
            "stanza-segmenter", {"language": language, "folder": backend.folder, "package": backend.package}, tool
        )
