"""What is held and what was just pressed, on the keyboard, the pads and the pointer."""

from typing import NamedTuple, Protocol

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import ButtonThrower, GraphicsWindow, NodePath

from latebrake.input.bindings import NAVIGATION, Device, Nav
from latebrake.input.gamepads import Gamepads, pad_label

PAD_PRESS, PAD_RELEASE = 0.6, 0.3  # of an analogue input's travel
REPEAT_AFTER_S, REPEAT_EVERY_S = 0.4, 0.08
REPEATING = (Nav.UP, Nav.DOWN, Nav.LEFT, Nav.RIGHT)
WHEEL = {"wheel_up": "arrow_up", "wheel_down": "arrow_down"}
KEY_LABELS = {
    "arrow_left": "←", "arrow_right": "→", "arrow_up": "↑", "arrow_down": "↓", "escape": "Esc",
    "lshift": "L Shift", "rshift": "R Shift", "lcontrol": "L Ctrl", "rcontrol": "R Ctrl",
    "lalt": "L Alt", "ralt": "R Alt",
}  # fmt: skip
LAST_LATIN_LETTER = "\u017e"  # the font has no other alphabet


class Press(NamedTuple):
    device: Device
    name: str
    repeat: bool = False  # a held direction, for menus

    @property
    def nav(self) -> Nav | None:
        return NAVIGATION.get(self.name)


class Listener(Protocol):
    def press(self, press: Press) -> None: ...
    def click(self, x: float, y: float) -> None: ...
    def hover(self, x: float, y: float) -> None: ...
    def interrupt(self) -> None: ...


class Devices(DirectObject):
    def __init__(self, base: ShowBase, listener: Listener, keys_by_place: bool = True) -> None:
        """Android reports keys only by their meaning, and not by their place."""
        self.keys: set[str] = set()  # held, or tapped since the last frame
        self.pad: dict[str, float] = {}
        self.pointer = (0.0, 0.0)  # pixels
        self.pointer_down = False
        self.gamepads = Gamepads(listener.interrupt)
        self._listener = listener
        self._thrower: NodePath[ButtonThrower] | None = None
        self._window = base.win if isinstance(base.win, GraphicsWindow) else None
        self._watcher = base.mouseWatcherNode
        self._heard: tuple[float, float] | None = None
        self._down: set[str] = set()
        self._pad_down: set[str] = set()
        self._presses: list[Press] = []
        self._clicks: list[tuple[float, float]] = []
        self._repeating: Press | None = None
        self._repeat_s = 0.0
        self.accept("connect-device", self.gamepads.connect)
        self.accept("disconnect-device", self.gamepads.disconnect)
        if self._window:
            self._listen(base, keys_by_place)

    def _listen(self, base: ShowBase, keys_by_place: bool) -> None:
        for device in base.devices.get_devices():
            self.gamepads.connect(device)
        thrower = ButtonThrower("interface")
        self._thrower = base.mouseWatcher.attach_new_node(thrower)
        thrower.button_down_event, thrower.button_up_event = "button-down", "button-up"
        thrower.raw_button_down_event, thrower.raw_button_up_event = "place-down", "place-up"
        thrower.specific_flag = False
        self.accept("button-down", self._button_down, [not keys_by_place])
        self.accept("button-up", self._button_up, [not keys_by_place])
        self.accept("place-down", self._key_down)
        self.accept("place-up", self._down.discard)

    def _button_down(self, is_key: bool, name: str) -> None:
        if name == "mouse1":
            self.pointer_down = True
            self._clicks.append(self._read_pointer())
        elif name in WHEEL:
            self._presses.append(Press(Device.KEYBOARD, WHEEL[name], repeat=True))
        elif is_key:
            self._key_down(name)

    def _button_up(self, is_key: bool, name: str) -> None:
        if name == "mouse1":
            self.pointer_down = False
        elif is_key:
            self._down.discard(name)

    def _key_down(self, name: str) -> None:
        if name not in self._down:  # the system's own repeat is no press
            self._down.add(name)
            self._presses.append(Press(Device.KEYBOARD, name))

    def _read_pointer(self) -> tuple[float, float]:
        pointer = self._window and self._window.get_pointer(0)
        return (pointer.x, pointer.y) if pointer and (pointer.in_window or self.pointer_down) else self.pointer

    def _may_have_moved(self) -> bool:
        """Asking X for the pointer waits for the server, so first see whether the engine has heard of a move."""
        heard, self._heard = self._heard, None
        if self._window and self._watcher.has_mouse():
            self._heard = (self._watcher.get_mouse_x(), self._watcher.get_mouse_y())
        return self.pointer_down or self._heard != heard

    def release_all(self) -> None:
        """Forget what is held, since its release may go to another window."""
        self._down.clear()
        self.keys = set()
        self.pad = {}
        self.pointer_down = False
        self.gamepads.rumble(0.0, 0.0)

    def destroy(self) -> None:
        self.release_all()
        self.ignore_all()
        if self._thrower:
            self._thrower.remove_node()

    def poll(self, dt: float) -> None:
        """Read the devices for this frame, and tell the listener what happened."""
        if self.gamepads.devices or self._pad_down:
            self._poll_pads(dt)
        presses, self._presses = self._presses, []
        tapped = {press.name for press in presses if press.device is Device.KEYBOARD and not press.repeat}
        self.keys = self._down | tapped
        for press in presses:
            self._repeating, self._repeat_s = press if press.nav in REPEATING else None, REPEAT_AFTER_S
            self._listener.press(press)
        if self._repeating:
            self._repeat(self._repeating, dt)
        if self._may_have_moved() and (pointer := self._read_pointer()) != self.pointer:
            self.pointer = pointer
            self._listener.hover(*pointer)
        while self._clicks:
            self._listener.click(*self._clicks.pop(0))

    def _poll_pads(self, dt: float) -> None:
        self.pad = self.gamepads.read(dt)
        was_down = self._pad_down
        self._pad_down = {
            name for name, travel in self.pad.items() if travel > (PAD_RELEASE if name in was_down else PAD_PRESS)
        }
        self._presses += [Press(Device.PAD, name) for name in sorted(self._pad_down - was_down)]

    def _repeat(self, press: Press, dt: float) -> None:
        self._repeat_s -= min(dt, REPEAT_EVERY_S)  # a long load is not a long hold
        if press.name not in self._down | self._pad_down:
            self._repeating = None
        elif self._repeat_s <= 0:
            self._repeat_s = REPEAT_EVERY_S
            self._listener.press(press._replace(repeat=True))

    def label(self, device: Device, name: str) -> str:
        """What is printed on a key or a button."""
        if device is Device.PAD:
            return pad_label(name)
        if len(name) == 1 and self._window and (layout := self._window.get_keyboard_map()):
            printed = layout.get_mapped_button_label(name) or layout.get_mapped_button(name).name
            if len(printed) == 1 and printed <= LAST_LATIN_LETTER:
                return printed
        return KEY_LABELS.get(name, name.replace("_", " "))
