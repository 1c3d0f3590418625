from latebrake.race.options import RaceOptions
from latebrake.sound.music import Piece


def test_the_music_follows_the_screen_and_stops_behind_another_window(game):
    def hear(piece):
        game.play(1, until=lambda: game.shell.music.piece is piece)

    game.start_race(RaceOptions("starter", laps=1, rivals=1, countdown=0))
    assert game.shell.music.piece is None  # the first picture does not wait for it
    hear(Piece.RACE)
    game.race.cars[1].timing.penalty_s = 60.0
    game.finish_on_autopilot()
    hear(Piece.PODIUM)
    game.blur()
    hear(None)
    game.focus()
    game.select("Continue")
    hear(Piece.MENU)
    game.select("Settings", "Sound")
    game.choose("Music")
    game.press("Left")
    assert game.shell.settings.music_volume < 0.8
    game.shell.change_settings(music_volume=0.0)
    hear(None)
