"""Clauses that say what to do with the pointer and the keys."""

import re
from typing import Literal, cast

from desktop_agent.domain.desktop import Button, Direction
from desktop_agent.domain.keys import parse_chord
from desktop_agent.domain.quotes import is_quoted
from desktop_agent.planning.reading.clauses import split_list
from desktop_agent.planning.reading.intents import (
    Choose,
    DragThing,
    Enter,
    PointAt,
    PressKeys,
    ScrollView,
    Tick,
    Value,
    Wait,
)
from desktop_agent.planning.reading.rules import COUNT, IN_SETTINGS, THE, Built, Context, Rules, count_of

rules = Rules()
_TIMES = rf"(?: (?P<times>{COUNT})(?:(?<=ce)| times))?"
_SCOPE = r"(?: (?:in|inside|within|on|of) (?P<within>.+))?"
_HELD: dict[str, tuple[Literal["ctrl", "shift"], ...]] = {"ctrl": ("ctrl",), "control": ("ctrl",), "shift": ("shift",)}
_NOTCHES_PER_PAGE = 10


@rules.on(rf"(?P<verb>press|hit|tap|push|use|type) (?:the )?(?:shortcut |keys? )?(?P<keys>.+?)(?P<noun> key)?{_TIMES}")
def _keys(context: Context, verb: str, keys: str, noun: str = "", times: str = "1") -> Built:
    parts = [keys] if len(keys) == 1 or keys.endswith("+,") else split_list(keys)
    try:
        chords = [parse_chord(context.quotes.plain(part)) for part in parts]
    except ValueError:
        return None
    if not chords or not 0 < count_of(times) <= 500:
        return None
    if verb.lower() in ("use", "type") and not noun and any(len(chord) == 1 for chord in chords):
        return None
    if verb.lower() == "type" and is_quoted(keys):
        return None
    always_keys = ("enter", "tab", "escape", "space", "backspace", "pageup", "pagedown")
    return [
        PressKeys("+".join(chord), count_of(times), not noun and len(chord) == 1 and chord[0] not in always_keys)
        for chord in chords
    ]


@rules.on(
    r"(?:(?P<manner>double|triple|right|middle|left|ctrl|control|shift|single)[- ]?)?"
    rf"(?:click|press|hit|tap|push)(?: (?:on|in|into|at|onto))? (?P<what>.+?){_TIMES}",
    r"(?:focus|put the (?:cursor|focus))(?: (?:on|in|into))? (?P<what>.+)",
    r"(?:close|dismiss|open|finish|confirm|submit) .+? by (?:clicking|pressing|hitting)(?: on)? (?P<what>.+)",
)
def _click(context: Context, what: str, manner: str = "", times: str = "1") -> Built:
    manner = manner.lower()
    held = _HELD.get(manner, ())
    button = cast(Button, manner) if manner in ("right", "middle") else "left"
    count = {"double": 2, "triple": 3}.get(manner, 1)
    return PointAt(context.quotes.phrase(what), button, count, held, max(count_of(times), 1))


@rules.on(r"(?:hover|point|move the (?:mouse|pointer))(?: (?:over|on|at|to))? (?P<what>.+)")
def _hover(context: Context, what: str) -> Built:
    return PointAt(context.quotes.phrase(what), button=None)


@rules.on(
    r"(?:tick|check|enable|activate|(?:turn|switch|toggle) on) (?!that |if |whether |what |how |out$)(?P<on>.+?)"
    + IN_SETTINGS,
    r"(?:turn|switch|toggle) (?P<on>.+) on",
    r"(?:untick|uncheck|disable|deactivate|deselect|(?:turn|switch|toggle) off) (?P<off>.+?)" + IN_SETTINGS,
    r"(?:turn|switch|toggle) (?P<off>.+) off",
    r"make sure (?:that )?(?P<on>.+) (?:is|are) (?:on|ticked|checked|enabled|turned on|shown)",
    r"make sure (?:that )?(?P<off>.+) (?:is|are) (?:off|unticked|unchecked|disabled|turned off|hidden)",
)
def _tick(context: Context, on: str = "", off: str = "") -> Built:
    return Tick(context.quotes.phrase(on or off), on=bool(on))


@rules.on(
    r"(?:select|choose|pick) (?P<option>.+?) (?:from|in|under|as|for|with|using|on) (?P<within>.+)",
    r"(?:select|choose|pick) (?P<option>.+)",
    r"(?:go to|open|use|run) (?P<option>.+(?:>|→|▸|»).+)",
    r"(?P<option>[\w .]+(?: (?:>|->|→|▸|») [\w .…]+)+)",
)
def _choose(context: Context, option: str, within: str = "") -> Built:
    return Choose(context.quotes.phrase(option), context.quotes.phrase(within))


@rules.on(
    rf"scroll(?: (?:up|down|all the way))* to the (?:very )?(?P<end>top|bottom|end|start|beginning){_SCOPE}",
    r"scroll (?P<within>.+?)(?: (?:up|down|all the way))* to (?:the|its) (?P<end>top|bottom|end|start|beginning)",
    r"scroll(?: (?P<way>up|down))? (?:to|until(?: you (?:see|find|reach))?) (?P<until>.+?)"
    r"(?: appears| shows| is visible)?",
    rf"scroll(?: (?P<within>.+?))?(?: to the)? (?P<way>up|down|left|right)(?: by)?"
    rf"(?: (?P<amount>{COUNT}|a)(?: (?P<unit>times|notch(?:es)?|lines?|pages?|bit|little))?)?",
    rf"scroll (?P<way>up|down|left|right)(?: (?P<amount>{COUNT}) times)?{_SCOPE}",
)
def _scroll(
    context: Context,
    way: str = "down",
    end: str = "",
    until: str = "",
    within: str = "",
    amount: str = "5",
    unit: str = "",
) -> Built:
    notches = count_of(amount) * (_NOTCHES_PER_PAGE if unit.lower().startswith("page") else 1)
    way = "up" if end.lower() in ("top", "start", "beginning") else way.lower()
    phrase = context.quotes.phrase
    return ScrollView(cast(Direction, way), None if end else min(max(notches, 1), 500), phrase(within), phrase(until))


@rules.on(
    r"(?:drag|move|slide) (?P<what>.*\bslider\b.*?) to (?P<value>-?[\d.]+)%?",
    r"slide (?P<what>.+) to (?P<value>-?[\d.]+)",
)
def _slide(context: Context, what: str, value: str) -> Built:
    return Enter(Value(value), context.quotes.phrase(what), "whole")


@rules.on(
    r"drag (?P<what>.+?) (?:by )?(?P<far>\d{1,4}) ?(?:px|pixels) (?:to the )?(?P<way>up|down|left|right)",
    r"drag (?P<what>.+?) (?:to the )?(?P<way>up|down|left|right)(?: by)? (?P<far>\d{1,4})(?: ?px| pixels)?",
)
def _drag_by(context: Context, what: str, far: str, way: str) -> Built:
    across, down = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}[way.lower()]
    return DragThing(context.quotes.phrase(what), offset=(across * int(far), down * int(far)))


@rules.on(
    r"drag(?: and drop)? (?P<what>.+?) (?:(?:so that|until) it (?:is|lies|sits) (?:\w+ly )?)?"
    r"(?:onto|on to|into|to|on top of|inside(?: of)?|over|on|in) (?P<onto>.+)"
)
def _drag(context: Context, what: str, onto: str) -> Built:
    return DragThing(context.quotes.phrase(what), context.quotes.phrase(onto))


@rules.on(
    rf"(?:wait|pause)(?: for)? (?P<amount>\d{{1,4}}(?:\.\d+)?|{COUNT}|a) ?(?P<unit>s|secs?|seconds?|minutes?|moment)"
)
def _pause(context: Context, amount: str, unit: str) -> Built:
    number = float(amount) if re.match(r"\d", amount) else count_of(amount)
    return Wait(min(number * (60 if unit.lower().startswith("min") else 1), 3600))


@rules.on(
    rf"wait (?:for|until|till) {THE}(?P<what>.+?)(?: (?:to )?(?:appears?|shows?(?: up)?|opens?|is (?:shown|visible)))?",
    r"(?:check|verify|confirm|make sure) that (?P<what>.+?) (?:appears|shows|is (?:shown|visible|displayed|there))",
)
def _wait(context: Context, what: str) -> Built:
    return Wait(phrase=context.quotes.phrase(what))
