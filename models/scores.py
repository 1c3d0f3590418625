"""The music, as notes. All of it keeps to the white keys, as the game's cues do.

A line has a word for each step: a note, `-` to hold it, or `.` for a rest. `|` ends a bar. In an accompaniment, which
is one bar long and repeats, a number counts up the bar's chord from 0, its root.
In drums, `x` is a hit and `o` a soft one.
"""

from typing import NamedTuple

CHORDS = {
    "C": "C3 E3 G3", "Dm": "D3 F3 A3", "Em": "E3 G3 B3", "F": "F2 A2 C3", "G": "G2 B2 D3", "Am": "A2 C3 E3",
}  # fmt: skip


class Section(NamedTuple):
    chords: str  # one for each bar
    lines: dict[str, str]  # by instrument


class Score(NamedTuple):
    tempo: int  # beats a minute, four to the bar
    sections: tuple[Section, ...]


# The menus: C major, unhurried.
_STROLL = {"pad": "0 - - - - - - -", "bass": "0 - - 0 . . 2 -", "pluck": "0 2 3 4 . 3 2 3"}
_BRUSHES = {"kick": "x . . o . . . .", "snare": ". . . . o . . .", "hat": ". . o . . . o o"}
_VERSE = "C G Am F C G F C"
_VERSE_TUNE = (
    "E5 - - G5 - - E5 D5 | D5 - - - B4 - . . | C5 - - E5 - - C5 B4 | A4 - - - - - . . |"
    "E5 - - G5 - - C6 - | B5 - G5 - D5 - - . | F5 - - E5 C5 - D5 - | C5 - - - - - . ."
)
_BRIDGE_TUNE = (
    "A5 - - - G5 - F5 - | G5 - - - D5 - . . | G5 - - - E5 - B4 - | C5 - - D5 E5 - . . |"
    "F5 - - - E5 - D5 - | E5 - - - C5 - A4 - | A4 - C5 - F5 - E5 - | D5 - - - - - . ."
)
MENU = Score(
    100,
    (
        Section("C G Am F C G F G", _STROLL | {"hat": _BRUSHES["hat"]}),
        Section(_VERSE, _STROLL | _BRUSHES | {"keys": _VERSE_TUNE}),
        Section("F G Em Am Dm Am F G", _STROLL | _BRUSHES | {"keys": _BRIDGE_TUNE}),
        Section(_VERSE, _STROLL | _BRUSHES | {"keys": _VERSE_TUNE, "pluck": "3 2 4 2 5 2 4 2"}),
    ),
)

# Races: A minor, with a steady pulse. The tune lies above the engines' notes, and rests for half of the time.
_PULSE = {
    "bass": "0 0 3 0 0 3 0 2", "pluck": "3 . 5 3 . 4 3 . 5 . 4 3 . 5 4 .",
    "kick": "x . x . x . x .", "snare": ". . x . . . x .", "hat": ". . x . . . x o . . x . . . x o",
}  # fmt: skip
_FULL = _PULSE | {"pad": "0 - - - - - - -"}
_CHASE = "Am Am F G Am Am F Em"
_CHASE_TUNE = (
    "A5 - - E5 - - A5 B5 | C6 - B5 - A5 - E5 - | F5 - - A5 - - C6 - | B5 - - - G5 - . . |"
    "A5 - - E5 - - A5 B5 | C6 - D6 - E6 - C6 - | C6 - - A5 - - F5 - | G5 - - - E5 - . ."
)
_LIFT = "F G Am Am F G C G"
_LIFT_TUNE = (
    "C6 - - - A5 - C6 - | D6 - - - B5 - D6 - | E6 - - - - - C6 B5 | A5 - - - - - . . |"
    "C6 - - - A5 - C6 - | D6 - - - B5 - G5 - | C6 - - D6 E6 - C6 - | B5 - - - - - . ."
)
RACE = Score(
    144,
    (
        Section(_CHASE, _PULSE),
        Section(_CHASE, _FULL | {"lead": _CHASE_TUNE}),
        Section(_LIFT, _FULL | {"lead": _LIFT_TUNE}),
        Section("Dm Dm Am Am F F G G", _FULL | {"bass": "0 - - 0 - - 0 -", "kick": "x . . . x . . .", "snare": "."}),
        Section(_CHASE, _FULL | {"pluck": "3 4 5 4 6 5 4 5 3 4 5 4 6 5 4 5"}),
        Section(_LIFT, _FULL | {"lead": _LIFT_TUNE}),
    ),
)

# The podium: C major, a march.
_MARCH = {
    "pad": "0 - - - 0 - - -", "bass": "0 - 2 - 0 - 2 -", "pluck": ". 3 . 4 . 5 . 4",
    "kick": "x . . . x . . .", "snare": ". . . . x . . o . . . . x . o o", "hat": ". o . o . o . o",
}  # fmt: skip
_FANFARE = (
    "C5 - - C5 E5 - G5 - | A5 - - - F5 - A5 - | G5 - - E5 C5 - E5 - | D5 - - - - - G4 - |"
    "C5 - - C5 E5 - G5 - | A5 - - - C6 - A5 - | G5 - - A5 B5 - D6 - | C6 - - - - - . ."
)
_ANSWER = (
    "C6 - - B5 A5 - E5 - | G5 - - - E5 - . . | A5 - - G5 F5 - C5 - | E5 - - - C5 - . . |"
    "D5 - - E5 F5 - A5 - | G5 - - - E5 - C5 - | F5 - - G5 A5 - F5 - | D5 - - - G4 - - ."
)
PODIUM = Score(
    120,
    (
        Section("C F C G C F G C", _MARCH | {"lead": _FANFARE}),
        Section("Am Em F C Dm C F G", _MARCH | {"keys": _ANSWER}),
    ),
)

SCORES = {"menu": MENU, "race": RACE, "podium": PODIUM}
