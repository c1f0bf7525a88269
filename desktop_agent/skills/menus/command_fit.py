"""How well each of a program's commands fits a request."""

from collections.abc import Sequence

from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.wording import folded
from desktop_agent.grounding.commands import common_commands
from desktop_agent.grounding.contrasts import contradict
from desktop_agent.grounding.key_words import has_words, key_words, likeness
from desktop_agent.skills.experience import Route

SURE = 0.9
"""From here up, the words of the request and of the command account for each other. Below, only meaning speaks."""

_USUAL_PLACES = {
    "Format": "bold italic underline strikethrough align font spacing",
    "View": "zoom toolbar statusbar fullscreen sidebar",
    "Edit": "undo redo cut copy paste select case uppercase lowercase",
    "File": "print export import reload",
}
_LIGHT_WORDS = key_words(
    "make turn switch set use do go change convert put apply show display hide enable disable run perform get give"
    " want like would i'd need should text document file everything all selection selected mode option program window"
    " letters view start create open another one thing note"
)


def fit_commands(meaning: MeaningModel, request: str, routes: Sequence[Route]) -> list[float]:
    readings = [key_words(request), key_words(_in_usual_words(request))]
    by_words = [max(_by_words(words, request, route) for words in readings) for route in routes]
    if max(by_words, default=0) >= SURE:  # The model need not even load.
        return by_words
    names = [" ".join(route[-2:] if len(route) > 2 else route[-1:]) for route in routes]
    shared = [shares_a_word(request, route) for route in routes]
    alike = likeness(meaning, request, names)
    return [min(score + 0.1 * (shares and score > 0), SURE - 0.05) for score, shares in zip(alike, shared, strict=True)]


def likely_menus(request: str) -> list[str]:
    """Where programs usually keep such a command. It only decides which menu is opened first."""
    return [menu for menu, words in _USUAL_PLACES.items() if key_words(words) & key_words(request)]


def shares_a_word(request: str, route: Route) -> bool:
    return bool(key_words(route[-1]) & (key_words(request) - _LIGHT_WORDS))


def spare_words(request: str, route: Route) -> list[str]:
    """What the request says beyond the command's name."""
    known = _LIGHT_WORDS | key_words(" ".join(route))
    readings = (
        [word for word in folded(one).split() if key_words(word) - known] for one in (request, _in_usual_words(request))
    )
    return min(readings, key=len)


def _by_words(words: frozenset[str], request: str, route: Route) -> float:
    if has_words(route[-1], "up") and not has_words(request, "up"):  # It is no key word, but "Line Up" is not "Line".
        return 0.0
    leaf, above = key_words(route[-1]), key_words(" ".join(route[:-1]))
    names_it = leaf - _LIGHT_WORDS <= words and leaf & words and (leaf - _LIGHT_WORDS or leaf <= words)
    if names_it and words - _LIGHT_WORDS <= leaf | above and not contradict(request, route[-1]):
        return SURE + 0.08 * len(words & leaf) / len(words | leaf) + 0.01 * bool(words & above)
    return 0.0


def _in_usual_words(request: str) -> str:
    """With its longest run of words that is another name for a common command put as that command."""
    commands, words = common_commands(), folded(request).split()
    for size in range(len(words), 0, -1):
        for at in range(len(words) - size + 1):
            if (number := commands.number_of(" ".join(words[at : at + size]))) is not None:
                usual = next(wording for wording in commands.wordings if commands.number_of(wording) == number)
                return " ".join([*words[:at], usual, *words[at + size :]])
    return request
