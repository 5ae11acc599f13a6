"""What a step's key covers beside earlier steps, part by part, so that `status` can say which part changed."""

from typing import Any

from pipeline.digests import digest_of
from pipeline.experiment.steps import File, Part, Step, Stored, code_of, describe


def facets(step: Step) -> dict[str, str]:
    found: dict[str, list[Any]] = {"the code or a library": [code_of(step.function, step.tool)]}

    def visit(name: str, value: Any) -> None:
        if isinstance(value, File):
            found.setdefault("the earlier run" if isinstance(value, Stored) else value.path.name, []).append(
                value.digest
            )
        elif isinstance(value, Part):
            found["the code or a library"].append(value.code)
            visit(name, value.arguments)
        elif isinstance(value, dict) and name not in ("rules", "patterns"):
            for key, item in value.items():
                visit(key, item)
        elif isinstance(value, list | tuple):
            for item in value:
                visit(name, item)
        elif not isinstance(value, Step):
            found.setdefault(f"`{name}`", []).append(describe(value))

    visit("", step.arguments)
    return {name: digest_of(values)[:12] for name, values in found.items()}
