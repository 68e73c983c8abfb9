"""A played hand as each site writes it. Nothing here uses the readers' patterns."""

import csv
import io
import json
from dataclasses import replace
from datetime import datetime
from html import escape
from typing import NamedTuple

from pyapp.cards.deck import NAMES, SYMBOLS
from pyapp.poker.table import seat_names

STREETS = ("", "flop", "turn", "river")


class Event(NamedTuple):
    kind: str
    """A post, an action, `deal` or a street."""
    seat: int = 0
    added: float = 0
    total: float = 0
    by: float = 0
    all_in: bool = False


def events(hand):
    table, put = hand.table, [0] * hand.table.seats
    for post in table.posts:
        put[post.seat] += post.amount
        blind = "big" if post.seat == table.seats - 1 else "small"
        kind = blind if post.kind == "blind" else "ante"
        all_in = put[post.seat] == table.stacks[post.seat]
        yield Event(kind, post.seat, post.amount, post.amount, all_in=all_in)
    yield Event("deal")
    round = 0
    for state, (now, seat, action) in hand.replay():
        if now > round:
            round = now
            yield Event(STREETS[round])
        added, by = action.total - state.bets[seat], action.total - state.price
        yield Event(action.kind.value, seat, added, action.total, by, action.all_in)
    for street in STREETS[round + 1 : max(len(hand.board) - 1, 0)]:
        yield Event(street)


def new_cards(hand, street):
    return hand.board[{"flop": slice(3), "turn": slice(3, 4), "river": slice(4, 5)}[street]]


def play(hand, phrases, chips, spell=NAMES.__getitem__, between=" ", all_in="", names=None):
    """A line for each event, from the site's phrases."""
    names = names or [player.name for player in hand.players]
    for event in events(hand):
        seat = hand.hero if event.kind == "deal" else event.seat
        cards = new_cards(hand, event.kind) if event.kind in STREETS else hand.players[seat].cards
        special = phrases.get(f"all-in {event.kind}") if event.all_in else None
        yield (special or phrases[event.kind]).format(
            name=names[seat],
            added=chips(event.added),
            total=chips(event.total),
            by=chips(event.by),
            cards=between.join(map(spell, cards)),
            earlier=between.join(map(spell, hand.board[: 3 + (event.kind == "river")])),
        ) + (all_in if event.all_in else "")


def by_number(hand):
    return sorted([*hand.players, *hand.not_dealt_in], key=lambda player: player.seat_number)


def button(hand):
    return hand.players[hand.table.button].seat_number


def level(hand, chips, between="/"):
    big = hand.table.blinds.big
    return chips(big / 2) + between + chips(big)


def when(hand, layout="%Y/%m/%d %H:%M:%S"):
    return datetime.fromisoformat(hand.time).strftime(layout)


plain, grouped, cents = "{:.0f}".format, "{:,.0f}".format, "{:.2f}".format

STARS = {
    "ante": "{name}: posts the ante {added}",
    "small": "{name}: posts small blind {added}",
    "big": "{name}: posts big blind {added}",
    "deal": "*** HOLE CARDS ***\nDealt to {name} [{cards}]",
    "fold": "{name}: folds",
    "check": "{name}: checks",
    "call": "{name}: calls {added}",
    "bet": "{name}: bets {added}",
    "raise": "{name}: raises {by} to {total}",
    "flop": "*** FLOP *** [{cards}]",
    "turn": "*** TURN *** [{earlier}] [{cards}]",
    "river": "*** RIVER *** [{earlier}] [{cards}]",
}
NO_COLONS = {kind: phrase.replace("}:", "}") for kind, phrase in STARS.items()}
PACIFIC = {
    **NO_COLONS,
    "ante": "{name} posts ante [{added}]",
    "small": "{name} posts small blind [{added}]",
    "big": "{name} posts big blind [{added}]",
    "deal": "** Dealing down cards **\nDealt to {name} [ {cards} ]",
    **{kind: f"{{name}} {kind}s [{{added}}]" for kind in ("call", "bet", "raise")},
    **{street: f"** Dealing {street} ** [ {{cards}} ]" for street in STREETS[1:]},
}


def summary(hand):
    yield "*** SUMMARY ***"
    yield from (f"Seat {it.seat_number}: {it.name} collected (300)" for it in by_number(hand))


def pokerstars(hand):
    buy_in = "$5.00+$5.00+$1.00" if hand.bounty_paid else "$4.60+$0.40"
    yield (
        f"PokerStars Hand #{hand.id}: Tournament #{hand.tournament}, {buy_in} USD Hold'em No Limit"
        f" - Level V ({level(hand, plain)}) - {when(hand)} ET"
    )
    yield f"Table '{hand.tournament} 1' 9-max Seat #{button(hand)} is the button"
    for it in by_number(hand):
        bounty = f", ${it.bounty:.2f} bounty" if it.bounty else ""
        away = " out of hand (moved from another table into small blind)"
        line = f"Seat {it.seat_number}: {it.name} ({it.stack:.0f} in chips{bounty})"
        yield line + (away if it in hand.not_dealt_in else "")
    yield from play(hand, STARS, plain, all_in=" and is all-in")
    yield from summary(hand)


def ggpoker(hand):
    yield (
        f"Poker Hand #TM{hand.id}: Tournament #{hand.tournament}, 50/50 Night Ferry $21.60 Hold'em"
        f" No Limit - Level16({level(hand, grouped)}) - {when(hand)}"
    )
    yield f"Table '12' 9-max Seat #{button(hand)} is the button"
    for it in by_number(hand):
        yield f"Seat {it.seat_number}: {it.name} ({it.stack:,.0f} in chips)"
    yield from play(hand, STARS, grouped, all_in=" and is all-in")
    yield from summary(hand)


def winamax(hand):
    ante = f"{hand.table.blinds.ante:.0f}/" if hand.table.blinds.ante else ""
    yield (
        f'Winamax Poker - Tournament "Aube" buyIn: 9€ + 1€ level: 14 - HandId: #{hand.id} - Holdem'
        f" no limit ({ante}{level(hand, plain)}) - {when(hand)} UTC"
    )
    table = f"'Aube({hand.tournament})#0008' 9-max (real money)"
    yield f"Table: {table} Seat #{button(hand)} is the button"
    for it in by_number(hand):
        bounty = f", {it.bounty:g}€ bounty" if it.bounty else ""
        yield f"Seat {it.seat_number}: {it.name} ({it.stack:.0f}{bounty})"
    yield "*** ANTE/BLINDS ***"
    phrases = NO_COLONS | {
        "ante": "{name} posts ante {added}",
        "deal": "Dealt to {name} [{cards}]\n*** PRE-FLOP ***",
        "turn": "*** TURN *** [{earlier}][{cards}]",
    }
    yield from play(hand, phrases, plain, all_in=" and is all-in")
    yield from summary(hand)


def poker888(hand):
    def chips(amount):
        return grouped(amount).replace(",", ".") + " $"

    yield f"#Game No : {hand.id}\n***** 888poker Hand History for Game {hand.id} *****"
    yield f"{level(hand, chips)} Blinds No Limit Holdem - *** {when(hand, '%d %m %Y %H:%M:%S')}"
    yield f"Tournament #{hand.tournament} 15 $ + 1,50 $ - Table #2 9 Max (Real Money)"
    yield f"Seat {button(hand)} is the button\nTotal number of players : {len(by_number(hand))}"
    yield from (f"Seat {it.seat_number}: {it.name} ( {chips(it.stack)} )" for it in by_number(hand))
    yield from play(hand, PACIFIC, chips, between=", ")
    yield "** Summary **"


def partypoker(hand):
    yield f"Game #{hand.id} starts.\n\n#Game No : {hand.id}"
    yield f"***** Hand History for Game {hand.id} *****"
    yield (
        f"NL Texas Hold'em $22 USD Buy-in Trny:{hand.tournament} Level:12  "
        f"Blinds({level(hand, grouped)}) - {when(hand, '%A, %B %d, %H:%M:%S EDT %Y')}"
    )
    yield f"Table Lantern ({hand.tournament}) Table #3 (Real Money)"
    yield f"Seat {button(hand)} is the button"
    for it in sorted(by_number(hand), key=lambda player: player.name):
        yield f"Seat {it.seat_number}: {it.name} ( {it.stack:,.0f} )"
    shoves = {f"all-in {kind}": "{name} is all-In  [{added}]" for kind in ("call", "bet", "raise")}
    chat = {"fold": "{name} folds\n{name}: calls 5 with anything"}
    yield from play(hand, PACIFIC | shoves | chat, grouped, between=", ")
    yield "\0"


def newer_partypoker(hand):
    yield f"***** Hand History For Game {hand.id} *****"
    yield (
        f"{level(hand, plain)} Tourney Texas Holdem Game Table (NL) (MTT Tournament "
        f"#{hand.tournament}) (Buyin $3.0 + $0.3) - {when(hand, '%a %b %d %H:%M:%S EDT %Y')}"
    )
    yield f"Table ({hand.tournament}) Table #2 (Real Money) -- Seat {button(hand)} is the button"
    yield from (f"Seat {it.seat_number}: {it.name} ({it.stack:.0f})" for it in by_number(hand))
    phrases = {kind: phrase.replace("[{added}]", "({added})") for kind, phrase in PACIFIC.items()}
    phrases["raise"] = "{name} raises {added} to {total}"
    for kind in ("call", "bet", "raise"):
        phrases[f"all-in {kind}"] = phrases[kind] + "\n{name} is all-In."
    yield from play(hand, phrases, plain, between=", ")
    yield "** Summary **"


def wpn(hand):
    yield (
        f"Game Hand #{hand.id} - $2,500 GTD Tournament #{hand.tournament} - Holdem(No Limit) - "
        f"Level 13 ({level(hand, cents)})- {when(hand)} UTC"
    )
    yield f"Table '6' 9-max Seat #{button(hand)} is the button"
    yield from (f"Seat {it.seat_number}: {it.name} ({it.stack:.2f})" for it in by_number(hand))
    phrases = NO_COLONS | {
        "ante": "{name} posts ante {added}",
        "small": "{name} posts the small blind {added}",
        "big": "{name} posts the big blind {added}",
        "raise": "{name} raises {added} to {total}",
    }
    yield from play(hand, phrases, cents, all_in=" and is all-in")
    yield from summary(hand)


def with_tens(card):
    return NAMES[card].replace("T", "10")


def older_wpn(hand):
    yield f"Game started at: {when(hand)}"
    yield f"Game ID: {hand.id} {level(hand, plain)} {hand.tournament}, Table 1 (Hold'em)"
    yield f"Seat {button(hand)} is the button"
    yield from (f"Seat {it.seat_number}: {it.name} ({it.stack:.0f})." for it in by_number(hand))
    hero = hand.players[hand.hero]
    phrases = {
        "ante": "Player {name} ante ({added})",
        "small": "Player {name} has small blind ({added})",
        "big": "Player {name} has big blind ({added})",
        "deal": "\n".join(f"Player {{name}} received card: [{with_tens(it)}]" for it in hero.cards),
        "fold": "Player {name} folds",
        "check": "Player {name} checks",
    }
    for kind in ("call", "bet", "raise"):
        phrases[kind] = f"Player {{name}} {kind}s ({{added}})"
        phrases[f"all-in {kind}"] = "Player {name} allin ({added})"
    phrases |= {street: STARS[street].replace("* [", "*: [") for street in STREETS[1:]}
    yield from play(hand, phrases, plain, with_tens)
    yield f"------ Summary ------\nGame ended at: {when(hand)}"


def for_ignition(hand):
    """Players are named by position, and numbered by entry."""
    late = {"BTN": "Dealer", "SB": "Small Blind", "BB": "Big Blind"}
    names = [late.get(name, f"UTG+{at}") for at, name in enumerate(seat_names(hand.table.seats))]
    names[hand.table.button] = "Dealer" if hand.table.blinds.small else "Dealer 2"
    names[hand.hero] += " [ME]"
    players = [
        replace(player, name=name, seat_number=player.seat_number * 37 % 101)
        for player, name in zip(hand.players, names, strict=True)
    ]
    return replace(hand, players=tuple(players), not_dealt_in=())


def ignition(hand):
    yield (
        f"Ignition Hand #{hand.id}: HOLDEM Tournament #{hand.tournament} TBL#1, Turbo- Level 7 "
        f"({level(hand, plain)}) - {hand.time}"
    )
    for it in hand.players[1:] + hand.players[:1]:
        yield f"Seat {it.seat_number}: {it.name} ({it.stack:,.0f} in chips)"
    yield f"{hand.players[hand.table.button].name} : Set dealer [5]"
    phrases = STARS | {
        "ante": "{name} : Ante chip {added}",
        "small": "{name} : Ante/Small blind {added}",
        "big": "{name} : Big blind/Bring in {added}",
        "deal": "*** HOLE CARDS ***\n{name} : Card dealt to a spot [{cards}] ",
        "fold": "{name} : Folds(timeout)",
        "check": "{name} : Checks",
        "call": "{name} : Call {added} ",
        "bet": "{name} : Bets {added} ",
        "raise": "{name} : Raises {added} to {total}",
        "all-in raise": "{name} : All-in(raise) {added} to {total}",
        **{f"all-in {kind}": "{name} : All-in {added}" for kind in ("small", "big", "call", "bet")},
    }
    if hand.table.blinds.ante:
        phrases["all-in ante"] = "{name} : All-in {added}"
    yield from play(hand, phrases, grouped)
    yield "*** SUMMARY ***\nSeat+1: Dealer Folded before the FLOP"


def betonline(hand):
    yield (
        f"BetOnline Poker Game #{hand.id}: Tournament #{hand.tournament}: Hold'em "
        f"{level(hand, '${:.2f}'.format)} - {when(hand)} Eastern Daylight Time"
    )
    yield f"Table '{hand.tournament}-004' 10-Max, Seat #2684684 is the button"
    for it in by_number(hand)[::-1]:
        yield f"Seat {it.seat_number}: {it.name} ({it.stack:.2f} in chips) - Small Blind"
    phrases = STARS | {"ante": "{name}: ante processed {added}"}
    yield from play(hand, phrases, cents, with_tens, all_in=" and is all in")
    yield from summary(hand)


def suit_first(card):
    return NAMES[card][1].upper() + with_tens(card)[:-1]


def attribute(text):
    return f'"{escape(text)}"'


def ipoker(hand):
    yield '<?xml version="1.0" encoding="utf-8"?>\n<session sessioncode="1"><general>'
    yield f"<gametype>Holdem NL</gametype><tournamentcode>{hand.tournament}</tournamentcode>"
    yield f"<nickname>{escape(hand.players[hand.hero].name)}</nickname></general>"
    yield f'<game gamecode="{hand.id}"><general><startdate>{hand.time}</startdate>'
    small, big = level(hand, plain).split("/")
    yield f"<smallblind>{small}</smallblind><bigblind>{big}</bigblind><players>"
    for it in by_number(hand):
        seat = f'seat="{it.seat_number}" dealer="{int(it.seat_number == button(hand))}"'
        yield f'<player {seat} name={attribute(it.name)} chips="{it.stack:,.0f}"/>'
    yield "</players></general>"
    types = {"fold": 0, "small": 1, "big": 2, "call": 3, "check": 4, "bet": 5, "ante": 15}
    rounds = [[]]
    for number, event in enumerate(events(hand)):
        name = attribute(hand.players[hand.hero if event.kind == "deal" else event.seat].name)
        if event.kind == "deal":
            cards = " ".join(map(suit_first, hand.players[hand.hero].cards))
            rounds.append([f'<cards type="Pocket" player={name}>{cards}</cards>'])
        elif event.kind in STREETS:
            cards = " ".join(map(suit_first, new_cards(hand, event.kind)))
            rounds.append([f'<cards type="{event.kind.title()}" player="">{cards}</cards>'])
        else:
            kind = 7 if event.all_in and len(rounds) > 1 else types.get(event.kind, 23)
            amount = grouped(event.total if kind == 23 else max(event.added, 0))
            rounds[-1].append(f'<action player={name} no="{number}" type="{kind}" sum="{amount}"/>')
    for number, elements in enumerate(rounds):
        yield f'<round no="{number}">{"".join(sorted(elements))}</round>'
    yield "</game></session>"


def exported_ipoker(hand):
    yield f"GAME #{hand.id} Version:20.7 Texas Hold'em NL Tournament {hand.time}/GMT"
    yield f"Table Info: Size: 9, Blinds: {level(hand, plain)}"
    yield f"Table Night, {hand.tournament}, 703 (Tournament: Night Buy-In: €22,25 + €2,50)"
    for it in by_number(hand):
        yield f"Seat {it.seat_number}: {it.name} (€{it.stack:,.2f} in chips)"
    phrases = STARS | {
        "ante": "{name}: Post Ante {added}",
        "small": "{name}: Post SB {added}",
        "big": "{name}: Post BB {added}",
        "fold": "{name}: Fold",
        "call": "{name}: Call {added}",
        "raise": "{name}: Raise (NF) {total}",
        "turn": "*** TURN *** [{cards}]",
    }
    yield from play(hand, phrases, "€{:,.2f}".format, suit_first)
    yield "*** SUMMARY ***"


def pokernow(hand):
    def quoted(player):
        return f'"{player.name} @ k{len(player.name)}Lm"'

    phrases = NO_COLONS | {
        "ante": "{name} posts an ante of {added}",
        "small": "{name} posts a small blind of {added}",
        "big": "{name} posts a big blind of {added}",
        "deal": "Your hand is {cards}",
        "call": "{name} calls {total}",
        "raise": "{name} raises to {total}",
        "flop": "Flop:  [{cards}]",
        "turn": "Turn: {earlier} [{cards}]",
        "river": "River: {earlier} [{cards}]",
    }

    def spell(card):
        return SYMBOLS[card].replace("T", "10")

    names, hero = [*map(quoted, hand.players)], hand.players[hand.hero]
    seats = [f"#{it.seat_number} {quoted(it)} ({it.stack:.0f})" for it in by_number(hand)]
    dealer = names[hand.table.button]
    entries = [
        f"-- starting hand #1 (id: {hand.id})  (No Limit Texas Hold'em) (dealer: {dealer}) --",
        "Player stacks: " + " | ".join(seats),
        *play(hand, phrases, plain, spell, ", ", " and go all in", names),
        f"{quoted(hero)} shows a {', '.join(map(spell, hero.cards))}.",
        "-- ending hand #1 --",
    ]
    text = io.StringIO()
    at = when(hand, "%Y-%m-%dT%H:%M:%S.000Z")
    rows = [(entry, at, order) for order, entry in enumerate(entries)]
    csv.writer(text, lineterminator="\n").writerows([("entry", "at", "order"), *rows[::-1]])
    yield text.getvalue()


def for_phh(hand):
    """Players are numbered from the small blind, and heads-up from the big one."""
    seats = hand.table.seats
    numbers = [2, 1] if seats == 2 else [*range(3, seats + 1), 1, 2]
    players = [replace(it, seat_number=at) for it, at in zip(hand.players, numbers, strict=True)]
    return replace(hand, players=tuple(players), not_dealt_in=())


def phh(hand):
    blinds, listed, hero = hand.table.blinds, by_number(hand), hand.players[hand.hero]
    rest = len(listed) - 2
    actions = [f"d dh p{hero.seat_number} {''.join(NAMES[card] for card in hero.cards)}"]
    for event in events(hand):
        who = f"p{hand.players[event.seat].seat_number}"
        if event.kind in STREETS:
            actions.append("d db " + "".join(NAMES[card] for card in new_cards(hand, event.kind)))
        elif event.kind in ("bet", "raise"):
            actions.append(f"{who} cbr {event.total:.0f}")
        elif event.kind in ("fold", "check", "call"):
            actions.append(f"{who} {'f' if event.kind == 'fold' else 'cc'}")
    yield f"variant = 'NT'\nhand = {hand.id}\nevent = '{hand.tournament}'"
    yield f"antes = {[blinds.ante, blinds.ante + blinds.big_blind_ante] + [blinds.ante] * rest}"
    yield f"blinds_or_straddles = {[blinds.small, blinds.big] + [0] * rest}"
    yield f"starting_stacks = {[player.stack for player in listed]}"
    yield f"players = {[player.name for player in listed]}\nactions = {actions}"
    yield f"year = 2026\nmonth = 3\nday = {hand.time[8:10]}\ntime = {hand.time[11:]}"


def coinpoker(hand):
    yield f"CoinPoker Hand #{hand.id}: NLH ({level(hand, grouped)}/0) {when(hand)} -05"
    yield f"Tournament '₮5.50 Tern's 1/2' '{hand.tournament}' Seat #{button(hand)} is the button"
    for it in by_number(hand):
        yield f"Seat {it.seat_number}: {it.name} ({it.stack:,.0f} in chips)"
    shoves = {f"all-in {kind}": "{name}: ALLIN {added}" for kind in ("call", "bet", "raise")}
    yield from play(hand, STARS | shoves | {"ante": "{name}: posts ante {added}"}, grouped)
    yield from summary(hand)
    yield f"Game ended: {when(hand)} -05"


def unibet(hand):
    yield (
        f"Unibet Hand #{hand.id}, Tournament #{hand.tournament}, €1.86 + €0.14 - "
        f"{level(hand, cents)} - No Limit Hold'Em - Total prize €6 - "
        + when(hand, "UTC %H:%M:%S %Y/%m/%d")
    )
    yield 'Table "87" 9-max\n*** Seated players ***'
    yield from (f"Seat {it.seat_number}: {it.name} ({it.stack:.0f})" for it in by_number(hand))
    yield f"*** Blinds and button ***\n{hand.players[hand.table.button].name} has the button"
    phrases = NO_COLONS | {
        "deal": "*** Hole cards ***\nDealt to {name} [{cards}]\n*** Preflop ***",
        "raise": "{name} raises {added} to {total}",
    }
    yield from play(hand, phrases, plain, all_in=", and is all-in")
    yield "*** Summary ***"


def betclic(hand):
    hero = hand.players[hand.hero]
    yield "*** HEADER ***\nSite: Betclic.fr\nGame Mode: Spin\nGame Type: NL Texas Hold'em"
    yield f"Game Name: Aube 5€\nGame ID: {hand.tournament}\nBuy In: 5.00€\nHand ID: {hand.id}"
    yield f"Date & Time: {hand.time} (UTC)\nBlinds: {level(hand, plain)}\n*** PLAYERS ***"
    for it in by_number(hand):
        yield f"Seat {it.seat_number}: {it.name} ({it.stack:.0f})" + " [Hero]" * (it is hero)
    yield f"*** HOLE CARDS ***\n{hero.name}: [{' '.join(NAMES[card] for card in hero.cards)}]"
    yield "*** PRE-FLOP ***"
    verbs = {"ante": "Posts Ante", "small": "Posts SB", "big": "Posts BB", "call": "Calls"}
    verbs = {kind: verb + " {added}" for kind, verb in (verbs | {"bet": "Bets"}).items()}
    verbs |= {"fold": "Folds", "check": "Checks", "raise": "Raises to {total}"}
    phrases = STARS | {kind: "18:21:06 - {name}: " + verb for kind, verb in verbs.items()}
    phrases |= {"deal": "", "turn": "*** TURN *** [{earlier} {cards}]"}
    yield from play(hand, phrases, plain, all_in=" and is all-in")
    yield "*** SUMMARY ***\n\n------------"


def open_hand_history(hand):
    posts = {"ante": "Post Ante", "small": "Post SB", "big": "Post BB"}
    rounds = [{"street": "Preflop", "actions": []}]
    for event in events(hand):
        if event.kind in STREETS:
            cards = [NAMES[card] for card in new_cards(hand, event.kind)]
            rounds.append({"street": event.kind.title(), "cards": cards, "actions": []})
        elif event.kind == "deal":
            cards = [NAMES[card] for card in hand.players[hand.hero].cards]
            dealt = {"player_id": hand.hero, "action": "Dealt Cards", "cards": cards}
            rounds[-1]["actions"].append(dealt)
        else:
            action = {"player_id": event.seat, "action": posts.get(event.kind, event.kind.title())}
            amount = {"amount": max(event.added, 0), "is_allin": event.all_in}
            rounds[-1]["actions"].append(action | amount)
    fields = {
        "tournament_info": {"tournament_number": hand.tournament},
        "game_number": hand.id,
        "start_date_utc": when(hand, "%Y-%m-%dT%H:%M:%SZ"),
        "dealer_seat": button(hand),
        "small_blind_amount": hand.table.blinds.big / 2,
        "big_blind_amount": hand.table.blinds.big,
        "hero_player_id": hand.hero,
        "players": [
            {"id": at, "seat": it.seat_number, "name": it.name, "starting_stack": it.stack}
            for at, it in enumerate([*hand.players, *hand.not_dealt_in])
        ],
        "rounds": rounds,
    }
    yield json.dumps({"ohh": fields}, indent=1 if int(hand.id) % 2 else None)


def stars_in(language, header, seat, actions, all_in, streets):
    """`actions` are the phrases from the ante to the raise, and `streets` the last four marks."""
    phrases = dict(zip(STARS, actions.split("|"), strict=False))
    phrases = {kind: it if kind == "deal" else "{name}: " + it for kind, it in phrases.items()}
    *marks, last = streets.split("|")
    for street, mark in zip(STREETS[1:], marks, strict=True):
        phrases[street] = STARS[street].replace(street.upper(), mark)

    def writer(hand):
        time = when(hand, "%d.%m.%Y %H:%M:%S CET")
        yield header.format(hand.id, hand.tournament, level(hand, plain), time, button(hand))
        for it in by_number(hand):
            yield seat.format(it.seat_number, it.name, plain(it.stack))
        yield from play(hand, phrases, plain, all_in=all_in)
        yield f"*** {last} ***"
        for it in by_number(hand):
            yield f"{seat.split()[0]} {it.seat_number}: {it.name} (300)"

    writer.__name__ = language
    return writer


LANGUAGES = [
    stars_in(
        "portuguese",
        "Mão PokerStars #{}: Torneio #{}, $ 2,88+$ 0,42 USD Hold'em No Limit - Nível IX ({}) - {}\n"
        "Mesa '1 4' 9-max Lugar #{} é o botão",
        "Lugar {}: {} ({} em fichas)",
        "coloca ante {added}|paga o small blind {added}|paga o big blind {added}|"
        "*** CARTAS DA MÃO ***\n{name} recebe [{cards}]|desiste|passa|iguala {added}|"
        "aposta {added}|aumenta {by} para {total}",
        " e está all-in",
        "FLOP|TURN|RIVER|SUMÁRIO",
    ),
    stars_in(
        "spanish",
        "Mano n.º {} de PokerStars: Torneo n.º {}, 4.60 €+0.40 € Hold'em No Limit - Nivel I ({}) - "
        '{}\nMesa "1 4" 9-max El asiento n.º {} es el botón',
        "Asiento {}: {} ({} en fichas)",
        "pone ante {added}|pone la ciega pequeña {added}|pone la ciega grande {added}|"
        "*** CARTAS DE MANO ***\nRepartidas a {name} [{cards}]|se retira|pasa|iguala {added}|"
        "apuesta {added}|sube {by} a {total}",
        " y está all-in",
        "FLOP|TURN|RIVER|RESUMEN",
    ),
    stars_in(
        "french",
        "Main PokerStars n°{} : Tournoi n°{}, 4,60 €+0,40 € Hold'em No Limit - Niveau I ({}) - {}\n"
        "Table '1 4' 9-max Siège #{} est au bouton.",
        "Siège {}: {} ({} en jetons)",
        "met l'ante. {added}|met la petite blind. {added}|met la grosse blind. {added}|"
        "*** CARTES FERMÉES ***\nDistribuées à {name} [{cards}]|passe.|parole.|suit. {added}|"
        "mise. {added}|relance. {by} à {total}",
        " et est à tapis",
        "FLOP|TOURNANT|RIVIÈRE|RÉSUMÉ",
    ),
    stars_in(
        "italian",
        "Mano PokerStars n° {}: Torneo n° {}, €4.60+€0.40 Hold'em No Limit - Livello I ({}) - {}\n"
        "Tavolo '1 4' 9-max Il bottone è al posto {}",
        "Posto {}: {} ({} chips)",
        "versa l'ante {added}|versa il piccolo buio {added}|versa il grande buio {added}|"
        "*** CARTE COPERTE ***\nDistribuite a {name} [{cards}]|folda|fa check|chiama {added}|"
        "punta {added}|rilancia {by} fino a {total}",
        " ed è all-in",
        "FLOP|TURN|RIVER|RIASSUNTO",
    ),
    stars_in(
        "russian",
        "Раздача PokerStars №{}: Турнир №{}, $4.60+$0.40 Холдем Безлимитный - Уровень I ({}) - {}\n"
        "Стол '1 4' 9-max Баттон на месте №{}",
        "Место {}: {} ({} фишек)",
        "ставит анте {added}|ставит малый блайнд {added}|ставит большой блайнд {added}|"
        "*** ЗАКРЫТЫЕ КАРТЫ ***\nКарты {name} [{cards}]|делает фолд|делает чек|делает колл {added}|"
        "делает бет {added}|делает рейз {by} {total}",
        " и олл-ин",
        "ФЛОП|ТЕРН|РИВЕР|ИТОГ",
    ),
    stars_in(
        "german",
        "PokerStars Hand Nr. {}: Turnier #{}, $4.60+$0.40 Hold'em No Limit - Level I ({}) - {}\n"
        "Tisch '1 4' 9-max Platz #{} ist der Button",
        "Platz {}: {} ({} in Chips)",
        "setzt Ante {added}|setzt Small Blind {added}|setzt Big Blind {added}|"
        "*** HOLE CARDS ***\n{name} bekommt: [{cards}]|passt|checkt|geht mit {added}|"
        "setzt {added}|erhöht {by} auf {total}",
        " und ist all-in",
        "FLOP|TURN|RIVER|ZUSAMMENFASSUNG",
    ),
]

WRITERS = {
    pokerstars: "PokerStars",
    ggpoker: "GGPoker",
    winamax: "Winamax",
    poker888: "888poker",
    partypoker: "partypoker",
    newer_partypoker: "partypoker",
    wpn: "WPN",
    older_wpn: "WPN",
    ignition: "Ignition",
    betonline: "BetOnline",
    ipoker: "iPoker",
    exported_ipoker: "iPoker",
    pokernow: "Poker Now",
    phh: "PHH",
    coinpoker: "CoinPoker",
    unibet: "Unibet",
    betclic: "Betclic",
    open_hand_history: "Open Hand History",
    **dict.fromkeys(LANGUAGES, "PokerStars"),
}


def written(writer, hands):
    return "\n\n\n".join("\n".join(writer(hand)) for hand in hands) + "\n"
