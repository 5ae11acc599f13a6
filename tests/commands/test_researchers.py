"""Comparing runs, and looking after the cache."""

import shutil

import pytest
import sacrebleu
from openpyxl import load_workbook
from typer.testing import CliRunner

from pipeline import InputError, Translator
from pipeline.cli import app


@pytest.fixture
def hybridmt(trained, monkeypatch):
    monkeypatch.chdir(trained.folder)
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False).output


def test_compare_runs_and_files(trained, hybridmt):
    said, scores = hybridmt("compare", "work:rbmt", "work/output/smt.ja"), trained.results()["systems"]
    rows = {line.split()[0]: line.split()[1:] for line in said.splitlines()[4:9]}
    assert rows["BLEU"][:2] == [f"{scores[name]['bleu']:.2f}" for name in ("rbmt", "smt")]
    spaced = [
        " ".join(sacrebleu.BLEU(tokenize="ja-mecab").tokenizer(line).split()) for line in trained.lines("test.ja")
    ]
    assert list(rows) == ["BLEU", "chrF", "RIBES", "NIST", "TER"] and "B loses most: line" in said
    trained.write("spaced.ja", spaced)
    same = hybridmt("compare", "test.ja", "spaced.ja", "--reference", "test.ja", "--language", "ja", "--scoring", "wat")
    assert "BLEU     100.00   100.00    +0.00   1.000" in same and "TER        0.00" in same


def test_compare_refuses_different_test_sets(trained, hybridmt):
    shutil.copytree(trained.workdir, "other")
    trained.write("other/scored-sets/test.en", trained.lines("test.en")[::-1])
    for arguments, message in [
        (["work", "other"], "different test sets: their sources differ at line 1"),
        (["work", "dev.ja"], "work 10, dev.ja 12"),
        (["work", "work:smt", "--reference", "dev.ja"], "their references differ"),
        (["work", "work:smtt"], "did you mean 'smt'"),
        (["test.ja", "test.ja", "--language", "ja"], "no references"),
    ]:
        with pytest.raises(InputError, match=message):
            hybridmt("compare", *arguments)


def test_a_blind_sheet_goes_out_and_comes_back(trained, hybridmt):
    trained.write("a", [f"=1+{number}\x0b" for number in range(40)])
    trained.write("b", [*(f"@good {number}" for number in range(39)), "=1+39"])
    hybridmt("compare", "a", "b", "--source", "a", "--sheet", "sheet.xlsx")
    book = load_workbook("sheet.xlsx")
    rows = list(book.active.iter_rows(min_row=2))
    assert len(rows) == 39 and not any(cell.data_type == "f" for row in rows for cell in row)
    assert [row[0].value for row in rows] != list(range(1, 40)) and {row[3].value[0] for row in rows} == {"=", "@"}
    for row in rows[:10]:
        row[5].value = 1 if "good" in row[3].value else 2
    rows[10][5].value = " Tie"
    book.save("sheet.xlsx")
    assert hybridmt("compare", "a", "b", "--judged", "sheet.xlsx").splitlines() == [
        *["A is better in 0: a", "B is better in 10: b", "Ties: 1. Not judged: 28."],
        f"Pairwise score of B: +{100 * 10 / 11:.1f}. Sign test: p = {2 / 2**10:.3f}",
    ]
    with pytest.raises(InputError, match="sheet.xlsx:2: these are not the two systems' translations"):
        hybridmt("compare", "a", "a", "--judged", "sheet.xlsx")


def test_status_says_why(trained, hybridmt):
    def states():
        rows = (line.partition("  ") for line in hybridmt("status", "experiment.yaml").splitlines()[:-1])
        return {title: state.strip() for title, _, state in rows if state.strip() != "cached"}

    assert states() == {}
    (trained.entry("Train spe") / "keys.npy").write_bytes(b"")
    trained.write("test.en", trained.lines("test.en")[::-1])
    trained.settings["systems"][3]["beam"] = 31
    trained.configure(systems=[*trained.settings["systems"], "hiero"])
    assert states().items() >= {
        ("Train spe", "stale: its files were changed or are missing"),
        ("Tune spe", "stale: it follows Train spe"),
        ("Segment test en", "stale: test.en changed"),
        ("Parse test", "stale: it follows Segment test en"),
        ("Tune smt", "stale: `beam` changed"),
        ("Train hiero", "missing"),
    }


def test_clean_frees_only_what_no_experiment_uses(trained, hybridmt):
    def entries():
        return {path.parent.name for path in (trained.folder / "shared").glob("*/manifest.json")}

    shutil.move(trained.workdir / "cache", "shared")
    shutil.rmtree("shared/users")
    (trained.folder / "shared" / "my-notes").mkdir()
    systems, everything = trained.settings["systems"], entries()
    for name, own in ("other", systems[:1]), ("work", systems[3:]):
        trained.workdir = trained.folder / name
        trained.configure(cache="shared", systems=own)
        trained.run()
    kept, both = trained.entry("Train smt").name, entries()
    assert hybridmt("clean", "--dry-run").startswith("Would free") and entries() == both
    shutil.move("other", "moved")
    assert "--forget-missing" in hybridmt("clean", "work") and kept in entries() and everything - entries()
    assert Translator("moved").translate(["Open the file."]) == ["ファイルを開きます。"]
    hybridmt("clean", "work", "--forget-missing")
    assert entries() == {step["entry"] for step in trained.results()["steps"]} and trained.run() == set()
    assert (trained.folder / "shared" / "my-notes").exists()
