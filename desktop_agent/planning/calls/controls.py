"""Calls for clicks, keys, fields, menus, readings and programs."""

import re

from desktop_agent.domain.plan import SkillCall, Statement
from desktop_agent.domain.planners import GiveUp
from desktop_agent.expressions.templates import escaped
from desktop_agent.grounding.queries import named
from desktop_agent.planning.added.claims import AskSpecialist, CallFunction
from desktop_agent.planning.calls.carried import IT, into_it, let_it, placeholder_for_it
from desktop_agent.planning.reading import intents
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.definition import call
from desktop_agent.skills.plugins.calls import skill_name_of
from desktop_agent.skills.tables.relative import not_worked_out

_PATH_SEPARATOR = re.compile(r"\s*(?:->|>|→|▸|»)\s*")
_EVERYTHING = re.compile(
    r"all|everything|(?:all (?:of )?)?the (?:whole |entire )?(?:text|document|contents?)|all text", re.I
)
_ASKING = re.compile(
    r"^(?:what(?:['’]s| is| are| was| does| do)?|which|who is|how much is)\s+(?:written |shown )?(?:in |on )?"
    r"|(?<!\bthe)\s+(?:is|are|says?|shows?|reads?|holds?|contains?|displays?|(?:is )?(?:shown|displayed)|now)$",
    re.IGNORECASE,
)
_ABOUT_A_PRICE = re.compile(r"\bcosts?\b|\bhow much (?:is|are)\b", re.IGNORECASE)
_TITLE = re.compile(r"(?:the )?(?:window(?:'s)? )?title(?: of (?:the|this) window)?", re.IGNORECASE)
_PART = re.compile(r"(?:the )?(first|second|third|last) (word|line)(?: (?:in|of|from) (.+))?", re.IGNORECASE)
_WHOLE_TEXT = re.compile(
    r"(?:the |all the |this )?(?:text|contents?|document|file|note|everything|it)(?: (?:in|of|from) (.+))?", re.I
)
_ORDINALS = {"first": 0, "second": 1, "third": 2, "last": -1}
_ONLY_SHOWS = re.compile(r"open|show|display|view", re.IGNORECASE)
_ABOUT_SETTINGS = re.compile(r"\b(?:settings?|preferences?|options?|set up|configure|by default)\b", re.IGNORECASE)
_ABOUT_ALL_TEXT = re.compile(r"\b(?:all|whole|entire|everything|every|the (?:text|lines|document))\b", re.IGNORECASE)
_ABOUT_IT = re.compile(r"\b(?:it|this|that)\b", re.IGNORECASE)
_BY_AN_AMOUNT = re.compile(r"\b(?:increase|decrease|raise|lower|reduce)\b.* by \d", re.IGNORECASE)
_SHOWING = re.compile(r"\b(?:(hide|off|disable|stop|no longer|no more|without)|show|display|on|enable)\b", re.I)


def control_calls(work: TaskWork, intent: intents.Intent) -> list[Statement]:
    match intent:
        case intents.UseProgram():
            return [_given("use_program", name=intent.name, fresh=intent.fresh)]
        case intents.GoTo():
            if not (window := next((one for one in work.view.windows() if one.id == intent.window_id), None)):
                raise GiveUp("The window that the task is about has closed.")
            return [call("focus", title=window.title, program=window.program)]
        case intents.Open():
            return [_given("open", thing=intent.thing, program=intent.program)]
        case intents.Close():
            thing = re.sub(r"^(?:the|this|that) |^it$", "", intent.thing, flags=re.I)
            return [_given("close", thing=thing, unasked=intent.unasked)]
        case intents.PointAt():
            return [_pointing(work, intent)]
        case intents.PressKeys():
            return [_given("press", keys=intent.keys, times=intent.times, or_button=intent.may_be_button)]
        case intents.ScrollView() if intent.until:
            return [_given("scroll_to", target=intent.until)]
        case intents.ScrollView():
            way = {"notches": intent.notches} if intent.notches else {"to_end": True}
            return [_given("scroll", direction=intent.direction, target=intent.within, **way)]
        case intents.DragThing():
            offset = list(intent.offset) if any(intent.offset) else ""
            return [_given("drag", target=_subject(work, intent.phrase), onto=intent.onto, offset=offset)]
        case intents.Wait() if intent.seconds is not None:
            return [call("wait", seconds=intent.seconds)]
        case intents.Wait():
            return [call("wait_for", target=intent.phrase)]
        case intents.Enter():
            return _entering(work, intent)
        case intents.Choose():
            return [_choosing(work, intent)]
        case intents.Tick():
            return [_given("tick" if intent.on else "untick", target=intent.phrase, section=intent.scope)]
        case intents.Save():
            return [_given("save", path=intent.path, copy=intent.is_copy)]
        case intents.Find() if intent.is_question or not work.next_is_a_click:
            return reading_calls(intent.phrase)
        case intents.Find():
            return [call("scroll_to", target=intent.phrase, is_a_row=True)]
        case intents.Calculate():
            expression = intent.expression.replace("x", f"{{number({IT})}}") if "x" in intent.expression else ""
            _ = expression and placeholder_for_it(work)
            return [into_it(SkillCall(do="calculate", sum=expression or intent.expression))]
        case intents.TakeRoot():
            return [into_it(call("square_root", number=intent.number))]
        case intents.Command():
            return [_command(intent)]
        case intents.Aside():
            return [call("remark", text=intent.words)]
        case CallFunction():
            carried = dict.fromkeys(intent.filling.carried, intent.filling.carried and placeholder_for_it(work))
            name, arguments = intent.function.body.__name__, {**escaped(intent.filling.arguments), **carried}
            return [SkillCall(do="call", name=name, arguments=arguments, into=IT)]
        case AskSpecialist():
            return [into_it(call(skill_name_of(intent.specialist), request=intent.words))]
    raise TypeError(f"No call is written for {type(intent).__name__}.")


def reading_calls(question: str) -> list[Statement]:
    phrase = _ASKING.sub("", _ASKING.sub("", question))
    if _TITLE.fullmatch(phrase):
        return [into_it(call("read_title"))]
    if part := _PART.fullmatch(phrase):
        place = _ORDINALS[part[1].lower()]
        piece = f"strip(split(it)[{place}], '.,;:!?')" if part[2].lower() == "word" else f"lines(strip(it))[{place}]"
        return [into_it(_given("read_text_area", field=part[3] or "")), let_it(piece)]
    if whole := _WHOLE_TEXT.fullmatch(phrase):
        return [into_it(_given("read_text_area", field=whole[1] or ""))]
    return [into_it(call("read", target=f"{phrase} price" if _ABOUT_A_PRICE.search(question) else phrase))]


def value_calls(work: TaskWork, value: intents.Value) -> tuple[list[Statement], str]:
    """What must be read first, and the value as a plan writes it."""
    if value.source == "given":
        return [], escaped(getattr(value.text, value.case)() if value.case else value.text)
    first = reading_calls(value.text) if value.source == "screen" else []
    placeholder = f"{{{IT}}}" if first else placeholder_for_it(work)
    return first, f"{{{value.case}({IT})}}" if value.case else placeholder


def _given(do: str, **arguments: object) -> SkillCall:
    """Without what is left at its default."""
    usual = {"times": 1, "count": 1, "button": "left"}
    return call(do, **{name: one for name, one in arguments.items() if one and one != usual.get(name)})


def _subject(work: TaskWork, phrase: str) -> str:
    return work.subject if work.subject and phrase.lower() in ("it", "that", "there") else phrase


def _pointing(work: TaskWork, intent: intents.PointAt) -> SkillCall:
    target = _subject(work, intent.phrase)
    if intent.button is None:
        return _given("hover", target=target, row=intent.scope)
    how = {"button": intent.button, "count": intent.count, "modifiers": list(intent.modifiers), "times": intent.times}
    return _given("click", target=target, row=intent.scope, **how)


def _entering(work: TaskWork, intent: intents.Enter) -> list[Statement]:
    first, text = value_calls(work, intent.value)
    if intent.control:
        last = _given("set_field", field=intent.control, section=intent.scope, adds=intent.place != "whole")
        return [*first, last.model_copy(update={"value": text})]
    place = "" if intent.place == "caret" else intent.place
    return [*first, _given("type", place=place, on_own_line=intent.on_own_line).model_copy(update={"text": text})]


def _choosing(work: TaskWork, intent: intents.Choose) -> SkillCall:
    route = [part.strip('"') for part in _PATH_SEPARATOR.split(intent.option)]
    if len(route) > 1 and not intent.within:
        return call("choose_menu", path=route)
    if not intent.within and _EVERYTHING.fullmatch(intent.option) and not named(work.scene, intent.option):
        return call("press", keys="ctrl+a")
    if len(route) > 1:
        return call("choose_menu", path=[re.sub(r'^(?:the )?"?|"?(?: menu)?$', "", intent.within) or "Menu", *route])
    return _given("choose", option=intent.option, within=intent.within)


def _command(intent: intents.Command) -> SkillCall:
    if intent.values and _BY_AN_AMOUNT.search(intent.words):  # A dialog would take the amount for the new value.
        raise not_worked_out(intent.words)
    request, switch = intent.request, _SHOWING.search(intent.request)
    is_a_setting = _ABOUT_SETTINGS.search(intent.words) and not re.match(r"open|show", request, re.IGNORECASE)
    return _given(
        "run_command",
        command=request,
        values=list(intent.values),
        switch=switch and ("off" if switch[1] else "on"),
        on_all_text=bool(_ABOUT_ALL_TEXT.search(request)),
        on_typed_text=bool(_ABOUT_IT.search(intent.words)),
        is_a_setting=bool(is_a_setting),
        only_opens=bool(_ONLY_SHOWS.match(request)),
    )
