"""A PO or XLIFF file through a translator."""

from functools import partial
from pathlib import Path

from pipeline.formats.memory import Memory
from pipeline.formats.po import Catalogue
from pipeline.formats.segments import Translate, translate_jobs
from pipeline.formats.xliff import Xliff
from pipeline.translate_file import BATCH, replacing


def translate_document(
    translate: Translate,
    languages: tuple[str, str],
    memory: Memory | None,
    kind: str,
    source: Path,
    target: Path | None,
) -> int:
    """Returns the number of translations added."""

    def in_batches(lines: list[str]) -> list[str]:
        distinct = list(dict.fromkeys(lines))
        outputs = (
            line for start in range(0, len(distinct), BATCH) for line in translate(distinct[start : start + BATCH])
        )
        return list(map(dict(zip(distinct, outputs, strict=True)).__getitem__, lines))

    document = Xliff(source) if kind == "xliff" else Catalogue(source)
    with replacing(target) as stream:
        content, added = document.fill(languages, partial(translate_jobs, in_batches, memory))
        stream.write(content)
    return added
