"""What an update takes over from the run that it updates."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.experiment.steps import Step, Stored


@dataclass(frozen=True)
class Earlier:
    """Steps are matched by recipe, so one that would differ for any reason but the training corpus is made anew."""

    entries: dict[str, Path] = field(default_factory=dict)  # by recipe; none unless this run is an update

    def entry(self, step: Step) -> Stored | None:
        return Stored(self.entries[step.recipe]) if self.entries and step.recipe in self.entries else None

    def kept(self, step: Step) -> Step:
        """A copy, so that the new model does not need the old one's cache."""
        if not (entry := self.entry(step)):
            return step
        changes = {"function": "pipeline.stages.keep:keep_entry", "arguments": {"entry": entry}}
        return replace(step, **changes, detail=f"{step.detail} kept".strip(), stands_for=step)  # type: ignore[arg-type]

    def given_to(self, step: Step) -> Step:
        """For a stage that takes `earlier`, and keeps a part of it."""
        if not (entry := self.entry(step)):
            return step
        return replace(step, arguments=step.arguments | {"earlier": entry}, stands_for=step)

    def continued(self, step: Step, function: str, *inputs: Step) -> Step:
        """`function` takes the step's place, and gets as `earlier` the old entries of the inputs and of the step."""
        if not all(entries := list(map(self.entry, (*inputs, step)))):
            return step
        return replace(step, function=function, arguments=step.arguments | {"earlier": entries}, stands_for=step)
