"""A bare WebKitGTK window for webkit.ts, which says why there is one.

usage: webkit.py WIDTH HEIGHT LOCALE DOWNLOADS_FOLDER
Each line of input is a command, and each line of output an event, both as JSON. A command is answered by an event
whose type is the command's ID. The program ends when its input does.
"""

import json
import os
import sys
import threading
import uuid

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gdk, GLib, Gtk, WebKit2

width, height, locale, downloads = sys.argv[1:]

KEY_NAMES = {
    "ArrowLeft": "Left", "ArrowRight": "Right", "ArrowUp": "Up", "ArrowDown": "Down",
    "PageUp": "Page_Up", "PageDown": "Page_Down", "Enter": "Return", "Backspace": "BackSpace",
    "Shift": "Shift_L", "Control": "Control_L", "Alt": "Alt_L", "Meta": "Meta_L",
}
MODIFIERS = {
    "shiftKey": Gdk.ModifierType.SHIFT_MASK, "ctrlKey": Gdk.ModifierType.CONTROL_MASK,
    "altKey": Gdk.ModifierType.MOD1_MASK, "metaKey": Gdk.ModifierType.META_MASK,
    "buttons": Gdk.ModifierType.BUTTON1_MASK,
}


def tell(**event):
    print(json.dumps(event), flush=True)


def send(kind, device, command, **fields):
    """Hands GTK an event, as the window system would."""
    event = Gdk.Event.new(kind)
    event.window = view.get_window()
    event.time = GLib.get_monotonic_time() // 1000 % 2**32
    event.state = Gdk.ModifierType(sum(int(mask) for name, mask in MODIFIERS.items() if command.get(name)))
    event.set_device(device)
    for name, value in fields.items():
        setattr(event, name, value)
    view.event(event)


def move(command):
    send(Gdk.EventType.MOTION_NOTIFY, seat.get_pointer(), command, x=command["x"], y=command["y"])


def press_button(command):
    # The journey says which clicks are double, however slow the machine is.
    Gtk.Settings.get_default().props.gtk_double_click_time = 60_000 if command["clickCount"] > 1 else 0
    kind = Gdk.EventType.BUTTON_PRESS if command["type"] == "mousedown" else Gdk.EventType.BUTTON_RELEASE
    send(kind, seat.get_pointer(), command, x=command["x"], y=command["y"], button=command["button"] + 1)


def press_key(command):
    key = command["key"]
    keyval = Gdk.unicode_to_keyval(ord(key)) if len(key) == 1 else Gdk.keyval_from_name(KEY_NAMES.get(key, key))
    _, places = Gdk.Keymap.get_for_display(seat.get_display()).get_entries_for_keyval(keyval)
    kind = Gdk.EventType.KEY_PRESS if command["type"] == "keydown" else Gdk.EventType.KEY_RELEASE
    send(kind, seat.get_keyboard(), command, keyval=keyval, hardware_keycode=places[0].keycode if places else 0)


def open_chooser(_view, request):
    choosers.append(request)
    tell(type="filechooser")
    return True


def choose_files(command):
    choosers.pop().select_files(command["paths"])


def start_download(_context, download):
    path = os.path.join(downloads, uuid.uuid4().hex)

    def decide(_download, name):
        download.set_destination(GLib.filename_to_uri(path))
        download.connect("finished", lambda _: tell(type="download", name=name, path=path))
        return True

    download.connect("decide-destination", decide)


def decide_policy(_view, decision, kind):
    """Saves attachments, which WebKit leaves to the browser around it."""
    if kind != WebKit2.PolicyDecisionType.RESPONSE:
        return False
    headers = decision.get_response().get_http_headers()
    if not headers or not (headers.get_one("Content-Disposition") or "").startswith("attachment"):
        return False
    decision.download()
    return True


COMMANDS = {
    "mousemove": move, "mousedown": press_button, "mouseup": press_button,
    "keydown": press_key, "keyup": press_key, "files": choose_files,
}


def obey(command):
    try:
        COMMANDS[command["type"]](command)
    except Exception:
        sys.excepthook(*sys.exc_info())
        os._exit(1)  # GLib would only print it, and the journey would wait
    tell(type=command["id"])


def read_commands():
    for line in sys.stdin:
        GLib.idle_add(obey, json.loads(line))
    GLib.idle_add(Gtk.main_quit)


choosers = []
seat = Gdk.Display.get_default().get_default_seat()
context = WebKit2.WebContext.new_ephemeral()
context.set_preferred_languages([locale])
context.get_website_data_manager().set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
context.connect("download-started", start_download)

view = WebKit2.WebView(web_context=context)
view.get_settings().set_enable_developer_extras(True)
view.get_settings().set_hardware_acceleration_policy(WebKit2.HardwareAccelerationPolicy.NEVER)
view.connect("run-file-chooser", open_chooser)
view.connect("decide-policy", decide_policy)
view.load_uri("about:blank")

window = Gtk.Window(default_width=int(width), default_height=int(height), child=view)
window.show_all()
window.present()
view.grab_focus()

threading.Thread(target=read_commands, daemon=True).start()
tell(type="ready")
Gtk.main()
