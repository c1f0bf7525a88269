"""Finding the commands that write a document, in any common language."""

import re

from desktop_agent.domain.vocabulary import says
from desktop_agent.grounding.key_words import has_words
from desktop_agent.grounding.queries import is_named, menu_bar
from desktop_agent.skills.controls.dialogs import names_an_export
from desktop_agent.skills.experience import Route
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.menus.command_fit import SURE
from desktop_agent.skills.work import Doing, Work

_SAVE_AS = (
    "Save As", "Speichern unter", "Enregistrer sous", "Guardar como", "Salvar como", "Salva con nome", "Salva come",
    "Opslaan als", "Zapisz jako", "Uložit jako", "Spara som", "Gem som", "Lagre som", "Tallenna nimellä",
    "Mentés másként", "Farklı kaydet", "Сохранить как", "Зберегти як", "另存为", "另存為", "另存新檔",
    "名前を付けて保存", "다른 이름으로 저장",
)  # fmt: skip
_COPY = re.compile(r"\b(?:[ck]op[iy]|cópia|másolat|копи|копі)|副本|コピー|사본|복사본", re.IGNORECASE)
_MAIL = re.compile(r"mail|courriel|correo|sign", re.IGNORECASE)


def writes_a_file(route: Route) -> bool:
    return any(says(name, "saves") or names_an_export(name) for name in route)


def save_as_route(work: Work) -> Doing[Route | None]:
    """Its shortcut is another command in some programs, such as Save All."""
    by_name = navigation.fit_by_name(*_SAVE_AS)

    def fit(routes: navigation.Routes) -> list[float]:
        return [float(score > 0) for score in by_name(routes)]

    return (yield from _search(work, fit))


def copy_route(work: Work) -> Doing[Route | None]:
    """It is in the menu that has Save As, or nowhere."""
    yield from save_as_route(work)

    def fit(routes: navigation.Routes) -> list[float]:
        return [float(len(one) == 2 and says(one[1], "saves") and bool(_COPY.search(one[1]))) for one in routes]

    return _known(work, fit)


def export_route(work: Work, kind: str, may_search: bool) -> Doing[Route | None]:
    """A kind of file is called the same in every language."""

    def score(route: Route) -> float:
        words = " ".join(route[1:])
        if not names_an_export(words) or says(words, "deeds", "send") or _MAIL.search(words):
            return 0
        if not has_words(route[-1], kind) and kind.upper() not in route[-1]:
            return SURE / 2  # Perhaps a submenu that has it.
        return 1 if re.search(r"(?i)\bdire[ck]?t", route[-1]) else (1 + SURE) / 2

    def fit(routes: navigation.Routes) -> list[float]:
        return [score(route) for route in routes]

    if may_search:
        return (yield from _search(work, fit))
    return _known(work, fit)


def _search(work: Work, fit: navigation.Fit) -> Doing[Route | None]:
    first = [one.name for one in menu_bar(work.scene)[:1]]
    return navigation.sure_entry((yield from navigation.search_menus(work, _in_this_bar(work, fit), likely=first)))


def _in_this_bar(work: Work, fit: navigation.Fit) -> navigation.Fit:
    """Remembered menus may be those of another language."""
    bar = menu_bar(work.scene)

    def narrower(routes: navigation.Routes) -> list[float]:
        heads = {name for name in {one[0] for one in routes} if not bar or any(is_named(menu, name) for menu in bar)}
        return [score * (route[0] in heads) for score, route in zip(fit(routes), routes, strict=True)]

    return narrower


def _known(work: Work, fit: navigation.Fit) -> Route | None:
    return navigation.sure_entry(navigation.ranked(navigation.known_routes(work), _in_this_bar(work, fit)))
