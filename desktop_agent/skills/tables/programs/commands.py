"""The menu commands that have no shortcut. Each is the end of a route, as programs call it in English or German."""

from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.wording import folded
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.work import Doing, Work, setback

_FORMAT = "Format"
_COMMANDS: dict[str, tuple[str, str]] = {
    "insert rows": (
        "Sheet, Tabelle, Insert, Einfügen",
        "insert rows > rows above, zeilen einfügen > zeilen oberhalb, insert > rows, einfügen > zeilen, insert rows",
    ),
    "insert columns": (
        "Sheet, Tabelle, Insert, Einfügen",
        "insert columns > columns before, spalten einfügen > spalten davor, insert > columns, einfügen > spalten,"
        " insert columns",
    ),
    "delete rows": (
        "Sheet, Tabelle, Edit, Bearbeiten",
        "delete rows, remove rows, delete > rows, zeilen löschen, löschen > zeilen",
    ),
    "delete columns": (
        "Sheet, Tabelle, Edit, Bearbeiten",
        "delete columns, remove columns, delete > columns, spalten löschen, löschen > spalten",
    ),
    "hide rows": (
        _FORMAT,
        "rows > hide, row > hide, hide rows, zeilen > ausblenden, zeile > ausblenden, zeile > verbergen",
    ),
    "show rows": (
        _FORMAT,
        "rows > show, row > unhide, show rows, zeilen > einblenden, zeile > einblenden, zeile > hervorholen",
    ),
    "bold": (_FORMAT, "bold, fett, gras, negrita, grassetto, vet, negrito"),
    "italic": (_FORMAT, "italic, kursiv, italique, cursiva, corsivo, cursief, itálico"),
    "underline": (_FORMAT, "single underline, underline, einfach unterstrichen, unterstrichen"),
    "sort": ("Data, Daten", "sort ascending, aufsteigend sortieren, tri croissant, orden ascendente"),
    "add a sheet": (
        "Sheet, Tabelle, Edit, Bearbeiten",
        "insert sheet at end, tabelle am ende einfügen, sheet > append, blatt > anfügen, insert > sheet, insert sheet",
    ),
    "rename a sheet": (
        "Sheet, Tabelle, Format",
        "rename sheet, tabelle umbenennen, sheet > rename, blatt > umbenennen",
    ),
}


def route_of(work: Work, command: str) -> Doing[tuple[str, ...] | None]:
    """Its menu may be left open."""
    menus, names = (one.split(", ") for one in _COMMANDS[command])
    endings = [tuple(name.split(" > ")) for name in names]

    def fit(routes: navigation.Routes) -> list[float]:
        plain = [tuple(map(folded, route)) for route in routes]
        return [
            max((1 - rank / 100 for rank, end in enumerate(endings) if route[-len(end) :] == end), default=0)
            for route in plain
        ]

    return navigation.sure_entry((yield from navigation.search_menus(work, fit, menus)))


def choose(work: Work, route: tuple[str, ...]) -> Doing[None]:
    step = yield from navigation.choose_route(work, route, Delivered())
    if not step.verdict.went_through:
        raise setback(step)
