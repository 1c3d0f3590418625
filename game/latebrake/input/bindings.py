"""What the player can ask for, and which keys and buttons ask for it."""

import sys
from dataclasses import dataclass, field, replace
from enum import StrEnum


class Action(StrEnum):
    THROTTLE = "throttle"
    BRAKE = "brake"
    LEFT = "left"
    RIGHT = "right"
    HANDBRAKE = "handbrake"
    NITRO = "nitro"
    LOOK_BACK = "look_back"
    CAMERA = "camera"
    RECOVER = "recover"
    RESTART = "restart"
    GEAR_UP = "gear_up"
    GEAR_DOWN = "gear_down"


class Nav(StrEnum):
    """A step in a menu. These cannot be rebound, so no binding can lock a player out."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    SELECT = "select"
    BACK = "back"
    PAUSE = "pause"


class Device(StrEnum):
    KEYBOARD = "keyboard"
    PAD = "pad"
    WHEEL = "wheel"
    TOUCH = "touch"


Table = dict[Action, tuple[str, ...]]
SHIFT_IS_SAFE = sys.platform != "win32"  # there, five taps of it bring up the Sticky Keys dialogue

# An action that a device's defaults leave out has no input there until the player gives it one.
# Keys are named by their place on a US keyboard, whatever the layout prints on them.
DEFAULT_KEYS: Table = {
    Action.THROTTLE: ("w", "arrow_up"),
    Action.BRAKE: ("s", "arrow_down"),
    Action.LEFT: ("a", "arrow_left"),
    Action.RIGHT: ("d", "arrow_right"),
    Action.HANDBRAKE: ("space",),
    Action.NITRO: ("lshift", "rshift") if SHIFT_IS_SAFE else ("n", "x"),
    Action.LOOK_BACK: ("b",),
    Action.CAMERA: ("c",),
    Action.RECOVER: ("r",),
    Action.RESTART: ("backspace",),
    Action.GEAR_UP: ("e",),
    Action.GEAR_DOWN: ("q",),
}
DEFAULT_PAD: Table = {
    Action.THROTTLE: ("right_trigger",),
    Action.BRAKE: ("left_trigger",),
    Action.LEFT: ("left_stick_left", "dpad_left"),
    Action.RIGHT: ("left_stick_right", "dpad_right"),
    Action.HANDBRAKE: ("face_x",),
    Action.NITRO: ("face_a",),
    Action.LOOK_BACK: ("lshoulder",),
    Action.CAMERA: ("rshoulder",),
    Action.RECOVER: ("face_y",),
    Action.GEAR_UP: ("right_stick_up", "dpad_up"),
    Action.GEAR_DOWN: ("right_stick_down", "dpad_down"),
    Action.RESTART: ("back",),
}
DEFAULT_WHEEL: Table = {
    Action.THROTTLE: ("accelerator",),
    Action.BRAKE: ("brake_pedal",),
    Action.LEFT: ("turn_left",),
    Action.RIGHT: ("turn_right",),
    Action.HANDBRAKE: ("button_2",),
    Action.NITRO: ("button_1",),
    Action.LOOK_BACK: ("dpad_down",),
    Action.CAMERA: ("button_4",),
    Action.RECOVER: ("button_3",),
    Action.GEAR_UP: ("button_5",),  # the paddles, on most wheels
    Action.GEAR_DOWN: ("button_6",),
}
DEFAULTS = {Device.KEYBOARD: DEFAULT_KEYS, Device.PAD: DEFAULT_PAD, Device.WHEEL: DEFAULT_WHEEL}
MOST_PER_ACTION = 2
FULL_SCREEN = "f11"
RESERVED = ("escape", "start", FULL_SCREEN)

MENU_KEYS = {
    Nav.UP: ("arrow_up", "w"),
    Nav.DOWN: ("arrow_down", "s"),
    Nav.LEFT: ("arrow_left", "a"),
    Nav.RIGHT: ("arrow_right", "d"),
    Nav.SELECT: ("enter", "space"),
    Nav.BACK: ("escape",),
    Nav.PAUSE: ("escape",),
}


def step_of(name: str, menu_inputs: dict[Nav, tuple[str, ...]]) -> Nav | None:
    return next((step for step, names in menu_inputs.items() if name in names), None)


@dataclass(frozen=True)
class Bindings:
    """The actions that the player has changed. Each field is named after its device."""

    keyboard: Table = field(default_factory=dict)
    pad: Table = field(default_factory=dict)
    wheel: Table = field(default_factory=dict)

    def __post_init__(self) -> None:
        for names in (names for device in DEFAULTS for names in self._changed(device).values()):
            if len(names) > MOST_PER_ACTION or any(name in RESERVED for name in names):
                raise ValueError(f"an action takes up to {MOST_PER_ACTION} inputs, and none of {', '.join(RESERVED)}")

    def table(self, device: Device) -> Table:
        """Every action's inputs. An input that two actions claim goes to the one changed last."""
        changed = self._changed(device)
        claims = {action: DEFAULTS[device].get(action, ()) for action in Action if action not in changed} | changed
        owners = {name: action for action, names in claims.items() for name in names}
        return {action: tuple(name for name in claims[action] if owners[name] is action) for action in Action}

    def rebound(self, device: Device, action: Action, name: str) -> "Bindings":
        """With `name` as the action's first choice, and taken from any other action."""
        old = self.table(device)
        table = {other: tuple(bound for bound in names if bound != name) for other, names in old.items()}
        if name in old[action]:
            table[action] = (name, *table[action])
        else:
            # The action that loses its only key gets the freed one in exchange.
            table |= {other: old[action][:1] for other in old if old[other] == (name,)}
            table[action] = (name, *old[action][1:MOST_PER_ACTION])
        changed = self._changed(device)
        kept = {other: names for other, names in table.items() if other in changed or names != old[other]}
        return self.with_table(device, kept)

    def with_table(self, device: Device, table: Table) -> "Bindings":
        return replace(self, **{device.value: table})

    def _changed(self, device: Device) -> Table:
        changed: Table = getattr(self, device.value)
        return changed
