"""A system as a chain of links, with the step that applies each link to each split."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pipeline.experiment.shared_steps import Shared
from pipeline.experiment.steps import Part, Step


@dataclass(frozen=True)
class Chain:
    shared: Shared
    system: str
    links: list[dict[str, Part | None]]  # each link with its parser, as a trained model stores them
    output: dict[str, Step]  # of the last link, by split
    target: Part  # the language that it writes
    ending: str  # of that language's files
    second: "Chain | None" = None  # what gives its translation into a second target

    @classmethod
    def start(cls, shared: Shared, system: str) -> "Chain":
        return cls(shared, system, [], shared.corpora.source, shared.corpora.target_language, shared.experiment.target)

    def then(
        self,
        link: Part,
        parser: Part | None = None,
        stage: str = "Translate",
        link_for: Callable[[str], Part] | None = None,
    ) -> "Chain":
        """With one more link. `link_for` gives the part that serves a split, where it needs less than `link`."""
        corpora = self.shared.corpora
        detail = "" if self.target is corpora.target_language else self.ending

        def step(split: str) -> Step:
            arguments: dict[str, Any] = {
                "link": link_for(split) if link_for else link,
                "given": self.output[split],
                "parses": self.shared.parses(parser, split) if parser else None,
            }
            if stage == "Translate" and split != "train":
                arguments |= {"target": self.target, "source": corpora.source[split]}
            return Step(stage, "pipeline.stages.translate:apply_link", arguments, self.system, split, detail=detail)

        links = [*self.links, {"link": link, "parser": parser}]
        return replace(self, links=links, output={split: step(split) for split in self.output})
