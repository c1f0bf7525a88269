"""Fills secrets into a move at the moment of typing, and learns of those that the task's wording did not give away."""

import re
from collections.abc import Sequence
from dataclasses import replace

from desktop_agent.domain.actions import Action, Ask, Type
from desktop_agent.domain.coordinates import to_point
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.geometry import Box, Pixel, Rect
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import HIDDEN_MARK, NAMED_MARK, changed, secrecy
from desktop_agent.domain.sensitive import SECRET_LABEL, sensitive_in
from desktop_agent.perception.bullets import shows_bullets
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.perception.privacy import places_of_secrets
from desktop_agent.safety.secrets import secret_value

_BULLETS = re.compile(r"[•●∙·*]{3,}")


def with_secrets(move: Move) -> Move:
    """The move with values for its marks. Raises BadInput for a secret that is not set."""
    action, secrets = move.action, secrecy()
    if isinstance(action, Type) and action.secret:
        secrets.hide(value := secret_value(action.secret), action.secret)
        action = action.model_copy(update={"text": value})
    elif (secrets.named or secrets.told) and not isinstance(action, Ask):
        action = changed(action, _filled)
    else:
        return move
    return replace(move, action=action, expect=move.expect and changed(move.expect, _filled))


def holds_a_secret(action: Action) -> bool:
    if not isinstance(action, Type):
        return False
    is_marked = HIDDEN_MARK.search(action.text) or NAMED_MARK.search(action.text)
    return bool(action.secret or is_marked or secrecy().is_secret_in(action.text))


def before_typing(action: Action, target: Element | None, scene: Scene) -> None:
    """A password leaves the run's files before its first key is sent."""
    if not isinstance(action, Type):
        return
    field = target or next((one for one in scene.known if State.FOCUSED in one.states), None)
    pieces = _pieces(action.text)
    secret = pieces[:1] if field and _takes_a_secret(field) else []
    if field and field.role is Role.FIELD and _has_a_password_field(scene):
        secret += pieces[1:]  # After a Tab it is not known which field gets them.
    for piece in (*secret, *sensitive_in(secrecy().notice(action.text))):
        secrecy().hide(piece)
    if _is_exposed(action, field):
        _expose(scene, [field.box if field and field.role is not Role.TABLE else scene.region])


def after_typing(action: Action, target: Element | None, before: Scene, after: Scene) -> None:
    """Pixels tell a password field with no telling label only by its bullets."""
    if not isinstance(action, Type) or not before.window:
        return
    boxes, last = changed_boxes(before.frame, after.frame, before.region), _pieces(action.text)[-1:]
    is_masked = False
    for typed in last if not (target and target.source == "accessibility" and "\t" not in action.text) else ():
        places = [target.box] if target and "\t" not in action.text else [box.grown(2) for box in boxes]
        if is_masked := any(shows_bullets(after.frame.image, place, typed) for place in places):
            secrecy().hide(typed)
    exposed = secrecy().exposed.get(before.window.id, [])
    if exposed and exposed[-1] == _within_window(before, before.region):  # Now it is known where the text went.
        exposed.pop()
        _expose(before, [] if is_masked else [box.grown(4) for box in boxes])
    elif exposed and is_masked and target and exposed[-1] == _within_window(before, target.box):
        exposed.pop()


def note_secrets_on_show(scene: Scene) -> None:
    """Their places stay blank while a dialog is worked in and this window is not read."""
    for element in scene.known:
        secrecy().notice(f"{element.name}\n{element.value or ''}")
    known = secrecy().exposed.get(scene.window.id, []) if scene.window else []
    _expose(
        scene, [box for box in places_of_secrets(scene) if scene.window and _within_window(scene, box) not in known]
    )


def _filled(text: str) -> str:
    secrets = secrecy()

    def named(mark: re.Match[str]) -> str:
        if mark[1] not in secrets.named:
            return mark[0]
        secrets.hide(value := secret_value(mark[1]), mark[1])
        return value

    return HIDDEN_MARK.sub(lambda mark: secrets.told.get(mark[0], mark[0]), NAMED_MARK.sub(named, text))


def _pieces(text: str) -> list[str]:
    return [piece for piece in re.split(r"[\t\n]", text) if piece.strip()]


def _takes_a_secret(field: Element) -> bool:
    if field.role in (Role.TEXT_AREA, Role.TABLE, Role.ITEM, Role.SPIN_BOX):
        return False
    return _is_masked(field) or any(SECRET_LABEL.search(one) for one in (field.label, field.name, field.description))


def _has_a_password_field(scene: Scene) -> bool:
    return any(one.role is Role.FIELD and _takes_a_secret(one) for one in scene.known)


def _is_masked(element: Element) -> bool:
    return State.PASSWORD in element.states or bool(_BULLETS.fullmatch(element.value or element.name))


def _is_exposed(action: Type, field: Element | None) -> bool:
    return holds_a_secret(action) and not (field and State.PASSWORD in field.states and "\t" not in action.text)


def _expose(scene: Scene, boxes: Sequence[Box]) -> None:
    if scene.window:
        secrecy().exposed.setdefault(scene.window.id, []).extend(_within_window(scene, box) for box in boxes)


def _within_window(scene: Scene, box: Box) -> Rect:
    assert scene.window
    start, end = (to_point(Pixel(x, y), scene.frame) for x, y in ((box.left, box.top), (box.right, box.bottom)))
    return Rect(start.x, start.y, end.x, end.y).moved(-scene.window.area.left, -scene.window.area.top)
