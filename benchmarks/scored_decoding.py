"""Our side of decoding.py: FOLDER DISTORTION_LIMIT BEAM. Tokens in; the model score and the translation out."""

import sys
from pathlib import Path

from pipeline.lm.query import LanguageModel
from pipeline.smt.phrase.decoder import PhraseDecoder
from pipeline.text.lines import read_json

folder, limit, beam = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
decoder = PhraseDecoder(folder, {"lm": LanguageModel(folder / "lm.bin")}, limit)
sentences = [line.split(" ") for line in sys.stdin.buffer.read().decode().split("\n")[:-1]]
found = decoder.decode(sentences, read_json(folder / "report.json")["weights"], beam)
for score, tokens in zip(found.scores.tolist(), found.best(), strict=True):
    print(score, " ".join(tokens))
