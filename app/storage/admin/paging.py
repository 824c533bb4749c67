"""One page of a long list."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Page:
    number: int  # from 1; one past the end becomes the last
    size: int
    total: int
    rows: list[Any] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.number = min(self.number, self.last)

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size))

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size
