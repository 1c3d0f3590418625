"""What is printed on keys and buttons. The interface draws the arrows and PlayStation's shapes."""

from latebrake.input.joystick import Make

ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
KEYS = {f"arrow_{way}": arrow for way, arrow in ARROWS.items()} | {
    "escape": "Esc", "enter": "Enter", "lshift": "L Shift", "rshift": "R Shift",
    "lcontrol": "L Ctrl", "rcontrol": "R Ctrl", "lalt": "L Alt", "ralt": "R Alt",
}  # fmt: skip
ON_EVERY_PAD = {f"dpad_{way}": arrow for way, arrow in ARROWS.items()} | {"lstick": "L3", "rstick": "R3"}
# `face_a` is at the bottom, `face_b` on the right, `face_x` on the left and `face_y` at the top.
PAD_INPUTS = (
    "face_a", "face_b", "face_x", "face_y", "lshoulder", "rshoulder", "left_trigger", "right_trigger", "back", "start",
)  # fmt: skip
PRINTED = {
    Make.XBOX: ("A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start"),
    Make.PLAYSTATION: ("✕", "○", "□", "△", "L1", "R1", "L2", "R2", "Share", "Options"),
    Make.NINTENDO: ("B", "A", "Y", "X", "L", "R", "ZL", "ZR", "−", "+"),
}


def key_label(name: str) -> str:
    return KEYS.get(name, name.replace("_", " "))


def pad_label(make: Make, name: str) -> str:
    if name in PAD_INPUTS:
        return PRINTED[make][PAD_INPUTS.index(name)]
    return ON_EVERY_PAD.get(name, name.replace("left_stick", "LS").replace("right_stick", "RS").replace("_", " "))


def wheel_label(name: str) -> str:
    return pad_label(Make.XBOX, name.removeprefix("button_"))
