"""From word ids to a language model file."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.arrays import Rows
from pipeline.lm import kneser_ney
from pipeline.lm.arpa import write_arpa
from pipeline.lm.write import write_probing
from pipeline.lm.write_lsh import write_lsh


def train_lm(
    text: Rows,
    words: list[str],
    path: Path,
    order: int,
    prune: Sequence[int] = (0,),
    arpa: Path | None = None,
    lossy: bool = False,
) -> list[int]:
    """Write the probing or the LSH file, and ARPA text if asked. Returns the number of n-grams of each order.

    `words` start with the marks, as encode_for_lm gives them.
    """
    with TemporaryDirectory(dir=path.parent) as scratch:
        model = kneser_ney.estimate(text, words, order, prune, Path(scratch))
        (write_lsh if lossy else write_probing)(path, model)
        if arpa:
            write_arpa(arpa, model)
    return model.sizes
