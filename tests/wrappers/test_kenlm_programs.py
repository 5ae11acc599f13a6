import kenlm
import pytest

from tests.wrappers.awkward import FOLDER, TOKENS
from wrappers import kenlm_programs
from wrappers.process import ToolError

RESERVED = ("<s>", "</s>", "<unk>")


def test_missing_programs_point_to_their_makers(tmp_path):
    with pytest.raises(ToolError, match="lmplz.*github.com/kpu/kenlm"):
        kenlm_programs.find(tmp_path)


@pytest.mark.backends
def test_a_tiny_text_of_duplicates_gives_a_model_that_knows_every_token(tmp_path):
    folder = tmp_path / FOLDER
    folder.mkdir()
    tokens = [token for token in TOKENS if token not in RESERVED]
    kenlm_programs.estimate(None, [tokens, [], tokens], folder / "arpa", folder / "log", order=6, memory="100M")
    kenlm_programs.build_binary(None, folder / "arpa", folder / "binary", folder / "log")
    model = kenlm.Model(str(folder / "binary"))
    assert model.order == 6
    assert all(token in model for token in tokens)
    assert model.score(" ".join(tokens)) > model.score(" ".join(reversed(tokens)))
    assert sorted(file.name for file in folder.iterdir()) == ["arpa", "binary", "log"]


@pytest.mark.backends
@pytest.mark.parametrize("token", RESERVED)
def test_a_reserved_token_is_reported(tmp_path, token):
    with pytest.raises(ToolError, match=f"(?s)^lmplz .*{token}"):
        kenlm_programs.estimate(None, [["a", token]], tmp_path / "arpa", tmp_path / "log", order=3, memory="100M")
