"""AT-SPI's role and state numbers, and ours for them."""

from enum import IntEnum, IntFlag

from desktop_agent.domain.elements import TAKES_TYPING, Role, State


class Kind(IntEnum):
    CHECK_BOX = 7
    CHECK_MENU_ITEM = 8
    COLUMN_HEADER = 10
    COMBO_BOX = 11
    DATE_EDITOR = 12
    ICON = 26
    IMAGE = 27
    LABEL = 29
    LIST = 31
    LIST_ITEM = 32
    MENU = 33
    MENU_BAR = 34
    MENU_ITEM = 35
    PAGE_TAB = 37
    PASSWORD_TEXT = 40
    POPUP_MENU = 41
    PUSH_BUTTON = 43
    RADIO_BUTTON = 44
    RADIO_MENU_ITEM = 45
    SLIDER = 51
    SPIN_BUTTON = 52
    TABLE = 55
    TABLE_CELL = 56
    TABLE_COLUMN_HEADER = 57
    TERMINAL = 60
    TEXT = 61
    TOGGLE_BUTTON = 62
    TOOL_TIP = 64
    TREE = 65
    TREE_TABLE = 66
    WINDOW = 69
    PARAGRAPH = 73
    ENTRY = 79
    HEADING = 83
    LINK = 88
    TREE_ITEM = 91
    DOCUMENT_TEXT = 94
    DOCUMENT_WEB = 95
    LIST_BOX = 98
    STATIC = 116
    PUSH_BUTTON_MENU = 129
    SWITCH = 130


class Flag(IntFlag):
    ACTIVE = 1 << 1
    CHECKED = 1 << 4
    EDITABLE = 1 << 7
    ENABLED = 1 << 8
    EXPANDABLE = 1 << 9
    EXPANDED = 1 << 10
    FOCUSABLE = 1 << 11
    FOCUSED = 1 << 12
    MULTI_LINE = 1 << 17
    PRESSED = 1 << 20
    SELECTED = 1 << 23
    SENSITIVE = 1 << 24
    SHOWING = 1 << 25
    VISIBLE = 1 << 30
    HAS_POPUP = 1 << 42
    READ_ONLY = 1 << 43


_KINDS_OF_ROLE = {
    Role.BUTTON: (
        Kind.PUSH_BUTTON, Kind.TOGGLE_BUTTON, Kind.PUSH_BUTTON_MENU, Kind.COLUMN_HEADER, Kind.TABLE_COLUMN_HEADER,
    ),
    Role.CHECK_BOX: (Kind.CHECK_BOX, Kind.SWITCH),
    Role.RADIO: (Kind.RADIO_BUTTON,),
    Role.DROP_DOWN: (Kind.COMBO_BOX,),
    Role.ICON: (Kind.IMAGE,),
    Role.TEXT: (Kind.LABEL, Kind.STATIC, Kind.HEADING, Kind.PARAGRAPH),
    Role.ITEM: (Kind.LIST_ITEM, Kind.TABLE_CELL, Kind.TREE_ITEM, Kind.ICON),
    Role.MENU: (Kind.MENU,),
    Role.MENU_ITEM: (Kind.MENU_ITEM, Kind.CHECK_MENU_ITEM, Kind.RADIO_MENU_ITEM),
    Role.TAB: (Kind.PAGE_TAB,),
    Role.FIELD: (Kind.TEXT, Kind.ENTRY, Kind.PASSWORD_TEXT),
    Role.TEXT_AREA: (Kind.TERMINAL, Kind.DOCUMENT_TEXT),
    Role.SLIDER: (Kind.SLIDER,),
    Role.SPIN_BOX: (Kind.SPIN_BUTTON,),
    Role.LINK: (Kind.LINK,),
    Role.TABLE: (Kind.TABLE, Kind.TREE, Kind.TREE_TABLE, Kind.LIST, Kind.LIST_BOX),
}  # fmt: skip
_ROLES: dict[int, Role] = {kind: role for role, kinds in _KINDS_OF_ROLE.items() for kind in kinds}


def role_of(kind: int, flags: int) -> Role | None:
    """None for containers and decoration."""
    role = _ROLES.get(kind)
    if role is Role.MENU_ITEM and flags & Flag.HAS_POPUP:
        return Role.MENU
    if role is Role.DROP_DOWN and flags & Flag.EDITABLE:
        return Role.FIELD
    return Role.TEXT_AREA if role is Role.FIELD and flags & Flag.MULTI_LINE else role


def states_of(kind: int, flags: int) -> frozenset[State]:
    holds_text = kind in (Kind.TEXT, Kind.ENTRY, Kind.PASSWORD_TEXT)
    present = {
        State.CHECKED: flags & (Flag.CHECKED | Flag.PRESSED),
        State.SELECTED: flags & Flag.SELECTED,
        State.FOCUSED: flags & Flag.FOCUSED,
        State.DISABLED: not flags & (Flag.ENABLED | Flag.SENSITIVE) and not (holds_text and flags & Flag.FOCUSABLE),
        State.READ_ONLY: role_of(kind, flags) in TAKES_TYPING
        and (flags & Flag.READ_ONLY or (holds_text and not flags & Flag.EDITABLE)),
        State.COLLAPSED: flags & Flag.EXPANDABLE and not flags & (Flag.EXPANDED | Flag.HAS_POPUP),
        State.PASSWORD: kind == Kind.PASSWORD_TEXT,
    }
    return frozenset(state for state, is_present in present.items() if is_present)
