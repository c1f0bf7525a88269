"""Number formats, as Excel's codes."""

import re

from desktop_agent.skills.tables.model.sheet import NumberFormat, NumberKind

_SIGNS = "$€£¥₹"
_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|[_*].')


def format_for(kind: NumberKind, decimals: int | None = None, sign: str = "", has_time: bool = False) -> NumberFormat:
    """Without a `sign`, a currency is that of the person's region."""
    fixed = {"general": "General", "text": "@", "time": "hh:mm", "date": "yyyy-mm-dd" + " hh:mm" * has_time}
    if kind in fixed:
        return NumberFormat(kind, None, fixed[kind])
    decimals = (0 if kind == "percent" else 2) if decimals is None else decimals
    digits = "0" + "." * bool(decimals) + "0" * decimals
    if kind == "currency":
        from babel.core import default_locale  # Slow to import, and seldom needed.
        from babel.numbers import get_currency_symbol, get_territory_currencies

        region = default_locale("LC_MONETARY") or "en_US"
        sign = sign or next(iter(get_territory_currencies([*region.split("_"), "US"][1])), "USD")
        sign = get_currency_symbol(sign, "en") if re.fullmatch("[A-Z]{3}", sign) else sign
        is_after = len(sign) > 2 or (sign == "€" and not region.startswith("en"))
        digits = f"#,##{digits} [${sign}]" if is_after else f"[${sign}]#,##{digits}"
    return NumberFormat(kind, decimals, digits + "%" * (kind == "percent"))


def format_like(shown: str, is_in_a_column: bool) -> NumberFormat | None:
    """For a number that was given as 5% or $12. Among plain numbers an amount stays plain."""
    decimals = len(found[1]) if (found := re.search(r"[.,](\d\d?)\D*$", shown)) else 0
    if shown.endswith("%"):
        return format_for("percent", decimals)
    sign = next((one for one in _SIGNS if one in shown), "")
    return format_for("currency", decimals, sign) if sign and not is_in_a_column else None


def format_of_code(code: str) -> NumberFormat:
    first = code.split(";")[0]
    bare = _LITERAL.sub("", first).lower()
    if bare in ("general", "", "@"):
        return NumberFormat("text" if bare == "@" else "general", None, code)
    if re.search("[dyhms]", bare):
        return NumberFormat("date" if re.search("[dy]|mmm", bare) else "time", None, code)
    decimals = len(found[1]) if (found := re.search(r"\.(0+)", bare)) else 0
    is_money = bool(re.search(rf"\[\$[^-\]]|(?<!\[)[{_SIGNS}]", first))
    return NumberFormat("percent" if "%" in bare else "currency" if is_money else "number", decimals, code)


def with_decimals(old: NumberFormat, decimals: int) -> NumberFormat:
    """Money and percentages stay what they are."""
    if old.kind not in ("currency", "percent"):
        return format_for("number", decimals)
    sign = re.search(rf"\[\$([^-\]]+)|([{_SIGNS}])", old.code)
    return format_for(old.kind, decimals, sign[1] or sign[2] if sign else "")
