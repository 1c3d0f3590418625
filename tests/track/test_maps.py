import json
import re

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from latebrake.cli import latebrake
from latebrake.errors import BadInput
from latebrake.race.events import EventKind
from latebrake.storage import cache
from latebrake.track.catalogue import load_circuit
from latebrake.track.circuit_files import read_circuit
from latebrake.track.maps import conversion
from tests.rig import Rig, kinds
from tests.track.map_samples import (
    EIGHT,
    LAP,
    LENGTH,
    closed,
    degrees,
    driven,
    feature,
    geojson,
    gpx,
    gpx_points,
    gpx_track,
    kml,
    kml_shape,
    kmz,
    table,
)

POINTS = degrees(closed(LAP))
PIT_LANE = degrees(np.array([LAP[-6], -60 + 25j, 60 + 30j, LAP[6]]))
FENCE = degrees(closed(np.array([-400 - 90j, 400 - 90j, 400 + 400j, -400 + 400j])))
PIECES = [POINTS[at : at + 7] for at in range(0, 90, 6)]
STREETS = [degrees(np.linspace(-200, 200, 5) - 1j * south) for south in range(100, 700, 50)]
PLAIN = geojson(feature(POINTS))
CSV = table("lat,lon", lambda lon, lat: f"{lat},{lon}", POINTS)


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, suffix=".txt", **sizes):
        path = tmp_path / f"track{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_circuit(path, **sizes)

    return write_and_read


def line(plan, heights=None, **where):
    return geojson(feature(degrees(plan, heights, **where)))


def strays(circuit, plan=LAP):
    """The furthest that the road is from the drawn line, once their centres are put together."""
    road, drawn = circuit.road.points[:, 0] + 1j * circuit.road.points[:, 1], driven(1, 1.0, plan)
    return np.abs((road - road.mean())[:, None] - (drawn - drawn.mean())).min(axis=1).max()


def is_anticlockwise(circuit):
    return circuit.road.curvature.sum() * circuit.road.spacing == pytest.approx(2 * np.pi, abs=0.1)


def sexagesimal(angle, sides):
    minutes, seconds = divmod(abs(angle) * 3600, 60)
    return f"{minutes // 60:.0f}°{minutes % 60:.0f}'{seconds:.4f}\"{sides[angle < 0]}"


FORMS = {
    "bare geometry": json.dumps(feature(POINTS)["geometry"]),
    "not closed": geojson(feature(POINTS[:-1])),
    "polygon": geojson(feature([POINTS], "Polygon")),
    "points": geojson(*(feature(point, "Point") for point in POINTS)),
    "with a pit lane, a pin and a fence": geojson(
        feature([FENCE], "Polygon"), feature(PIT_LANE), feature(POINTS[0], "Point"), feature(POINTS)
    ),
    "ways in any order and direction": geojson(
        feature(
            [POINTS[30:61], PIT_LANE, POINTS[6:31][::-1], POINTS[60:85], POINTS[84:] + POINTS[1:7]], "MultiLineString"
        )
    ),
    "short pieces among longer streets": geojson(*map(feature, [*PIECES, *STREETS])),
    "pieces that do not quite meet, and a roundabout": geojson(
        *(feature(POINTS[at : at + 10]) for at in range(0, 90, 10)),
        *(feature(degrees(900 + 40 * np.exp(1j * np.linspace(at, at + np.pi, 9)))) for at in (0, np.pi)),
    ),
    "across the date line": line(closed(LAP), origin=(65.0, 179.999)),
    "GPX track": gpx_track(POINTS),
    "GPX with a pause and no first fix": gpx_track([[0, 0], *POINTS[:40]], POINTS[40:]),
    "GPX 1.0 route": gpx(f"<rte>{gpx_points(POINTS, 'rtept')}</rte>", "1.0"),
    "GPX waypoints": gpx(gpx_points(POINTS, "wpt")),
    "GPX with empty heights": gpx_track(POINTS).replace("></trkpt>", "><ele/><time></time></trkpt>"),
    "GPX in UTF-16": ("\r\n" + gpx_track(POINTS)).encode("utf-16"),
    "KML path": kml(kml_shape(POINTS[:1], "Point"), kml_shape([[*point, 0] for point in POINTS])),
    "KML with spaces after commas": kml(kml_shape(POINTS, comma=", ")),
    "KML polygon": kml(f"<Polygon><outerBoundaryIs>{kml_shape(POINTS, 'LinearRing')}</outerBoundaryIs></Polygon>"),
    "KML track": kml("<gx:Track>" + "".join(f"<gx:coord>{x} {y} 9</gx:coord>" for x, y in POINTS) + "</gx:Track>"),
    "KMZ": kmz(kml(kml_shape(POINTS))),
    "CSV": CSV,
    "CSV with decimal commas": CSV.replace(",", ";").replace(".", ","),
    "CSV of x and y": table("X,Y", lambda lon, lat: f"{lon},{lat}", POINTS),
    "CSV with no header": CSV.partition("\n")[2],
    "CSV of minutes and seconds": table(
        "Latitude\tLongitude", lambda lon, lat: f"{sexagesimal(lat, 'NS')}\t{sexagesimal(lon, 'EW')}", POINTS
    ),
    "a logger's CSV": table(
        "Session,Practice 2\n\nTime,GPS Longitude,GPS Latitude,Lat G,X,Y,Z,Wheel speed left\n"
        "s,deg,deg,g,g,g,g,km/h\n0,,,0,0,0,1,0",
        lambda lon, lat: f"12:00:01,{lon},{lat},0.2,0.1,0.3,{lat * 1e5 % 50:.2f},88",
        POINTS,
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_published_form_is_the_same_road(read, form):
    circuit = read(FORMS[form], ".kmz" if form == "KMZ" else ".txt")
    road = circuit.road
    assert circuit.length == pytest.approx(LENGTH, rel=0.003)
    assert strays(circuit) < 1.2
    assert is_anticlockwise(circuit)
    assert (np.ptp(road.points[:, 2]), road.left_edge[0]) == pytest.approx((0, 6))


def test_a_map_keeps_its_layout_and_so_its_records(read):
    assert read(PLAIN).fingerprint == read(gpx_track(POINTS)).fingerprint == read(CSV).fingerprint == "b87cc513f9047936"


def test_the_game_converts_a_map_once_for_each_size(read, monkeypatch):
    monkeypatch.setattr(cache, "_is_on", True)
    first = read(line(closed(EIGHT)))
    assert read(line(closed(EIGHT)), width=9).road.left_edge[0] == 4.5
    monkeypatch.delattr(conversion, "mended")
    again = read(line(closed(EIGHT)))
    assert (again.file, again.changes) == (first.file, first.changes)


def test_what_a_replay_carries_has_the_title_but_not_the_place(read):
    file = read(gpx_track(POINTS), ".gpx").file
    assert (read(file.text, ".toml").title, read(file.text, ".toml").fingerprint) == ("Süd", read(PLAIN).fingerprint)
    assert not re.search(r"144\.2\d{3}|37\.[45]\d{3}", file.text)


def test_the_two_edges_of_an_area_give_the_road_and_its_width(read):
    outward = -1j * np.exp(1j * np.angle(np.roll(LAP, -1) - np.roll(LAP, 1)))
    circuit = read(geojson(feature([degrees(closed(LAP + side * outward)) for side in (8, -8)], "Polygon")))
    assert strays(circuit) < 1.2
    assert circuit.road.left_edge == pytest.approx(8, abs=0.3)


def test_streets_drawn_from_corner_to_corner_stay_straight(read):
    block = np.array([0, 300, 300 + 200j, 200j])
    circuit = read(line(closed(block)))
    assert np.ptp(circuit.road.points[:, :2], axis=0) == pytest.approx((300, 200), abs=2)
    assert abs(circuit.road.curvature[np.arange(-30, 15)]).max() < 0.005
    assert "moved the lap line" in circuit.changes[-1]


@pytest.mark.parametrize(("step", "noise"), [(25, 1.5), (2, 1.5), (0.8, 0.3)])
def test_of_a_noisy_recording_one_smooth_lap_is_taken(read, step, noise):
    random = np.random.default_rng(1)
    plan = np.r_[np.full(200, -300 - 200j), np.linspace(-300 - 200j, 0, 40), driven(3.4, step)]
    heights = 412 + plan.real / 26 + random.normal(0, noise, len(plan)) + np.linspace(0, 25, len(plan))
    plan = plan + random.normal(0, noise, (len(plan), 2)) @ (1, 1j)
    plan[[300, 333]] += 400
    circuit = read(line(plan, heights))
    assert circuit.length == pytest.approx(LENGTH, rel=0.01)
    assert strays(circuit) < 2 + 2 * noise
    assert np.abs(circuit.road.curvature).max() < 1.7 * np.abs(read(PLAIN).road.curvature).max()
    assert np.ptp(circuit.road.points[:, 2]) == pytest.approx(20, abs=3.5)
    assert circuit.changes[0].startswith("took one lap of the")


def test_a_lap_through_the_pits_is_not_the_one_taken(read):
    plan = driven(4.0)
    plan[50:70] *= 1 + 0.09 * np.sin(np.linspace(0, np.pi, 20))
    circuit = read(line(plan))
    assert strays(circuit) < 1.5
    assert circuit.road.tangents[0] == pytest.approx(read(PLAIN).road.tangents[0], abs=0.03)


def test_the_way_from_home_and_back_is_left_out(read):
    way = np.linspace(-500j, 0, 20, endpoint=False)
    circuit = read(line(np.r_[way, closed(LAP), way[::-1]]))
    assert circuit.length == pytest.approx(LENGTH, rel=0.01)


def test_heights_are_followed_through_gaps_and_a_cliff(read):
    heights = 700 + closed(LAP).real / 26
    points = degrees(closed(LAP), heights)
    points[10:13], points[30][2] = [point[:2] for point in points[10:13]], 0
    assert np.ptp(read(gpx_track(points)).road.points[:, 2]) == pytest.approx(20, abs=1)
    assert np.abs(read(line(closed(LAP), 40.0 * (closed(LAP).real > 0))).road.slopes).max() < 0.2


@pytest.mark.parametrize("text", [line(closed(EIGHT)), table("x,y", lambda at: f"{at.real},{at.imag}", zip(EIGHT))])
def test_a_crossing_becomes_a_bridge(read, text):
    circuit = read(text)
    points = circuit.road.points
    at_the_crossing = points[np.hypot(points[:, 0] + 300, points[:, 1]) < 8, 2]
    assert np.ptp(at_the_crossing) == pytest.approx(7, abs=0.2)
    assert "built a bridge" in circuit.changes[-1]


def test_cars_lap_a_bridge_and_an_eased_hairpin(read):
    plan = EIGHT * 0.55
    plan = np.r_[plan[:43], plan[44] - 25 + np.array([0, -15, -30, -33 + 4j, -30 + 8j, -15 + 8j, 8j]), plan[48:]]
    circuit = read(line(closed(plan)))
    assert any(change.startswith("eased the road") for change in circuit.changes)
    assert np.abs(circuit.road.curvature).max() < 1 / 5.5
    assert EventKind.RECOVERY not in kinds(Rig(circuit, rivals=1, laps=1).run(limit_s=90))


def test_a_model_track_is_scaled_and_imported_with_its_changes_told(tmp_path, read):
    def run(*words):
        return CliRunner().invoke(latebrake, ["circuit", *map(str, words)], catch_exceptions=False)

    model = table(
        "# x_m, y_m, w_tr_right_m, w_tr_left_m", lambda at: f"{at.real}, {at.imag}, 1.1, 1.1", zip(EIGHT / 10)
    )
    with pytest.raises(BadInput, match=r"line 2: the road is 1.1 . 1.1 m wide.*--scale"):
        read(model, ".csv")
    path = tmp_path / "track.csv"
    assert "built a bridge" in run("import", path, "--scale", "1:10").stdout
    assert load_circuit("track").road.left_edge[0] == pytest.approx(11)
    facts = json.loads(run("check", path, "--scale", 10, "--width", 9, "--json").stdout)
    assert (facts["length_m"], len(facts["changes"])) == (pytest.approx(load_circuit("track").length, abs=0.1), 1)
    assert [run("check", path, option, "nan").exit_code for option in ("--scale", "--width")] == [2, 2]


def test_a_toml_circuit_is_scaled_and_widened(read):
    square = "width = 7\npoints = [{x=0,y=0}, {x=100,y=0,width=8}, {x=100,y=100}, {x=0,y=100}]"
    doubled, wide = read(square, scale=2), read(square, width=15)
    assert doubled.length == pytest.approx(2 * wide.length, rel=0.001)
    assert (doubled.road.left_edge.max(), wide.road.left_edge.min()) == pytest.approx((8, 7.5))


LAUGHS = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
BAD = {
    "declares entities": gpx("<name>&e9;</name>").replace("<gpx", f'<!DOCTYPE gpx [<!ENTITY e0 "ha">{LAUGHS}]><gpx'),
    "not whole XML: .*line 5": gpx_track(POINTS)[:230],
    "not a KMZ file: it begins '```json": "```json\n" + PLAIN,
    "not whole JSON": PLAIN[:-50],
    "nested too deeply": '{"features":' + "[" * 100_000,
    "this XML is <osm>": '<osm version="0.6"></osm>',
    "holds no line": gpx(""),
    "GPX cannot be read": gpx_track(POINTS).replace('lat="', 'lat="x', 1),
    "not lists of": geojson(feature([[1, 2], [3]])),
    "seem to be swapped": geojson(feature([point[::-1] for point in POINTS])),
    "export it in degrees": geojson(feature([[500_000 + at.real, 5_400_000 + at.imag] for at in LAP])),
    "is not longitude,latitude": kml(kml_shape(POINTS, comma=";")),
    "only links to a map": kml().replace("<Folder>", "<Folder><NetworkLink/>"),
    "not a whole KMZ": kmz(kml())[:60],
    "unpacked, it is larger than the limit": kmz(" " * 8_000_001),
    "the limit is 2,000": geojson(feature([POINTS[:2]] * 2001, "MultiLineString")),
    "the limit is 200,000": '{"type": "LineString", "coordinates": [' + "[1,2]," * 200_000 + "[1,2]]}",
    "200,001 points": gpx_track([]).replace("<trkseg>", "<trkseg>" + "<trkpt/>" * 200_001),
    "none of its 12 lines makes a lap": geojson(*map(feature, PIECES[:12])),
    "not a whole lap": line(LAP[:60]),
    "comes back the way it went": line(np.r_[LAP[:40], LAP[40::-1]]),
    "over and over": line(closed(np.random.default_rng(1).permutation(LAP)[:20])),
    "to 100 km": line(closed(LAP) * 100),
}
BAD_TABLES = {
    "which is the latitude": table("", lambda lon, lat: f"{lon},{lat}", degrees(LAP, origin=(50.0, 6.0))),
    "line 3: lat is '#REF!'": CSV.replace(str(POINTS[1][1]), "#REF!"),
}


@pytest.mark.parametrize("cause", BAD | BAD_TABLES)
def test_a_bad_map_names_the_file_and_the_cause(read, cause):
    with pytest.raises(BadInput, match=f"track.(kmz|txt): .*{cause}"):
        read((BAD | BAD_TABLES)[cause], ".txt" if cause in BAD_TABLES else ".kmz")


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["bare geometry", "GPX track", "KML path", "CSV"]),
    st.integers(0, 2500),
    st.integers(0, 60),
    st.text('0123456789,.-e\n"[]<>', max_size=6),
)
def test_any_damage_gives_a_circuit_or_a_message(read, form, at, cut, junk):
    try:
        message = "track" * bool(np.isfinite(read(FORMS[form][:at] + junk + FORMS[form][at + cut :]).road.points).all())
    except BadInput as error:
        message = str(error)
    assert "track" in message
