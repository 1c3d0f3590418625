"""Pads and wheels that are plugged into the real SDL, and a stand-in for one of Android's."""

from ctypes import byref
from types import SimpleNamespace

from panda3d.core import GamepadButton, InputDevice

from latebrake.input.sdl_loading import open_sdl

XBOX_ONE, DUALSENSE, SWITCH_PRO = (0x045E, 0x02EA), (0x054C, 0x0CE6), (0x057E, 0x2009)
G29, PEDALS = (0x046D, 0xC24F), (0x1209, 0x0001)
END = 32767


class Stick:
    """Axes and buttons by number, from 1. `step` lets the game, or whatever reads it, run for a frame."""

    def __init__(self, step, name, usb_id, *, kind="UNKNOWN", axes=3, buttons=0, hats=0):
        self._sdl = open_sdl()
        import sdl2

        self.sdl2, self._step, self.felt = sdl2, step, []
        self._description = sdl2.SDL_VirtualJoystickDesc(
            version=1, type=getattr(sdl2, f"SDL_JOYSTICK_TYPE_{kind}"), naxes=axes, nbuttons=buttons, nhats=hats,
            vendor_id=usb_id[0], product_id=usb_id[1], name=name.encode(),
            Rumble=sdl2.joystick.CFUNC_Rumble(lambda _, heavy, light: self.felt.append(heavy / 0xFFFF) or 0),
        )  # fmt: skip
        self._handle = None
        self.plug()

    def plug(self):
        index = self.sdl2.SDL_JoystickAttachVirtualEx(byref(self._description))
        self._handle = self.sdl2.SDL_JoystickOpen(index)
        assert self._handle, self.sdl2.SDL_GetError()

    def unplug(self):
        sdl2 = self.sdl2
        if self._handle:
            present = [sdl2.SDL_JoystickGetDeviceInstanceID(index) for index in range(sdl2.SDL_NumJoysticks())]
            sdl2.SDL_JoystickDetachVirtual(present.index(sdl2.SDL_JoystickInstanceID(self._handle)))
            sdl2.SDL_JoystickClose(self._handle)
            self._handle = None

    def destroy(self):
        self.unplug()
        self._sdl.close()

    def lay_out(self, mapping):
        """As an entry in SDL's database does, whose devices a virtual one never matches."""
        guid = bytes(self.sdl2.SDL_JoystickGetGUID(self._handle).data).hex()
        self.sdl2.SDL_GameControllerAddMapping(f"{guid},{mapping}".encode())

    def move(self, axes):
        for number, at in axes.items():
            self.sdl2.SDL_JoystickSetVirtualAxis(self._handle, number - 1, round(at * END))
        self._step()

    def sweep(self, axis, *places):
        """Through these places, and stay at the last for half a second."""
        for at in (*places, *places[-1:] * 10):
            self.move({axis: at})

    def hold(self, *buttons, hat=""):
        for index in range(self._description.nbuttons):
            self.sdl2.SDL_JoystickSetVirtualButton(self._handle, index, index + 1 in buttons)
        if self._description.nhats:
            self.sdl2.SDL_JoystickSetVirtualHat(self._handle, 0, getattr(self.sdl2, f"SDL_HAT_{hat or 'CENTERED'}"))
        self._step()

    def tap(self, *inputs):
        """Buttons, or ways of the hat."""
        for one in inputs:
            self.hold(hat=one) if isinstance(one, str) else self.hold(one)
            self.hold()


class Pad(Stick):
    """Inputs by name. Sticks go right and down."""

    AXES = ("left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger")
    BUTTONS = "a b x y back guide start leftstick rightstick leftshoulder rightshoulder dpup dpdown dpleft dpright"

    def __init__(self, step, usb_id=XBOX_ONE, name="Pad"):
        super().__init__(step, name, usb_id, kind="GAMECONTROLLER", axes=6, buttons=15)

    def tilt(self, **axes):
        """With no frame, so that several pads can move at once."""
        for index, name in enumerate(self.AXES):
            at = 2 * axes.get(name, 0) - 1 if "trigger" in name else axes.get(name, 0)
            self.sdl2.SDL_JoystickSetVirtualAxis(self._handle, index, round(at * END))

    def set(self, *buttons, **axes):
        self.tilt(**axes)
        self.hold(*(self.BUTTONS.split().index(name) + 1 for name in buttons))

    def press(self, *buttons):
        for button in buttons:
            self.set(button)
            self.set()


class Wheel(Stick):
    def __init__(self, step, hats=1):
        super().__init__(step, "G29 Racing Wheel", G29, kind="WHEEL", axes=4, buttons=12, hats=hats)


class Pedals(Stick):
    def __init__(self, step):
        super().__init__(step, "Pedals", PEDALS)


def plug(game, kind, *arguments, **named):
    """Into a running game, until it stops."""
    stick = kind(lambda: game.play(0.05), *arguments, **named)
    game.shell.close = lambda close=game.shell.close: (close(), stick.destroy())
    count = stick.sdl2.SDL_NumJoysticks()
    game.wait(lambda: len(game.shell.devices.controllers.joysticks) == count)
    return stick


class EnginePad:
    device_class = InputDevice.DeviceClass.gamepad
    name, vendor_id, product_id, serial_number, connected = "Pad", 1, 2, "", True

    def __init__(self, game, *axes):
        self._game, self._axes, self.vibration = game, axes, 0.0
        game.base.messenger.send("connect-device", [self])
        self.set()

    def set(self, *buttons, **axes):
        self.buttons = [SimpleNamespace(handle=getattr(GamepadButton, name)(), pressed=True) for name in buttons]
        self.axes = [SimpleNamespace(axis=InputDevice.Axis[name], value=axes.get(name, 0.0)) for name in self._axes]
        self._game.play(0.05)

    def poll(self):
        """The state is already there."""

    def has_feature(self, feature):
        return feature == InputDevice.Feature.vibration

    def set_vibration(self, strong, weak):
        assert self.connected  # as the engine does
        self.vibration = strong
