"""One made-up circuit, written out as the programs that people use would write it."""

import io
import json
import zipfile

import numpy as np
import pymap3d

ORIGIN = (-37.5, 144.25)  # south and east, so that a swap or a lost sign shows
ANGLES = np.linspace(0, 2 * np.pi, 90, endpoint=False)
LAP = 260 * np.sin(ANGLES) + 1j * (-130 * np.cos(ANGLES) + 35 * np.sin(2 * ANGLES) ** 2 + 25 * np.sin(ANGLES))
LAP -= LAP[0]
LENGTH = np.abs(LAP - np.roll(LAP, 1)).sum()
EIGHT = 300 * np.cos(ANGLES) + 130j * np.sin(2 * ANGLES)


def closed(plan):
    return np.append(plan, plan[0])


def driven(laps, step=8.0, plan=LAP):
    along = np.r_[0, np.abs(np.diff(closed(plan))).cumsum()]
    return np.interp(np.arange(0, laps * along[-1], step), along[:-1], plan, period=along[-1])


def degrees(plan, heights=None, origin=ORIGIN):
    """Rows of longitude, latitude and perhaps height."""
    latitudes, longitudes, _ = pymap3d.enu2geodetic(plan.real, plan.imag, 0, *origin, 0)
    return np.column_stack([longitudes, latitudes, *([] if heights is None else [heights])]).round(8).tolist()


def feature(coordinates, kind="LineString", **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}}


def geojson(*features):
    return json.dumps({"type": "FeatureCollection", "features": features}, indent=1)


def gpx_points(points, tag="trkpt"):
    return "\n".join(
        f'<{tag} lat="{lat}" lon="{lon}">{"".join(f"<ele>{height}</ele>" for height in more)}</{tag}>'
        for lon, lat, *more in points
    )


def gpx(body, version="1.1"):
    space = f"http://www.topografix.com/GPX/{version.replace('.', '/')}"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<gpx version="{version}" xmlns="{space}">\n{body}\n</gpx>\n'


def gpx_track(*segments):
    return gpx(
        "<trk><name>Süd</name>" + "".join(f"<trkseg>{gpx_points(each)}</trkseg>" for each in segments) + "</trk>"
    )


def kml(*shapes):
    marks = "".join(f"<Placemark><name>Süd</name>{shape}</Placemark>\n" for shape in shapes)
    spaces = 'xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2"'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<kml {spaces}><Document><Folder>{marks}</Folder></Document></kml>'


def kml_shape(points, tag="LineString", comma=","):
    listed = "\n".join(comma.join(map(str, point)) for point in points)
    return f"<{tag}><coordinates>\n{listed}\n</coordinates></{tag}>"


def kmz(text):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("doc.kml", text)
    return packed.getvalue()


def table(header, row_at, points):
    return "\n".join([header, *(row_at(*point) for point in points)]) + "\n"
