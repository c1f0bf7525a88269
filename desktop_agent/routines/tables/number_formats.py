"""A cell of an Excel file as a spreadsheet shows it in the person's region. The file has a value and a format code."""

import locale
import os
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache

from babel import Locale, UnknownLocaleError, dates, numbers
from xlfmt import format_value

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_GENERAL = re.compile(rf"({_LITERAL})|general|^@$", re.IGNORECASE)
_NAME_OR_DOT = re.compile(rf"{_LITERAL}|(?P<name>m{{3,}}|d{{3,}})|(?P<dot>\.(?!0))", re.IGNORECASE)
_NAME_PATTERNS = {"mmm": "MMM", "mmmm": "MMMM", "mmmmm": "MMMMM", "ddd": "EEE", "dddd": "EEEE"}
_LANGUAGE = re.compile(r"\[\$[^\]-]*-([\w-]+)[^\]]*\]")
_REGIONAL_DATE, _REGIONAL_DATE_AND_TIME = ("mm-dd-yy", "m/d/yy"), "m/d/yy h:mm"
_REGIONAL_LONG_DATE = re.compile(r"\[\$-(F800|x-sysdate)\]", re.IGNORECASE)
_SET_ASIDE = str.maketrans(".,", "\ue000\ue001")


def shown(value: object, code: str) -> str:
    if isinstance(value, timedelta):
        return str(format_value(value / timedelta(days=1), code)).strip()
    if isinstance(value, date | time):
        return _moment(value, code)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, code or "General")
    return "" if value is None else str(value)


def _number(value: float, code: str) -> str:
    region = _region("LC_NUMERIC")
    signs = numbers.get_decimal_symbol(region) + numbers.get_group_symbol(region).replace("\u202f", " ")
    code = re.sub(_LITERAL, lambda literal: literal[0].translate(_SET_ASIDE), code)
    # How many digits General shows depends on the column's width, and none may be lost.
    digits = f"{abs(value):.15G}" if abs(value) >= 1e15 else f"{Decimal(f'{abs(value):.15g}'):f}"
    code = _GENERAL.sub(lambda found: found[1] or f'"{digits}"', code)
    text = str(format_value(abs(value) if (is_plain := ";" not in code and digits in code) else value, code)).strip()
    return "-" * (is_plain and value < 0) + text.translate(str.maketrans(".,\ue000\ue001", f"{signs}.,"))


def _moment(value: date | time, code: str) -> str:
    region = _region("LC_TIME")
    day = value if isinstance(value, date) else date(1899, 12, 31)
    if _REGIONAL_LONG_DATE.match(code):
        return dates.format_date(day, "full", region)
    if code in (*_REGIONAL_DATE, _REGIONAL_DATE_AND_TIME):
        pattern = re.sub("y+", "yyyy", region.date_formats["short"].pattern)
        has_time = code == _REGIONAL_DATE_AND_TIME and isinstance(value, datetime)
        return dates.format_date(day, pattern, region) + (f" {value:%H:%M}" if has_time else "")
    language = _language_of(code) or region

    def spelled_out(token: re.Match[str]) -> str:
        """xlfmt has English names only, and drops a bare dot."""
        if name := token["name"]:
            return f'"{dates.format_date(day, _NAME_PATTERNS.get(name.lower(), "EEEE"), language)}"'
        return r"\." if token["dot"] else token[0]

    return str(format_value(value, _NAME_OR_DOT.sub(spelled_out, code))).strip()


def _language_of(code: str) -> Locale | None:
    if not (found := _LANGUAGE.search(code)):
        return None
    is_number = re.fullmatch(r"[0-9A-Fa-f]{3,8}", found[1])
    return _known(locale.windows_locale.get(int(found[1], 16) & 0xFFFF, "") if is_number else found[1])


def _region(category: str) -> Locale:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", category, "LANG"))), locale.getlocale()[0] or "")
    return _known(name) or Locale("en", "US")


@lru_cache
def _known(name: str) -> Locale | None:
    with suppress(ValueError, UnknownLocaleError):
        return Locale.parse(name.replace("-", "_"))
    return None
