"""The embedded parser for Japanese as a part."""

from pipeline.syntax.japanese_chunks import parse_chunks
from pipeline.systems.link import Parser


def chunks() -> Parser:
    return parse_chunks
