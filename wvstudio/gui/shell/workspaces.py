"""The three workspaces, and which tabs each of them has."""

from dataclasses import dataclass

from wvstudio.i18n import later

TITLES = {  # in the order of their tabs
    "welcome": later("Start"),
    "lessons": later("Lessons"),
    "map": later("Map"),
    "why": later("Why?"),
    "gaps": later("Scoreboard"),
    "text": later("Vocabulary"),
    "lists": later("Word lists"),
    "orders": later("Choosing n"),
    "comparison": later("Comparison"),
    "stability": later("Stability"),
    "moved": later("Words that moved"),
    "evaluation": later("Evaluation"),
    "sweep": later("Sweep"),
    "figures": later("Table of runs"),
    "results": later("Results"),
    "reading": later("Reading settings"),
    "names": later("Chinese names"),
    "manual": later("Manual"),
}
VISITORS = ("reading", "names", "manual")
"""These open in whichever workspace is in front, and can be closed."""


@dataclass(frozen=True)
class Workspace:
    title: str
    about: str
    panes: tuple[str, ...]
    asks: bool = True  # whether the inspector stands beside it


WORKSPACES = {
    "explore": Workspace(
        later("Explore"),
        later("The map, the loss and your questions"),
        ("map", "why", "gaps", "text", "lists"),
    ),
    "learn": Workspace(
        later("Learn"),
        later("Lessons, and training one step at a time"),
        ("lessons", "map", "why", "orders"),
    ),
    "research": Workspace(
        later("Research"),
        later("Comparisons, stability, sweeps and saved results"),
        ("comparison", "stability", "moved", "evaluation", "sweep", "figures", "results"),
        asks=False,
    ),
}
