"""GPX and KML, and the KMZ that packs one."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from xml.etree import ElementTree

from latebrake.track.maps.lines import Line, require_few_points
from latebrake.track.waypoints import LayoutError

PROLOGUE = re.compile(r"\s*(<\?xml[^>]*>)?")  # the text is decoded by now, whatever encoding this names
DECLARATION = re.compile(r"<!(ENTITY|ATTLIST)\b")  # either can make a small file enormous, and no map needs one
PREFIX = re.compile(r"(</?)[\w.-]+:(?=[\w.-]+[\s/>])")
GPX_UNUSED = re.compile(r"<time>[^<]*</time>|<ele>\s*</ele>|<(ele|time)\s*/>")  # slow to read, or refused
KML_LINES = ("LineString", "LinearRing", "Track")


def xml_lines(text: str) -> list[Line]:
    if DECLARATION.search(text):
        raise LayoutError("XML that declares entities is not read; remove its <!DOCTYPE …> part")
    # Tags are known by their bare names: programs differ in their prefixes, and some never declare them.
    text = PREFIX.sub(r"\1", PROLOGUE.sub(lambda found: "\n" * found[0].count("\n"), text, count=1))
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise LayoutError(f"this is not whole XML: {error}") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag == "gpx":
        require_few_points(sum(element.tag in ("trkpt", "rtept") for element in root.iter()))
        del root  # gpxpy makes a tree of its own
        return _gpx_lines(text)
    if root.tag in ("kml", "Document", "Folder", "Placemark"):
        return _kml_lines(root)
    raise LayoutError(f"this XML is <{root.tag:.40}>; export the circuit as GPX, KML or GeoJSON")


def kml_in(kmz: bytes, max_bytes: int) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(kmz)) as archive:
            member = next((each for each in archive.infolist() if each.filename.lower().endswith(".kml")), None)
            if member is None or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise LayoutError("this KMZ holds no KML that can be unpacked")
            if member.file_size > max_bytes:
                raise LayoutError(f"unpacked, it is larger than the limit of {max_bytes / 1e6:g} MB")
            with archive.open(member) as file:
                return file.read(max_bytes)
    except LayoutError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise LayoutError(f"this is not a whole KMZ: {error}") from error


def _gpx_lines(text: str) -> list[Line]:
    """Tracks and routes, or else its waypoints in order. A track's segments are one drive with pauses."""
    import gpxpy.gpx  # slow to import

    try:
        gpx = gpxpy.parse(GPX_UNUSED.sub("", text))
    except (gpxpy.gpx.GPXException, ValueError, RecursionError) as error:
        raise LayoutError(f"this GPX cannot be read: {error!s:.200}") from error
    parts: list[tuple[str | None, Sequence[gpxpy.geo.Location]]] = [
        *((track.name, [point for segment in track.segments for point in segment.points]) for track in gpx.tracks),
        *((route.name, route.points) for route in gpx.routes),
    ]
    return [
        Line.of([(point.longitude, point.latitude, point.elevation) for point in points], name or gpx.name)
        for name, points in [part for part in parts if part[1]] or [(None, gpx.waypoints)]
    ]


def _kml_lines(root: ElementTree.Element) -> list[Line]:
    """Paths, tracks and outlines, or else its pins in order."""
    lines, pins = [], []
    for placemark in root.iter("Placemark"):
        if placemark.find("*//Placemark") is not None or placemark.find("Placemark") is not None:
            raise LayoutError("a Placemark lies inside another")
        for shape in placemark.iter():
            if shape.tag in KML_LINES:
                lines.append(Line.of(_kml_points(shape), placemark.findtext("name"), shape.tag == "LinearRing"))
            elif shape.tag == "Point":
                pins += _kml_points(shape)
    if not (lines or pins) and root.find(".//NetworkLink") is not None:
        raise LayoutError("it only links to a map elsewhere; export the map itself, without the network link")
    return lines or [Line.of(pins)]


def _kml_points(shape: ElementTree.Element) -> list[list[float]]:
    listed = ",".join(part.strip() for part in shape.findtext("coordinates", "").split(",")).split()
    tracked = [",".join(coord.text.split()) for coord in shape.findall("coord") if coord.text and coord.text.strip()]
    return [_kml_point(written) for written in listed + tracked]


def _kml_point(written: str) -> list[float]:
    try:
        point = [float(value) for value in written.rstrip(",").split(",")]
    except ValueError:
        point = []
    if len(point) not in (2, 3):
        raise LayoutError(f"the point {written!r:.60} is not longitude,latitude or longitude,latitude,height")
    return point
