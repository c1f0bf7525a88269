"""The general model that plans what the built-in planner cannot, and the test of its connection."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox

from desktop_agent.app.settings.model_choice import ServerCheck, connect_model, server_check
from desktop_agent.domain.chat import FoundModel
from desktop_agent.domain.settings import Settings
from desktop_agent_ui.background import Background
from desktop_agent_ui.forms.fields import Choice, Entry
from desktop_agent_ui.forms.settings_store import SettingsStore
from desktop_agent_ui.look.layouts import row, words_and_actions
from desktop_agent_ui.look.parts import Card, Note
from desktop_agent_ui.look.widgets import Button, Label
from desktop_agent_ui.settings.form import SettingsForm

_KINDS = {
    "": "None",
    "ollama": "Ollama",
    "openai": "OpenAI, or a server like it (llama.cpp, LM Studio, vLLM)",
    "anthropic": "Anthropic",
    "transformers": "A model that Desktop Agent loads itself",
}
_SCREENSHOTS = {
    "ask": "Ask before any go to another computer",
    "send": "Send them without asking",
    "never": "Never send any",
}
_ABOUT = "It takes over when a task is beyond the built-in planner. It is told the task, and what the window shows."


class GeneralModelCard(Card):
    def __init__(self, store: SettingsStore) -> None:
        super().__init__("A general model for hard tasks", _ABOUT)
        self._store, self._background, self.note = store, Background(self), Note()
        self._shown: str | None = None
        self._kind, self._model = Choice("Provider", _KINDS), Entry("Model name", "As the provider calls it")
        self._address = store.bound("endpoint", Entry("Address", "The usual one"), lambda text, _: text.strip() or None)
        self._key = Entry("Key", "It goes into the system keyring, and into no file", is_secret=True)
        self._screenshots = store.bound("screenshots", Choice("Screenshots", _SCREENSHOTS))
        self._test, keep, forget = Button("Test the connection"), Button("Store the key"), Button("Remove the key")
        self._hosts, self._withdraw = Label(kind="muted", wraps=True), Button("Ask again", "quiet")
        self._find, self._found = Button("Connect a model on this computer"), QComboBox()
        self._find.setToolTip("It looks for Ollama, LM Studio and llama.cpp, and tests one of their models")
        self._found.setAccessibleName("Models on this computer")
        self._found.hide()
        self._find.clicked.connect(lambda: self._connect(""))
        self._found.activated.connect(lambda: self._connect(self._found.currentData()))
        for control in (self._kind, self._model):
            control.committed.connect(self._choose)
        keep.clicked.connect(self._store_key)
        self._key.returnPressed.connect(self._store_key)
        forget.clicked.connect(lambda: self._ask(partial(_key_stored, "")))
        self._test.clicked.connect(self._try_out)
        self._withdraw.clicked.connect(lambda: store.change(lambda _: {"screenshot_hosts": []}))
        store.shown.connect(self._show)
        self._form, self._key_row = SettingsForm(self._kind, self._model, self._address), row(self._key, keep, forget)
        self._form.add(self._key, self._key_row)
        self._form.add(self._screenshots)
        self.body.addLayout(row(self._find, self._found, None))
        self.body.addLayout(self._form)
        self.body.addLayout(words_and_actions(self._hosts, self._withdraw))
        self.body.addLayout(row(self._test, None))
        self.body.addWidget(self.note)
        self._show_rows()

    def _show(self, settings: Settings) -> None:
        if settings.model_planner != self._shown:  # A provider that still lacks its model's name stays on show.
            self._shown = settings.model_planner
            kind, _, model = (settings.model_planner or "").partition(":")
            self._kind.show_value(kind)
            self._model.show_value(model)
        self._hosts.setText(f"You agreed to send screenshots to {', '.join(settings.screenshot_hosts)}.")
        for widget in (self._hosts, self._withdraw):
            widget.setVisible(bool(settings.screenshot_hosts))
        self._show_rows()

    def _show_rows(self) -> None:
        kind = self._kind.value()
        is_served = kind not in ("", "transformers")
        for control, is_wanted in ((self._model, kind), (self._address, is_served), (self._screenshots, kind)):
            self._form.setRowVisible(control, bool(is_wanted))
        self._form.setRowVisible(self._key_row, is_served)
        self._test.setVisible(is_served)

    def _choose(self) -> None:
        kind, model = self._kind.value(), self._model.value().strip()
        self._shown = choice = f"{kind}:{model}" if kind and model else None
        self._store.change(lambda _: {"model_planner": choice})
        self.note.hide()
        self._show_rows()

    def _connect(self, name: str) -> None:
        def show(result: tuple[FoundModel, list[FoundModel], str]) -> None:
            chosen, found, report = result
            self._found.clear()
            for model in found:
                self._found.addItem(str(model), model.choice)
            self._found.setCurrentIndex(found.index(chosen))
            self._found.setVisible(len(found) > 1)
            self._store.change(lambda _: {"model_planner": chosen.choice, "endpoint": chosen.endpoint})
            self.note.say(f"It works: {report}")

        self.note.working()
        self._background.run(partial(connect_model, name), show, self.note.problem, newest_of="server")

    def _store_key(self) -> None:
        if key := self._key.value().strip():
            self._key.clear()
            self._ask(partial(_key_stored, key))
        else:
            self.note.problem("The key is empty; paste it first.")

    def _try_out(self) -> None:
        key = self._key.value().strip()
        self._key.clear()

        def try_out(server: ServerCheck, choice: str, address: str) -> str:
            stored = f"{_key_stored(key, server, choice, address)} " if key else ""
            return f"{stored}It works: {server.try_out(choice, address)}"

        self._ask(try_out)

    def _ask(self, work: Callable[[ServerCheck, str, str], str]) -> None:
        choice, address = f"{self._kind.value()}:{self._model.value().strip()}", self._address.value().strip()
        self.note.working()
        self._background.run(
            lambda: work(server_check(), choice, address), self.note.say, self.note.problem, newest_of="server"
        )


def _key_stored(key: str, server: ServerCheck, choice: str, address: str) -> str:
    return f"The key for {server.store_key(choice, address, key)} is {'stored' if key else 'removed'}."
