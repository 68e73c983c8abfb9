import pytest

from pyapp.core.errors import InputError
from pyapp.reading.files import decode
from tests.reading.texts import sample

JAPANESE = ["名前,チップ\n表 千夏,268500", "林 1500\n森 800", "たぬき 1500", "30万円", "Ken田中 5"]
WESTERN = [
    "Bérénice 1500",
    "José 1500",
    "Jürgen Weiß 15\nØystein 8",
    "O’Rourke 1500",
    "Noël 17,43 €",
    "£500 £300",
    "Sam “Tiny” Orr 9",
    "1\xa0500\n2\xa0300",
    "Älg Öst 5",
    "Ann – 5\n10–13 $5",
    "Šimon Žák 4",
]


@pytest.mark.parametrize("text", JAPANESE + WESTERN)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", JAPANESE)
def test_shift_jis(text):
    assert decode(text.encode("cp932")) == text


@pytest.mark.parametrize("text", WESTERN)
def test_windows_1252_is_not_taken_for_japanese(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("codec", "name"), [("cp932", "shift-jis"), ("cp932", "cp932"), ("utf-16-be", "UTF-16BE")]
)
def test_a_short_file_reads_in_the_encoding_that_is_named(codec, name):
    assert decode("ﾀﾇｷ 1500".encode(codec), name) == "ﾀﾇｷ 1500"


def test_an_unknown_encoding_is_refused():
    with pytest.raises(InputError, match="Shift_JIS"):
        decode(b"5", "rot13")


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_a_history_in_utf16_needs_no_mark(codec):
    assert decode(sample("ggpoker.txt").encode(codec)) == sample("ggpoker.txt")


def test_the_whole_file_decides_its_encoding():
    assert decode(b"Al 5\n" * 50_000 + "José 5".encode()).endswith("José 5")


def test_a_nul_may_end_each_hand():
    hand = sample("partypoker.txt")
    assert decode(f"{hand}\n\0\n".encode() * 3).split() == hand.split() * 3


@pytest.mark.parametrize("stray", [b"\0", b"\n"])
def test_a_stray_last_byte_of_utf16_is_dropped(stray):
    assert decode("Seat 1\r\nSeat 2\r".encode("utf-16") + stray) == "Seat 1\nSeat 2\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04rest", "Save it as CSV"),
        (b"%PDF-1.7", "not a plain text file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\0\0\x01\0\x08\x06", "not a plain text file"),
        (b"1" * 17_000_000, "8 MB"),
    ],
    ids=["xlsx", "pdf", "png", "huge"],
)
def test_other_files_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)
