"""A drift event's scores, as lines for the menus and the results."""

from latebrake.career.drift_scores import place_of, targets
from latebrake.career.medals import medal_for
from latebrake.track.circuit import Circuit
from latebrake.ui.career import drawing
from latebrake.ui.career.earnings import Lines
from latebrake.ui.kit import wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.screens.circuit_card import card_box


def draw_targets(canvas: Canvas, circuit: Circuit, laps: int, best: int | None, room: Box) -> None:
    """Under the circuit's card, in the same room."""
    facts = [(medal.value, wording.points(target)) for medal, target in targets(circuit, laps).items()]
    facts.append(("Your best", wording.points(best)))
    drawing.draw_fact_card(canvas, facts, drawing.room_below(card_box(room), drawing.card_column(room)))


def best_lines(score: int, best_before: int | None) -> Lines:
    if score > (best_before or 0):
        return [("New best", wording.points(score))]
    return [("Your best", wording.points(best_before))] if best_before else []


def target_lines(circuit: Circuit, laps: int, score: int) -> Lines:
    aim = medal_for(place_of(score, circuit, laps) - 1)
    return [(f"To find for {aim}", wording.points(targets(circuit, laps)[aim] - score))] if aim else []
