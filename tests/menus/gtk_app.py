"""Menus of every kind in GTK 3 or 4, for the system's Python. Each command that it receives is a line of the log."""

import sys
from pathlib import Path

import gi

LOG, VERSION = Path(sys.argv[1]), sys.argv[2]
gi.require_version("Gtk", f"{VERSION}.0")
gi.require_version("Gdk", f"{VERSION}.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

BAR = {"File": {"New": None}, "Edit": {"Copy": None}, "View": {"Zoom In": None, "Sort by": {"Size": None, "Age": None}}}
CONTEXT = {"Open": None, "Send to": {"Desktop": None, "Mail": None}}
MAIN = {"About": None, "Settings": {"Light": None, "Dark": None}}
IS_OLD = VERSION == "3"


def model(entries, path=()):
    menu = Gio.Menu()
    for name, inner in entries.items():
        if inner:
            menu.append_submenu(name, model(inner, (*path, name)))
        else:
            item = Gio.MenuItem.new(name)
            item.set_action_and_target_value("app.run", GLib.Variant("s", " > ".join((*path, name))))
            menu.append_item(item)
    return menu


def put(box, child):
    (box.add if IS_OLD else box.append)(child)
    return child


def file_label(name):
    label, entries = Gtk.Label(label=name, halign=Gtk.Align.START), model(CONTEXT, (name,))
    if IS_OLD:
        holder, menu = Gtk.EventBox(child=label), Gtk.Menu.new_from_model(entries)
        menu.attach_to_widget(holder)
        holder.connect("button-press-event", lambda _, event: event.button == 3 and menu.popup_at_pointer(event))
        return holder
    popover = Gtk.PopoverMenu.new_from_model_full(entries, Gtk.PopoverMenuFlags.NESTED)
    popover.set_parent(label)
    click = Gtk.GestureClick(button=Gdk.BUTTON_SECONDARY)
    click.connect("pressed", lambda *_: popover.popup())
    label.add_controller(click)
    return label


def start(app):
    app.set_menubar(model(BAR))
    window = Gtk.ApplicationWindow(application=app, title="Menus", show_menubar=True)
    window.set_default_size(640, 460)
    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=14, margin_start=60, margin_end=90, margin_top=8)
    button = put(column, Gtk.MenuButton(menu_model=model(MAIN, ("Menu",)), halign=Gtk.Align.END))
    if IS_OLD:
        button.set_image(Gtk.Image.new_from_icon_name("open-menu-symbolic", Gtk.IconSize.BUTTON))
    else:
        button.set_icon_name("open-menu-symbolic")
    for name in ("a.txt", "b.txt"):
        put(column, file_label(name))
    decoy = put(column, Gtk.Button(label="Desktop", halign=Gtk.Align.END, margin_top=150))
    status = put(column, Gtk.Label(label="Ready"))

    def receive(command):
        with LOG.open("a") as log:
            log.write(command + "\n")
        if command != "Edit > Copy":
            status.set_label(f"Commands so far: {len(LOG.read_text().splitlines())}")

    decoy.connect("clicked", lambda _: receive("the wrong Desktop"))
    action = Gio.SimpleAction.new("run", GLib.VariantType("s"))
    action.connect("activate", lambda _, command: receive(command.get_string()))
    app.add_action(action)
    (window.add if IS_OLD else window.set_child)(column)
    (window.show_all if IS_OLD else window.present)()


GLib.set_prgname("menus")
application = Gtk.Application(flags=Gio.ApplicationFlags.NON_UNIQUE)
application.connect("activate", start)
application.run([])
