"""Where the lines of each split come from: plain files as they are, or a step that collects them."""

from functools import partial
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.experiment.downloads import local_path
from pipeline.experiment.schema import Corpus, Experiment
from pipeline.experiment.steps import LOG, File, Step, describe
from pipeline.formats.kinds import COMPRESSED, kind_of
from pipeline.parts import find, realise
from pipeline.text.corpus import check_corpus, read_side

Side = list[dict[str, Any]]  # CorpusFiles, with a File or a Step for each path
_LINE_SIZE = 150  # bytes


def _find(prefix: Path, language: str) -> list[Path]:
    return [path for ending in ("", *COMPRESSED) if (path := Path(f"{prefix}.{language}{ending}")).is_file()]


def _kind(corpus: Corpus) -> str:
    path = local_path(corpus)
    return corpus.format or (kind_of(path) if path.is_file() else "")


def plain_files(corpora: list[Corpus], language: str, may_be_whole_name: bool = False) -> Side:
    side = []
    for corpus in corpora:
        path = local_path(corpus)
        if may_be_whole_name and _kind(corpus):
            raise InputError(f"{path}: text in one language must be a plain file, a sentence a line")
        found = [path] if may_be_whole_name and path.is_file() else _find(path, language)
        if len(found) > 1:
            raise InputError(f"both {found[0]} and {found[1]} exist; keep one, so that it is clear which is meant")
        if not found and kind_of(path):
            raise InputError(f"{path} does not exist")
        if not found:
            hint = (
                ". A corpus is the prefix of two plain text files, or one file whose ending or `format` says its kind"
            )
            raise InputError(f"{path}.{language} does not exist, plain or compressed{hint if path.is_file() else ''}")
        side += [{"path": File(found[0]), "encoding": corpus.encoding, "first": corpus.first}] * corpus.weight
    return side


def _as_paths(value: Any) -> Any:
    return realise(describe(value), Path, Path(*LOG))


def check_sides(*sides: Side) -> None:
    """What a step collects, it has checked."""
    if all(isinstance(file["path"], File) for side in sides for file in side):
        check_corpus(*map(_as_paths, sides))


class Sources:
    def __init__(self, experiment: Experiment) -> None:
        seconds = [system.second.target for system in experiment.systems or [] if system.second]
        self._pair = [experiment.source, experiment.target]
        self.held_out = [split for split in ("dev", "test") if getattr(experiment, split) is None]
        self._given = {"train": experiment.train, "dev": experiment.dev or [], **experiment.test_sets}
        self._steps = {split: self._collecting(split, seconds if split == "train" else []) for split in self._given}
        self.splits = list(self._given)

    def has_references(self, split: str) -> bool:
        found = (_find(local_path(corpus), self._pair[1]) for corpus in self._given[split])
        return split in ("train", "dev") or bool(self._step(split)) or any(found)

    def side(self, split: str, language: str) -> Side:
        if not (step := self._step(split)):
            return plain_files(self._given[split], language)
        name = f"{split if split in self.held_out else 'train'}.{language}"
        return [{"path": step, "name": name, "encoding": "utf-8", "first": None}]

    def source_lines(self, split: str) -> list[str]:
        """Read now, before any step has run."""
        if not (step := self._step(split)):
            return read_side(_as_paths(self.side(split, self._pair[0])))
        splits = find("pipeline.stages.collect:gather")(**_as_paths(step.arguments))[0]
        return [row[0] for row in splits[split if split in self.held_out else "train"]]

    def size(self, split: str) -> float:
        """A guess at the bytes of its source text, which reads no file."""
        size = 0.0
        for corpus in self._given[split]:
            paths = [local_path(corpus)] if (kind := _kind(corpus)) else _find(local_path(corpus), self._pair[0])
            own = sum(path.stat().st_size * (3 if path.suffix in (*COMPRESSED, ".xlsx") else 1) for path in paths)
            size += min(own / (4 if kind else 1), (corpus.first or own) * _LINE_SIZE)
        return size

    def _step(self, split: str) -> Step | None:
        return self._steps["train" if split in self.held_out else split]

    def _collecting(self, split: str, seconds: list[str]) -> Step | None:
        corpora, held_out = self._given[split], self.held_out if split == "train" else []
        if not held_out and not any(map(_kind, corpora)):
            return None
        languages = list(dict.fromkeys([*self._pair, *seconds]))
        described: list[dict[str, Any]] = []
        for corpus in corpora:
            if kind := _kind(corpus):
                own = {
                    "path": File(local_path(corpus)),
                    "format": kind,
                    **corpus.model_dump(include={"encoding", "first"}),
                }
            else:
                own = {"sides": [plain_files([corpus], language)[0] for language in languages]}
            described.append(own | {"weight": corpus.weight})
        plain = [corpus["sides"] for corpus in described if "sides" in corpus]
        check = partial(check_sides, *map(list, zip(*plain, strict=True)))
        arguments = {"corpora": described, "languages": languages, "held_out": held_out}
        step = Step("Segment", "pipeline.stages.collect:collect", arguments, split=split, detail="files", check=check)
        return step.of_corpus("corpora") if split == "train" else step
