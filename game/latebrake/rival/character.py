"""What each named rival is good and bad at. It is the same in every race, so a cup has its favourites."""

from typing import NamedTuple


class Character(NamedTuple):
    """Each runs from −1 to 1."""

    corners: float = 0.0
    brakes: float = 0.0
    power: float = 0.0  # the throttle and the start
    attack: float = 0.0
    defence: float = 0.0
    calm: float = 0.0


PLAIN = Character()  # the autopilot's

CHARACTERS = {
    "Comet": Character(0.9, 0.6, 0.8, 0.3, 0.0, 0.5),
    "Hornet": Character(-0.6, 1.0, 0.0, 1.0, -0.3, -0.9),
    "Viper": Character(-0.5, -0.2, 0.4, 0.2, 1.0, 0.2),
    "Flamingo": Character(1.0, -0.3, 0.0, -0.4, -0.5, 0.3),
    "Frost": Character(-0.7, -0.6, -0.5, -0.6, 0.4, 1.0),
    "Nova": Character(0.0, 0.2, 1.0, 0.6, -0.6, -0.5),
    "Riptide": Character(-0.9, -0.7, -1.0, 0.4, 0.3, -0.6),
    "Ember": Character(0.6, 0.8, 0.2, 0.8, 0.2, -1.0),
    "Raven": Character(0.7, 0.4, 0.5, 0.0, 0.8, 0.7),
    "Cobalt": Character(-0.3, 0.7, -0.4, 0.5, 0.0, 0.0),
    "Saffron": Character(-0.6, -0.4, 0.8, -0.2, 0.6, -0.2),
    "Fern": Character(0.3, -0.8, -0.6, -1.0, -0.8, 0.8),
    "Peony": Character(0.8, 0.0, -0.5, -0.3, -0.2, -0.4),
    "Glacier": Character(-1.0, -0.5, -0.2, -0.7, 0.9, 0.9),
    "Iris": Character(0.4, 0.3, 0.1, 0.1, -0.4, 0.6),
    "Lagoon": Character(-0.4, -1.0, -0.7, -0.8, -1.0, 0.1),
    "Cinder": Character(-0.2, 0.5, 0.6, 0.9, 0.5, -0.8),
    "Onyx": Character(-0.8, 0.1, -0.8, -0.1, 0.7, -0.3),
    "Marlin": Character(0.1, -0.1, 0.9, 0.7, -0.7, 0.4),
}
