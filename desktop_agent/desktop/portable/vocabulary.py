"""xa11y's roles and states, and ours for them."""

from typing import Any

from desktop_agent.domain.elements import Role, State

_ROLES = {
    "button": Role.BUTTON, "check_box": Role.CHECK_BOX, "switch": Role.CHECK_BOX, "radio_button": Role.RADIO,
    "text_field": Role.FIELD, "text_area": Role.TEXT_AREA, "spin_button": Role.SPIN_BOX, "slider": Role.SLIDER,
    "static_text": Role.TEXT, "heading": Role.TEXT, "image": Role.ICON, "link": Role.LINK, "tab": Role.TAB,
    "combo_box": Role.DROP_DOWN, "menu_item": Role.MENU_ITEM, "list": Role.TABLE, "table": Role.TABLE,
    "list_item": Role.ITEM, "tree_item": Role.ITEM, "table_cell": Role.ITEM,
}  # fmt: skip
_UIA_DOCUMENT = 50030


def role_of(element: Any, parent: Any) -> Role | None:
    """None for containers and decoration."""
    role = _ROLES.get(element.role)
    if role is Role.MENU_ITEM and (parent.role == "menu_bar" or element.expanded is not None):
        return Role.MENU
    # UI Automation has one type for a web page and for an editor's text.
    if element.raw.get("control_type_id") == _UIA_DOCUMENT and "edit" in str(element.raw.get("class_name")).lower():
        return Role.TEXT_AREA
    return role


def states_of(element: Any, role: Role) -> frozenset[State]:
    kind = (element.raw.get("ax_subrole"), element.raw.get("atspi_role"))
    is_switched_on = element.role == "switch" and element.raw.get("AXValue") == 1  # On macOS it is never `checked`.
    present = {
        State.CHECKED: element.checked == "on" or is_switched_on,
        State.SELECTED: element.selected,
        State.FOCUSED: element.focused,
        State.DISABLED: not element.enabled,
        State.READ_ONLY: role is Role.FIELD and not element.editable,
        State.COLLAPSED: role is Role.ITEM and element.expanded is False,
        State.PASSWORD: "AXSecureTextField" in kind or "password text" in kind,
    }
    return frozenset(state for state, is_present in present.items() if is_present)
