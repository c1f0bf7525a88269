"""A list in a browser: copied whole as HTML, followed as it loads more, and turned page by page."""

import re
from collections.abc import Sequence
from dataclasses import replace

from desktop_agent.domain.actions import Click, Press
from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import folded, listed, quoted
from desktop_agent.grounding.key_words import has_words
from desktop_agent.grounding.queries import named, page_part, pinned
from desktop_agent.skills.controls.search import by_scrolling, scroll_once
from desktop_agent.skills.lists.markup import Found, Page, read_page
from desktop_agent.skills.work import Doing, Work

_HTML = "text/html"
_MOST_LOADS = 500
_LOADING_S = 1.0
_TURNING_S = 8
_NOTCHES = 3
_MORE = re.compile("(load|show) more")
NEXT = re.compile(
    r"(next|older|(load|show) more|weiter|nächste|vor|suivante?|siguiente|successiv[ao]|avanti|próxim[ao]|seguinte"
    r"|volgende|nästa|następna|dalej|далее|следующая|次へ|下一页|다음)( \w+)?|[›»>→]"
)
PREVIOUS = re.compile(
    r"(prev|previous|newer|zurück|vorherige|précédente?|anterior|precedente|indietro|vorige|föregående|poprzednia"
    r"|назад|предыдущая|前へ|上一页|이전)( \w+)?|[‹«<←]"
)


def copy_page(work: Work) -> Doing[Page | None]:
    """None if the window gives no HTML."""
    yield from _click_the_margin(work)  # The keyboard may be in a field, or in the address bar.
    yield from work.tap("ctrl+a")
    data = (yield from work.copy(_HTML, patience_s=2)).formats.get(_HTML)
    yield from _click_the_margin(work)
    return read_page(data.decode("utf-16" if data[:2] == b"\xff\xfe" else "utf-8", "replace")) if data else None


def list_in(page: Page, which: str, heads: Sequence[str] = ()) -> Found:
    """By words of its heading or its columns; on a later page, by the first page's heads. Raises GiveUp."""
    fitting = [one for one in page.lists if not which or any(has_words(t, which) for t in (one.caption, *one.heads))]
    if heads:
        fitting = [one for one in fitting if len(set(one.heads) & set(heads)) > len(heads) / 2]
    if not fitting:
        others = f"; it has those with {listed(', '.join(one.heads[:3]) for one in page.lists[:4])}" * bool(page.lists)
        raise GiveUp(f"The page has no table or list{f' about {quoted(which)}' * bool(which)}{others}.")
    rivals = [
        one
        for one in fitting[1:2]
        if len(one.heads) > 1 and one.size > fitting[0].size / 4 and one.caption != fitting[0].caption
    ]
    if rivals and not which:
        raise GiveUp(
            f"The page has several lists, under {listed(one.caption for one in (fitting[0], *rivals))}; say `which`."
        )
    return fitting[0]


def whole_list(work: Work, page: Page, which: str, heads: Sequence[str] = ()) -> Doing[tuple[Found, Page]]:
    """With the rows that come as it is scrolled. It is left at its end."""
    found = list_in(page, which, heads)
    rows, shown, is_stepwise = list(found.rows), found.rows, False
    for _ in range(_MOST_LOADS):
        has_jumped = not is_stepwise and (yield from _jump(work, "ctrl+end"))
        if not (has_jumped or (yield from scroll_once(work, "down", _NOTCHES, None))):
            return replace(found, rows=tuple(rows)), page
        if has_jumped:
            _await_change(work, _LOADING_S)
        page = (yield from copy_page(work)) or page
        later = aligned(list_in(page, which, found.heads), found.heads)
        if has_jumped and later and later[0] not in rows:  # It keeps only the rows that show.
            yield from _jump(work, "ctrl+home")
            is_stepwise = True
        elif later != shown:
            rows, shown = merged(work, rows, later), later
        elif has_jumped:
            return replace(found, rows=tuple(rows)), page
    raise GiveUp(f"The list was still growing at {len(rows):,} rows; narrow it with a filter first.")


def aligned(found: Found, heads: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    if found.heads == tuple(heads):
        return found.rows
    return tuple(tuple(dict(zip(found.heads, row, strict=True)).get(one, "") for one in heads) for row in found.rows)


def merged(work: Work, rows: list[tuple[str, ...]], more: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Two views of one list, joined where they overlap. Without one sure overlap, rows may be missing or doubled."""
    overlaps = [
        size
        for size in range(min(len(rows), len(more)), 0, -1)
        if rows[-size] == more[0] and rows[-size:] == list(more[:size])
    ]
    work.doubts |= len(overlaps) != 1 and overlaps[:1] != [len(rows)]
    return [*rows, *more[max(overlaps, default=0) :]]


def link_in(work: Work, page: Page, pattern: re.Pattern[str], label: str = "") -> str:
    """The words of the control that turns the page; empty if there is none."""
    if label:
        return next((one.words for one in page.links if one.words.casefold() == label.casefold()), "")
    fitting = [one for one in page.links if any(pattern.fullmatch(folded(t) or t) for t in (one.words, one.hint))]
    sure = [one for one in fitting if one.only_leads or page.counts_pages or _MORE.fullmatch(folded(one.words))]
    work.doubts |= pattern is NEXT and bool(fitting) and not sure  # In a form, a button of that name sends it.
    return max(
        (one.words or one.hint for one in sure), key=lambda words: (bool(folded(words)), words in "›‹><"), default=""
    )


def turn(work: Work, words: str, before: Page) -> Doing[Page | None]:
    """The list's page that the control leads to. None, and the page is as it was, if it leads to no such list."""

    def look() -> Target | None:
        fitting = [one for one in named(page_part(work.scene), words) if State.DISABLED not in one.states]
        pressable = [one for one in fitting if one.role in (Role.LINK, Role.BUTTON)] or fitting
        return pinned(pressable[-1]) if pressable else None

    if not (target := look()) and (yield from _jump(work, "ctrl+end")):
        target = work.view.wait_until(look, 1)
    if not (target := target or (yield from by_scrolling(work, look))):
        raise GiveUp(f"The list goes on behind {quoted(words)}, which I cannot find on the screen.")
    step, page = (yield from work.attempt(Move(Click(target=target), is_probe=True, mends=True))), None
    for _ in range(_TURNING_S if step.verdict.went_through else 0):
        page = yield from copy_page(work)
        if (
            page
            and page.lists != before.lists
            and {one.heads for one in page.lists} & {one.heads for one in before.lists}
        ):
            return page
        _await_change(work, 1)
    if step.verdict.went_through and (not page or page.lists != before.lists):
        work.doubts = True
        yield from go_back(work)
    work.doubts |= any(one.only_leads and words in (one.words, one.hint) for one in before.links)
    return None


def go_back(work: Work) -> Doing[None]:
    yield from work.attempt(Move(Press(keys="alt+left"), is_probe=True, mends=True))


def go_to_top(work: Work) -> Doing[None]:
    yield from _jump(work, "ctrl+home")


def _jump(work: Work, keys: str) -> Doing[bool]:
    step = yield from work.attempt(Move(Press(keys=keys), is_probe=True, patience_s=0.4))
    return step.verdict is Verdict.CONFIRMED


def _await_change(work: Work, timeout_s: float) -> None:
    first = work.scene
    work.view.wait_until(lambda: work.scene is not first, timeout_s)


def _click_the_margin(work: Work) -> Doing[None]:
    area = work.scene.region
    spot = Box(area.left + 3, area.center.y + 40, area.left + 7, area.center.y + 44)
    yield from work.attempt(Move(Click(target=Target(seen_at=spot)), Delivered(), is_probe=True, mends=True))
