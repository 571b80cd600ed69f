"""The lines of progress that a command writes where there is no terminal."""

from playertwo.cli import common


def test_stored_games_do_not_shorten_the_time_left(monkeypatch, capsys):
    clock = [0]
    monkeypatch.setattr(common.time, "monotonic", lambda: clock[0])
    with common.progress_bar() as progress:
        # 700 games were stored, and the rest take a second each.
        for clock[0], done in ((0, 1), (1, 700), (21, 720), (22, 721), (41, 740)):
            progress("Playing", done, 1000)
    assert capsys.readouterr().err.splitlines() == ["Playing: 72%", "Playing: 74%, about 4:20 left"]
