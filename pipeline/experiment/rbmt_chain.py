"""The first link of `rbmt` and `spe`."""

from pathlib import Path

from pipeline.digests import digest_of
from pipeline.errors import InputError
from pipeline.experiment import backends
from pipeline.experiment.chain import Chain
from pipeline.experiment.corpora import plain_side
from pipeline.experiment.shared_steps import Shared
from pipeline.experiment.steps import LOG, File, Part, Step
from pipeline.preorder.rules import load_rules
from pipeline.rbmt.dictionary_files import LANGUAGE_FILE, dictionary_paths, read_dictionary
from pipeline.shipped_data import shipped_folder
from pipeline.text.corpus import read_side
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
    shared, train = chain.shared, chain.shared.corpora.train
    experiment = shared.experiment
    pair = experiment.pair
    if not has_rbmt(shared):
        raise InputError(
            f"{chain.system} needs an RBMT engine, and none is embedded for {'-'.join(pair)}; "
            "name an outside one under `backends: {rbmt: ...}`"
        )
    user = [(path, given.encoding) for given in experiment.dictionaries for path in dictionary_paths(given.path)]
    parser = shared.parser()
    arguments = {
        "source": pair[0],
        "target": pair[1],
        "rules": load_rules([*shipped_folder("rules", *pair), *experiment.rules], "transfer").to_json(),
        "shipped": list(map(File, _shipped_dictionaries(shared))),
        "user": [(File(path), encoding) for path, encoding in user],
        "terms_from": (train, shared.parses(parser, "train"), shared.links(train)) if backend.terms else None,
    }

    def check() -> None:
        for path, encoding in user:
            read_dictionary(path, encoding, pair)

    engine = Step("Train", "pipeline.stages.train_rbmt:build", arguments, chain.system, check=check)
    return chain.then(Part("rbmt", {"engine": engine}), parser)


def _through_files(chain: Chain, backend: backends.ExchangedFiles) -> Chain:
    """A file is named by a digest of its lines, so that a translation of other text is never taken for its own."""
    experiment, corpora = chain.shared.experiment, chain.shared.corpora

    def table(split: str) -> Step:
        raw = read_side(plain_side(corpora.source_files[split]))
        lines = list(dict.fromkeys(filter(None, map(normalise, raw))))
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
