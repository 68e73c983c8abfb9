"""Random hands, written as each site writes them, are read back exactly."""

from dataclasses import replace
from random import Random

import pytest

from pyapp.core.errors import InputError
from pyapp.poker.hand import Player
from pyapp.reading.histories.formats import is_history
from pyapp.reading.histories.reader import read_hands, read_latest
from pyapp.steps import finish
from pyapp.words import render
from tests.reading.histories import writers
from tests.reading.histories.dealer import DealtHand, random_hand
from tests.reading.histories.writers import WRITERS, written

each_site = pytest.mark.parametrize("writer", WRITERS, ids=lambda writer: writer.__name__)


def hands_for(writer, count, seed=0):
    random, hands = Random(f"{writer.__name__} {seed}"), []
    while len(hands) < count:
        knockout = writer in (writers.pokerstars, writers.winamax) and random.random() < 0.5
        hand = replace(random_hand(random, len(hands), knockout), site=WRITERS[writer])
        blinds_are_whole = max(hand.table.all_in_from_posting, default=-1) < hand.table.seats - 2
        if writer is writers.pokernow and not blinds_are_whole:
            continue  # The log states no level.
        free = set(range(1, 11)) - {player.seat_number for player in hand.players}
        if hand.table.blinds.ante and hand.table.seats > 2 and random.random() < 0.3:
            late = Player("late", 5000, random.choice(sorted(free)), 1.5 if knockout else None)
            hand = replace(hand, not_dealt_in=(late,))
        if writer is writers.pokernow:
            hand = replace(hand, tournament=hand.id)  # Each is written as a log of its own.
        fit = {writers.ignition: writers.for_ignition, writers.phh: writers.for_phh}.get(writer)
        hands.append(fit(hand) if fit else hand)
    return hands


def read(text):
    return finish(read_hands(text, []))


def read_back(record):
    parts = ("hero", "time", "tournament", "site", "not_dealt_in", "bounty_paid")
    told = {part: getattr(record, part) for part in parts} | {"id": record.id.removeprefix("TM")}
    return (
        DealtHand(**vars(record.hand), players=record.dealt_in, **told) if record.hand else record
    )


@each_site
def test_random_hands_are_read_back_in_order_of_time(writer):
    hands = hands_for(writer, 40)
    text = written(writer, Random(0).sample(hands, len(hands)))
    assert is_history(text)
    records = read(text)
    assert len(records) == len(hands)
    for record, hand in zip(records, hands, strict=True):
        assert read_back(record) == hand, written(writer, [hand])
        assert (record.is_finished, record.fault, record.is_no_limit_holdem) == (True, None, True)
        assert len(record.warnings) == (not hand.table.blinds.small)
    assert finish(read_latest(text, [])) == records[-1]


def test_every_site_in_one_text():
    hands = {writer: hands_for(writer, 2 * at + 2)[-2:] for at, writer in enumerate(WRITERS)}
    text = "\n".join(written(writer, hands[writer]) for writer in [*WRITERS][::-1])
    assert [*map(read_back, read(text))] == [hand for pair in hands.values() for hand in pair]


@each_site
def test_a_hand_cut_off_anywhere_spoils_no_other(writer):
    first, cut, last = hands_for(writer, 3, seed=1)
    whole = written(writer, [cut])
    joint = "\n" if writer in (writers.phh, writers.pokernow) else ""
    for length in range(0, len(whole), len(whole) // 20):
        text = written(writer, [first]) + whole[:length] + joint + written(writer, [last])
        found = {record.time: read_back(record) for record in read(text) if record.is_finished}
        assert (found[first.time], found[last.time]) == (first, last), text


@each_site
def test_mangled_files_end_in_hands_or_a_refusal(writer):
    random = Random(writer.__name__)
    whole = written(writer, hands_for(writer, 2, seed=2))
    junk = ["", "", "0", "9" * 30, "\n", "(", "]", '"', "<", "\0", " to ", "-", "٣", "²", ",", ": "]
    for _ in range(25):
        text = whole
        for _ in range(random.randint(1, 6)):
            at, lines = random.randrange(len(text)), text.split("\n")
            if random.random() < 0.6:
                text = text[:at] + random.choice(junk) + text[at + random.choice([0, 1, 1, 30]) :]
            else:
                lines[random.randrange(len(lines))] = random.choice([*lines, ""])
                text = "\n".join(lines)
        try:
            for record in [*read(text), finish(read_latest(text, []))]:
                assert record.seats or render(record.fault)
                if record.hand:
                    assert len([*record.hand.replay()]) == len(record.hand.moves)
        except InputError as error:
            refusal = error
            assert refusal.message


@each_site
def test_spaces_that_a_web_page_made_unbreakable_change_nothing(writer):
    text = written(writer, hands_for(writer, 2, seed=3))
    assert read(text.replace(" ", "\xa0")) == read(text)
