"""The first link of `rbmt` and `spe`."""

from pathlib import Path

from pipeline.dictionary.files import LANGUAGE_FILE, dictionary_paths
from pipeline.dictionary.patterns import read_patterns
from pipeline.digests import digest_of
from pipeline.errors import InputError
from pipeline.experiment import backends
from pipeline.experiment.chain import Chain
from pipeline.experiment.dictionaries import compiled_dictionaries, dictionary_files
from pipeline.experiment.shared_steps import Shared
from pipeline.experiment.steps import LOG, File, Part, Step
from pipeline.preorder.rules import load_rules
from pipeline.shipped_data import shipped_folder
from pipeline.text.width import normalise


def _shipped_dictionaries(shared: Shared) -> list[Path]:
    folders = shipped_folder("dictionaries", *shared.experiment.pair)
    return [path for folder in folders for path in (folder / LANGUAGE_FILE, *dictionary_paths(folder))]


def has_rbmt(shared: Shared) -> bool:
    return not isinstance(shared.backends.rbmt, backends.EmbeddedRBMT) or bool(_shipped_dictionaries(shared))


def with_rbmt(chain: Chain) -> Chain:
    shared, backend = chain.shared, chain.shared.backends.rbmt
    if isinstance(backend, backends.EmbeddedRBMT):
        return _embedded(chain, backend)
    if isinstance(backend, backends.ExchangedFiles):
        return _through_files(chain, backend)
    arguments = {"target": shared.corpora.target_language, "folder": shared.folder, "log": LOG}
    return chain.then(Part(backend.name, arguments | backend.model_dump(exclude={"name"}), shared.tool(backend)))


def _embedded(chain: Chain, backend: backends.EmbeddedRBMT) -> Chain:
    shared = chain.shared
    experiment = shared.experiment
    pair = experiment.pair
    if not has_rbmt(shared):
        raise InputError(
            f"{chain.system} needs an RBMT engine, and none is embedded for {'-'.join(pair)}; "
            "name an outside one under `backends: {rbmt: ...}`"
        )
    parser, dictionaries = _parser(shared), compiled_dictionaries(experiment)
    files = [file.path for file, _ in sorted(dictionary_files(experiment.dictionaries), key=lambda pair: pair[1])]
    arguments = {
        "pair": pair,
        "rules": load_rules([*shipped_folder("rules", *pair), *experiment.rules], "transfer").to_json(),
        "shipped": list(map(File, _shipped_dictionaries(shared))),
        "dictionaries": dictionaries,
        "corpus": term_corpus(shared) if backend.terms or dictionaries else None,
        "patterns": [pattern for path in reversed(files) for pattern in read_patterns(path)],
        "domain": experiment.domain,
        "terms": backend.terms,
    }
    engine = shared.kept(Step("Train", "pipeline.stages.train_rbmt:build", arguments, chain.system))
    # A file of trees has none for the slots of a pattern.
    slot_parser = None if isinstance(shared.backends.parser, backends.TreeFile) else parser
    link = Part("rbmt", {"engine": engine, "dictionaries": dictionaries, "parser": slot_parser})
    return chain.then(link, parser)


def _parser(shared: Shared) -> Part | None:
    """The Korean engine reads morphemes, and needs no parse."""
    return None if shared.experiment.pair[0] == "ko" else shared.parser()


def term_corpus(shared: Shared) -> tuple[Step, Step | None, Step]:
    """The training text, its parses and its links."""
    train, parser = shared.corpora.train, _parser(shared)
    return train, shared.parses(parser, "train") if parser else None, shared.links(train)


def _through_files(chain: Chain, backend: backends.ExchangedFiles) -> Chain:
    """A file is named by a digest of its lines, so that a translation of other text is never taken for its own."""
    experiment, corpora = chain.shared.experiment, chain.shared.corpora

    def table(split: str) -> Step:
        lines = list(dict.fromkeys(filter(None, map(normalise, corpora.sources.source_lines(split)))))
        stem = f"{split}-{digest_of(lines)[:8]}"
        request, answer = (backend.folder / f"{stem}.{code}" for code in (experiment.source, experiment.target))
        if answer.is_file():
            function, files = "receive", {"answer": File(answer), "encoding": backend.encoding}
        else:
            function, files = "ask", {"request": request, "answer": answer}
        return Step("Train", f"pipeline.stages.exchange:{function}", {"lines": lines, **files}, chain.system, split)

    def link(*tables: Step) -> Part:
        return Part("files", {"target": corpora.target_language, "tables": tables})

    tables = {split: table(split) for split in corpora.source}
    held_out = link(*(step for split, step in tables.items() if split != "train"))
    return chain.then(held_out, link_for=lambda split: link(tables[split]))
