"""Every pad and wheel, and which is which as they come and go."""

from collections.abc import Callable

from latebrake.input.bindings import Device
from latebrake.input.controller import Controller
from latebrake.input.joystick import Driver, Joystick, Kind
from latebrake.input.pad import Pad
from latebrake.input.wheel import Wheel, WheelSetup


class Controllers:
    def __init__(self, driver: Driver | None, on_unplug: Callable[[], None], tell: Callable[[str], None]) -> None:
        """`on_unplug` hears only of those that someone has used: an idle pad turns itself off."""
        self.joysticks: list[Joystick] = []
        self.pads: list[Pad] = []  # in the order in which they first came, with those that are unplugged
        self.wheel: Wheel | None = None  # if one is set up and connected
        self.connected: list[Controller] = []
        self._driver, self._on_unplug, self._tell = driver, on_unplug, tell
        self._setup: WheelSetup | None = None
        self._last_pad: Pad | None = None

    def set_up_wheel(self, setup: WheelSetup | None) -> None:
        if setup != self._setup:
            self._setup = setup
            self._assign()

    def poll(self) -> list[tuple[Controller, str]]:
        """What has just gone down, and on which."""
        if self._driver and (joysticks := self._driver.poll()) != self.joysticks:
            self._note_plugs(joysticks)
        presses = [(controller, name) for controller in self.connected for name in controller.poll()]
        for controller, _ in presses:
            if isinstance(controller, Pad):
                self._last_pad = controller
        return presses

    def in_use(self, device: Device) -> Controller | None:
        """The one whose labels are shown for this kind of device."""
        if device is Device.PAD and self._last_pad:
            return self._last_pad
        return next((controller for controller in self.connected if controller.device is device), None)

    def rumble(self, strength: float, seconds: float) -> None:
        """Shake the pad that was pressed last."""
        if self._last_pad:
            self._last_pad.rumble(strength, seconds)

    def release(self) -> None:
        for controller in self.connected:
            controller.held = {}
        for pad in self.pads:
            pad.rumble(0.0, 0.0)

    def close(self) -> None:
        if self._driver:
            self._driver.close()

    def _note_plugs(self, joysticks: list[Joystick]) -> None:
        for joystick in joysticks:
            if joystick not in self.joysticks and joystick.identity.kind is Kind.WHEEL and not self._setup:
                self._tell(f"To drive with {joystick.identity.name}, set it up under Wheel in the settings.")
        lost = [controller for controller in self.connected if not controller.connected]
        self.joysticks = joysticks
        self._assign()
        if any(controller.is_used for controller in lost):
            self._on_unplug()
        for controller in lost:
            controller.forget()

    def _assign(self) -> None:
        """Give each joystick to the wheel or to a pad."""
        setup = self._setup
        by_model = {joystick.identity.model: joystick for joystick in reversed(self.joysticks)}
        parts = {model: by_model[model] for model in setup.models & by_model.keys()} if setup else {}
        if not (setup and setup.steering.device in parts):
            self.wheel = None
        elif not (self.wheel and (self.wheel.setup, self.wheel.joysticks) == (setup, parts)):
            self.wheel = Wheel(setup, parts)
        free = [one for one in self.joysticks if one.identity.kind is Kind.PAD and one not in parts.values()]
        pads = [self._pad_for(joystick) for joystick in free]
        self.connected = [*pads, self.wheel] if self.wheel else [*pads]

    def _pad_for(self, joystick: Joystick) -> Pad:
        """Failing its own, an unplugged one of its model and serial number, and best of all from the same port."""
        identity = joystick.identity
        pad = next((pad for pad in self.pads if pad.joystick is joystick), None)
        if pad is None:
            alike = [pad for pad in self.pads if not pad.connected and pad.joystick.identity.may_be(identity)]
            pad = max(alike, key=lambda pad: pad.joystick.identity.port == identity.port, default=None)
        if pad is None:
            self.pads.append(pad := Pad(joystick))
        pad.joystick = joystick
        return pad
