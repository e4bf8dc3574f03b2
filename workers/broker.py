"""The Celery application, and the one message that it carries: "there is work".

The steps themselves are rows in the database. A message names none, so one that is lost or
delivered twice costs nothing, and the worker that gets it takes the step that matters most by then.
"""

import logging
import os
from functools import cache

from celery import Celery
from filelock import FileLock
from sqlalchemy import URL

from app.settings import Settings

TASK = "sightscreen.run_steps"
QUEUE = "sightscreen"

log = logging.getLogger(__name__)


def make_celery(settings: Settings) -> Celery:
    # Celery puts these above its configuration, but whoever set them meant another program.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        os.environ.pop(name, None)
    celery = Celery("sightscreen", set_as_current=False)
    celery.conf.update(
        broker_url=settings.broker_url,
        broker_connection_max_retries=None,
        broker_transport_options={
            "max_retries": 0,  # A sender's: kombu would hold up each step for six seconds.
            "socket_connect_timeout": 10,
            "socket_timeout": 10,
        },
        task_acks_late=True,  # So that a busy worker takes no message from an idle one.
        task_default_queue=QUEUE,
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=1,
    )
    if settings.broker_url is None:
        url = URL.create("sqlite", database=str(settings.home / "queue.db"))
        celery.conf.update(broker_url=str(url), broker_transport="workers.transport:Transport")
        # Kombu makes its tables and the queue's row on first use, and two processes would race.
        with FileLock(settings.home / "queue.lock"), celery.connection_for_write() as connection:
            connection.default_channel.queue_declare(QUEUE)
    return celery


def wake(settings: Settings, count: int = 1) -> None:
    """Tell that many idle workers to look for steps. If the broker is down, their sweep will."""
    try:
        for _ in range(count):
            _sender(settings).send_task(TASK, retry=False)
    except Exception as error:  # Each broker has its own errors.
        log.warning("The broker is not answering: %s", error)


@cache
def _sender(settings: Settings) -> Celery:
    return make_celery(settings)
