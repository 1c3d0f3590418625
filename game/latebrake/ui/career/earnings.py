"""What the player's own race earned, as lines for its results."""

from latebrake.career.awards import Award
from latebrake.career.cups import CareerEvent
from latebrake.career.lap_keeper import LapKeeper
from latebrake.career.medals import MedalTimes, medal_for
from latebrake.career.progress import points_for
from latebrake.race.timing import Timing, best_flying_lap
from latebrake.replay.ghost import Ghost
from latebrake.ui.career.drawing import money
from latebrake.ui.kit import wording

Lines = list[tuple[str, str]]


def lap_lines(keeper: LapKeeper, is_trial: bool, timing: Timing, friend: Ghost | None) -> Lines:
    lines = []
    if keeper.record and (keeper.has_new_record or is_trial):
        lines.append(("New best lap" if keeper.has_new_record else "Your best", wording.clock(keeper.record.lap_s)))
    if friend and (best_s := best_flying_lap(timing.laps_s)):
        lines.append(("Against the ghost", wording.gap(best_s - friend.lap_s)))
    return lines


def medal_lines(times: MedalTimes | None, best_s: float | None) -> Lines:
    if not (times and best_s):
        return []
    lines = [("Medal", (times.medal_of(best_s) or "none").title())]
    if aim := times.next_after(best_s):
        lines.append((f"To find for {aim}", f"{best_s - times.of(aim):.3f} s"))
    return lines


def award_lines(award: Award | None, event: CareerEvent | None) -> Lines:
    lines = []
    if award and award.finish and event:
        place = award.finish.place
        lines.append((f"{medal_for(place) or 'No'} medal", f"{points_for(event.kind, place)} pts"))
    return [*lines, ("Earned", money(award.credits))] if award else lines
