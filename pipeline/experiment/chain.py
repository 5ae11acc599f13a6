"""A system as a chain of links, with the steps that apply them to each split."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pipeline.experiment.shards import Portion, by_shards
from pipeline.experiment.shared_steps import Shared, parse_step
from pipeline.experiment.steps import Part, Step


@dataclass(frozen=True)
class Chain:
    shared: Shared
    system: str
    target: Part  # the language that it writes
    ending: str  # of that language's files
    links: tuple[dict[str, Part | None], ...] = ()  # each link with its parser, as a trained model stores them
    apply: Callable[[Portion], Step] | None = None  # gives the step of the last link
    train: Step | None = None  # its training text, where that is not what the links make of it
    second: Chain | None = None  # what gives its translation into a second target

    @classmethod
    def start(cls, shared: Shared, system: str) -> Chain:
        return cls(shared, system, shared.corpora.target_language, shared.experiment.target)

    def output(self, split: str) -> Step:
        if split == "train" and self.train:
            return self.train
        corpora = self.shared.corpora
        return by_shards(corpora, split, self.apply) if self.apply else corpora.source[split]

    def then(
        self,
        link: Part,
        parser: Part | None = None,
        stage: str = "Translate",
        link_for: Callable[[str], Part] | None = None,
    ) -> Chain:
        """With one more link. `link_for` gives the part that serves a split, where it needs less than `link`."""
        detail = "" if self.target is self.shared.corpora.target_language else self.ending

        def apply(portion: Portion) -> Step:
            arguments: dict[str, Any] = {
                "link": link_for(portion.split) if link_for else link,
                "given": self.apply(portion) if self.apply else portion.text,
                "parses": parse_step(parser, portion) if parser else None,
            }
            if stage == "Translate" and portion.split != "train":
                arguments |= {"target": self.target, "source": portion.text}
            return portion.step(stage, "pipeline.stages.translate:apply_link", arguments, self.system, detail)

        return replace(self, links=(*self.links, {"link": link, "parser": parser}), apply=apply, train=None)
