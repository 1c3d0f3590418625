"""What the player can ask for, and which keys and buttons ask for it."""

from dataclasses import dataclass, field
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
    TOUCH = "touch"


Table = dict[Action, tuple[str, ...]]

# Keys are named by their place on a US keyboard, whatever the layout prints on them.
DEFAULT_KEYS: Table = {
    Action.THROTTLE: ("w", "arrow_up"),
    Action.BRAKE: ("s", "arrow_down"),
    Action.LEFT: ("a", "arrow_left"),
    Action.RIGHT: ("d", "arrow_right"),
    Action.HANDBRAKE: ("space",),
    Action.NITRO: ("lshift", "rshift"),
    Action.LOOK_BACK: ("b",),
    Action.CAMERA: ("c",),
    Action.RECOVER: ("r",),
    Action.RESTART: ("backspace",),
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
    Action.RESTART: (),
}
MOST_PER_ACTION = 2
RESERVED = ("escape", "start", "f11")

NAVIGATION = {
    name: step
    for step, names in {
        Nav.UP: ("arrow_up", "w", "dpad_up", "left_stick_up"),
        Nav.DOWN: ("arrow_down", "s", "dpad_down", "left_stick_down"),
        Nav.LEFT: ("arrow_left", "a", "dpad_left", "left_stick_left"),
        Nav.RIGHT: ("arrow_right", "d", "dpad_right", "left_stick_right"),
        Nav.SELECT: ("enter", "space", "face_a"),
        Nav.BACK: ("escape", "face_b"),
        Nav.PAUSE: ("start",),
    }.items()
    for name in names
}


@dataclass(frozen=True)
class Bindings:
    """An action that a table leaves out keeps its default."""

    keyboard: Table = field(default_factory=dict)
    pad: Table = field(default_factory=dict)

    def __post_init__(self) -> None:
        for names in (*self.keyboard.values(), *self.pad.values()):
            if len(names) > MOST_PER_ACTION or any(name in RESERVED for name in names):
                raise ValueError(f"an action takes up to {MOST_PER_ACTION} inputs, and none of {', '.join(RESERVED)}")

    def table(self, device: Device) -> Table:
        return DEFAULT_PAD | self.pad if device is Device.PAD else DEFAULT_KEYS | self.keyboard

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
        return self.with_table(device, table)

    def with_table(self, device: Device, table: Table) -> "Bindings":
        return Bindings(self.keyboard, table) if device is Device.PAD else Bindings(table, self.pad)
