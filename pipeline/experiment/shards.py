"""Work that treats each line alone, as one step for each shard of a split and one that joins them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from pipeline.experiment.corpora import Corpora
from pipeline.experiment.steps import Step, Within


class Portion(NamedTuple):
    """A split's source text, or one shard of it."""

    split: str
    text: Step | Within
    label: str = ""

    def step(self, stage: str, function: str, arguments: dict[str, Any], system: str = "", detail: str = "") -> Step:
        return Step(stage, function, arguments, system, self.split, detail=f"{detail} {self.label}".strip())


def by_shards(corpora: Corpora, split: str, work: Callable[[Portion], Step]) -> Step:
    """The result for the whole split. The module of `work`'s function has the `join` for its results.

    An update works only on the training lines that are new.
    """
    source, count = corpora.source[split], corpora.shard_count(split)
    whole = work(Portion(split, source))
    done = corpora.earlier.entry(whole) if split == "train" else None
    if not done and count == 1:
        return whole
    arguments = {"source": source, "count": count, "done": done and corpora.earlier.entry(source)}
    cut = Step(
        "Segment", "pipeline.stages.cut:cut", arguments, split=split, detail=f"{source.detail} into shards".strip()
    )
    shards = [work(Portion(split, Within(cut, str(at)), f"shard {at + 1} of {count}")) for at in range(count)]
    joining = {"source": source, "cut": cut, "shards": [*shards, done] if done else shards}
    return replace(whole, function=f"{whole.function.split(':')[0]}:join", arguments=joining, stands_for=whole)
