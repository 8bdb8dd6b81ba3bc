from typing import NoReturn

def refuse(what: str) -> NoReturn:
    """Stops the program, saying that `what` is not supported. No `except` can catch it."""

environ: dict[str, str]
