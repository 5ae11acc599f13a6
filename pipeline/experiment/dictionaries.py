"""The steps that read the user's dictionaries and glossary."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pipeline.dictionary.files import LANGUAGE_FILE, DictionaryFile, dictionary_paths, located_entries
from pipeline.experiment.downloads import local_path
from pipeline.experiment.schema import Dictionary, Experiment
from pipeline.experiment.steps import File, Step
from pipeline.shipped_data import shipped_folder
from pipeline.yaml_text import read_yaml


def dictionary_files(listed: list[Dictionary]) -> Iterator[tuple[DictionaryFile, int]]:
    """Each with its priority."""
    for given in listed:
        for path in dictionary_paths(local_path(given)):
            yield DictionaryFile(path, given.encoding, given.reverse), given.priority


def _check(files: list[DictionaryFile], pair: tuple[str, str]) -> None:
    for file in files:
        for _ in located_entries(file, pair):
            pass


def _described(file: DictionaryFile) -> dict[str, Any]:
    return file._asdict() | {"path": File(file.path)}


def compiled_dictionaries(experiment: Experiment) -> list[tuple[Step, int]]:
    function, pair = "pipeline.stages.compile_dictionary:compile_file", experiment.pair
    return [
        (
            Step(
                "Train",
                function,
                _described(file) | {"pair": pair},
                detail=file.path.name,
                check=partial(_check, [file], pair),
            ),
            priority,
        )
        for file, priority in dictionary_files(experiment.dictionaries)
    ]


def inflections(source: str) -> list[Any]:
    """What a shipped engine knows of the language's forms."""
    folders = shipped_folder("dictionaries", source, "ja")
    return [form for folder in folders for form in read_yaml(folder / LANGUAGE_FILE).get("forms", [])]


def glossary_step(experiment: Experiment) -> Step | None:
    if not experiment.glossary and not experiment.do_not_translate:
        return None
    files = list(dictionary_files(experiment.glossary))
    arguments = {
        "files": [_described(file) | {"priority": priority} for file, priority in files],
        "kept": experiment.do_not_translate,
        "pair": experiment.pair,
        "forms": inflections(experiment.pair[0]),
        "pretokenized": experiment.pretokenized,
    }
    check = partial(_check, [file for file, _ in files], experiment.pair)
    return Step("Train", "pipeline.stages.glossary:gather", arguments, detail="glossary", check=check)
