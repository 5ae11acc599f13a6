"""A blind sheet for people to judge two systems, and its score. It needs no key: the texts say whose they are."""

import random
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.datavalidation import DataValidation
from scipy.stats import binomtest

from pipeline.errors import InputError
from pipeline.evaluate.compare import Comparison
from pipeline.text.lines import read_bytes
from pipeline.text.width import normalise

HEADER = ["Line", "Source", "Reference", "Translation 1", "Translation 2", "Better: 1, 2 or tie"]
_WIDTHS = [7, 45, 45, 45, 45, 20]


def _storable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def write_sheet(path: Path, comparison: Comparison, size: int) -> int:
    """Of the lines that differ. Returns how many it holds."""
    if not comparison.sources and not comparison.references:
        raise InputError("judges need the source or a reference; name one with --source or --reference")
    pairs = enumerate(zip(*(output.lines for output in comparison.outputs), strict=True))
    differing, chance = (
        [(line, pair) for line, pair in pairs if len(set(map(normalise, pair))) > 1],
        random.SystemRandom(),
    )
    book = Workbook()
    sheet = book.active
    sheet.append(HEADER)
    for line, pair in chance.sample(differing, min(size, len(differing))):
        shown = (own[line] if own else "" for own in (comparison.sources, comparison.references))
        sheet.append([line + 1, *map(_storable, [*shown, *chance.sample(pair, 2)]), None])
    for column, width in zip(sheet.iter_cols(), _WIDTHS, strict=True):
        sheet.column_dimensions[column[0].column_letter].width, column[0].font = width, Font(bold=True)
        for cell in column:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            if isinstance(cell.value, str):  # or one that starts with = would be a formula
                cell.data_type, cell.quotePrefix = "s", True
    choices = DataValidation(type="list", formula1='"1,2,tie"', sqref=f"F2:F{sheet.max_row + 1}")
    sheet.add_data_validation(choices)
    sheet.freeze_panes = "A2"
    book.save(path)
    return sheet.max_row - 1


def _verdicts(path: Path, comparison: Comparison) -> Iterator[str]:
    content = BytesIO(read_bytes(path))
    try:
        rows = list(load_workbook(content, data_only=True).worksheets[0].iter_rows(values_only=True))
    except Exception as error:  # from the zip archive, the XML or the workbook
        raise InputError(f"{path}: is not an xlsx workbook that can be read: {error}") from None
    cells = [[normalise("" if value is None else str(value)) for value in row] for row in rows]
    first = next((index for index, row in enumerate(cells) if {HEADER[0], *HEADER[3:]} <= set(row)), None)
    if first is None:
        raise InputError(f"{path}: no row has the headings {', '.join([HEADER[0], *HEADER[3:]])}")
    columns = [cells[first].index(name) for name in (HEADER[0], *HEADER[3:])]
    for number, row in enumerate(cells[first + 1 :], first + 2):
        line, *texts, verdict = (row[column] for column in columns)
        if not line and not verdict:
            continue
        is_known = line.isdecimal() and 0 < int(line) <= len(comparison.outputs[0].lines)
        own = [normalise(_storable(output.lines[int(line) - 1])) for output in comparison.outputs if is_known]
        if sorted(own) != sorted(texts):
            raise InputError(f"{path}:{number}: these are not the two systems' translations of line {line}")
        if (verdict := verdict.lower().removesuffix(".0")) not in ("1", "2", "tie", ""):
            raise InputError(f"{path}:{number}: '{verdict}' is not 1, 2 or tie")
        yield "AB"[own.index(texts[int(verdict) - 1])] if verdict.isdigit() else verdict


def score_sheet(path: Path, comparison: Comparison) -> Iterator[str]:
    counts = Counter(_verdicts(path, comparison))
    decided = counts["A"] + counts["B"]
    if not (judged := decided + counts["tie"]):
        raise InputError(f"{path}: no row is judged")
    for letter, output in zip("AB", comparison.outputs, strict=True):
        yield f"{letter} is better in {counts[letter]}: {output.name}"
    yield f"Ties: {counts['tie']}. Not judged: {counts['']}."
    chance = binomtest(counts["B"], decided).pvalue if decided else 1.0
    yield f"Pairwise score of B: {100 * (counts['B'] - counts['A']) / judged:+.1f}. Sign test: p = {chance:.3f}"
