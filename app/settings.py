"""Settings, each read from the environment variable SIGHTSCREEN_<NAME>."""

import os
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, PositiveFloat, PositiveInt, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.errors import SightscreenError


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SIGHTSCREEN_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("sightscreen", appauthor=False))
    """The folder for the database, the index and the media."""
    media: Path | None = None
    """The folder for videos, when it is not `media` in the home folder."""
    database_url: str | None = None
    """An SQLAlchemy URL, when the database is not SQLite in the home folder."""
    broker_url: str | None = None
    """A Celery broker URL, when the queue is not SQLite in the home folder."""
    concurrency: PositiveInt = Field(default_factory=_cores)
    """How many steps a worker runs at once."""
    lease_s: PositiveFloat = 20
    """How long after its worker dies a step passes to another."""
    step_timeout_s: PositiveFloat = 300
    """How long one step on 720p25 video may run before it is taken to hang."""
    max_upload_gb: PositiveFloat = 250
    """The largest video, and the largest form."""
    max_video_hours: PositiveFloat = 24
    """The longest video."""
    max_megapixels: PositiveFloat = 16
    """The largest picture. 4K has 8.3."""
    max_queued: PositiveInt = 1000
    """How many matches and jobs may be waiting or under way."""
    public_url: str | None = None
    """The address at which others reach the service. It builds every link, and calls for keys."""
    cors_origins: str = ""
    """The origins, separated by commas, whose pages may call the API."""
    link_days: PositiveFloat | None = None
    """How long a signed link lasts, when not for ever."""
    publishable_per_minute: PositiveInt = 120
    """How many requests one visitor may make with a publishable key."""
    clip_cache_mb: PositiveInt = 2000
    """How much room the clips and thumbnails made on demand may take."""

    @field_validator("home", "media")
    @classmethod
    def _absolute(cls, folder: Path | None) -> Path | None:
        return folder and folder.expanduser().resolve()

    @property
    def media_folder(self) -> Path:
        return self.media or self.home / "media"

    @property
    def detector_folder(self) -> Path:
        """For the football detectors that users train. Every worker shares the media folder."""
        return self.media_folder / "detectors"

    @property
    def index_folder(self) -> Path:
        return self.home / "index"


def read_settings() -> Settings:
    """The environment's settings, or an error that names the variable at fault."""
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"SIGHTSCREEN_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise SightscreenError("; ".join(faults)) from None
