"""A name cannot drive the terminal, or turn a line round, wherever it is written."""

import pytest

import pyapp
from pyapp.view.blocks import Column, Table
from pyapp.view.export import as_csv, as_tsv
from pyapp.view.terminal import as_text

CODES = ["\x1b", "\x07", "\x08", "\x7f", "\x9b", "\u202e", "\u202d", "\u2067"]


def table_of(name):
    return Table("players", "", [Column("Player", [name])])


@pytest.mark.parametrize("code", CODES)
def test_a_table_drops_the_code_and_guards_what_it_hid(code):
    table = table_of(f"{code}=A{code}1")
    assert as_text([table]).split() == ["Player", "=A1"]
    assert as_csv(table).decode("utf-8-sig").split() == as_tsv(table).split() == ["Player", "'=A1"]


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("field", ["method", "me{}thod"])
def test_a_refusal_drops_the_code(code, field):
    with pytest.raises(pyapp.InputError) as refusal:
        pyapp.run("icm", stacks="5 3", payouts="1", **{field.format(code): f"A{code}l"})
    assert str(refusal.value).startswith("method: ")
    assert code not in str(refusal.value)


def test_wide_spaces_and_joined_letters_stay():
    name = "山田\u3000太郎👩\u200d💻"
    assert name in as_text([table_of(name)])
    assert name in as_tsv(table_of(name))
