"""The LibreTranslate HTTP API, and a page to try a sentence."""
