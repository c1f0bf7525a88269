"""`desktop-agent locate`: where is this on the screen, or in this picture?"""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop_agent.cli.options import NoAccessibility
from desktop_agent.cli.output import JsonFlag, ProgressBar, print_note, print_result, without_advising_private
from desktop_agent.domain.errors import BadInput

if TYPE_CHECKING:
    from desktop_agent.app.locating import Locator
    from desktop_agent.domain.targets import Candidate, Grounding

_NOTHING = {"x": None, "y": None, "box": None, "confidence": 0.0, "source": None}


def locate(
    phrase: Annotated[str | None, typer.Argument(help='What to find, such as "the box right of Name".')] = None,
    image: Annotated[Path | None, typer.Option(help="Look in this picture instead of on the screen.")] = None,
    cases: Annotated[Path | None, typer.Option(help="A JSON Lines file of image, query and optional box.")] = None,
    draw: Annotated[Path | None, typer.Option(help="Write a picture with the candidates drawn on it.")] = None,
    grounder: Annotated[str | None, typer.Option(metavar="NAME[:MODEL]", help="Who finds the controls.")] = None,
    endpoint: Annotated[str | None, typer.Option(metavar="URL", help="The address of a model server.")] = None,
    no_accessibility: NoAccessibility = False,
    as_json: JsonFlag = False,
) -> None:
    """Find a control on the screen or in a picture. Presses nothing; exits with 1 when it is not found."""
    if cases and (phrase is not None or image or draw):
        raise BadInput("--cases takes its phrases and pictures from the file; leave out PHRASE, --image and --draw.")
    if not cases and phrase is None:
        raise BadInput('Say what to find, as in: desktop-agent locate "the Save button"; or give --cases FILE.')
    from desktop_agent.app.locating import Locator
    from desktop_agent.app.settings.settings_file import load_setup
    from desktop_agent.grounding.image_files import check_drawing_path, draw_answer

    locator = Locator(replace(load_setup(ProgressBar()), endpoint=endpoint), grounder)
    if locator.notice:
        print_note(locator.notice)
    if cases:
        raise typer.Exit(_run_cases(locator, cases))
    assert phrase is not None
    if draw:
        check_drawing_path(draw)
        if image and draw.resolve() == image.resolve():
            raise BadInput(f"--draw would overwrite {image}; give it another name.")
    with without_advising_private():
        located = locator.in_image(phrase, image) if image else locator.on_screen(phrase, not no_accessibility)
    if draw:
        draw_answer(located.frame.shareable, located.answer, draw)
    data = answer_as_json(located.answer)
    if not image and (match := located.answer.match):
        from desktop_agent.domain.coordinates import to_point

        point = to_point(match.element.box.center, located.frame)
        data["desktop_point"] = [point.x, point.y]
    print_result(data, _as_words(phrase, located.answer), as_json)
    raise typer.Exit(0 if located.answer.match else 1)


def _run_cases(locator: "Locator", path: Path) -> int:
    """Print a line for every case, and return the exit code."""
    from desktop_agent.grounding.cases import Verdict, describe_score

    verdicts: Counter[Verdict] = Counter()
    bad_lines = 0
    for result in locator.for_cases(path):
        if isinstance(result, BadInput):
            bad_lines += 1
            print_note(str(result))
            print_result({**_NOTHING, "status": "error", "error": str(result)}, "", as_json=True)
            continue
        case, answer = result
        if verdict := case.verdict(answer):
            verdicts[verdict] += 1
        print_result({**answer_as_json(answer), "query": case.query, "verdict": verdict}, "", as_json=True)
    if verdicts:
        print_note(describe_score(verdicts) + (f"; {bad_lines} could not be read." if bad_lines else "."))
    return BadInput.exit_code if bad_lines else 0


def answer_as_json(answer: "Grounding") -> dict[str, object]:
    found = _candidate_as_json(answer.match) if answer.match else _NOTHING
    return {**found, "status": answer.status, "candidates": [_candidate_as_json(each) for each in answer.candidates]}


def _candidate_as_json(candidate: "Candidate") -> dict[str, object]:
    element = candidate.element
    return {
        "x": element.box.center.x,
        "y": element.box.center.y,
        "box": element.box.as_list(),
        "confidence": round(candidate.confidence, 3),
        "source": candidate.source,
        "role": element.role,
        "name": element.name or element.label,
        "states": sorted(element.states),
    }


def _as_words(phrase: str, answer: "Grounding") -> str:
    if match := answer.match:
        return f"Found {_describe(match)} (confidence {match.confidence:.0%}, by {match.source})."
    seen = "; ".join(map(_describe, answer.candidates))
    if answer.status == "ambiguous":
        return f'"{phrase}" fits more than one thing; say which, by its place or what is beside it: {seen}.'
    return f'"{phrase}" was not found.' + (f" The nearest: {seen}." if seen else "")


def _describe(candidate: "Candidate") -> str:
    element = candidate.element
    name = f' "{element.name or element.label}"' if element.name or element.label else ""
    return f"{element.role.replace('_', ' ')}{name} at {element.box.center.x}, {element.box.center.y}"
