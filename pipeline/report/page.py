"""The report as one file, with its style and script inside."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(title: str, results: dict[str, Any], sentences: dict[str, str]) -> str:
    """`sentences` is by test set, from analysis.as_script_data."""
    pages = Environment(
        loader=PackageLoader("pipeline.report", "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    sets = {results["set"]: results, **results["sets"]}
    return pages.get_template("report.html").render(title=title, results=results, sets=sets, sentences=sentences)
