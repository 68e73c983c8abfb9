import pytest

from pyapp.core.errors import InputError
from pyapp.reading.notation.locks import Entry, read_lock, split_locks, write_lock


def test_locks_read_back():
    entry = Entry(("bet 0.5", "raise 100"), "AsKd,QQ+", {"call": 0.2, "fold": 0.3})
    text = write_lock(entry.line, entry.hands, entry.chances)
    assert [*map(read_lock, split_locks(f" {text} ;\n:K:check=1/4;"))] == [
        entry,
        Entry((), "K", {"check": 0.25}),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("K:call=1", "is not a lock"),
        ("check::call=1", "is not a lock"),
        (":K:check", "is not a lock"),
        (":K:check=2", "is not a chance"),
        (":K:check=nan", "is not a chance"),
        (":K:check=1/0", "is not a chance"),
        (":K:call=0.6,fold=0.6", "more than 1"),
        (":K:call=0.1,Call=0.2", "twice"),
    ],
)
def test_a_bad_lock_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_lock(text)
