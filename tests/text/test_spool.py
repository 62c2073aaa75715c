"""Giving back the memory of an array that is on disk."""

import mmap

import numpy as np
import psutil
import pytest

from wvstudio.text.spool import IN_MEMORY_BYTES, Spool, page_out


def test_a_large_array_leaves_memory_and_keeps_what_was_written_to_it():
    spool = Spool(np.int32)
    spool.append(np.zeros(IN_MEMORY_BYTES, np.int32))
    array = spool.finish()
    array += 7
    before = psutil.Process().memory_info().rss
    page_out(array[10:].view(np.uint8))
    freed = before - psutil.Process().memory_info().rss
    assert array.min() == array.max() == 7
    assert freed > array.nbytes / 2 or not psutil.LINUX


@pytest.mark.skipif(not hasattr(mmap, "MADV_DONTNEED"), reason="nothing is paged out here")
def test_a_private_mapping_keeps_its_changes(tmp_path):
    np.zeros(10_000, np.int32).tofile(tmp_path / "zeros")
    array = np.asarray(np.memmap(tmp_path / "zeros", np.int32, "c"))
    array += 7
    page_out(array)
    assert array.min() == 7
