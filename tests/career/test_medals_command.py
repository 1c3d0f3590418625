import pytest

from latebrake.career import cups, medals
from latebrake.commands.medals import medals as command


@pytest.fixture
def times_file(tmp_path, monkeypatch):
    """One trial only, and its times in a file of the test's own."""
    trial = next(event for event in cups.all_events() if event.kind is cups.Kind.TRIAL)
    file = tmp_path / "medal_times.toml"
    file.write_text(f"[{trial.id}]\ngold = 1.0\nsilver = 2.0\nbronze = 3.0\n")
    monkeypatch.setattr(cups, "all_events", lambda: [trial])
    monkeypatch.setattr(medals, "medal_times_path", lambda: file)
    monkeypatch.setattr(medals, "medal_times", medals.medal_times.__wrapped__)
    return file


def test_an_impossible_gold_fails_the_check_and_write_mends_it(times_file, capsys):
    assert command.main([], standalone_mode=False) == 1
    assert command.main(["--write"], standalone_mode=False) == 0
    expert_s = float(capsys.readouterr().out.split()[-6])
    [times] = medals.medal_times().values()
    assert expert_s < times.gold < 1.03 * expert_s
    assert times.gold < times.silver < times.bronze
