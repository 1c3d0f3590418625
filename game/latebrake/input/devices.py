"""What is held and what was just pressed, on the keyboard, the controllers and the pointer."""

from typing import NamedTuple, Protocol

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import ButtonThrower, GraphicsWindow, NodePath

from latebrake.input.bindings import FULL_SCREEN, MENU_KEYS, Bindings, Device, Nav, step_of
from latebrake.input.controller import Controller
from latebrake.input.controllers import Controllers
from latebrake.input.engine_driver import EngineDriver
from latebrake.input.joystick import Driver, Make
from latebrake.input.labels import key_label, pad_label, wheel_label
from latebrake.input.sdl_loading import LateSdl
from latebrake.input.wheel import WheelSetup

REPEAT_AFTER_S, REPEAT_EVERY_S = 0.4, 0.08
REPEATING = (Nav.UP, Nav.DOWN, Nav.LEFT, Nav.RIGHT)
MOUSE_WHEEL = {"wheel_up": "arrow_up", "wheel_down": "arrow_down"}
TYPED = "typed"  # the engine's event for each character, as the keyboard's layout makes it
LAST_LATIN_LETTER = "\u017e"  # the font has no other alphabet


class Press(NamedTuple):
    device: Device
    name: str
    repeat: bool = False  # a held direction, for menus
    controller: Controller | None = None  # the pad or wheel that it came from
    scrolled: bool = False  # by the mouse's wheel, which menus take for an arrow key
    held: frozenset[str] = frozenset()  # the keys that were down at that moment, such as Ctrl

    @property
    def nav(self) -> Nav | None:
        return self.controller.nav(self.name) if self.controller else step_of(self.name, MENU_KEYS)


class Listener(Protocol):
    def press(self, press: Press) -> None: ...
    def click(self, x: float, y: float) -> None: ...
    def hover(self, x: float, y: float) -> None: ...
    def interrupt(self) -> None: ...
    def tell(self, notice: str) -> None: ...


class Devices(DirectObject):
    def __init__(self, base: ShowBase, listener: Listener, android: bool) -> None:
        self.keys: set[str] = set()  # held, or tapped since the last frame
        self.pointer = (0.0, 0.0)  # pixels
        self.pointer_down = False
        self._listener = listener
        self._thrower: NodePath[ButtonThrower] | None = None
        self._window = base.win if isinstance(base.win, GraphicsWindow) else None
        self._watcher = base.mouseWatcherNode
        self._heard: tuple[float, float] | None = None
        self._down: set[str] = set()
        self._bound_keys: set[str] = set()
        self._presses: list[Press] = []
        self._clicks: list[tuple[float, float]] = []
        self._repeating: Press | None = None
        self._repeat_s = 0.0
        driver: Driver | None = None
        if self._window:
            self._listen(base, keys_by_place=not android)  # Android reports keys only by their meaning
            driver = EngineDriver() if android else LateSdl(listener.tell)
        self.controllers = Controllers(driver, listener.interrupt, listener.tell)

    def configure(self, bindings: Bindings, wheel: WheelSetup | None) -> None:
        self._bound_keys = {name for names in bindings.table(Device.KEYBOARD).values() for name in names}
        self.controllers.set_up_wheel(wheel)

    def _listen(self, base: ShowBase, keys_by_place: bool) -> None:
        thrower = ButtonThrower("interface")
        self._thrower = base.mouseWatcher.attach_new_node(thrower)
        thrower.button_down_event, thrower.button_up_event = "button-down", "button-up"
        thrower.raw_button_down_event, thrower.raw_button_up_event = "place-down", "place-up"
        thrower.keystroke_event = TYPED
        thrower.specific_flag = False
        self.accept("button-down", self._button_down, [not keys_by_place])
        self.accept("button-up", self._button_up, [not keys_by_place])
        self.accept("place-down", self._key_down)
        self.accept("place-up", self._down.discard)

    def _button_down(self, is_key: bool, name: str) -> None:
        if name == "mouse1":
            self.pointer_down = True
            self._clicks.append(self._read_pointer())
        elif name in MOUSE_WHEEL:
            self._presses.append(Press(Device.KEYBOARD, MOUSE_WHEEL[name], repeat=True, scrolled=True))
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
            meant = FULL_SCREEN if self._is_alt_enter(name) else name
            self._presses.append(Press(Device.KEYBOARD, meant, held=frozenset(self._down)))

    def _is_alt_enter(self, name: str) -> bool:
        """macOS keeps F11 for itself. A player who drives with both of these keys means no such thing."""
        alts = self._down & {"lalt", "ralt"}
        return name == "enter" and bool(alts) and not {name, *alts} <= self._bound_keys

    def _read_pointer(self) -> tuple[float, float]:
        pointer = self._window and self._window.get_pointer(0)
        return (pointer.x, pointer.y) if pointer and (pointer.in_window or self.pointer_down) else self.pointer

    def _may_have_moved(self) -> bool:
        """Asking X for the pointer waits for the server, so first see whether the engine has heard of a move."""
        heard, self._heard = self._heard, None
        if self._window and self._watcher.has_mouse():
            self._heard = (self._watcher.get_mouse_x(), self._watcher.get_mouse_y())
        return self.pointer_down or self._heard != heard

    def stop_repeating(self) -> None:
        """What is held stays held, but steps through no menu."""
        self._repeating = None

    def release_all(self) -> None:
        """Forget what is held, since its release may go to another window."""
        self._down.clear()
        self.keys = set()
        self.pointer_down = False
        self._repeating = None
        self.controllers.release()

    def destroy(self) -> None:
        self.release_all()
        self.ignore_all()
        self.controllers.close()
        if self._thrower:
            self._thrower.remove_node()

    def poll(self, dt: float) -> None:
        """Read the devices for this frame, and tell the listener what happened."""
        for controller, name in self.controllers.poll():
            self._presses.append(Press(controller.device, name, controller=controller))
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

    def _repeat(self, press: Press, dt: float) -> None:
        self._repeat_s -= min(dt, REPEAT_EVERY_S)  # a long load is not a long hold
        if press.name not in (press.controller.down if press.controller else self._down):
            self._repeating = None
        elif self._repeat_s <= 0:
            self._repeat_s = REPEAT_EVERY_S
            self._listener.press(press._replace(repeat=True))

    def label(self, device: Device, name: str) -> str:
        """What is printed on a key or a button."""
        if controller := self.controllers.in_use(device):
            return controller.label(name)
        if device is not Device.KEYBOARD:
            return pad_label(Make.XBOX, name) if device is Device.PAD else wheel_label(name)
        if len(name) == 1 and self._window and (layout := self._window.get_keyboard_map()):
            printed = layout.get_mapped_button_label(name) or layout.get_mapped_button(name).name
            if len(printed) == 1 and printed <= LAST_LATIN_LETTER:
                return printed
        return key_label(name)

    def menu_label(self, device: Device, step: Nav) -> str:
        """The keyboard's, if the device has nothing for the step."""
        controller = self.controllers.in_use(device)
        if controller and (name := controller.input_for(step)):
            return controller.label(name)
        return key_label(MENU_KEYS[step][0])
