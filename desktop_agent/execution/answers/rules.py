"""What a reply proves: by itself, or against how the demo ended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from desktop_agent.domain.elements import Role
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import UsualAnswer
from desktop_agent.domain.vocabulary import says
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.answers.reply import Reply, has_words
from desktop_agent.execution.findings import Finding, rejected
from desktop_agent.execution.window_text import all_lines, is_same_wording, wording
from desktop_agent.safety.messages import MessageKind

LATEST_ANSWER_S = 6.0
"""How long silence must last to count as an answer."""
LONGEST_WORK_S = 30.0


@dataclass(frozen=True)
class Ruling:
    finding: Finding | None = None
    """None leaves the step as the judge found it."""
    wait_s: float = 0
    """It stands only if it is still so this long after the commit."""
    is_silence: bool = False
    """Nothing speaks against it, but nothing says that the record was taken."""
    is_busy: bool = False


def ruling_on(reply: Reply, seen: Finding, was_busy: bool) -> Ruling:
    """`seen` is the judge's finding on the input itself."""
    commit, button = reply.commit, reply.commit.attempt.element
    if not (commit.is_a_submission or reply.is_a_box or (button and button.role in (Role.BUTTON, Role.TEXT))):
        return Ruling()  # A link or a key brings up content, which may say anything.
    if reply.refusal and reply.offers_a_choice:
        is_foreseen = commit.expects_a_window if not commit.is_a_submission else not (commit.patience_s or commit.usual)
        return Ruling(None if is_foreseen else unclear([reply.refusal]), is_silence=True)
    if reply.refusal:
        is_sure = commit.is_a_submission or was_busy or reply.is_grey or reply.is_a_box
        return Ruling(rejected(reply.refusal) if is_sure else unclear([reply.refusal]))
    if reply.progress and (commit.is_a_submission or reply.is_grey):
        return Ruling(_doubt(f"The program still says {quoted(reply.progress, 160)}."), LONGEST_WORK_S, is_busy=True)
    if reply.progress:
        return Ruling(wait_s=LATEST_ANSWER_S, is_busy=True)
    demo = commit.usual
    if demo and reply.means(demo.shows, MessageKind.PROGRESS):  # The demo was ended before the answer came.
        demo = None
    if demo and (demo.is_recorded or demo.shows):
        ruling = _against_the_demo(reply, demo, seen, was_busy)
    else:
        ruling = _by_itself(reply, seen, was_busy)
    return _while_grey(ruling, reply, demo) if reply.is_grey else ruling


def unclear(lines: Sequence[str]) -> Finding:
    return Finding(Verdict.UNCONFIRMED, f"The window now says {quoted(' '.join(lines), 160)}.", is_final=True)


def _while_grey(ruling: Ruling, reply: Reply, demo: UsualAnswer | None) -> Ruling:
    """A button is grey while the program works, or because nothing is left to save."""
    is_praised = bool(reply.usual) or reply.is_praise
    stays_grey = demo.greyed if demo and demo.is_recorded else is_praised
    if stays_grey and is_praised:
        return ruling
    wait_s = LONGEST_WORK_S if reply.commit.is_a_submission else LATEST_ANSWER_S
    if stays_grey or (reply.changed_besides_greying and not (demo and demo.is_recorded)):
        return replace(ruling, wait_s=max(ruling.wait_s, LATEST_ANSWER_S), is_silence=False, is_busy=True)
    return Ruling(_doubt("The button went grey, and the program gave no answer."), wait_s, is_busy=True)


def _by_itself(reply: Reply, seen: Finding, was_busy: bool) -> Ruling:
    button = reply.commit.attempt.element
    is_a_search = button is not None and says(button.title, "searches")
    has_failed = not (seen.verdict.went_through or reply.commit.patience_s)  # The judge has waited in vain.
    if not reply.commit.form or is_a_search or has_failed or reply.now.popups:
        if was_busy and not reply.changed_besides_greying:
            return Ruling(_doubt("The program was busy, and then showed nothing new."))
        return Ruling(unclear(reply.news) if was_busy and _is_a_remark(reply) else None)
    if reply.is_another_page:
        return Ruling(unclear(complaints) if (complaints := reply.complaints(reply.news)) else None)
    if reply.is_praise:
        return Ruling(_proof(f"The program says {quoted(' '.join(reply.news), 160)}."))
    if reply.asks or reply.asks_for_more:
        return Ruling(is_silence=reply.asks)
    if reply.news:
        return Ruling(unclear(reply.news), 0 if reply.is_a_box else LATEST_ANSWER_S)
    if reply.lists_the_record:
        return Ruling(_proof("The window now shows the record."))
    if reply.standing_refusal:
        return Ruling(_doubt(f"The window still says {quoted(reply.standing_refusal, 160)}."), LATEST_ANSWER_S)
    if reply.is_emptied and reply.is_in_the_same_window:
        return Ruling(_proof("The form was emptied, and the program raised no objection."), is_silence=True)
    if reply.is_emptied or reply.lines or reply.changed_a_field:
        return Ruling(is_silence=True)
    return Ruling(_doubt("The form still holds its values, and the program gave no answer."), LATEST_ANSWER_S)


def _is_a_remark(reply: Reply) -> bool:
    """Words that are no plain yes, after the program was at work."""
    return bool(reply.news) and not (reply.is_praise or reply.is_another_page or reply.asks)


def _against_the_demo(reply: Reply, demo: UsualAnswer, seen: Finding, was_busy: bool) -> Ruling:
    if demo.empties and not (demo.shows or reply.is_in_the_same_window or reply.is_a_box):
        return Ruling(is_silence=True)  # The dialog has closed, and what is behind it is read last.
    praise = [line for line in demo.lines if reply.means(line, MessageKind.SUCCESS)]
    words = demo.shows or next(iter(praise), "")
    if reply.is_emptied or not demo.empties:
        if words and _says_it(reply, demo, praise, was_busy):
            return Ruling(_proof(f"As in the demo, it says {quoted(words)}."))
        has_ended = bool(reply.usual or demo.empties or not demo.lines) and not reply.news
        if (
            not words
            and seen.verdict is not Verdict.REFUTED
            and (has_ended or reply.is_praise or reply.is_another_page)
        ):
            is_told = bool(reply.usual) or reply.is_praise or reply.lists_the_record
            if not is_told and reply.standing_refusal:
                return Ruling(_doubt(f"The window still says {quoted(reply.standing_refusal, 160)}."), LATEST_ANSWER_S)
            alike = _proof("It ended as the demo did.") if reply.usual or demo.empties else None
            return Ruling(alike, is_silence=not (is_told or was_busy or reply.asks_for_more))
    return _unlike_the_demo(reply, demo, seen, words)


def _says_it(reply: Reply, demo: UsualAnswer, praise: Sequence[str], was_busy: bool) -> bool:
    def is_the_message(line: str) -> bool:
        if demo.shows:
            return has_words(line, demo.shows) and (reply.is_usual(line) or reply.means(line, MessageKind.SUCCESS))
        own, values = wording(line, reply.commit.values), reply.commit.values
        return reply.is_usual(line) and any(is_same_wording(own, wording(one, values)) for one in praise)

    if any(map(is_the_message, [*reply.lines, " ".join(reply.lines)])):
        return True
    # The words may still stand from the row before, or may have gone and come again.
    has_worked = (reply.is_emptied or was_busy) and not reply.news and reply.now.window is not None
    return has_worked and any(map(is_the_message, all_lines(reply.now)))


def _unlike_the_demo(reply: Reply, demo: UsualAnswer, seen: Finding, words: str) -> Ruling:
    is_kept = demo.empties and not reply.is_emptied
    if reply.asks:
        return Ruling(unclear(reply.news) if seen.is_confirmed and reply.news else None)
    if reply.news:
        differs = bool(words) or is_kept or reply.is_a_box or seen.verdict is Verdict.REFUTED
        # Without a recorded ending, other words around the expected ones may well be the usual message.
        is_unknown = not demo.is_recorded and any(has_words(line, words) for line in reply.news)
        is_refused = differs and reply.commit.form and _is_a_remark(reply) and not (is_unknown or reply.usual)
        finding = rejected(" ".join(reply.news)) if is_refused else unclear(reply.news)
        return Ruling(finding, 0 if reply.is_a_box else LATEST_ANSWER_S)
    if (is_kept or words) and reply.standing_refusal:  # The same refusal as the last time.
        return Ruling(rejected(reply.standing_refusal), LATEST_ANSWER_S)
    if not seen.verdict.went_through:
        return Ruling()
    lacking = "the form was not emptied" if is_kept else f"{quoted(words or ' '.join(demo.lines))} did not show"
    return Ruling(_doubt(f"It was done, but {lacking} as in the demo."), demo.patience_s)


def _proof(detail: str) -> Finding:
    return Finding(Verdict.CONFIRMED, detail)


def _doubt(detail: str) -> Finding:
    return Finding(Verdict.UNCONFIRMED, detail)
