import math

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from latebrake.errors import BadInput
from latebrake.track.catalogue import built_in_names, load_circuit
from latebrake.track.circuit_files import MAX_FILE_BYTES
from latebrake.track.ground import Material

HEADER = "# x_m,y_m,w_tr_right_m,w_tr_left_m"
ANGLES = np.linspace(0, math.tau, 120, endpoint=False)
ROWS = [f"{150 * math.cos(a):.3f},{80 * math.sin(a) + 15 * math.sin(3 * a):.3f},5.5,6.25" for a in ANGLES]
CLEAN = "\n".join([HEADER, *ROWS]) + "\n"
EIGHT = [(200 * math.cos(a), 80 * math.sin(2 * a), 5 * math.sin(a)) for a in ANGLES]
SQUARE = "points = [{x=0,y=0}, {x=100,y=0}, {x=100,y=100}, {x=0,y=100}]"
ROAD = (Material.ASPHALT, Material.DIRT)
quick = settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, suffix=".csv"):
        path = tmp_path / f"track{suffix}"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_circuit(str(path))

    return write_and_load


def table(header, row_at):
    places = [map(float, row.split(",")[:2]) for row in ROWS]
    return "\n".join([header, *(",".join(map(str, row_at(*place))) for place in places)])


def reordered(line):
    x, y, right, left = line.lstrip("# ").split(",")
    return f"{left},{right},note,{x},{y}"


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(CLEAN.replace(",", ";"), id="semicolons"),
        pytest.param(CLEAN.replace(",", ";").replace(".", ","), id="decimal commas"),
        pytest.param(CLEAN.replace(",", "\t"), id="tabs"),
        pytest.param(CLEAN.replace(",", "  "), id="spaces"),
        pytest.param("\ufeff" + CLEAN.replace("\n", "\r\n"), id="byte-order mark and CRLF"),
        pytest.param(CLEAN.replace("\n", "\n\n,,,\n"), id="empty rows"),
        pytest.param("My circuit, 2024 layout\n" + CLEAN, id="title"),
        pytest.param(CLEAN[2:].upper(), id="bare header in capitals"),
        pytest.param("\n".join(ROWS), id="no header"),
        pytest.param(CLEAN + ROWS[0], id="closing point"),
        pytest.param("\n".join(map(reordered, [HEADER, *ROWS])), id="other columns"),
        pytest.param("\n".join([HEADER, *("," + row for row in ROWS)]), id="empty column"),
        pytest.param(CLEAN.replace(",", " ").replace(".", ",").replace("# ", "# "), id="spaces and decimal commas"),
        pytest.param("Lap, 2024, 7, best of three, dry\n" + CLEAN, id="title with numbers"),
        pytest.param("\n".join([HEADER, *ROWS[:50], HEADER[2:], "# halfway", *ROWS[50:]]), id="header again"),
        *(
            pytest.param(("Übungsstrecke Süd\n" + CLEAN).encode(encoding), id=encoding)
            for encoding in ("cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "cp850")
        ),
        pytest.param(("鈴鹿サーキット\n" + CLEAN).encode("shift-jis"), id="shift-jis"),
        *(
            pytest.param(CLEAN.replace(HEADER, header), id=header)
            for header in (
                "x,y,w_r,w_l",
                "X (m),Y (m),Right width [m],Left width [m]",
                "posX,posY,widthRight,widthLeft",
            )
        ),
        pytest.param(table("y_m,x_m,w_l,w_r", lambda x, y: (y, x, 6.25, 5.5)), id="short names in another order"),
        pytest.param(table("x_mm,y_mm,r_cm,l_cm", lambda x, y: (x * 1000, y * 1000, 550, 625)), id="other units"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_circuit(load, text):
    assert load(text).fingerprint == load(CLEAN).fingerprint


def test_the_road_follows_the_file(load):
    road = load(CLEAN).road
    assert road.points[0] == pytest.approx((150, 0, 0))
    assert (road.right_edge[0], road.left_edge[0]) == pytest.approx((-5.5, 6.25))
    assert road.tangents[0][1] > 0.99


@pytest.mark.parametrize("name", ["z_m", "Z", "height", "Elevation (m)", "alt"])
def test_heights_and_a_single_width_are_followed(load, name):
    road = load(table(f"x,y,{name},width", lambda x, y: (x, y, x / 15, 9))).road
    assert np.ptp(road.points[:, 2]) == pytest.approx(20, abs=0.5)
    assert (road.right_edge[0], road.left_edge[0]) == pytest.approx((-4.5, 4.5))


def test_points_a_few_centimetres_apart_make_the_same_road(load):
    angles = np.linspace(0, math.tau, 15_000, endpoint=False)
    road = load("\n".join(f"{100 * math.cos(a):.4f},{100 * math.sin(a):.4f},5,5" for a in angles)).road
    assert np.hypot(*road.points[:, :2].T) == pytest.approx(100, abs=0.01)


def test_a_long_closing_straight_is_a_lap_if_it_joins_smoothly_or_the_file_closes_it(load):
    bend = [(40 * math.sin(a), 40 - 40 * math.cos(a)) for a in np.linspace(0, math.pi, 9)]
    oval = [*((400 + x, y) for x, y in bend), (200, 80), *((-x, 80 - y) for x, y in bend)]
    assert load("\n".join(f"{x},{y}" for x, y in oval)).length == pytest.approx(800 + 80 * math.pi, rel=0.01)
    assert load("\n".join([*ROWS[:70:10], ROWS[0]])).length > 600


@pytest.mark.parametrize(
    ("encoding", "title"),
    [("cp1252", "Montaña São João"), ("utf-16", "Zoë 赛车"), ("utf-8", "ÅÄÖ§¤±"), ("utf-8", "悲秸康贰" * 8)],
)
@pytest.mark.parametrize("suffix", [".toml", ".toml.txt", ".txt"])
def test_toml_is_read_in_any_encoding_and_under_notepads_name(load, encoding, title, suffix):
    circuit = load(f'title = "{title}"\r\n{SQUARE}'.encode(encoding), suffix)
    assert (circuit.name, circuit.title, circuit.fingerprint) == ("track", title, load(SQUARE, ".toml").fingerprint)


@pytest.mark.parametrize("name", ["x" * 300, "x" * 300 + ".csv", "a\0b", "a\0b.csv", "."])
def test_a_name_that_no_file_can_have_gets_a_message(name):
    with pytest.raises(BadInput):
        load_circuit(name)


def test_an_edit_changes_the_fingerprint(load):
    assert load(CLEAN.replace("150.000", "151.000", 1)).fingerprint != load(CLEAN).fingerprint


def test_map_grid_coordinates_are_moved_to_the_origin(load):
    far = "\n".join(f"{x + 500_000},{y + 5_400_000},5,5" for x, y in 100 * np.c_[np.cos(ANGLES), np.sin(ANGLES)])
    assert np.abs(load(far).road.points).max() < 201


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows of numbers"),
        (CLEAN.replace(ROWS[9], "#REF!,1,5,5"), "line 11: x_m is '#REF!'"),
        (CLEAN.replace(ROWS[0], "#N/A,#N/A,#N/A,#N/A"), "line 2: x_m is '#N/A'"),
        (CLEAN.replace(ROWS[9], "#DIV/0!,1,5,5").replace(",", ";"), "line 11: x_m is '#DIV/0!'"),
        (CLEAN.replace(HEADER, "x,y,inner,outer"), "line 1: no column is named w_tr_right_m.*'inner', 'outer'"),
        (CLEAN.replace(HEADER, "a,b,c,d"), "line 1: no column is named x_m.*'a', 'b'"),
        (CLEAN.replace(HEADER, "x,y,right,w_r"), "right and w_r both mean"),
        (table("", lambda x, y: (x, y, 12)), "have 3 values, so name the columns"),
        (table("cone_type,X,Y,Z,right,left", lambda x, y: ("blue", x, y, 0, 0, 1)), "lists cones"),
        (table("lat,speed,right,left", lambda x, y: (50 + y / 1e5, 6, 6, 6)), "one for the longitude"),
        (table("", lambda x, y: (6 + x / 1e5, 50 + y / 1e5, 6, 6)), "in degrees"),
        ("0,0\n300,0\n600,0\n640,10\n670,40\n680,80\n680,300\n680,590", "900 m from the first.*not a whole lap"),
        ("\n".join(ROWS[:70:10]), "not a whole lap"),
        ("\n".join(ROWS[:3]), "at least 4 different points, and this has 3"),
        (CLEAN.replace(ROWS[9], "1,two,5,5"), "line 11: y_m is 'two'"),
        (CLEAN.replace(ROWS[0], "nan,0,5,5"), "line 2: x_m is 'nan'"),
        (CLEAN.replace(ROWS[9], "1,2,5"), "line 11: expected 4 values"),
        (CLEAN.replace("5.5,6.25", "1,1"), "line 2: the road is 1 . 1 m wide"),
        ("\n".join(ROWS[:70]), "not a whole lap"),
        ("0,0,5,5\n1,0,5,5\n1,1,5,5\n0,1,5,5", "4 m long"),
        ("0,0,5,5\n1e6,0,5,5\n1e6,1e6,5,5\n0,1e6,5,5", "to 100 km"),
        (b"\x93NUMPY\x01\x00v\x00{'descr': '<f8'}" + ANGLES.tobytes(), "not a text file"),
        pytest.param(b"0" * (MAX_FILE_BYTES + 1), "limit of 8 MB", id="oversize"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_csv_names_the_file_and_the_cause(load, text, message):
    with pytest.raises(BadInput, match=f"track.csv: .*{message}"):
        load(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("points = [", "Invalid"),
        ("\nwidth =\xa012", r"line 2.*'width =\\xa012' has a no-break space"),
        ("title = “Ring”", "has a left double quotation mark"),
        ("points = [[0, 0], [100, 0]]", r"points\[0\]: expected named values"),
        ("title = 'x'", "points: required field missing"),
        (SQUARE + "\nwidht = 3", "unknown key widht"),
        (SQUARE + "\ntheme = 'moon'", "theme: expected one of meadow"),
        (SQUARE.replace("x=100,y=0", "x='far',y=0"), r"points\[1\].x: expected a number"),
        (SQUARE.replace("x=100,y=0", "x=100,y=0,width=2"), "point 2: the road is"),
        (SQUARE.replace("x=100,y=0", "x=100,y=0,height=60"), "steeper than 25%"),
        (
            f"points = [{','.join(f'{{x={x},y={y}}}' for x, y, _ in EIGHT)}]",
            r"crosses itself on one level near x = -?\d, y = -?\d,",
        ),
    ],
)
def test_a_bad_toml_names_the_file_and_the_cause(load, text, message):
    with pytest.raises(BadInput, match=f"track.toml: .*{message}"):
        load(text, ".toml")


def test_a_title_is_one_line_of_whole_letters_that_no_terminal_obeys(load):
    assert load('title = "Su\u0308d\\n\\u001b[2J ring"\n' + SQUARE, ".toml").title == "S\u00fcd [2J ring"


def test_toml_keys_and_choices_may_be_in_any_case(load):
    circuit = load("THEME = 'Coast'\n" + SQUARE.upper().replace("X=100,Y=0", "X=100,Y=0,Surface='DIRT'"), ".TOML")
    assert circuit.theme == "coast"
    assert circuit.road.dirt.mean() == pytest.approx(0.75, abs=0.02)


def test_a_road_may_cross_itself_on_a_bridge(load):
    points = ",".join(f"{{x={x},y={y},height={z}}}" for x, y, z in EIGHT)
    assert np.ptp(load(f"points = [{points}]", ".toml").road.points[:, 2]) > 9


@quick
@given(st.integers(0, len(CLEAN)), st.integers(0, 30), st.text('0123456789,;.-e\n\r"#x \0', max_size=12))
def test_any_damage_gives_a_circuit_or_a_message(load, at, cut, junk):
    try:
        circuit = load(CLEAN[:at] + junk + CLEAN[at + cut :])
    except BadInput as error:
        message = str(error)
    else:
        message = "track.csv" if np.isfinite(circuit.road.left_barrier).all() else "a broken road"
    assert "track.csv" in message


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(BadInput, match=r"no circuit named 'monaco'.*starter.*summit"):
        load_circuit("monaco")


@pytest.mark.parametrize("name", built_in_names()[1:])
def test_a_built_in_circuit_is_fully_furnished(name):
    circuit = load_circuit(name)
    road = circuit.road
    assert 600 <= circuit.length <= 3000
    assert len(set(circuit.course.sector_ends)) == 4
    assert circuit.course.sector_ends[-1] == len(circuit.gates) - 1
    assert np.diff(circuit.course.distances[:-1]).max() < 100
    for gate, distance in zip(circuit.gates, circuit.course.distances, strict=True):
        station = road.station_at(distance)
        assert 2 * gate.half_width == pytest.approx(road.left_barrier[station] - road.right_barrier[station])
    for pose in (*circuit.grid, *(box.centre for box in circuit.pit_boxes)):
        station, _, offset = road.locate(pose.x, pose.y, road.nearest_station(*pose[:3]))
        assert circuit.ground.material_at(pose.x, pose.y, station, offset) in ROAD


def test_one_circuit_climbs():
    assert np.ptp(load_circuit("summit").road.points[:, 2]) >= 15
