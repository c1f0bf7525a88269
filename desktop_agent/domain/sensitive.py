"""Card numbers, IBANs and API keys, which are secrets wherever they stand, and the labels of fields for secrets."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

SECRET_KINDS = (
    r"pass ?(?:word|phrase|code)s?|passwd|pwd|(?-i:PIN)(?: code| number)?|pin (?:code|number)|cvv2?|cvc2?|otp"
    r"|(?:security|one-time|recovery|unlock|2fa) code|(?:api|secret|master|private|access|recovery) key"
    r"|(?:api|access|auth|bearer) token|(?:client|api|app|shared) secret"
    r"|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord|hasło|пароль"
)
SECRET_WORD = re.compile(
    rf"(?:\b(?:{SECRET_KINDS}|pin|secret|token)\b|passwort|kennwort|密码|パスワード|비밀번호)", re.I
)
SECRET_LABEL = re.compile(rf"{SECRET_WORD.pattern}(?: again| confirmation| (?:for|of|to) .*| ?\(.*\))?\W*$", re.I)
"""The label of a field that takes a secret: "New password", and not "Password length"."""

# Words may touch these: OCR drops spaces, and some scripts have none.
_GROUPED_DIGITS = re.compile(r"(?<!\d)(?<!\d\.)[0-9]{3,19}(?:[ \xa0-][0-9]{1,16})*(?!\d|\.\d)")
# Any number passes the check digit one time in ten, so the issuer's prefix and length must fit too.
_CARD = re.compile(
    r"4(\d{12}|\d{15}|\d{18})|(5[0-8]|2[2-7])\d{14}|220\d{16}|3[47]\d{13}|3[0689]\d{12}(\d\d)?|35\d{14}|6\d{15}(\d{3})?"
)
_IBAN = re.compile(r"(?<!\d)(?=([A-Z]{2}[0-9]{2}(?:[ \xa0-]?[A-Z0-9]){11,31}))", re.IGNORECASE)
_LONG_WORD = re.compile(r"[A-Za-z0-9_][\w.:/@+=%~-]{17,}[\w=]", re.ASCII)
# Loading the detectors takes a moment, which a path or an address need not cost.
_MAY_BE_A_KEY = re.compile(r"(?=[a-z]{0,11}[A-Z0-9])[A-Za-z0-9]{12}|://.*@")
_MOST_CARD_GROUPS = 5
_SHORTEST_IBAN = 15
# detect-secrets lacks these, and knows OpenAI's older keys only.
_OTHER_KEYS = r"\bsk-[\w-]{32,}|\b[sr]k_(?:live|test)_\w{16,}|\bAIza[\w-]{35}|\bhf_\w{30,}|\bgithub_pat_\w{40,}"
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.+?(?:-----END [A-Z ]+-----|\Z)", re.DOTALL)
_ASSIGNED = re.compile(r"^[A-Za-z_]+=(?=.)")


@lru_cache(maxsize=2048)
def sensitive_in(text: str) -> tuple[str, ...]:
    """Each as it is written."""
    ibans = list(_ibans(text))
    cards = (card for card in _cards(text) if not any(card in iban for iban in ibans))
    return tuple(dict.fromkeys([*ibans, *cards, *_keys(text)]))


def _cards(text: str) -> Iterator[str]:
    for run in _GROUPED_DIGITS.findall(text):
        groups = list(re.finditer(r"[0-9]+", run))  # An expiry date or another number may stand beside it.
        for index, first in enumerate(groups):
            for last in reversed(groups[index : index + _MOST_CARD_GROUPS]):
                if _is_a_card(written := run[first.start() : last.end()]):
                    yield written
                    break


def _is_a_card(written: str) -> bool:
    groups = re.findall(r"[0-9]+", written)
    if not _CARD.fullmatch(digits := "".join(groups)) or any(len(group) < 4 for group in groups[:-1]):
        return False
    from stdnum import luhn

    return bool(luhn.is_valid(digits))


def _ibans(text: str) -> Iterator[str]:
    for run in _IBAN.findall(text):
        from stdnum import iban

        starts = (run[: last.end()] for last in re.finditer(r"\w(?!\d)", run) if last.end() >= _SHORTEST_IBAN)
        yield from (one for one in starts if iban.is_valid(one, check_country=False))


def _keys(text: str) -> Iterator[str]:
    yield from _PRIVATE_KEY.findall(text)
    for word in _LONG_WORD.findall(text):
        if _MAY_BE_A_KEY.search(word[:2000]) and any(pattern.search(word[:2000]) for pattern in _key_patterns()):
            yield _ASSIGNED.sub("", word)


@cache
def _key_patterns() -> list[re.Pattern[str]]:
    """Those of a known shape. Judging by randomness would hide order numbers and file names."""
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
    from detect_secrets.plugins.base import RegexBasedDetector

    kinds: dict[str, type] = get_mapping_from_secret_type_to_class()
    detectors = (kind() for name, kind in kinds.items() if "Public IP" not in name)
    shaped = (one for one in detectors if isinstance(one, RegexBasedDetector))
    return [re.compile(_OTHER_KEYS), *(pattern for one in shaped for pattern in one.denylist)]
