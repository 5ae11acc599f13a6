"""Segmentation, constituency parsing and dependency parsing with Stanza. Nothing here uses the network."""

import json
import os
import runpy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from wrappers.in_process import DependencyRow, Sentence, failing_as, library_version, parse_in_batches
from wrappers.process import ToolError
from wrappers.stanza_sampling import sample_trees
from wrappers.tool import Tool

if TYPE_CHECKING:
    from nltk import Tree

Task = Literal["segmentation", "constituency", "dependency"]

_PROCESSORS = {
    "segmentation": ["tokenize"],
    "constituency": ["pos", "constituency"],
    "dependency": ["pos", "lemma", "depparse"],
}
_LINES_AT_ONCE = 1000


@dataclass(frozen=True)
class Models:
    language: str
    folder: Path | None = None
    """Holds resources.json and <language>/<processor>/<name>.pt. None is where stanza.download puts them."""
    package: str = "default"


def find(models: Models, task: Task) -> Tool:
    version = library_version("stanza")
    return Tool("stanza", version, _resolve(models, task)[1])


def segment(models: Models, lines: Sequence[str]) -> Iterator[list[str]]:
    """Each line's tokens, which spell the line without its white space. `del` stays whole: `de el` would not."""
    pipeline = _load(models, "segmentation", tokenize_no_ssplit=True)
    for start in range(0, len(lines), _LINES_AT_ONCE):
        texts = [" ".join(line.split()) for line in lines[start : start + _LINES_AT_ONCE]]
        with failing_as("Stanza failed to segment"):
            documents = iter(pipeline.bulk_process([text for text in texts if text]))
        for number, text in enumerate(texts, start + 1):
            tokens = [part for token in next(documents).iter_tokens() for part in _parts(token, text)] if text else []
            if "".join(tokens) != text.replace(" ", ""):
                raise ToolError(f"Stanza lost or changed some characters of line {number}")
            yield tokens


def _parts(token: Any, text: str) -> list[str]:
    typed = text[token.start_char : token.end_char]  # token.text is <UNK> for a very long token
    words = [word.text for word in token.words]
    return (" ".join(words) if "".join(words) == typed else typed).split()


def parse_dependencies(models: Models, sentences: Sequence[Sentence], max_length: int) -> Iterator[list[DependencyRow]]:
    """Each sentence's words; none if it is empty or too long."""
    pipeline = _load(models, "dependency", tokenize_pretokenized=True)

    def parse(batch: list[Sentence]) -> list[list[DependencyRow]]:
        return [
            [(word.text, word.upos, word.xpos or word.upos, word.head - 1, word.deprel) for word in sentence.words]
            for sentence in pipeline([list(tokens) for tokens in batch]).sentences
        ]

    return parse_in_batches("Stanza", parse, sentences, max_length)


def parse_constituents(
    models: Models, sentences: Sequence[Sentence], kbest: int, max_length: int
) -> Iterator[list[tuple[float, Tree]]]:
    """Each sentence's own Stanza tree, then up to kbest - 1 sampled ones; none if it is empty, too long or fails."""
    pipeline = _load(models, "constituency", tokenize_pretokenized=True)
    parser = pipeline.processors["constituency"]._model

    def parse(batch: list[Sentence]) -> list[list[tuple[float, Tree]]]:
        tagged = pipeline([list(tokens) for tokens in batch], processors="tokenize,pos").sentences
        tag = "xpos" if parser.uses_xpos() else "upos"
        return sample_trees(parser, [[(word.text, getattr(word, tag)) for word in one.words] for one in tagged], kbest)

    return parse_in_batches("Stanza", parse, sentences, max_length)


def _load(models: Models, task: Task, **options: bool) -> Any:
    library_version("stanza")
    names, _ = _resolve(models, task)
    folder = _folder(models)
    # PyTorch's threads would spin while they wait, which makes it a hundred times slower beside another worker.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    with failing_as(f"Stanza could not load its {task} models from {folder}"):
        import stanza

        return stanza.Pipeline(
            models.language,
            str(folder),
            package=None,
            processors=names,
            download_method=None,
            logging_level="ERROR",
            use_gpu=False,
            **options,
        )


def _folder(models: Models) -> Path:
    """Stanza's default is worked out again here, since importing Stanza takes seconds."""
    if folder := models.folder or os.environ.get("STANZA_RESOURCES_DIR"):
        return Path(folder)
    from platformdirs import user_cache_dir

    versions = runpy.run_path(str(metadata.distribution("stanza").locate_file("stanza/_version.py")))
    return Path(user_cache_dir("stanza", "StanfordNLP", versions["__resources_version__"]), "resources")


def _resolve(models: Models, task: Task) -> tuple[dict[str, str], tuple[Path, ...]]:
    """The model that each processor is to load, and the files of those models."""
    folder = _folder(models)
    index = folder / "resources.json"
    processors = ",".join(dict.fromkeys(["tokenize", *_PROCESSORS[task]]))
    place = f", model_dir={str(folder)!r}" if models.folder else ""
    call = f"stanza.download({models.language!r}{place}, package={models.package!r}, processors={processors!r})"
    advice = f'Get the models with: python -c "import stanza; {call}"'
    if not index.is_file():
        raise ToolError(f"Stanza's list of models, {index}, was not found. {advice}")
    names: dict[str, str] = {}
    files: list[Path] = []
    with failing_as(f"{index} is not a list of Stanza models"):
        languages = json.loads(index.read_bytes())
        language = languages.get(models.language, {}).get("alias", models.language)
        listed = languages.get(language, {})
        for processor in _PROCESSORS[task]:
            if not (name := _model_name(listed, processor, models.package)):
                raise ToolError(f"{index} lists no {processor} model for '{language}' in package '{models.package}'")
            names[processor] = name
        if task == "segmentation" and (name := _model_name(listed, "mwt", models.package)):
            names["mwt"] = name
        for processor, name in names.items():
            if name != "identity":  # the lemmatiser that needs no file
                needs = listed.get(processor, {}).get(name, {}).get("dependencies", [])
                parts = [(processor, name), *((need["model"], need["package"]) for need in needs)]
                files += [folder / language / kind / f"{package}.pt" for kind, package in parts]
    # A pipeline over token lists must name a tokenizer too, though it does not read its file.
    names.setdefault("tokenize", next(iter(listed.get("tokenize", [])), "none"))
    for path in files:
        if not path.is_file():
            raise ToolError(f"The Stanza model {path} was not found. {advice}")
    return names, tuple(dict.fromkeys(files))


def _model_name(listed: dict[str, Any], processor: str, package: str) -> str | None:
    """Stanza's order of look-up: a model of that name, then the package's choice."""
    chosen = listed.get("packages", {}).get(package, {})
    if package in listed.get(processor, {}):
        return package
    return chosen.get(processor) or chosen.get("optional", {}).get(processor)
