"""The brokers: the default, which is a file in the home folder, and Redis."""

from app.settings import Settings
from tests.service.backends import Redis
from workers.broker import QUEUE, make_celery, wake


def test_a_message_arrives_whatever_the_home_and_celerys_own_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", "memory://")
    monkeypatch.setenv("CELERY_CONFIG_MODULE", "another_program.settings")
    monkeypatch.setenv("CELERY_LOADER", "another_program.Loader")
    (home := tmp_path / "Application Support; 100% é+?").mkdir()
    settings = Settings(home=home)
    wake(settings)
    with make_celery(settings).connection_for_read() as connection:
        assert connection.default_channel.queue_declare(QUEUE).message_count == 1
    assert [path.name for path in tmp_path.iterdir()] == [home.name]


def test_nobody_waits_for_a_redis_that_is_down(tmp_path, monkeypatch, caplog):
    with Redis() as redis:
        settings = Settings(home=tmp_path, broker_url=redis.url)
    waits_s = []
    monkeypatch.setattr("kombu.utils.functional.sleep", waits_s.append)
    wake(settings)
    assert "not answering" in caplog.text
    assert sum(waits_s) == 0
