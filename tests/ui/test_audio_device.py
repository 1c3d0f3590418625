from tests.ui.player import ON_THE_PAD


def test_the_running_game_replaces_a_device_that_has_closed(game):
    game.start_race(ON_THE_PAD)
    mixer = game.shell.mixer
    closed = mixer.manager
    closed.shutdown()
    game.play(1.5, until=lambda: mixer.manager is not closed)
    assert mixer.manager.is_valid()
