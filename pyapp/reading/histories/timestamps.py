"""When a hand was played, in any of the ways that sites write it."""

from pyapp.reading.text import pattern

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
DATE = (
    r"(?<![0-9])(?:(?P<year>[12][0-9]{3})[-/.](?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})"
    r"|(?P<first>[0-9]{1,2})[-/. ](?P<second>[0-9]{1,2})[-/. ](?P<late_year>[12][0-9]{3}))(?![0-9])"
)
_MONTH = rf"\b({'|'.join(MONTHS)})[a-z]*\.?"
_TIME = r"(?<![0-9])([0-9]{1,2}):([0-9]{1,2}):([0-9]{1,2})(?: ?([AP])M\b)?"
_MINUTE = r"(?<=[0-9] )([0-9]{1,2}):([0-9]{2})()(?: ?([AP])M\b)?"
_MONTH_FIRST = rf"(?i){_MONTH} ([0-9]{{1,2}})\b,? (?:[0-9:]+ .{{0,12}}?)??([12][0-9]{{3}})"
_DAY_FIRST = rf"(?i)([0-9]{{1,2}})[- ]{_MONTH}[- ]([12][0-9]{{3}})"


def timestamp_of(header: str) -> str:
    """Empty if there is none. Hands in one file share a time zone, so none is kept.

    >>> timestamp_of("- Saturday, June 09, 20:48:13 EDT 2018")
    '2018-06-09 20:48:13'
    """
    time = pattern(_TIME).search(header) or pattern(_MINUTE).search(header)
    if not time:
        return ""
    line = header[header.rfind("\n", 0, time.start()) + 1 :].partition("\n")[0]
    # A date in the tournament's name comes earlier in the line than the one beside the time.
    near = line[max(0, line.find(time[0]) - 28) :]
    date = _date(near) or _date(line)
    if not date:
        return ""
    year, month, day = date
    hour = int(time[1]) % 12 + 12 * (time[4] == "P") if time[4] else int(time[1])
    return f"{year}-{month:02}-{day:02} {hour:02}:{time[2]:0>2}:{time[3]:0>2}"


def _date(line: str) -> tuple[int, int, int] | None:
    if found := pattern(DATE).search(line):
        if found["year"]:
            return int(found["year"]), int(found["month"]), int(found["day"])
        day, month = int(found["first"]), int(found["second"])
        return (int(found["late_year"]), *((day, month) if month > 12 else (month, day)))
    if found := pattern(_MONTH_FIRST).search(line):
        return int(found[3]), MONTHS.index(found[1].casefold()) + 1, int(found[2])
    if found := pattern(_DAY_FIRST).search(line):
        return int(found[3]), MONTHS.index(found[2].casefold()) + 1, int(found[1])
    return None
