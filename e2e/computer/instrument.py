"""An instrument's settings, as a real GTK dialog. It prints them when Start is pressed."""

import json
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

name, title, rows = sys.argv[1:]
GLib.set_prgname(name)
dialog = Gtk.Dialog(title=title)


def add(label, widget):
    widget.get_accessible().set_name(label)
    dialog.get_content_area().add(widget)
    return widget


sample = add("Sample", Gtk.Entry())
add("Serial number", Gtk.Entry(text="A-113", editable=False))
add("PIN", Gtk.Entry(text="90210", visibility=False))
gain = add("Gain", Gtk.SpinButton.new_with_range(0, 10, 1))
dark = add("Dark frame", Gtk.CheckButton(label="Dark frame"))
level = add("Level", Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1))
status = Gtk.Label(label="Idle")
dialog.get_content_area().add(status)
add("Calibrate", Gtk.Button(label="Calibrate")).connect("clicked", lambda _: status.set_text("Calibrated"))

store = Gtk.ListStore(str)
for number in range(int(rows)):
    store.insert_with_valuesv(-1, [0], [f"Peak {number}"])
column = Gtk.TreeViewColumn("Peaks", Gtk.CellRendererText(), text=0)
column.set_sizing(Gtk.TreeViewColumnSizing.FIXED)
table = Gtk.TreeView(model=store, fixed_height_mode=True)
table.append_column(column)
add("Peak list", Gtk.ScrolledWindow(min_content_height=80)).add(table)

dialog.add_button("Start", Gtk.ResponseType.OK)
dialog.show_all()
dialog.run()
print(json.dumps({"sample": sample.get_text(), "gain": gain.get_value(), "dark": dark.get_active()}))
