"""The map: places, what they pay and what they border."""

from typing import Final, TypeAlias

Place: TypeAlias = str
Region: TypeAlias = str
Table: TypeAlias = tuple[int, ...]

CASTILLO: Final = "castillo"
# Where a Caballero can be when it is in no place.
COURT: Final = "court"
PROVINCE: Final = "province"

# In scoring order.
TABLES: Final[dict[Place, Table]] = {
    "galicia": (4, 2, 0),
    "navarra": (5, 3, 1),
    "aragon": (5, 4, 1),
    "cataluna": (4, 2, 1),
    "castilla": (6, 4, 2),
    "toledo": (7, 4, 2),
    "sevilla": (4, 3, 1),
    "granada": (6, 3, 1),
    "valencia": (5, 3, 2),
    CASTILLO: (5, 3, 1),
}

BORDERS: Final[dict[Region, tuple[Region, ...]]] = {
    "galicia": ("navarra", "castilla"),
    "navarra": ("galicia", "castilla", "aragon"),
    "aragon": ("navarra", "castilla", "toledo", "valencia", "cataluna"),
    "cataluna": ("aragon", "valencia"),
    "castilla": ("galicia", "navarra", "aragon", "toledo"),
    "toledo": ("castilla", "aragon", "valencia", "granada", "sevilla"),
    "sevilla": ("toledo", "granada"),
    "granada": ("sevilla", "toledo", "valencia"),
    "valencia": ("cataluna", "aragon", "toledo", "granada"),
}

TILES: Final[dict[str, Table]] = {"8": (8, 4, 0), "4": (4, 0, 0)}

PLACES: Final = tuple(TABLES)
REGIONS: Final = tuple(BORDERS)

# Nothing enters or leaves the King's region, so most rules want "all but that one".
OTHER_REGIONS: Final = {region: tuple(other for other in REGIONS if other != region) for region in REGIONS}
OTHER_PLACES: Final = {region: (*others, CASTILLO) for region, others in OTHER_REGIONS.items()}
