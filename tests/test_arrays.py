import resource

import numpy as np
import pytest

from pipeline.arrays import append_array, save_array
from pipeline.cores import memory_limit
from pipeline.errors import InputError
from pipeline.grouping import number_keys, positions_by_value
from pipeline.spill import Spill, split_by_key


@pytest.mark.parametrize("size", [0, 1, 500])
def test_grouping(size):
    values = np.random.default_rng(size).integers(0, 40, size)
    rows = positions_by_value(values, 41)
    assert [rows.row(value).tolist() for value in range(41)] == [
        np.flatnonzero(values == n).tolist() for n in range(41)
    ]
    distinct = list(dict.fromkeys(values.tolist()))
    numbers, firsts = number_keys(values.astype(np.uint64) << 50)
    assert numbers.tolist() == list(map(distinct.index, values))
    assert firsts.tolist() == list(map(values.tolist().index, distinct))


def test_appended_rows_load_as_one_array(tmp_path):
    parts = [np.arange(2 * size, dtype="f4").reshape(size, 2) for size in (0, 3, 0, 100_000, 1)]
    for part in parts:
        append_array(tmp_path / "a.npy", part)
    assert np.array_equal(np.load(tmp_path / "a.npy"), np.concatenate(parts))


@pytest.mark.parametrize(("memory", "on_disk"), [("1G", False), ("2k", True)])
def test_records_keep_their_order_in_memory_and_on_disk(tmp_path, monkeypatch, memory, on_disk):
    monkeypatch.setenv("HYBRIDMT_MEMORY", memory)
    records = np.random.default_rng(1).integers(0, 2**64, 1000, np.uint64).view([("key", "u8")])
    spill = Spill(tmp_path / "spill", records.dtype, 4)
    for block in np.split(records, 10):
        spill.add(split_by_key(block, block["key"], 4))
    assert any((tmp_path / "spill").iterdir()) == on_disk
    for shard in range(4):
        assert np.array_equal(spill.take(shard), records[records["key"] >> 62 == shard])


def test_a_bad_memory_setting(monkeypatch):
    monkeypatch.setenv("HYBRIDMT_MEMORY", "lots")
    with pytest.raises(InputError, match="HYBRIDMT_MEMORY"):
        memory_limit()


def test_a_disk_that_fills_within_the_last_buffer_is_noticed(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            save_array(tmp_path / "a.npy", np.zeros(100))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    "values", [np.array(3), np.zeros((0, 2)), np.array(["NP", "弁"]), np.arange(6).reshape(2, 3).T, np.ones(2, "i4,f4")]
)
def test_numpy_reads_what_is_saved(tmp_path, values):
    save_array(tmp_path / "a.npy", values)
    np.testing.assert_array_equal(np.load(tmp_path / "a.npy"), values, strict=True)
