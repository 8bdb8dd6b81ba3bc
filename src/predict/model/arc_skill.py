"""The part of arc-skill's package that a rules.py needs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Unknown:
    """A model's admission that it does not know a state or a transition."""

    reason: str = "unspecified transition"
