"""What the window shows of a project. It is saved with it, but changing it is no edit."""

import contextlib
from dataclasses import dataclass, field, fields
from typing import Any

import msgspec


@dataclass
class View:
    current: str = ""  # the chosen run, or imported vectors
    unticked: list[str] = field(default_factory=list)
    unfolded: list[str] = field(default_factory=list)  # runs whose parts show, by identity
    picked: str = ""
    # What has been typed.
    question: str = ""
    pins: str = ""
    first_sentence: str = ""
    second_sentence: str = ""
    arithmetic: str = ""
    compared_words: str = ""
    # How it is answered. The switch for both sides has a position for each kind of question.
    rank: str = "probability"
    both_sides_if_words_follow: bool = True
    both_sides_otherwise: bool = False
    # How documents are grouped. Empty and 0 leave it to the studio.
    by: str = ""
    width: float = 0
    # The map.
    method: str = ""
    colour: str = ""
    all_words: bool = False
    across: str = ""
    up: str = ""
    zoom: list[float] = field(default_factory=list)  # left, right, bottom and top; empty to fit
    # So that a map comes back as it was: each core word's x and y, by the vectors' revision.
    layouts: dict[str, list[float]] = field(default_factory=dict)
    landmarks: dict[str, list[float]] = field(default_factory=dict)  # likewise, for PCA
    lesson_text: str = ""  # the sample that the lessons opened, if this is one

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "View":
        """A part that is missing or of the wrong type keeps its default."""
        view = cls()
        for each in fields(cls):
            with contextlib.suppress(KeyError, msgspec.ValidationError):
                setattr(view, each.name, msgspec.convert(saved[each.name], each.type))
        return view
