"""Reads a whole task. Every clause becomes an intent or a part of a goal; none is dropped."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.quotes import MARK, Quotes
from desktop_agent.domain.wording import quoted
from desktop_agent.planning.reading import documents, entries, gestures, intents
from desktop_agent.planning.reading.asides import is_a_remark, is_a_statement, only_urges, points_back, restraint_in
from desktop_agent.planning.reading.clauses import has_known_verb, split_clauses
from desktop_agent.planning.reading.intents import Goal, Intent, Open, UseProgram
from desktop_agent.planning.reading.rules import PATH, THE, Context

BEYOND_REACH = "say it as steps (click, type, choose, save as), show it once with `record`, or connect a model"
LONGEST_CLAUSE = 600
_LONGEST_UNKNOWN_COMMAND = 5
_SETTING_FIRST = re.compile(
    r"(?P<joint>in|on|using|with|for|from|under|inside|within|at) (?P<place>[^,]+), (?P<rest>.+)", re.I
)
_IN_A_FILE = re.compile(
    rf"(?: (?:in|inside|within|across)|(?<= throughout)) {THE}(?:file |document )?(?P<file>{PATH})"
    r"(?=$| (?:with|by|for) )",
    re.IGNORECASE,
)
_IN_A_TERMINAL = re.compile(rf"(?:run|execute) (?:the (?:shell )?command )?({MARK}) in {THE}terminal", re.IGNORECASE)
_CONDITION = re.compile(
    r"^(?:if|unless|while|do not|don['’]t|never|repeat|for each|for every)\b"
    r"|\b(?:except|unless|only if|without saving)\b"
    r"|\b(?:no,? (?:sorry|wait)|scratch that)\b"
    r"|(?:\bnot|n['’]t|\bnever) (?:want (?:you )?to )?"
    r"(?:click|press|delete|remove|save|send|submit|move|rename|type)\b",
    re.IGNORECASE,
)
_ALL_BUT = re.compile(r"\b(?:all|every\w*)\b.* (?:except|apart from|other than) ", re.IGNORECASE)
_NO_COMMAND = re.compile(
    r"^(?:I|we|the|this|it|there|my|an?|below|above|after|before|keep|leave)\b"
    r"|\b(?:it|that|them) (?:to|in|into|at|as|on) ",
    re.I,
)
_TAKES_TEXT = re.compile(r"(?:type|enter|save|write|put|add|fill|copy|make|call|name)\b", re.IGNORECASE)
_GESTURES = (
    intents.PointAt, intents.PressKeys, intents.ScrollView, intents.DragThing, intents.Wait, intents.Save,
    intents.Close,
)  # fmt: skip


@dataclass(frozen=True)
class _Clause:
    words: str
    intents: list[Intent] | None
    """None when no rule reads it."""
    is_a_remark: bool = False

    @property
    def is_a_gesture(self) -> bool:
        return any(
            isinstance(one, _GESTURES) or (isinstance(one, UseProgram) and one.fresh) for one in self.intents or ()
        )

    @property
    def leans_on_others(self) -> bool:
        return self.intents is None or self.adds_unquoted_text or any(map(_leans_on_others, self.intents))

    @property
    def adds_unquoted_text(self) -> bool:
        """Then nothing says where the text stops and its description starts."""
        adding = [one for one in self.intents or () if isinstance(one, intents.Enter) and one.place in ("start", "end")]
        return any(one.value.source == "given" for one in adding) and '"' not in self.words

    @property
    def types_unquoted_text(self) -> bool:
        """Then the next sentence may be more of the text."""
        return '"' not in self.words and any(
            isinstance(one, intents.Enter) and not one.control for one in self.intents or ()
        )


def read_task(task: str, is_program: Callable[[str], bool]) -> list[Intent]:
    """Raises GiveUp, naming the clause, when one is plainly beyond the built-in planner."""
    context = Context(Quotes(task), is_program)
    pieces = split_clauses(context.quotes.marked)
    orders = [one for one in pieces if restraint_in(one) is None]
    clauses = [
        _Clause(context.quotes.shown(one), _read_checked(one, context), is_a_remark(one)) for one in orders or pieces
    ]
    if not clauses:
        raise not_understood(task.strip())
    spared = [(one, restraint_in(one)) for one in pieces if orders]
    # They go first, since they bear on everything.
    plan: list[Intent] = [_aside(context.quotes.shown(one), context.quotes.plain(what)) for one, what in spared if what]
    remarks = _idle_remarks(clauses)
    plan += [_aside(one.words) for one in remarks if not re.search(rf"{re.escape(one.words)}, so |because ", task)]
    return plan + _grouped([one for one in clauses if one not in remarks])


def _aside(words: str, spares: str = "") -> Intent:
    return intents.Aside(spares, words=words[0].upper() + words[1:])


def _idle_remarks(clauses: list[_Clause]) -> list[_Clause]:
    """Those that the orders beside them do without. Any other stays, as a part of a goal."""
    remarks = [one for one in clauses if one.is_a_remark]
    orders = [one for one in clauses if one not in remarks and not one.is_a_gesture]
    has_names = any(re.search(r" (?!I\b)[A-Z]", one.words) for one in remarks)
    is_explicit = all(not one.leans_on_others and not _is_loose(one) and not one.types_unquoted_text for one in orders)
    is_trailing = bool(orders) and all(one.is_a_gesture or one in remarks for one in clauses[-len(remarks) - 1 :])
    stands_alone = is_explicit and not has_names and not any(points_back(Quotes(one.words).marked) for one in orders)
    return remarks if len(remarks) < len(clauses) and (stands_alone or is_trailing) else []


def _grouped(clauses: list[_Clause]) -> list[Intent]:
    plan: list[Intent] = []
    for is_a_gesture, group in groupby(clauses, key=lambda clause: clause.is_a_gesture):
        run = list(group)
        if is_a_gesture:
            plan += [intent for clause in run for intent in clause.intents or ()]
        elif any(clause.leans_on_others for clause in run) or _is_one_question(run):
            plan.append(_goal(run))
        else:
            plan += _one_by_one(run)
    return plan


def not_understood(words: str) -> GiveUp:
    return GiveUp(f"I do not understand {quoted(words, 120)}; {BEYOND_REACH}.")


def _one_by_one(run: list[_Clause]) -> list[Intent]:
    """A statement that seemed an order of its own may supply what the clauses around it lack."""
    steps = [one for clause in run for one in _on_its_own(clause)]
    if (
        len(run) > 1
        and all(isinstance(one, Goal) for one in steps)
        and not all(has_known_verb(one.words) for one in run)
    ):
        return [replace(_goal(run), fallback=tuple(steps))]
    return steps


def _on_its_own(clause: _Clause) -> list[Intent]:
    read = clause.intents or []
    starts_with_typing = len(read) > 1 and isinstance(read[0], intents.Enter) and not read[0].control
    return [_goal([clause])] if _is_loose(clause) and not starts_with_typing else read


def _goal(run: list[_Clause]) -> Goal:
    unread = [clause.words for clause in run if clause.intents is None]
    as_steps = tuple(
        replace(intent, is_a_guess=clause.adds_unquoted_text) for clause in run for intent in clause.intents or ()
    )
    words = ", ".join(clause.words for clause in run)
    return Goal(tuple(clause.words for clause in run), None if unread else as_steps, words=words[0].upper() + words[1:])


def _leans_on_others(intent: Intent) -> bool:
    match intent:
        case intents.Enter():
            mentions_more = re.search(rf"^(?:it|its|that)\b|{PATH}", intent.control) or re.match(
                r"(?:it|that) ", intent.value.text
            )
            return intent.value.source != "given" or bool(mentions_more)
        case intents.ReplaceText():
            return bool(re.match(r"what |the .+ (?:from|on|in) ", intent.new)) and f'"{intent.new}"' not in intent.words
        case intents.Find():
            return not intent.is_question
        case intents.FileChange():
            return any(
                re.search(r"\b(?:it|that|the|after|with|here|there)\b", name) for name in (intent.name, intent.to)
            )
    return False


def _is_one_question(run: list[_Clause]) -> bool:
    """As in "find Maria in the list and give me her room"."""
    last = run[-1].intents or []
    return len(run) == 2 and _is_loose(run[0]) and all(isinstance(one, intents.Find | UseProgram) for one in last)


def _is_loose(clause: _Clause) -> bool:
    """Whether the screen may show that the rules misread it."""
    for intent in clause.intents or ():
        place = getattr(intent, "control", "") or getattr(intent, "within", "")
        is_a_guess_at_a_file = (
            isinstance(intent, intents.FileChange) and intent.entry == "either" and "." not in intent.name
        )
        if isinstance(intent, intents.Command | intents.Find) or " and " in place or is_a_guess_at_a_file:
            return True
    return False


def _read_checked(clause: str, context: Context) -> list[Intent] | None:
    shown = context.quotes.shown(clause)
    if len(clause) > LONGEST_CLAUSE:
        raise GiveUp(f"{quoted(shown)} is too long for one step; put text that is to be typed in quotation marks.")
    if _ALL_BUT.search(clause) and not _CONDITION.search(clause.replace(" except ", " ")):
        return None  # Only a reader that sees what there is can take the exception out.
    if _CONDITION.search(clause):
        raise GiveUp(f"I cannot follow the condition in {quoted(shown, 100)}; {BEYOND_REACH}.")
    if only_urges(clause) or is_a_statement(clause):
        return None
    return _read_clause(clause, context)


def _read_clause(clause: str, context: Context) -> list[Intent] | None:
    if (found := _IN_A_TERMINAL.fullmatch(clause)) and context.is_program("terminal"):
        return _in_a_terminal(context.quotes.plain(found[1]))
    for end in re.finditer(" ", clause[:60]):
        start = re.fullmatch(r"(?:use|using|in|with|on) (.+?)(?: to)?,?", clause[: end.start()], re.IGNORECASE)
        rest = clause[end.end() :]
        if start and has_known_verb(rest) and context.is_program(name := context.quotes.plain(start[1])):
            return _in_program(name, _read_clause(rest, context))
    if found := _SETTING_FIRST.fullmatch(clause):
        return _in_setting(found["joint"].lower(), found["place"], _read_clause(found["rest"], context), context)
    found = re.fullmatch(r"(.+) (?:in|into|using|with|on|from) ((?:\S+ ){0,3}[^\s?]+)\??", clause, re.IGNORECASE)
    if found and not re.search(MARK, found[2]) and context.is_program(found[2]):
        return _in_program(found[2], _read_clause(found[1], context))
    return _replacement_in_a_file(clause, context) or _read_bare(clause, context)


def _replacement_in_a_file(clause: str, context: Context) -> list[Intent] | None:
    """The file's name says where to replace, and is no part of the old or the new words."""
    found = _IN_A_FILE.search(clause)
    if not found or not re.search(rf"{PATH}$", file := context.quotes.plain(found["file"])):
        return None
    inner = _read_bare(clause[: found.start()] + clause[found.end() :], context)
    return [Open(file, words=f"Open {file}"), *inner] if inner and isinstance(inner[0], intents.ReplaceText) else None


def _in_a_terminal(command: str) -> list[Intent]:
    """One step, so that a refusal leaves nothing on the line. That it was typed does not show that it worked."""
    return [
        UseProgram("terminal", words="Go to the terminal"),
        intents.Enter(intents.Value(f"{command}\n"), words=f"Run {quoted(command)}", is_unprovable=True),
    ]


def _in_setting(joint: str, marked: str, inner: list[Intent] | None, context: Context) -> list[Intent] | None:
    place = context.quotes.phrase(marked)
    if inner is None:
        return None
    if re.fullmatch(entries.DOCUMENT, place, re.IGNORECASE):
        return inner
    if re.fullmatch(rf"{THE}(?:file |folder )?(?!{MARK}){PATH}|.+ (?:tab|menu|folder)", marked):
        return [Open(place, words=f"Open {place}"), *inner]
    if len(inner) == 1 and isinstance(inner[0], intents.Enter) and re.search(r" (?:field|box|bar|area)$", place):
        return None if inner[0].control else [replace(inner[0], control=place)]
    if not all(isinstance(one, intents.PointAt | intents.Tick) or getattr(one, "control", "") for one in inner):
        return None
    return [replace(one, scope=place, words=f"{one.words} ({joint} {place})") for one in inner]


def _in_program(name: str, inner: list[Intent] | None) -> list[Intent] | None:
    if inner and isinstance(first := inner[0], Open) and re.search(rf"(?!{MARK}){PATH}$", first.thing):
        return [replace(first, program=name), *inner[1:]]
    return None if inner is None else [UseProgram(name, words=f"Go to {name}"), *inner]


def _read_bare(clause: str, context: Context) -> list[Intent] | None:
    shown = context.quotes.shown(clause)
    words = shown[0].upper() + shown[1:]
    for rules in (documents.rules, gestures.rules, entries.rules):
        if (read := rules.read(clause, context)) is not None:
            return [replace(one, words=words if len(read) == 1 else f"{words} ({n})") for n, one in enumerate(read, 1)]
    if parts := re.fullmatch(rf"((?:type|enter|write) {MARK})(?:,? and|,) (\w[^{MARK[1:-1]}]+)", clause, re.IGNORECASE):
        first, second = _read_clause(parts[1], context), _read_clause(parts[2], context)
        return None if first is None or second is None else [*first, *second]
    command = documents.command_in(clause, context)
    return [replace(command, words=words)] if _may_be_a_command(clause, command) else None


def _may_be_a_command(clause: str, command: intents.Command) -> bool:
    """A few words and at most one value. A verb of typing with a value is a clause that the rules failed to read."""
    is_short = len(command.request.split()) <= _LONGEST_UNKNOWN_COMMAND
    if _NO_COMMAND.search(clause) or not is_short or not re.search(r"\w", command.request):
        return False
    if not command.values:
        return True
    return len(command.values) == 1 and has_known_verb(clause) and not _TAKES_TEXT.match(clause)
