"""Choosing a circuit: the list of them, and a card with the chosen one's map."""

from latebrake.errors import BadInput
from latebrake.track.catalogue import CODED, built_in_names, imported_names, load_circuit, own_files
from latebrake.track.circuit import Circuit
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.circuit_map import CircuitMap
from latebrake.ui.kit.rows import Choice, Row
from latebrake.ui.shell import Shell

CARD_HEIGHT, MOST_CARD_WIDTH = 330, 420
LONG_FILE = 150_000  # bytes: about 20 km of centre line


class CircuitPicker:
    """Built-in and imported circuits. Only the chosen one is loaded; a broken file says why on its card."""

    def __init__(self, shell: Shell, name: str, reverse: bool = False) -> None:
        self._shell, self.reverse = shell, reverse
        self._names = list(dict.fromkeys(built_in_names() + imported_names()))
        self.choose(name if name in self._names else self._names[0])

    def choose(self, name: str) -> None:
        self.name, self._trouble = name, ""
        self.circuit: Circuit | None = None
        try:
            if (path := own_files().get(name)) and path.is_file() and path.stat().st_size > LONG_FILE:
                self._shell.show_progress(name, "Reading the circuit", 0.05)
            self.circuit = load_circuit(name, self.is_reversed(name))
        except BadInput as error:
            self._trouble = str(error)

    def show(self, circuit: Circuit) -> None:
        """One that is loaded already, and need not be installed."""
        self.name, self.circuit, self.reverse = circuit.name, circuit, circuit.is_reversed

    def row(self) -> Row:
        titles = {name: name.title() for name in (*self._names, self.name)}  # only the chosen one is shown
        if self.circuit:
            titles[self.name] = self.circuit.title
        return Choice("Circuit", titles, self.name, self.choose)

    def is_reversed(self, name: str) -> bool:
        """The chosen direction is kept while a circuit that runs one way is shown."""
        return self.reverse and name not in CODED

    def turn(self, reverse: bool) -> None:
        self.reverse = reverse
        self.choose(self.name)

    def direction_row(self) -> Row:
        can_turn = self.name not in CODED
        about = "Each direction has its own records." if can_turn else "This circuit runs one way."
        ways = {False: "Forward", True: "Reverse"}
        return Choice("Direction", ways, self.is_reversed(self.name), self.turn, about=about, enabled=can_turn)

    def draw(self, canvas: Canvas, room: Box) -> None:
        if self.circuit:
            draw_circuit_card(canvas, self.circuit, room)
        else:
            widgets.note_card(canvas, card_box(room), self._trouble, "Cannot be used", theme.LOSS)


def card_box(room: Box) -> Box:
    width = min(room.width, MOST_CARD_WIDTH)
    return Box(room.right - width, room.top, width, min(CARD_HEIGHT, room.height))


def draw_circuit_card(canvas: Canvas, circuit: Circuit, room: Box) -> Box:
    """At the top right of the room. Returns the card."""
    card, road = card_box(room), circuit.road
    inside = widgets.card(canvas, card)
    title = canvas.text(circuit.title, inside.left, inside.top + theme.M, theme.HEADING, fit=inside.width)
    facts = [wording.distance(circuit.length), f"{len(circuit.gates)} gates"]
    if (climb := road.points[:, 2].max() - road.points[:, 2].min()) >= 1:
        facts.append(f"{climb:.0f} m climb")
    features = {"dirt": road.dirt, "banked": abs(road.banks) > 0.15, "tunnel": road.tunnels}
    facts += [feature for feature, stations in features.items() if stations.any()]
    line = "  ·  ".join(facts)
    top = canvas.text(line, inside.left, title.bottom + theme.M, theme.BODY, theme.MUTED, fit=inside.width).bottom
    top += theme.M
    chart = CircuitMap(circuit, Box(inside.left, top, inside.width, inside.bottom - top))
    chart.draw_loop(canvas)
    chart.draw_gate(canvas, circuit.gates[-1])
    return card
