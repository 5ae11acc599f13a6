"""The embedded parser for Japanese as a part."""

from pipeline.syntax.forest import Parser
from pipeline.syntax.japanese_chunks import parse_chunks


def chunks() -> Parser:
    return parse_chunks
