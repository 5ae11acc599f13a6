"""Our side of the decoding benchmarks: FOLDER DISTORTION_LIMIT|chart BEAM. Tokens in; score and translation out."""

import sys
from pathlib import Path

from pipeline.lm.query import LanguageModel
from pipeline.text.lines import read_json

folder, kind, beam = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
lms, weights = {"lm": LanguageModel(folder / "lm.bin")}, read_json(folder / "report.json")["weights"]
sentences = [line.split(" ") for line in sys.stdin.buffer.read().decode().split("\n")[:-1]]
if kind == "chart":
    from pipeline.smt.chart.decoder import ChartDecoder
    from pipeline.smt.chart.spans import all_spans

    found = ChartDecoder(folder, lms).decode(sentences, all_spans(len(sentences), 20), weights, beam)
else:
    from pipeline.smt.phrase.decoder import PhraseDecoder

    found = PhraseDecoder(folder, lms, int(kind)).decode(sentences, weights, beam)
for score, tokens in zip(found.scores.tolist(), found.best(), strict=True):
    print(score, " ".join(tokens))
