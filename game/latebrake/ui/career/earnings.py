"""What the player's own race earned, as lines for its results."""

from latebrake.career.awards import Award
from latebrake.career.cups import CareerEvent
from latebrake.career.drift_scores import place_of, targets
from latebrake.career.lap_keeper import LapKeeper
from latebrake.career.medals import MedalTimes, medal_for
from latebrake.career.standings import points_for
from latebrake.race.timing import Timing, best_flying_lap
from latebrake.replay.ghost import Ghost
from latebrake.track.circuit import Circuit
from latebrake.ui.career.words import Facts, money, reward_facts
from latebrake.ui.kit import wording


def lap_lines(keeper: LapKeeper, is_trial: bool, timing: Timing, friend: Ghost | None) -> Facts:
    lines = []
    if keeper.record and (keeper.has_new_record or is_trial):
        lines.append(("New best lap" if keeper.has_new_record else "Your best", wording.clock(keeper.record.lap_s)))
    if friend and (best_s := best_flying_lap(timing.laps_s)):
        lines.append(("Against the ghost", wording.gap(best_s - friend.lap_s)))
    return lines


def medal_lines(times: MedalTimes | None, best_s: float | None) -> Facts:
    if not (times and best_s):
        return []
    lines = [("Medal", (times.medal_of(best_s) or "none").title())]
    if aim := times.next_after(best_s):
        lines.append((f"To find for {aim}", f"{best_s - times.of(aim):.3f} s"))
    return lines


def score_lines(score: int, best_before: int | None) -> Facts:
    if score > (best_before or 0):
        return [("New best", wording.points(score))]
    return [("Your best", wording.points(best_before))] if best_before else []


def target_lines(circuit: Circuit, laps: int, score: int) -> Facts:
    aim = medal_for(place_of(score, circuit, laps) - 1)
    return [(f"To find for {aim}", wording.points(targets(circuit, laps)[aim] - score))] if aim else []


def award_lines(award: Award | None, event: CareerEvent | None) -> Facts:
    lines = []
    if award and award.finish and event:
        place = award.finish.place
        lines.append((f"{medal_for(place) or 'No'} medal", f"{points_for(event.kind, place)} pts"))
    if award:
        lines.append(("Earned", money(award.credits)))
        if not medal_for(award.trophy or 0):  # a trophy's own screen lists them
            lines += reward_facts("Opened", award.unlocked)
    return lines
