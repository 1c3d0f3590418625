"""Joysticks on the desktop. Only `sdl_loading` imports this."""

from typing import Any

import sdl2

from latebrake.input.joystick import Identity, Joystick, Kind, Make

HINTS = {
    b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": b"1",  # the window is not SDL's
    b"SDL_NO_SIGNAL_HANDLERS": b"1",  # or SIGTERM would become an event that nobody reads
    b"SDL_GAMECONTROLLER_USE_BUTTON_LABELS": b"0",  # `face_a` is the bottom button on Nintendo's pads too
    b"SDL_JOYSTICK_HIDAPI_PS4_RUMBLE": b"1",  # over Bluetooth, and on a DualSense as well
    b"SDL_JOYSTICK_THREAD": b"1",  # Windows: hear of new devices with no window
    b"SDL_JOYSTICK_RAWINPUT": b"0",  # Windows gives raw input to one listener in a process, and Panda3D is one
}
AXIS_END, MOTOR_END = 0x7FFF, 0xFFFF

# In SDL's order. The buttons have Panda3D's names, which are those in players' settings.
PAD_AXES = ("left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger")
PAD_BUTTONS = (
    "face_a", "face_b", "face_x", "face_y", "back", "guide", "start", "lstick", "rstick", "lshoulder", "rshoulder",
    "dpad_up", "dpad_down", "dpad_left", "dpad_right", "share", "rgrip", "lgrip", "rgrip_2", "lgrip_2", "touchpad",
)  # fmt: skip
HAT = {
    "dpad_up": sdl2.SDL_HAT_UP,
    "dpad_down": sdl2.SDL_HAT_DOWN,
    "dpad_left": sdl2.SDL_HAT_LEFT,
    "dpad_right": sdl2.SDL_HAT_RIGHT,
}
MAKES = {
    sdl2.SDL_CONTROLLER_TYPE_PS3: Make.PLAYSTATION,
    sdl2.SDL_CONTROLLER_TYPE_PS4: Make.PLAYSTATION,
    sdl2.SDL_CONTROLLER_TYPE_PS5: Make.PLAYSTATION,
    sdl2.SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: Make.NINTENDO,
    sdl2.SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: Make.NINTENDO,
}


def _text(raw: bytes | None) -> str:
    return (raw or b"").decode(errors="replace")


class SdlJoystick(Joystick):
    def __init__(self, handle: Any, index: int) -> None:
        self._handle = handle
        # SDL's database lists a few wheels as pads, with the pedals for a stick.
        is_wheel = sdl2.SDL_JoystickGetType(handle) == sdl2.SDL_JOYSTICK_TYPE_WHEEL
        self._pad = None if is_wheel else sdl2.SDL_GameControllerOpen(index)
        self._axes = [f"axis_{number + 1}" for number in range(sdl2.SDL_JoystickNumAxes(handle))]
        self._buttons = [f"button_{number + 1}" for number in range(sdl2.SDL_JoystickNumButtons(handle))]
        super().__init__(
            Identity(
                _text(sdl2.SDL_JoystickName(handle)),
                f"{sdl2.SDL_JoystickGetVendor(handle):04x}:{sdl2.SDL_JoystickGetProduct(handle):04x}",
                Kind.PAD if self._pad else Kind.WHEEL if is_wheel else Kind.OTHER,
                MAKES.get(sdl2.SDL_GameControllerTypeForIndex(index), Make.XBOX),
                _text(sdl2.SDL_JoystickGetSerial(handle)),
                _text(sdl2.SDL_JoystickPath(handle)),
                has_dpad=bool(self._pad or sdl2.SDL_JoystickNumHats(handle)),
            )
        )

    def _read(self) -> tuple[dict[str, float], set[str]]:
        handle, pad = self._handle, self._pad
        if pad:
            axes = {name: sdl2.SDL_GameControllerGetAxis(pad, n) for n, name in enumerate(PAD_AXES)}
            buttons = {name for n, name in enumerate(PAD_BUTTONS) if sdl2.SDL_GameControllerGetButton(pad, n)}
        else:
            axes = {name: sdl2.SDL_JoystickGetAxis(handle, n) for n, name in enumerate(self._axes)}
            buttons = {name for n, name in enumerate(self._buttons) if sdl2.SDL_JoystickGetButton(handle, n)}
            hat = sdl2.SDL_JoystickGetHat(handle, 0) if self.identity.has_dpad else 0
            buttons |= {name for name, bit in HAT.items() if hat & bit}
        return {name: max(at / AXIS_END, -1.0) for name, at in axes.items()}, buttons

    def rumble(self, strength: float, seconds: float) -> None:
        if self.connected:
            heavy = round(strength * MOTOR_END)
            sdl2.SDL_JoystickRumble(self._handle, heavy, heavy // 2, round(seconds * 1000))

    def unplug(self) -> None:
        super().unplug()
        if self._pad:
            sdl2.SDL_GameControllerClose(self._pad)
        sdl2.SDL_JoystickClose(self._handle)


class SdlDriver:
    """Make it and poll it on the main thread: Windows and macOS tell SDL of new devices there."""

    version = ".".join(map(str, sdl2.dll.version_tuple))

    def __init__(self) -> None:
        for hint, value in HINTS.items():
            sdl2.SDL_SetHint(hint, value)
        if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER) < 0:
            raise RuntimeError(_text(sdl2.SDL_GetError()))
        # State is read, not events, which would only pile up.
        sdl2.SDL_JoystickEventState(sdl2.SDL_IGNORE)
        sdl2.SDL_GameControllerEventState(sdl2.SDL_IGNORE)
        self._opened: dict[int, Joystick | None] = {}  # by SDL's id; None for one that would not open

    def poll(self) -> list[Joystick]:
        sdl2.SDL_JoystickUpdate()
        present = {sdl2.SDL_JoystickGetDeviceInstanceID(index): index for index in range(sdl2.SDL_NumJoysticks())}
        if present.keys() != self._opened.keys():
            self._keep_open(present)
            sdl2.SDL_JoystickUpdate()  # the first report of those just opened
        joysticks = list(filter(None, self._opened.values()))
        for joystick in joysticks:
            joystick.poll()
        return joysticks

    def close(self) -> None:
        self._keep_open({})
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)

    def _keep_open(self, indexes: dict[int, int]) -> None:
        for instance, index in indexes.items():
            if instance not in self._opened:
                handle = sdl2.SDL_JoystickOpen(index)
                self._opened[instance] = SdlJoystick(handle, index) if handle else None
        for instance in self._opened.keys() - indexes.keys():
            if joystick := self._opened.pop(instance):
                joystick.unplug()
