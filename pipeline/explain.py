"""Every step from one line to its translation, as text."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pipeline.translator import Translator


def _section(title: str, lines: Iterable[str], depth: int = 0) -> Iterator[str]:
    if listed := list(lines):
        yield f"{'  ' * depth}{title}:"
        yield from (f"{'  ' * (depth + 1)}{line}" for line in listed)


def explanation(translator: Translator, line: str) -> Iterator[str]:
    """A link that has an `explain` gives its sections. One that systems share is shown once."""
    (translation,) = translator.translations([line])
    source, done = translator.part("source").read([line]), dict[object, Any]()
    if translation.candidates:
        yield from _section("tokens", (" | ".join(piece) for piece in source.pieces))
        terms = (match.term for match in translator.glossary.matches(line)) if translator.glossary else ()
        yield from _section("glossary", (f"{term.source} -> {term.target}" for term in terms))
    outputs = translator.outputs(source) if translation.candidates else {}
    for system, output in outputs.items():
        yield from ("", f"{system}:")
        given, so_far = source, tuple[object, ...]()
        for step in translator.links(system):
            link, so_far = step["link"], (*so_far, step["link"])
            if so_far in done:
                yield f"  starts from the output of {done[so_far][1]}"
            else:
                parses = step["parser"](source.pieces) if step["parser"] else None
                done[so_far] = link.translate(given, parses), system
                for title, lines in (link.explain(given, parses) if hasattr(link, "explain") else {}).items():
                    yield from _section(title, lines, 1)
            given = done[so_far][0]
        yield from _section("output", output.lines, 1)
    yield ""
    if len(outputs) > 1:
        yield from _section("selection", translator.part("selector").explain(source, outputs, translator.glossary))
    yield from _section(f"translation, from {translation.system}", [translation.text])
