"""Names and commentary come from other people, and must not steer the terminal."""

from tests.servers import sightscreen

RETITLE = "\x1b]0;owned\x07"


def test_file_names_and_errors_stay_text(home, tmp_path):
    season = tmp_path / "season"
    season.mkdir()
    (season / f"cup{RETITLE}.mp4").write_text("Not a video.")
    (teas := season / f"teas{RETITLE}.txt").write_text("Egg and cress.")
    for arguments in (["import", season], ["commentary", teas]):
        done = sightscreen(home, *arguments)
        assert "owned" in done.stderr
        assert "\x1b" not in done.stdout + done.stderr
