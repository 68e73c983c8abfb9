"""Numbers and names written so that a spreadsheet keeps them, and our readers read them back."""

import re

_TOTALS = """total, totals, sum, subtotal, grand total, total chips, total prizes, total paid,
    total payout, total prize pool, prize pool, prizepool, chips in play,
    total chips in play, total in play, total stack, total stacks, total prize money, total result,
    合計, 総計, 小計, 計, 総額, 賞金総額, 合計チップ, チップ合計, 総チップ, 総チップ量, 賞金合計,
    トータル, プライズプール, gesamtergebnis, preispool, total général,
    summe, gesamt, totale, totaal, итого, всего"""
_FACTS = """level, day, table, event, flight, round, page, blinds, average, avg, average stack,
    avg stack, entries, entrants, players left, players remaining, remaining, places paid, buy-in,
    buyin, guaranteed, gtd, chip average, average chips, avg chips, antes, rake,
    レベル, テーブル, 平均, 平均スタック, 平均チップ, アベレージ, 参加者, 参加人数, エントリー,
    エントリー数, 参加者数, 残りプレイヤー, re-entries, reentries, rebuys, add-ons,
    残り, 残り人数, ブラインド, アンティ"""
TOTALS = frozenset(label.strip() for label in _TOTALS.split(","))
ASIDES = TOTALS | {label.strip() for label in _FACTS.split(",")}
"""Labels whose number is no stack and no prize."""

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_CONVERTED = (
    r"(?i)(?![1-9][0-9]{0,10}$)(?:true|false|#.*[!?]|#n/a"
    rf"|(?=.*\d)(?:[\d\s.,:/%$€£¥()+e年月日時分－／：-]|[ap]m?$|{_MONTH})++)"
)
"""What Excel would turn into a number, a date or a time. A short whole number stays as it is."""

_CONTROLS = (
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def number_text(value: float) -> str:
    """Three decimals get a fourth, which tells them from thousands.

    >>> number_text(1500.0), number_text(12.375), number_text(0.125), number_text(1e-7)
    ('1500', '12.3750', '0.125', '0.0000001')
    """
    value = float(value)
    if value.is_integer():
        return str(int(value))
    text = repr(value)
    if "e" in text:
        digits, _, exponent = text.lstrip("-").partition("e")
        if int(exponent) < -20:
            return text
        return "-" * (value < 0) + "0." + "0" * (-int(exponent) - 1) + digits.replace(".", "")
    return text + "0" if text[-4:-3] == "." and 1 <= abs(value) < 1000 else text


def percent_text(share: float) -> str:
    """
    >>> percent_text(0.07), percent_text(0.125)
    ('7%', '12.5%')
    """
    return f"{100 * share:.12g}%"


def printable(text: str) -> str:
    r"""Without the codes that would drive a terminal, or turn the rest of a line round.

    >>> printable("Al\x1b[2J\u202e")
    'Al[2J'
    """
    return text if text.isprintable() else re.sub(_CONTROLS, "", text)


def is_formula(text: str) -> bool:
    return text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r"))


def guarded(name: str) -> str:
    """With an apostrophe before what could pass for a formula, a number, a date or a total.

    >>> [guarded(name) for name in ("=1+1", "007", "1-2", "Total", "Al 7", "77")]
    ["'=1+1", "'007", "'1-2", "'Total", 'Al 7', '77']
    """
    bare = name.lstrip("'")
    risky = is_formula(bare) or bare.rstrip(":").lower() in ASIDES or re.fullmatch(_CONVERTED, bare)
    return f"'{name}" if risky else name


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and guarded(cell[1:]) == cell else cell
