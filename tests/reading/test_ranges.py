import random

import numpy as np
import pytest

from pyapp.cards.ranges import CLASS_OF, CLASSES, by_class, combination_name
from pyapp.core.errors import InputError
from pyapp.reading.notation.ranges import read_range, read_ranks, write_range
from pyapp.words import render


def classes(text):
    return {CLASSES[index] for index in np.flatnonzero(by_class(read_range(text, [])))}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("TT+", "TT JJ QQ KK AA"),
        ("99-66", "99 88 77 66"),
        ("66 – 99", "99 88 77 66"),
        ("ATs+", "ATs AJs AQs AKs"),
        ("A9s-A6s", "A9s A8s A7s A6s"),
        ("T9s-65s", "T9s 98s 87s 76s 65s"),
        ("KQ", "KQs KQo"),
        ("qkO", "KQo"),
        ("KJ+", "KJs KJo KQs KQo"),
        ("T9s+", "T9s"),
        ("A10s、１０１０", "ATs TT"),
        ("QQ+,KK:0", "QQ AA"),
        ("KK:0,QQ+", "QQ KK AA"),
        ("KK,QQ+:0,KK", "KK"),
        ("none", ""),
    ],
)
def test_the_common_solver_syntax(text, expected):
    assert classes(text) == set(expected.split())


@pytest.mark.parametrize("text", ["AsAh", "ahas", "A♠A♥", "As Ah"])
def test_one_combination(text):
    assert [combination_name(one) for one in np.flatnonzero(read_range(text, []))] == ["AsAh"]


def test_weights():
    assert read_range("any", []).sum() == 1326
    assert read_range("AA : 0.5, AsAh, KK:25 %", []).sum() == 2.5 + 1 + 1.5


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("AA,[50]QQ, AKs[/50],[12,5]88[/12,5]", "AA,QQ:0.5,AKs:0.5,88:0.125"),
        ("[25.0]TT+[/25.0]", "TT+:0.25"),
        ("QQ@50, JJ @ 25%,77@12,5", "QQ:0.5,JJ:0.25,77:0.125"),
        ("QQ@50,77", "QQ:0.5,77"),
        ("Ax", "A2+"),
        ("Kx+ Qxs", "A2+,K2+,Q2s+"),
        ("22+ 3x+", "any"),
        ("AKo:0,75,QQ", "AKo:0.75,QQ"),
        ("any,AKo:0,75s:0", "any,AKo:0, 75s:0"),
        ("100%", "any two"),
        ("0%", "none"),
        ("3,2%", "88+"),
        ("top 5%", "77+,AJs+,AKo"),
        ("1%-2.3%:0.5", "QQ-TT:0.5"),
    ],
)
def test_other_spellings(text, same):
    assert write_range(read_range(text, [])) == write_range(read_range(same, []))


def test_a_top_share_is_about_that_share():
    for percent in range(0, 101, 5):
        assert 100 * read_range(f"{percent}%", []).mean() == pytest.approx(percent, abs=0.46)


def test_a_plus_that_adds_nothing_is_noted():
    notes = []
    read_range("76s+,AKs+,A2s+", notes)
    assert [note.values["entry"] for note in notes] == ["76s+"]


@pytest.mark.parametrize(
    "entry",
    "2x AAs A AKQ AsAs AKs-QTs AKs-AQo AA-AK AK-AA AA:2 AA:-1 AA:nan AA: :1 TT+-QQ 22-".split(),  # noqa: SIM905
)
def test_a_bad_entry_is_named(entry):
    with pytest.raises(InputError) as refusal:
        read_range(f"KK,{entry}", [])
    assert entry.removesuffix(":1") in refusal.value.message


@pytest.mark.parametrize("seed", range(20))
def test_written_ranges_read_back_the_same(seed):
    generator = np.random.default_rng(seed)
    weights = generator.choice([0, 0, 1, 1, 1, 0.5, 1 / 3, 1e-7], 169)[CLASS_OF]
    weights[generator.integers(1326, size=seed)] = generator.random(seed)
    assert (read_range(write_range(weights), []) == weights).all()


@pytest.mark.parametrize("text", ["", "any", "any:0.5", "TT+,77-55,A9s+,A5s-A2s,KQo:0.5,7s6s"])
def test_compact_text_stays_as_it_is(text):
    assert write_range(read_range(text, [])) == text


@pytest.mark.parametrize(
    ("text", "top"),
    [("AQ", [1, 0, 1]), ("AA,QQ", [1, 0, 1]), ("a k q:0.5", [0.5, 1, 1]), ("Q+,K:3", [1, 3, 1])],
)
def test_ranks(text, top):
    assert read_ranks(text, []).tolist() == [0] * 10 + top


def test_noise_is_read_or_refused():
    generator = random.Random(0)
    for _ in range(3000):
        text = "".join(generator.choices("AKT2910soh+-:,. %e♠", k=generator.randint(1, 8)))
        for read in (read_range, read_ranks):
            try:
                assert (read(text, []) >= 0).all()
            except InputError:
                continue


def test_a_huge_text_is_read_or_refused_without_reading_every_entry():
    assert classes("AA,KK:0," * 100_000) == {"AA"}
    with pytest.raises(InputError, match="5,000 entries"):
        read_range(",".join(f"AA:0.{digits}" for digits in range(5001)), [])


def test_a_range_takes_the_same_suit_symbols_as_cards():
    assert write_range(read_range("A❤️K◆", [])) == "AhKd"


@pytest.mark.parametrize("entry", ["101%", "1.2.3%", "[50]AA", "AA@150"])
def test_a_bad_share_or_weight_is_named(entry):
    with pytest.raises(InputError) as refusal:
        read_range(entry, [])
    assert entry in refusal.value.message


def test_a_share_after_a_hand_may_be_meant_as_its_weight():
    notes = []
    read_range("AKo 50%", notes)
    assert "write AKo:50%" in render(notes[0])


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("24.9%, 22+ Ax K7s+ KJo+ 76s 65s 54s", "22+ Ax K7s+ KJo+ 76s 65s 54s"),
        ("10%, 54s", "54s, 10%"),
        ("KQ-76s", "KQs-76s"),
        ("KK:100,AQs:75,88:50,AA", "KK+,AQs:0.75,88:0.5"),
    ],
)
def test_ranges_as_other_programs_write_them(text, same):
    assert read_range(text, []).tolist() == read_range(same, []).tolist()
