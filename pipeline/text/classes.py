"""Classes that stand for rare tokens which are copied, not translated, so that models can learn their contexts."""

from pipeline.text.spans import span_kind

CLASSES = ["<call>", "<code>", "<year>", "<integer>", "<number>", "<latin>", "<word>"]
RARE_BELOW = 10  # occurrences in the training text


def token_class(token: str) -> str:
    kind = span_kind(token)
    if kind == "code":
        return "<call>" if token.endswith(")") else "<code>"
    if kind == "number":
        return "<number>" if not token.isdigit() else "<year>" if len(token) == 4 else "<integer>"
    return "<latin>" if token.isascii() and token[0].isalpha() else "<word>"
