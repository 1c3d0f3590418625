"""What goes into a package: its wheels, its modules and their licences."""

import os
import sys
import zipfile

import notices
import pytest
import wheels

PYTHON = "cp{}{}".format(*sys.version_info)
ARM = "android_24_arm64_v8a"


def make_wheel(folder, name, *files, version="1.0", tag="py3-none-any", requires=()):
    """Each file holds its own name."""
    folder.mkdir(exist_ok=True)
    path = folder / f"{name}-{version}-{tag}.whl"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    metadata += [f"Requires-Dist: {line}" for line in requires]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(metadata))
        archive.writestr(f"{name}-{version}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}")
        for file in files:
            archive.writestr(file, f"<{file}>")
    return path


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """The only place where pip finds wheels."""
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "shelf").as_uri())
    return tmp_path / "shelf"


def test_android_takes_every_dependency_but_sdl():
    desktop, android = ({wheels.project(line) for line in wheels.dependencies(android=it)} for it in (False, True))
    assert desktop - android == {"pysdl2", "pysdl2_dll"}
    assert {"panda3d", "numpy", "charset_normalizer"} <= android
    assert not {"gymnasium", "pytest"} & desktop


def test_only_the_engine_and_numpy_are_compiled_and_the_freezer_knows_their_suffix(shelf, tmp_path):
    compiled = f"{PYTHON}-{PYTHON}-{ARM}"
    core = "numpy/core.cpython-313-aarch64-linux-android.so"
    make_wheel(shelf, "numpy", core, "numpy.libs/libblas-1.so", tag=compiled, requires=["quick"])
    make_wheel(shelf, "quick", "quick.so", tag=compiled)
    make_wheel(shelf, "quick", "quick.py")
    numpy, quick = map(zipfile.Path, wheels.fetch(["numpy"], [ARM], tmp_path / "fetched"))
    assert (numpy / "numpy/core.so").read_text() == f"<{core}>"
    assert (numpy / "numpy.libs/libblas-1.so").exists()
    assert (quick / "quick.py").exists()


def test_a_development_build_of_the_engine_is_fetched_for_android(shelf, tmp_path):
    engine = make_wheel(shelf, "panda3d", version="1.11.0.dev1", tag=f"{PYTHON}-{PYTHON}-android_arm64")
    loader = make_wheel(shelf, "loader", requires=["panda3d>=1.10.8"])
    wanted = wheels.pinned(["loader", "panda3d>=1.10.15,<1.12"], wheels.ANDROID_PANDA3D)
    fetched = wheels.fetch(wanted, ["android_arm64"], tmp_path / "fetched")
    assert [wheel.name for wheel in fetched] == [loader.name, engine.name]


@pytest.mark.parametrize("library", ["libSDL2-2.0.so", "SDL2.dll", "SDL2.framework/Versions/A/SDL2"])
def test_only_sdl_itself_is_taken_from_its_wheel(tmp_path, library):
    others = ["libSDL2_ttf-2.0.so", "SDL2_mixer.dll", "SDL2_image.framework/Versions/A/SDL2_image", "libogg.so.0"]
    wheel = make_wheel(tmp_path, "pysdl2_dll", *(f"sdl2dll/dll/{name}" for name in (*others, library)))
    wheels.extract_sdl(wheel, tmp_path / "sdl")
    assert [path for path in (tmp_path / "sdl").rglob("*") if path.is_file()] == [tmp_path / "sdl" / library]


def test_every_module_of_the_game_is_frozen_but_the_extras_and_the_model_makers(tmp_path):
    kept = ["__init__.py", "api.py", "environs.py", "race/__init__.py", "race/car.py"]
    left = ["__main__.py", "env.py", "env/spaces.py", "models/make_cars.py", "race/cups.toml"]
    wheel = make_wheel(tmp_path, "latebrake", *(f"latebrake/{name}" for name in kept + left))
    names = ["latebrake", "latebrake.api", "latebrake.environs", "latebrake.race", "latebrake.race.car"]
    assert wheels.game_modules(wheel) == names


def test_a_data_file_that_a_package_lacks_or_has_changed_is_named(tmp_path):
    files = [f"latebrake/{name}" for name in ("cli.py", "kept.toml", "changed.toml", "cars/lost.toml")]
    (tmp_path / "data/latebrake").mkdir(parents=True)
    (tmp_path / "data" / files[1]).write_text(f"<{files[1]}>")
    (tmp_path / "data" / files[2]).touch()
    assert wheels.data_lacking(make_wheel(tmp_path, "latebrake", *files), tmp_path / "data") == files[2:]


def test_the_notices_hold_every_licence_in_a_wheel(tmp_path):
    licences = ["one-1.0.dist-info/licenses/COPYING", "one/part/dragon4_LICENSE.txt", "one/NOTICE"]
    text = notices.compose("linux", [make_wheel(tmp_path, "one", *licences, "one/licence.py")])
    assert all(f"<{name}>" in text for name in licences)
    assert "licence.py" not in text


def test_a_wheel_with_no_licence_stops_the_build(tmp_path, capsys):
    with pytest.raises(SystemExit, match="1"):
        notices.compose("linux", [make_wheel(tmp_path, "bare", "bare.py")])
    assert "bare-1.0" in capsys.readouterr().err


@pytest.mark.parametrize("target", ["linux", "windows", "macos", "android"])
def test_the_notices_hold_the_texts_of_what_is_linked_in(target):
    text = notices.compose(target, [])
    for words in ("GNU LIBRARY GENERAL PUBLIC", "HarfBuzz is licensed", "OpenEXR Project", "Xiph.org Foundation"):
        assert words in text
    assert ("Sam Lantinga" in text) == (target != "android")
    assert ("MICROSOFT SOFTWARE LICENSE TERMS" in text) == (target == "windows")
