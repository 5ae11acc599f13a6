import json
import resource
import shutil
import signal
import subprocess
import sys

import pytest
import sacrebleu

from pipeline.sealed import sealed
from pipeline.tasks.run import lock_workdir, unlock_workdir
from pipeline.workdir import read_model

LUIGI = "luigi", "--module", "pipeline"
RUN_ALL = *LUIGI, "RunAll", "--config", "experiment.yaml"
SYSTEMS = ["rbmt", "spe", "preorder-smt", "smt", "selection"]


def outputs(workdir):
    return {path.name: path.read_bytes() for path in (workdir / "output").iterdir()}


def test_results_are_sacrebleus_scores_of_the_output_files(trained):
    finished = trained.command("hybridmt", "run", "experiment.yaml")
    results = trained.results()
    assert finished.returncode == 0 and list(results["systems"]) == SYSTEMS
    for system, scores in results["systems"].items():
        lines = trained.lines(f"work/output/{system}.ja")
        bleu = sacrebleu.corpus_bleu(lines, [trained.lines("test.ja")], tokenize="ja-mecab").score
        assert scores["bleu"] == pytest.approx(bleu) and bleu > 3
        assert f"{bleu:.2f}" in finished.stdout.decode()
    assert sum(results["chosen"].values()) == 10


@pytest.mark.parametrize("system", SYSTEMS)
def test_translate_gives_the_bytes_of_the_run_from_the_model_alone(trained, tmp_path, system):
    source = (trained.folder / "test.en").read_bytes()
    moved = shutil.move(trained.workdir, tmp_path / "移動 'した'")
    for path in trained.folder.iterdir():
        path.unlink()
    finished = trained.command("hybridmt", "translate", moved, "--system", system, given=source, env={"LC_ALL": "C"})
    assert (finished.stdout, finished.stderr) == (outputs(moved)[f"{system}.ja"], "")


def test_a_failed_translation_leaves_the_output_file_as_it_was(trained):
    (trained.folder / "bad.en").write_bytes(b"Open the file.\n\xff\n")
    trained.write("out.ja", ["earlier"])
    finished = trained.command("hybridmt", "translate", "work", "--input", "bad.en", "--output", "out.ja")
    assert finished.returncode == 1 and finished.stderr.startswith("error: bad.en:2: not UTF-8")
    assert trained.lines("out.ja") == ["earlier"]
    trained.command("hybridmt", "translate", "work", "--input", "test.en", "--output", "test.en")
    assert trained.lines("test.en") == trained.lines("work/output/selection.ja")


def test_translate_refuses_what_it_cannot_trust(trained):
    def refusal(*arguments):
        finished = trained.command("hybridmt", "translate", *arguments, given=b"Open it.\n")
        assert finished.returncode == 1 and not finished.stdout
        return finished.stderr

    assert "no finished run" in refusal("nowhere")
    assert "did you mean 'spe'" in refusal("work", "--system", "spee")
    (trained.entry("Train smt") / "keys.npy").write_bytes(b"")
    assert "is missing or was changed" in refusal("work", "--system", "smt")
    model = read_model(trained.workdir)
    (trained.workdir / "model.json").write_text(json.dumps(sealed(model | {"format_version": 2})))
    assert "needs a later hybridmt" in refusal("work")


def test_workers_threads_and_a_kill_change_no_byte(trained):
    workdir = "別の 'work'"
    first = trained.start(*RUN_ALL, "--workdir", workdir, env={"HYBRIDMT_THREADS": "1", "LC_ALL": "C"})
    next(line for line in first.stderr if b"Align" in line)
    first.kill()
    assert first.wait() == -signal.SIGKILL
    (trained.folder / workdir / "cache" / "unfinished" / "dead" / "new").mkdir(parents=True)
    second = trained.command(*RUN_ALL, "--workdir", workdir, "--workers", 2, env={"HYBRIDMT_THREADS": "3"})
    assert second.returncode == 0 and "Segment train" not in second.stderr
    assert outputs(trained.folder / workdir) == outputs(trained.workdir)
    assert not list((trained.folder / workdir / "cache" / "unfinished").iterdir())


def test_a_failed_write_fails_the_run_and_the_next_one_resumes(trained):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    table = trained.entry("Train smt")
    shutil.rmtree(table)
    failed = trained.command(*RUN_ALL, preexec_fn=small_files)
    assert failed.returncode != 0 and "error: Train smt" in failed.stderr and "Traceback" not in failed.stderr
    assert not table.exists()
    assert trained.run() == {"Train smt"}


def test_a_second_run_in_a_workdir_is_refused(trained):
    lock_workdir(trained.workdir, shared=True)
    second = trained.command(*RUN_ALL)
    unlock_workdir(trained.workdir)
    assert second.returncode != 0 and "another run is using" in second.stderr


def test_runs_that_share_a_cache_do_each_step_once(project):
    project.configure(cache="shared")
    runs = [project.start(*LUIGI, "Align", "--system", "smt", *RUN_ALL[-2:], "--workdir", name) for name in "ab"]
    said = b"".join(run.communicate()[1] for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert (said.count(b"Segment train"), said.count(b"Align train")) == (1, 1)


@pytest.mark.parametrize("command", [RUN_ALL, ("hybridmt", "run", "experiment.yaml")])
def test_bad_input_gives_one_message_and_a_failing_exit(project, command):
    project.write("test.ja", ["一行"])
    finished = project.command(*command)
    assert finished.returncode != 0
    assert finished.stderr.count("\n") == 1 and "test.en has 10 lines but" in finished.stderr
    assert not (project.workdir / "cache").exists()


def test_a_cached_run_imports_nothing_heavy(trained):
    script = (
        "import sys, pathlib; from pipeline.tasks.build import run_all;"
        "assert not run_all(pathlib.Path('experiment.yaml'), pathlib.Path('work'), 1);"
        "assert not {'numba', 'nltk', 'sacrebleu', 'scipy', 'torch'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=trained.folder).returncode == 0
