"""Settings, all from the environment."""

from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> str:
    return f"sqlite:///{user_data_path('el-grande', appauthor=False) / 'el-grande.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="EL_GRANDE_", env_ignore_empty=True)

    database_url: str = Field(default_factory=_default_database, repr=False)
    admin_password: str | None = Field(default=None, repr=False)
    public_url: str | None = None  # without a closing slash
    rate_limits: bool = True
    trusted_proxies: str = "127.0.0.1,::1"
    metrics_token: str | None = Field(default=None, repr=False)
    bot_workers: int | None = Field(default=None, ge=1)

    @field_validator("public_url")
    @classmethod
    def _is_web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
            raise ValueError("must be an address such as https://example.org/el-grande")
        return url.rstrip("/")
