"""What can be checked of the Android build without its wheels."""

import json
import os
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ET
import zipfile

import android_bundle
import pytest
from toolbox import ROOT

# The parts that we alter, in the shape that Panda3D 1.11 writes them.
MANIFEST = f"""<manifest xmlns:android="{android_bundle.NAMESPACE}" package="{android_bundle.APPLICATION_ID}">
  <uses-feature android:glEsVersion="0x00020000" android:required="true"/>
  <uses-feature android:name="android.hardware.gamepad" android:required="false"/>
  <application android:label="latebrake">
    <activity android:name="org.panda3d.android.PythonActivity" android:configChanges="orientation|keyboardHidden"/>
  </application>
</manifest>"""
ELF_START = bytes.fromhex("7f454c46 02010100 00000000 00000000 0300")
HEADERS = {"arm64-v8a": ELF_START + b"\xb7\x00", "x86_64": ELF_START + b"\x3e\x00"}


def attributes(element):
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


@pytest.fixture
def laid_out(tmp_path):
    (tmp_path / "AndroidManifest.xml").write_text(MANIFEST)
    (tmp_path / "assets/data/latebrake").mkdir(parents=True)
    (tmp_path / "assets/data/latebrake/cups.toml").write_text("cup = []")
    for abi in android_bundle.ENGINE_WHEELS:
        (tmp_path / "lib" / abi).mkdir(parents=True)
        for name in android_bundle.VITAL_LIBRARIES:
            (tmp_path / "lib" / abi / name).write_bytes(HEADERS[abi])
    return tmp_path


def test_the_bundle_is_landscape_needs_es_3_and_holds_the_data(laid_out):
    android_bundle.finish(laid_out)

    manifest = ET.parse(laid_out / "AndroidManifest.xml")
    activity = attributes(manifest.find("application/activity"))
    assert activity["name"] == "org.panda3d.android.PythonActivity"
    assert activity["screenOrientation"] == "sensorLandscape"
    assert {"orientation", "screenSize"} <= set(activity["configChanges"].split("|"))
    assert attributes(manifest.find("uses-feature")) == {"glEsVersion": "0x00030000", "required": "true"}
    assert [path.name for path in (laid_out / "assets").iterdir()] == ["data.zip"]
    assert zipfile.Path(laid_out / "assets/data.zip", "latebrake/cups.toml").read_text() == "cup = []"


def test_a_bundle_that_lacks_a_library_or_has_the_building_machines_is_refused(laid_out, capsys):
    bullet = laid_out / "lib/arm64-v8a/libpy.panda3d.bullet.so"
    bullet.write_bytes(HEADERS["x86_64"])
    core = laid_out / "lib/x86_64/libpy.numpy._core._multiarray_umath.so"
    core.unlink()
    with pytest.raises(SystemExit, match="1"):
        android_bundle.finish(laid_out)
    assert sorted(capsys.readouterr().err.splitlines()[1:]) == [f"  {bullet}", f"  {core}"]


def test_without_its_wheels_the_build_stops_and_names_those_it_lacks(tmp_path):
    (tmp_path / "panda3d-1.11.0.dev1-cp313-cp313-android_x86_64.whl").touch()
    command = [sys.executable, ROOT / "packaging/build.py", "android", "--wheels", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert [line.split("cp313-")[-1] for line in result.stderr.splitlines() if "missing" in line] == [
        "android_arm64.whl",
        "<this machine's platform>.whl",
    ]


def test_it_needs_only_panda3d_and_builds_for_each_abi_that_has_a_wheel(tmp_path):
    for tag in ("android_arm64", "win_amd64"):
        (tmp_path / f"panda3d-1.11.0-cp313-cp313-{tag}.whl").touch()
    assert android_bundle.what_to_fetch(tmp_path) == []
    assert android_bundle.abis_in(tmp_path) == ["arm64-v8a"]
    (tmp_path / "panda3d-1.11.0-cp313-cp313-android_x86_64.whl").touch()
    assert android_bundle.abis_in(tmp_path) == ["arm64-v8a", "x86_64"]


def test_it_finds_the_right_python_or_says_how_to_get_one(monkeypatch, capsys):
    monkeypatch.setattr(android_bundle, "PYTHON", "{}.{}".format(*sys.version_info))
    assert android_bundle.find_python().samefile(sys.executable)
    monkeypatch.setattr(android_bundle, "PYTHON", "3.1")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match="2"):
        android_bundle.find_python()
    assert "uv python install 3.1" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux" or sys.version_info >= (3, 13), reason="from 3.13, ctypes needs libpython")
def test_the_launcher_unpacks_the_data_and_races_from_it(tmp_path):
    data = tmp_path / "assets/data/latebrake"
    for source, place in (("game/latebrake", data), ("models", data / "models")):
        shutil.copytree(ROOT / source, place, ignore=shutil.ignore_patterns("*.py", "__pycache__", "sounds"))
    (data / "track/circuits/harbour.toml").rename(data / "track/circuits/packed.toml")
    android_bundle.pack_data(tmp_path / "assets")
    env = os.environ | {"ANDROID_ASSETS": str(tmp_path / "assets"), "XDG_DATA_HOME": str(tmp_path)}
    race = ["race", "--headless", "--circuit=packed", "--laps=1", "--rivals=0", "--json"]
    result = subprocess.run([sys.executable, ROOT / "packaging/as_android.py", *race], env=env, capture_output=True)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["cars"][0]["finished"]
