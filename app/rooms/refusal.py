"""A request that is turned down, with nothing changed."""


class Refusal(Exception):
    """The catalogue has its text under `error.<code>`, filled in with `params`."""

    def __init__(self, code: str, **params: object) -> None:
        super().__init__(code)
        self.code, self.params = code, params
