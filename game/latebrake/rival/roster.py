"""Who the rivals are."""

from dataclasses import dataclass

from latebrake.driving.cars import Model, Paint


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    paint: Paint
    body: Model  # only the look: every rival has the same chassis underneath


RIVALS = (
    Entrant("Comet", Paint.BLUE, Model.LANCE),
    Entrant("Hornet", Paint.YELLOW, Model.WASP),
    Entrant("Viper", Paint.GREEN, Model.BISON),
    Entrant("Flamingo", Paint.PINK, Model.KESTREL),
    Entrant("Frost", Paint.WHITE, Model.LANCE),
    Entrant("Nova", Paint.VIOLET, Model.WASP),
    Entrant("Riptide", Paint.TEAL, Model.BISON),
)


def rivals_for(count: int, player_paint: Paint) -> list[Entrant]:
    """The first `count` rivals. One whose colour the player has taken wears the player's usual one."""
    return [
        Entrant(rival.name, Paint.ORANGE, rival.body) if rival.paint is player_paint else rival
        for rival in RIVALS[:count]
    ]
