"""What can be checked of the Android build without its wheels."""

import subprocess
import sys
import xml.etree.ElementTree as ET
import zipfile

import android_bundle
from toolbox import ROOT

# The parts that we alter, in the shape that Panda3D 1.11 writes them.
MANIFEST = f"""<manifest xmlns:android="{android_bundle.NAMESPACE}" package="{android_bundle.APPLICATION_ID}">
  <uses-feature android:glEsVersion="0x00020000" android:required="true"/>
  <uses-feature android:name="android.hardware.gamepad" android:required="false"/>
  <application android:label="latebrake">
    <activity android:name="org.panda3d.android.PythonActivity" android:configChanges="orientation|keyboardHidden"/>
  </application>
</manifest>"""


def attributes(element):
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def test_the_bundle_is_landscape_needs_es_3_and_holds_the_data(tmp_path):
    (tmp_path / "AndroidManifest.xml").write_text(MANIFEST)
    (tmp_path / "assets/data/latebrake").mkdir(parents=True)
    (tmp_path / "assets/data/latebrake/cups.toml").write_text("cup = []")
    android_bundle.finish(tmp_path)

    manifest = ET.parse(tmp_path / "AndroidManifest.xml")
    activity = attributes(manifest.find("application/activity"))
    assert activity["name"] == "org.panda3d.android.PythonActivity"
    assert activity["screenOrientation"] == "sensorLandscape"
    assert {"orientation", "screenSize"} <= set(activity["configChanges"].split("|"))
    assert attributes(manifest.find("uses-feature")) == {"glEsVersion": "0x00030000", "required": "true"}
    assert [path.name for path in (tmp_path / "assets").iterdir()] == ["data.zip"]
    assert zipfile.Path(tmp_path / "assets/data.zip", "latebrake/cups.toml").read_text() == "cup = []"


def test_without_its_wheels_the_build_stops_and_names_those_it_lacks(tmp_path):
    (tmp_path / "panda3d-1.11.0.dev1-cp313-cp313-android_arm64.whl").touch()
    command = [sys.executable, ROOT / "packaging/build.py", "android", "--wheels", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert "panda3d-1.11*-cp313-cp313-android_x86_64.whl" in result.stderr
    assert "numpy-*-cp313-cp313-android_arm64.whl" in result.stderr
    assert "panda3d-1.11*-cp313-cp313-android_arm64.whl" not in result.stderr


def test_a_full_folder_lacks_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "version_info", android_bundle.PYTHON)
    for tag in android_bundle.WHEEL_TAGS.values():
        (tmp_path / f"panda3d-1.11.0-cp313-cp313-{tag}.whl").touch()
        (tmp_path / f"numpy-2.2.6-cp313-cp313-{tag}.whl").touch()
    assert len(android_bundle.what_to_fetch(tmp_path)) == 1
    (tmp_path / "panda3d-1.11.0-cp313-cp313-win_amd64.whl").touch()
    assert android_bundle.what_to_fetch(tmp_path) == []
