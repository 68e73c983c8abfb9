"""The words by which headers, totals and titles are known."""

from typing import Literal

from pyapp.reading.text import pattern
from pyapp.words.keywords import fold

Kind = Literal["stacks", "prizes"]
Role = Literal["stacks", "prizes", "name", "rank", "last", "count", "bounty", "other"]

TITLES = 12
"""The most lines that may stand above the entries, or below them."""

_HEADINGS: dict[Role, str] = {
    "stacks": """chips chip stack stacks chipcount chipcounts chipstack stacksize currentchips
        totalchips チップ チップ量 チップ数 持ちチップ スタック 持ち点
        jetons tapis fichas fiches фишки стек""",
    "prizes": """prize prizes payout payouts prizemoney prizeeach eachprize winnings award
        賞金 賞金額 獲得賞金 プライズ 配当 preis preisgeld gewinn prix gains premio prêmio приз""",
    "name": """name names player players playername nickname nick screenname username fullname
        名前 氏名 プレイヤー プレーヤー プレイヤー名 選手 選手名 ニックネーム
        spieler joueur nom jugador nombre jogador nome giocatore игрок имя""",
    "rank": """rank ranking place places position positions pos finish standing from 順位 着順
        platz rang puesto posición место""",
    "last": "to",
    "count": "count quantity qty 人数",
    "bounty": "bounty bounties ko kos knockouts バウンティ",
    "other": """# no nr seat table id rebuy rebuys addon addons entries country points level
        buyin date time year 席 席番号 番号 シート テーブル 国 ポイント""",
}
ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}

_NO_NUMBER = 'inf -inf +inf infinity ∞ nan n/a na null none tbd ? ?? ??? - #n/a ""'
NO_NUMBER = frozenset(_NO_NUMBER.split())

_TOPICS = (
    r"(?i)\b(?:chips|stacks|(?:chip ?)counts?|prizes?|payouts?|players|standings|results?|level"
    r"|day|event|table|blinds|tournament|series|gtd|updated|generated|exported|printed|source"
    r"|report|as of|final|week)\b|チップ|スタック|賞金|順位|大会|トーナメント|レベル"
    r"|テーブル|結果|一覧|現在|ブラインド"
)
_SUMS = r"(?i)\b(total|sum|average|avg|pool|blind|ante|left|remaining|entries)\b|合計|総|平均|残り"
_DATED = r"\b\d{1,4}([-/.])\d\d?\1\d{1,4}\b|\d年\d|\b\d\d?:[0-5]\d:[0-5]\d\b"


def role_of(heading: str) -> Role | None:
    """What a column with exactly this heading holds. A unit in brackets makes no difference."""
    bare = pattern(r"\([^()]*\)|\[[^][]*\]|[_.:$€£¥*\"]").sub("", fold(heading[:80]))
    return ROLES.get(bare)


def topic_of(heading: str, longest: int = 80) -> Kind | None:
    """Whether a longer heading, such as `Chips at the break`, is about stacks or prizes."""
    folded = pattern(r"\(.*\)").sub("", fold(heading[:80]))
    derived = r"share|total|pool|change|average|avg|bount|equity|chop|期待|割合|比|合計|総額|平均"
    if len(folded) > longest or pattern(derived).search(folded):
        return None
    if pattern(r"chip|stack|チップ|スタック").search(folded):
        return "stacks"
    return "prizes" if pattern(r"prize|payout|賞金").search(folded) else None


def is_header(line: str) -> bool:
    """A line of nothing but headings."""
    return bool(role_of(line)) or all(map(role_of, pattern(r"[\s,;|]+").split(line.strip())))


def is_heading(line: str) -> bool:
    """One heading or title with no digits, and not a row of them."""
    several = is_header(line) or pattern(r"[\d\t,;|]|  ").search(line)
    return bool(role_of(line)) or (has_topic(line) and not several)


def is_dated(line: str) -> bool:
    """Whether the line has a date, or is a sentence that ends in a time."""
    return bool(pattern(_DATED + r"| \d\d?:[0-5]\d$" * is_prose(line)).search(line))


def has_topic(line: str) -> bool:
    """Whether the line has a date, or a word that belongs in a title."""
    return bool(pattern(f"{_TOPICS}|{_DATED}").search(line, 0, 300))


def is_label(name: str) -> bool:
    """Whether a name could as well belong to a title, a total or a fact about the tournament."""
    return name[:1] != '"' and (has_topic(name) or bool(pattern(_SUMS).search(name, 0, 300)))


def is_prose(line: str) -> bool:
    """Whether the line sounds like a title, a header or a sentence."""
    return len(line.split()) > 3 or has_topic(line) or is_header(line) or line.endswith("。")
