"""Finds the outside tool that a backend needs, or says how to get it."""

from pathlib import Path

from pipeline.experiment import backends
from pipeline.text.codes import language_of
from wrappers import apertium, berkeley, command, eflomal, fast_align, kenlm_programs, spacy_nlp, stanza_nlp
from wrappers.moses import existing, programs
from wrappers.tool import Tool


def spacy_model(backend: backends.Spacy, language: str, folder: Path) -> str | Path:
    """A folder beside the experiment file, or else the name of an installed model."""
    name = backend.model or f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"
    return (folder / name).resolve() if (folder / name).is_dir() else name


def find_tool(backend: backends.Backend, language: str, folder: Path) -> Tool | None:
    """None for a backend that runs no tool. `folder` holds the experiment file. Raises ToolError."""
    match backend:
        case backends.Command():
            return command.find(backend.command, folder)
        case backends.StanzaSegmenter():
            models = stanza_nlp.Models(language_of(backend.language or language), backend.folder, backend.package)
            return stanza_nlp.find(models, "segmentation")
        case backends.StanzaParser():
            return stanza_nlp.find(stanza_nlp.Models(language, backend.folder, backend.package), backend.trees)
        case backends.Berkeley():
            return berkeley.find(backend.jar, backend.grammar)
        case backends.Spacy():
            return spacy_nlp.find(spacy_model(backend, language, folder))
        case backends.FastAlign():
            return fast_align.find(backend.folder)
        case backends.Eflomal():
            return eflomal.find()
        case backends.KenLM():
            return kenlm_programs.find(backend.folder)
        case backends.Moses():
            if backend.ini:
                return existing.find(backend.home, backend.ini, backend.name)
            return programs.find(backend.home, backend.name)
        case backends.Apertium():
            return apertium.find(backend.mode, backend.folder)
    return None
