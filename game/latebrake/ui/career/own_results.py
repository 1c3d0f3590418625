"""The results of the player's own race, with what it earned."""

from latebrake.career.medals import medal_for
from latebrake.career.progress import points_for
from latebrake.ui.career.drawing import money
from latebrake.ui.career.own_race import OwnRace
from latebrake.ui.kit import wording
from latebrake.ui.screens.results import Results


class OwnResults(Results):
    def __init__(self, own_race: OwnRace) -> None:
        super().__init__(own_race)
        self._own = own_race
        if own_race.event:
            self.subtitle = own_race.event.title

    def earnings(self) -> list[tuple[str, str]]:
        own, lines = self._own, []
        award, record = own.prize_giver.award, own.keeper.record
        if record and (own.keeper.has_new_record or own.is_trial):
            lines.append(("New best lap" if own.keeper.has_new_record else "Your best", wording.clock(record.lap_s)))
        if own.friend and (laps_s := self.race.player.timing.laps_s[1:]):
            lines.append(("Against the ghost", wording.gap(min(laps_s) - own.friend.lap_s)))
        if award and award.finish and own.event:
            place = award.finish.place
            points = f"{points_for(own.event.kind, place)} pts"
            lines.append((f"{medal_for(place) or 'No'} medal", points))
        if award:
            lines.append(("Earned", money(award.credits)))
        return lines
