"""The faulty form in GTK 3, for Debian's Python: /usr/bin/python3 gtk_form.py FOLDER."""

import sys
from pathlib import Path

import gi
from behaviour import Form, clock, read_case

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402  The version must be chosen first.


class Window(Gtk.Window):
    def __init__(self, folder):
        case = read_case(folder)
        super().__init__(title=case["title"], default_width=480, default_height=320, border_width=12)
        self._fields, self._status, self._list = [], Gtk.Label(wrap=True, xalign=0), Gtk.ListBox()
        grid, form = Gtk.Grid(row_spacing=8, column_spacing=8), Form(folder, self)
        for index, label in enumerate(case["labels"]):
            fault = case["fault"] if index == case["field"] else ""
            field = Gtk.Entry(editable=fault != "read_only", max_length=4 if fault == "cut" else 0, hexpand=True)
            field.connect("changed", lambda _, index=index: form.typed(index))
            field.connect("focus-out-event", lambda *_, index=index: form.left(index))
            field.connect("activate", lambda _, index=index: (form.left(index), form.save()))
            self._fields.append(field)
            grid.attach(Gtk.Label(label=f"{label}:", mnemonic_widget=field, xalign=0), 0, index, 1, 1)
            grid.attach(field, 1, index, 1, 1)
        self._button, time = Gtk.Button(label=case["button"], halign=Gtk.Align.START), Gtk.Label(xalign=0)
        self._button.connect("clicked", lambda _: form.save())
        for row, part in enumerate((self._button, self._status, self._list, time), start=len(self._fields)):
            grid.attach(part, 0, row, 2, 1)
        if case["clock"]:
            GLib.timeout_add(200, lambda: time.set_text(clock()) or True)
        self.add(grid)

    def values(self):
        return [field.get_text() for field in self._fields]

    def put(self, index, text):
        self._fields[index].set_text(text)

    def say(self, text):
        self._status.set_text(text)

    def box(self, text):
        dialog = Gtk.MessageDialog(transient_for=self, modal=True, text=text, buttons=Gtk.ButtonsType.OK)
        dialog.connect("response", lambda *_: dialog.destroy())
        dialog.show()

    def grey(self, is_grey):
        self._button.set_sensitive(not is_grey)

    def add_row(self, text):
        self._list.add(Gtk.Label(label=text, xalign=0))
        self._list.show_all()

    def later(self, seconds, then):
        GLib.timeout_add(round(1000 * seconds), lambda: then() and False)


if __name__ == "__main__":
    Window(Path(sys.argv[1])).show_all()
    Gtk.main()
