"""Input that outside tools are known to mishandle."""

SIGNS = ["|", "|||", "[]", "(((", "[X]", "[X][X]", "-LRB-", "<s>", "</s>", "<unk>", "&amp;", "<", "Hi/Hello", "x@y"]
TOKENS = [*SIGNS, "^a$", "\\", '"', "'", "#", "~", "{{", "<eps>", "NULL", "%s", "{name}", "3.5\u00a0mm", "モータ"]
NOT_LINE_ENDS = ["\r", "\u2028", "\x85", "\f", "\t", "\0", "\u3000", "\u00a0"]
FOLDER = "a b'c\"d$e 日本語"
