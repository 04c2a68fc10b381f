import fcntl
import os
import signal

import pytest

from discosplit.corpus import sandbox


def test_the_sandbox_survives_errors_and_crashes():
    for argument, fault in ((signal.SIGSEGV, "crashed"), ("no signal", "failed")):
        with pytest.raises(sandbox.Failed) as failure:
            sandbox.call(signal.raise_signal, 5, argument)
        assert failure.value.kind == fault
    assert sandbox.call(os.getppid, 5) == os.getpid()


def test_memory_is_limited():
    with pytest.raises(sandbox.Failed, match="out_of_memory"):
        sandbox.call(bytearray, 5, sandbox.MEMORY_BYTES + (50 << 20))
    assert sandbox.call(bytearray, 5, 3) == bytes(3)


def test_its_pipes_keep_the_default_size_since_a_user_has_an_allowance():
    reading, writing = os.pipe()
    assert sandbox.call(fcntl.fcntl, 5, 0, fcntl.F_GETPIPE_SZ) == fcntl.fcntl(
        reading, fcntl.F_GETPIPE_SZ
    )
    os.close(reading)
    os.close(writing)
