"""The list's filter, as it stands in the URL."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Annotated, Any, Literal
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, model_validator

from app.storage.admin.search import Search

Day = Annotated[date, Field(lt=date.max)]


class Filter(BaseModel):
    status: Literal["waiting", "playing", "finished", "abandoned", "broken"] | None = None
    name: str | None = Field(None, max_length=300)
    since: Day | None = None
    until: Day | None = None
    zone: str = Field("UTC", max_length=64)  # in which those days begin and end
    players: int | None = Field(None, ge=2, le=5)
    bots: Literal["with", "without"] | None = None
    sort: Literal["newest", "oldest", "longest", "shortest"] = "newest"
    page: int = Field(1, ge=1)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {name: value for name, value in fields.items() if value != ""}

    @property
    def time_zone(self) -> tzinfo:
        """UTC where this machine does not know the zone. The page names the one that was used."""
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(self.zone)
        return UTC

    def search(self) -> Search:
        return Search(
            status=self.status,
            name=self.name,
            since=self._start_of(self.since) if self.since else None,
            before=self._start_of(self.until + timedelta(days=1)) if self.until else None,
            players=self.players,
            bots=self.bots == "with" if self.bots else None,
            by_length=self.sort in ("longest", "shortest"),
            descending=self.sort in ("newest", "longest"),
        )

    def link(self, path: str = "admin/matches", **changes: object) -> str:
        """The same filter with these changes, on its first page unless they say otherwise."""
        query = self.model_copy(update={"page": 1} | changes).model_dump(exclude_defaults=True)
        return f"{path}?{urlencode(query)}" if query else path

    def _start_of(self, day: date) -> int:
        return int(datetime.combine(day, time(), self.time_zone).timestamp() * 1000)
