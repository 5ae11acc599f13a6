"""The commands that use a trained model."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.commands.dictionaries import Dictionaries, Domain
from pipeline.commands.workbench import Output
from pipeline.errors import InputError
from pipeline.formats.kinds import kind_of
from pipeline.text.codes import language_of, split_pair

if TYPE_CHECKING:
    from pipeline.translator import Translator
    from pipeline.untrained import UntrainedTranslator

_MODEL = "The workdir of a finished run, or an exported model."
Model = Annotated[Path, typer.Argument(metavar="DIR", help=_MODEL)]
System = Annotated[str, typer.Option(help="One of the run's systems.")]
Glossaries = Annotated[list[Path] | None, typer.Option(help="Terms that must be used. May be repeated.")]
Memories = Annotated[list[Path] | None, typer.Option(help="A memory whose exact matches win. May be repeated.")]


def translate(
    workdir: Annotated[Path | None, typer.Argument(metavar="[DIR]", help=_MODEL)] = None,
    system: System = "selection",
    glossary: Glossaries = None,
    memory: Memories = None,
    target: Annotated[str, typer.Option(help="The second target of a multi-target system.")] = "",
    pair: Annotated[str, typer.Option(help="In place of DIR: run this pair's RBMT from dictionaries alone.")] = "",
    dictionary: Dictionaries = None,
    domain: Domain = "",
    input: Annotated[
        Path | None, typer.Option(help="UTF-8 text, or a PO or XLIFF file. Default: standard input.")
    ] = None,
    output: Output = None,
) -> None:
    """Translate raw text, a line out for each line in, or fill in a PO or XLIFF file."""
    translator: Translator | UntrainedTranslator
    if workdir and not (pair or dictionary or domain):
        from pipeline import translator as trained

        translator = trained.Translator(workdir, system, glossary or [], memory or [], target)
    elif pair and not (workdir or memory or target) and system in ("rbmt", "selection"):
        from pipeline import untrained

        translator = untrained.UntrainedTranslator(split_pair(pair), dictionary or [], glossary or [], domain)
    else:
        raise InputError(
            "name either DIR, with --system and --memory if you like, or --pair, with --dictionary and --domain"
        )
    if input and (kind := kind_of(input)) in ("po", "xliff"):
        from pipeline.translate_document import translate_document

        added = translate_document(translator.translate, translator.languages, translator.memory, kind, input, output)
        print(f"Added {added} translations, each marked as needing review", file=sys.stderr)
    elif input and kind_of(input) in ("tmx", "xlsx"):
        raise InputError(f"{input}: only plain text, PO and XLIFF can be translated")
    else:
        from pipeline.translate_file import translate_file

        translate_file(translator.translate, input, output)


def explain(
    workdir: Model,
    sentence: Annotated[str | None, typer.Argument(help="Default: each line of standard input.")] = None,
    system: System = "selection",
    glossary: Glossaries = None,
    memory: Memories = None,
) -> None:
    """Show every step from a sentence to its translation."""
    from pipeline.translate_file import translate_file
    from pipeline.translator import Translator

    translator = Translator(workdir, system, glossary or [], memory or [])
    if sentence is None:
        translate_file(lambda lines: [f"{translator.explain(line)}\n" for line in lines], None, None)
    else:
        print(translator.explain(sentence))


def serve(
    workdir: Model,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 5000,
    system: System = "selection",
    glossary: Glossaries = None,
    memory: Memories = None,
    api_key: Annotated[str, typer.Option(envvar="HYBRIDMT_API_KEY", help="A key that requests must carry.")] = "",
    max_characters: Annotated[int, typer.Option(min=1, max=100_000, help="In one request.")] = 20_000,
) -> None:
    """Serve the LibreTranslate HTTP API, and a page to try a sentence."""
    from pipeline.server import app
    from pipeline.translator import Translator

    app.serve(Translator(workdir, system, glossary or [], memory or []), host, port, max_characters, api_key)


def combine(
    outputs: Annotated[list[Path], typer.Argument(help="Two or more translations of one text, a line for each line.")],
    language: Annotated[str, typer.Option(help="Of the translations, if there is no --model.")] = "",
    model: Annotated[Path | None, typer.Option(help="A run whose language models and word pairs are used.")] = None,
    source: Annotated[Path | None, typer.Option(help="The text itself, which counts with --model.")] = None,
    dev: Annotated[list[Path] | None, typer.Option(help="To tune on: one for each output, in their order.")] = None,
    dev_reference: Annotated[Path | None, typer.Option(help="The reference of those.")] = None,
    dev_source: Annotated[Path | None, typer.Option(help="Their source, if there is a --source.")] = None,
    output: Output = None,
) -> None:
    """Select among, and splice, the translations of any engines."""
    from pipeline.combine import files
    from pipeline.translate_file import replacing

    if len(outputs) < 2 or bool(language) == bool(model) or source and not model:
        raise InputError("name two outputs or more, and either --language or --model; --source needs --model")
    if (dev or dev_reference or dev_source) and not (
        len(dev or []) == len(outputs) and dev_reference and bool(dev_source) == bool(source)
    ):
        raise InputError("tuning needs a --dev for each output, a --dev-reference, and with --source a --dev-source")
    tuning = files.Files(dev, dev_source, dev_reference) if dev else None
    with replacing(output) as stream:
        lines, gain = files.combine(files.Files(outputs, source), tuning, model, language_of(language))
        stream.write("".join(f"{line}\n" for line in lines).encode())
    if gain is not None:
        print(f"In cross-validation on dev it gains {gain:+.2f} BLEU over the best output", file=sys.stderr)


def export(workdir: Model, folder: Annotated[Path, typer.Argument(help="A new folder.")]) -> None:
    """Write a model as one folder that works on another machine, without the corpus or the cache."""
    from pipeline.export import export_model

    if tools := export_model(workdir, folder):
        print(f"It also needs these outside tools, where the experiment named them: {', '.join(tools)}")


def export_moses(
    workdir: Model,
    folder: Annotated[Path, typer.Argument(help="A new folder for moses.ini and the models.")],
    system: Annotated[str, typer.Option(help="One of the run's statistical systems.")] = "smt",
) -> None:
    """Write a system's phrase table, language models and weights in Moses' formats."""
    from pipeline.export_moses import export_to_moses

    if left_out := export_to_moses(workdir, system, folder):
        print(f"Left out: {', '.join(left_out)}. Tune the weights again in Moses.")
