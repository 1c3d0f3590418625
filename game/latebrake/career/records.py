"""Best laps, sectors and drift scores. They belong to a layout, so an edited circuit starts with none."""

from dataclasses import replace

from latebrake.career.profile import DriftRecord, Profile, Record
from latebrake.driving.specs import Mode
from latebrake.driving.weather import Weather
from latebrake.errors import BadInput
from latebrake.track.catalogue import load_circuit
from latebrake.track.circuit import Circuit


def record_for(profile: Profile, layout: str, mode: Mode, car: str, weather: Weather = Weather.DRY) -> Record | None:
    return next((record for record in profile.records if record.key == (layout, mode, car, weather)), None)


def with_lap(profile: Profile, lap: Record) -> Profile:
    old = record_for(profile, *lap.key)
    if old is None:
        return replace(profile, records=(*profile.records, lap))
    return replace(profile, records=tuple(old.merged(lap) if record is old else record for record in profile.records))


def best_score(profile: Profile, circuit: Circuit, mode: Mode, laps: int, weather: Weather = Weather.DRY) -> int | None:
    key = (circuit.fingerprint, mode, laps, weather)
    return next((record.score for record in profile.drift_records if record.key == key), None)


def with_score(profile: Profile, circuit: Circuit, mode: Mode, laps: int, score: int, weather: Weather) -> Profile:
    if score <= (best_score(profile, circuit, mode, laps, weather) or 0):
        return profile
    new = DriftRecord(
        circuit.path or circuit.name, circuit.fingerprint, mode.value, laps, score, circuit.is_reversed, weather.value
    )
    return replace(profile, drift_records=(*(old for old in profile.drift_records if old.key != new.key), new))


def standing_records(profile: Profile) -> list[Record]:
    """Those whose circuit still has the layout that they were set on."""
    layouts = {way: _layout_of(*way) for way in {(record.circuit, record.reverse) for record in profile.records}}
    standing = [record for record in profile.records if record.layout == layouts[record.circuit, record.reverse]]
    return sorted(
        standing, key=lambda record: (record.circuit, record.reverse, record.mode, record.weather, record.lap_s)
    )


def standing_drift_records(profile: Profile) -> list[DriftRecord]:
    standing = [each for each in profile.drift_records if each.layout == _layout_of(each.circuit, each.reverse)]
    return sorted(standing, key=lambda record: (record.circuit, record.mode, record.laps))


def _layout_of(circuit: str, reverse: bool) -> str | None:
    try:
        return load_circuit(circuit, reverse).fingerprint
    except BadInput:
        return None
