"""Settings of the server and its workers, from `OGIVE_…` environment variables."""

import ssl
from pathlib import Path
from typing import Literal
from urllib.parse import parse_qs, urlsplit

import platformdirs
from pydantic import (
    AnyHttpUrl,
    Field,
    FilePath,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from ogive.errors import InputError
from ogive.schemas.validation_errors import format_validation_errors

CERT_REQS_VALUES = ("required", "optional", "none", "CERT_REQUIRED", "CERT_OPTIONAL", "CERT_NONE")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="OGIVE_", env_ignore_empty=True, frozen=True)

    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("ogive", appauthor=False))
    database_url: str | None = Field(None, pattern=r"^(postgres|postgresql|postgresql\+psycopg|sqlite)://")
    broker_url: str | None = Field(None, pattern=r"^rediss?://")
    broker_password: str | None = None
    broker_ca_file: FilePath | None = None
    """PEM certificates of a private CA to trust for `rediss://`, in addition to the system's."""
    reserve_mb: NonNegativeInt = 0
    """Free disk space that is reserved for PostgreSQL's write-ahead log."""

    accounts: bool = False
    """Require accounts on loopback too. False does not disable them where they are required."""
    public_url: AnyHttpUrl | None = None

    concurrency: PositiveInt | None = None
    warm_up: bool = True
    lease_seconds: float = Field(15, ge=2)
    job_seconds: PositiveFloat = 6 * 3600
    job_memory_mb: PositiveInt | None = None

    log_level: Literal["debug", "info", "warning", "error"] | None = None

    @field_validator("broker_url")
    @classmethod
    def _validate_broker_url(cls, url: str | None) -> str | None:
        # kombu disables verification for a value that it does not know.
        values = parse_qs(urlsplit(url or "").query).get("ssl_cert_reqs", [])
        if any(value not in CERT_REQS_VALUES for value in values):
            raise ValueError(f"ssl_cert_reqs must be one of {', '.join(CERT_REQS_VALUES)}")
        return url

    @field_validator("broker_ca_file")
    @classmethod
    def _validate_broker_ca_file(cls, path: Path | None, info: ValidationInfo) -> Path | None:
        if path is None:
            return None
        if not (info.data.get("broker_url") or "").startswith("rediss://"):
            raise ValueError("It requires an OGIVE_BROKER_URL that starts with rediss://")
        try:
            ssl.create_default_context(cafile=path)
        except OSError:
            raise ValueError(f"{path} is not a readable file of PEM certificates") from None
        return path

    @field_validator("public_url")
    @classmethod
    def _validate_public_url(cls, url: AnyHttpUrl | None) -> AnyHttpUrl | None:
        if url and (url.path != "/" or any(char in str(url) for char in "?#@")):
            raise ValueError(
                "It must have no path, query, fragment or user name, because Ogive is served only at the "
                "root of a host. Give it its own host name or port, such as https://ogive.school.example"
            )
        return url

    @property
    def database_file(self) -> Path:
        return self.data_dir / "ogive.sqlite"


def load_settings(**options: object) -> Settings:
    """Load the settings from the environment. `options` that are not None take precedence."""
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        messages = (
            format_validation_errors([detail | {"loc": ()}], None, f"OGIVE_{str(detail['loc'][0]).upper()}")
            for detail in error.errors()
        )
        raise InputError(" ".join(messages)) from None
