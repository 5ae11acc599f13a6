"""Systems applied to text in memory, as `translate` and the glossary need them."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any

from pipeline.text.language import Language
from pipeline.text.pieces import Text, join_texts

if TYPE_CHECKING:
    from pipeline.glossary.terms import Glossary

Links = Sequence[dict[str, Any]]  # each with its `link`, and its `parser` or None


def apply_links(links: Links, source: Text, done: dict[object, Any]) -> Text:
    """Through `done`, systems that start with the same objects share that work on one text, as they do in a run."""
    text, so_far = source, tuple[object, ...]()
    for step in links:
        link, parser = step["link"], step["parser"]
        if parser not in done:
            done[parser] = parser(source.pieces) if parser else None
        so_far += (link,)
        if so_far not in done:
            done[so_far] = link.translate(text, done[parser])
        text = done[so_far]
    return text


class Runner:
    def __init__(self, source: Language, target: Language) -> None:
        self._source, self._target = source, target

    def run(self, links: Links, source: Text, done: dict[object, Any]) -> Text:
        return self._target.write(apply_links(links, source, done), source)

    def translator(self, links: Links) -> Callable[[Sequence[str]], Sequence[str]]:
        return lambda lines: self.run(links, self._source.read(lines), {}).lines

    def with_terms(self, links: Links, glossary: Glossary, source: Text, output: Text) -> Text:
        """Lines that the glossary changes are segmented anew, for selection."""
        from pipeline.glossary.binding import bind

        lines = bind(glossary, source.lines, output.lines, self.translator(links))
        changed = [at for at, line in enumerate(lines) if line != output.lines[at]]
        places = dict(zip(changed, count(len(lines))))
        both = join_texts([output, self._target.read([lines[at] for at in changed])])
        return both.take([places.get(at, at) for at in range(len(lines))])
