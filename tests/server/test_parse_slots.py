import threading

from ogive.importing.reader import read_bytes
from ogive.server.services.parse_slots import run_in_parse_slot

SMALL_FILE = b"Q1,Q2,Q3,Freq\n1,0,1,5\n0,0,1,7\n1,1,0,4\n"
EXPANDING_FILE = SMALL_FILE.replace(b",7\n", b",400000\n")


def parse_file(content):
    """Return the person count, and the thread that finished the parse."""
    return run_in_parse_slot(
        len(content), lambda: (read_bytes(content).preview.persons, threading.current_thread().name)
    )


def test_small_file_that_expands_moves_to_the_single_large_slot():
    assert parse_file(SMALL_FILE) == (16, threading.current_thread().name)
    # There are four small slots, so a fifth parse would block if they were not released.
    assert [parse_file(EXPANDING_FILE) for _ in range(5)] == [(400_009, "parse_0")] * 5
