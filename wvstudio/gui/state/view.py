"""What the window shows of a project. It is saved with it, but changing it is no edit."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import msgspec

_KEPT_LAYOUTS = 12


@dataclass
class View:
    current: str = ""  # the chosen run, or imported vectors
    unticked: list[str] = field(default_factory=list)
    unfolded: list[str] = field(default_factory=list)  # runs whose parts show, by identity
    picked: str = ""
    vectors: str = "both"  # of a run that joins a pretrained model's: "text", "model" or "both"
    # What has been typed.
    question: str = ""
    pins: str = ""
    first_sentence: str = ""
    second_sentence: str = ""
    arithmetic: str = ""
    compared_words: str = ""
    followed: str = ""  # in the Words tab
    scored: str = ""  # the concept that the documents are scored on
    # How it is answered. The switch for both sides has a position for each kind of question.
    rank: str = "probability"
    both_sides_if_words_follow: bool = True
    both_sides_otherwise: bool = False
    # Which documents are selected, and how they are grouped. Empty and 0 leave that to the studio.
    where: list[str] = field(default_factory=list)
    by: str = ""
    width: float = 0
    period: str = ""
    breaks: list[str] = field(default_factory=list)
    unit: str = ""
    # The map.
    method: str = ""
    colour: str = ""
    all_words: bool = False
    across: str = ""
    up: str = ""
    zoom: list[float] = field(default_factory=list)  # left, right, bottom and top; empty to fit
    # So that a map comes back as it was: each core word's x and y, by the vectors' revision.
    layouts: dict[str, list[float]] = field(default_factory=dict)
    layout_words: dict[str, list[str]] = field(default_factory=dict)  # by default the commonest
    landmarks: dict[str, list[float]] = field(
        default_factory=dict
    )  # the last map's points, by word

    def layout_of(self, revision: str, vocabulary: Sequence[str]) -> dict[str, list[float]]:
        """The saved point of each core word. Empty if there are none, or if they are damaged."""
        numbers = self.layouts.get(revision, [])
        words = self.layout_words.get(revision) or vocabulary[: len(numbers) // 2]
        if len(numbers) != 2 * len(words) or not all(abs(each) < 100 for each in numbers):
            return {}
        return {word: numbers[2 * index : 2 * index + 2] for index, word in enumerate(words)}

    def keep_layout(self, revision: str, points: dict[str, list[float]]) -> None:
        self.layouts.pop(revision, None)  # the latest go last
        self.layouts[revision] = [number for point in points.values() for number in point]
        self.layouts = dict(list(self.layouts.items())[-_KEPT_LAYOUTS:])
        self.layout_words[revision] = list(points)
        self.layout_words = {key: self.layout_words.get(key, []) for key in self.layouts}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "View":
        """A part that is missing or of the wrong type keeps its default."""
        view = cls()
        for each in fields(cls):
            with contextlib.suppress(KeyError, msgspec.ValidationError):
                setattr(view, each.name, msgspec.convert(saved[each.name], each.type))
        return view
