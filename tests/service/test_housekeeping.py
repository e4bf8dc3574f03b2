"""What is abandoned or expired is cleared away, and nothing else."""

import os
import time

import pytest

from app.library import jobs, media, uploads
from app.library.database import Library
from app.library.errors import NotFoundError
from app.library.tables import Status


def age(folder, seconds):
    for path in (folder, *folder.iterdir()):
        os.utime(path, (time.time() - seconds,) * 2)


def test_only_the_incoming_files_of_dead_processes_go():
    library = Library()
    with media.incoming(library) as stalled:
        dead = stalled.with_name("dead")
        dead.mkdir()
        (dead / "video").touch()
        age(dead, 3600)
        age(stalled, 3600)
        media.clear_abandoned(library)
        assert (stalled.exists(), dead.exists()) == (True, False)


def test_an_upload_expires_a_day_after_its_last_byte():
    library = Library()
    idle, slow = (uploads.create_upload(library, "a.mp4", 9, "") for _ in range(2))
    age(idle.folder, uploads.KEPT_S + 1)
    age(slow.folder, uploads.KEPT_S + 1)
    slow.append(0, b"more")
    uploads.clear_expired(library)
    assert uploads.find_upload(library, slow.id).offset() == 4
    with pytest.raises(NotFoundError):
        uploads.find_upload(library, idle.id)


def test_a_waiting_job_that_is_asked_for_again_keeps_its_place():
    library = Library()
    first, _, _ = (jobs.add(library, "reel", {"video_ids": [video]}) for video in "aba")
    assert jobs.claim(library).job_id == first


def test_a_job_passes_from_a_dead_worker_and_goes_with_its_video():
    library = Library()
    job_id = jobs.add(library, "reel", {"video_ids": ["a"]})
    assert jobs.add(library, "reel", {"video_ids": ["a"]}) == job_id
    dead = jobs.claim(library)
    assert jobs.claim(library) is None
    jobs.change(library, dead, free_at=0)
    heir = jobs.claim(library)
    assert not jobs.change(library, dead, status=Status.FAILED)

    jobs.forget(library, ["b"])
    assert jobs.change(library, heir, progress=0.5)
    jobs.forget(library, ["a"])
    assert not jobs.change(library, heir, progress=1)
