"""The form in GTK 3 or 4, for Debian's Python: /usr/bin/python3 gtk_form.py FILE VERSION.

GTK has no date or time field, so these are entries that put back what they cannot read, as its programs make them.
"""

import json
import locale
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import gi

gi.require_version("Gtk", f"{sys.argv[2]}.0")
from gi.repository import GLib, Gtk  # noqa: E402  The version must be chosen first.

IS_4 = sys.argv[2] == "4"


def on_leaving(entry, tidy):
    def leave(*_):
        entry.set_text(tidy(entry.get_text()))

    if IS_4:
        entry.add_controller(focus := Gtk.EventControllerFocus())
        focus.connect("leave", leave)
    else:
        entry.connect("focus-out-event", leave)
    return entry


def completing(words, inline):
    store = Gtk.ListStore(str)
    for word in words:
        store.append([word])
    completion = Gtk.EntryCompletion(model=store, inline_completion=inline, popup_completion=not inline)
    completion.set_text_column(0)
    return Gtk.Entry(completion=completion)


def moment(layout):
    held = [datetime(2026, 1, 1)]

    def tidy(text):
        with suppress(ValueError):
            held[0] = datetime.strptime(text, layout)
        return held[0].strftime(layout)

    return on_leaving(Gtk.Entry(text=tidy("")), tidy), held


def as_phone(text):
    digits = "".join(filter(str.isdigit, text))
    return f"({digits[:3]}) {digits[3:6]}-{digits[6:]}" if len(digits) == 10 else text


def as_amount(text):
    with suppress(ValueError):
        return f"{float(text.replace(',', '')):,.2f}"
    return text


def choose_file(window, label):
    def chosen(dialog, response):
        if response == Gtk.ResponseType.ACCEPT:
            label.set_text(dialog.get_file().get_basename())
        dialog.destroy()

    dialog = Gtk.FileChooserDialog(title="Open File", transient_for=window, modal=True)
    dialog.add_buttons("_Cancel", Gtk.ResponseType.CANCEL, "_Open", Gtk.ResponseType.ACCEPT)
    dialog.set_default_response(Gtk.ResponseType.ACCEPT)
    dialog.connect("response", chosen)
    dialog.show()


def main():
    locale.setlocale(locale.LC_ALL, "")
    window = Gtk.Window(title="Expenses", default_width=460)
    (due, day), (start, time) = moment(locale.nl_langinfo(locale.D_FMT).replace("%y", "%Y")), moment("%H:%M")
    texts = {
        "Name": Gtk.Entry(text="Nobody", hexpand=True),
        "Town": completing(["Newton Abbey", "Londonderry"], inline=True),
        "Payee": completing(["Acme Ltd", "Acme Tools", "Bakery North", "Bakery South"], inline=False),
        "Phone": on_leaving(Gtk.Entry(), as_phone),
        "Amount": on_leaving(Gtk.Entry(), as_amount),
    }
    copies, category = Gtk.SpinButton.new_with_range(0, 99, 1), Gtk.ComboBoxText()
    for text in ("Food [-]", "Rent [-]", "Salary [+]"):
        category.append_text(text)
    category.set_active(0)
    notes, paid = Gtk.TextView(left_margin=4, height_request=90), Gtk.CheckButton(label="Paid")
    notes.get_buffer().set_text("First old line\nSecond old line")
    attach, receipt, status = Gtk.Button(label="Attach"), Gtk.Label(label="No file"), Gtk.Label(xalign=0)
    files = Gtk.Grid(column_spacing=8)
    files.attach(attach, 0, 0, 1, 1)
    files.attach(receipt, 1, 0, 1, 1)

    def store(_):
        record = {label: field.get_text() for label, field in texts.items()} | {
            "Due": f"{day[0]:%Y-%m-%d}",
            "Start": f"{time[0]:%H:%M}",
            "Copies": str(copies.get_value_as_int()),
            "Category": category.get_active_text(),
            "Receipt": receipt.get_text(),
            "Notes": notes.get_buffer().props.text,
            "Paid": paid.get_active(),
        }
        with Path(sys.argv[1]).open("a") as file:
            print(json.dumps(record), file=file)
        status.set_text("The expense was saved.")

    grid, save = Gtk.Grid(row_spacing=6, column_spacing=8, margin_start=12, margin_end=12), Gtk.Button(label="Save")
    attach.connect("clicked", lambda _: choose_file(window, receipt))
    save.connect("clicked", store)
    others = {"Due": due, "Start": start, "Copies": copies, "Category": category, "Receipt": files, "Notes": notes}
    for row, (label, field) in enumerate((texts | others).items()):
        caption = Gtk.Label(label=f"{label}:", xalign=0, valign=Gtk.Align.START, margin_top=8, mnemonic_widget=field)
        grid.attach(caption, 0, row, 1, 1)
        grid.attach(Gtk.Frame(child=field) if field is notes else field, 1, row, 1, 1)
    for row, part in enumerate((paid, save, status), start=len(texts | others)):
        grid.attach(part, 0, row, 2, 1)
    window.set_child(grid) if IS_4 else window.add(grid)
    window.show() if IS_4 else window.show_all()
    GLib.MainLoop().run()


if __name__ == "__main__":
    main()
