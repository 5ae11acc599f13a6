"""One form for each character, whatever its width."""

import re
import unicodedata

# Full-width ASCII and half-width kana only: NFKC at large would also flatten m² and ①. The wave ～ is no tilde.
_OTHER_WIDTH = re.compile("[\uff01-\uff5d\uff61-\uff9f]+")
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u200b\ufeff]+")
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7E)}  # for str.translate


def usual_width(text: str) -> str:
    """ASCII letters, digits and signs, and full-width kana."""
    return _OTHER_WIDTH.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def normalise(line: str) -> str:
    """NFC in the usual widths, with each run of spaces and control characters as one space."""
    return _BLANKS.sub(" ", unicodedata.normalize("NFC", usual_width(line))).strip()
