"""The default broker, which is a file in the home folder."""

from app.settings import Settings
from workers.broker import QUEUE, make_celery, wake


def test_a_message_arrives_whatever_the_home_and_celerys_own_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", "memory://")
    (home := tmp_path / "Application Support; 100% é+?").mkdir()
    settings = Settings(home=home)
    wake(settings)
    with make_celery(settings).connection_for_read() as connection:
        assert connection.default_channel.queue_declare(QUEUE).message_count == 1
    assert [path.name for path in tmp_path.iterdir()] == [home.name]
