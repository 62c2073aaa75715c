"""The three workspaces, and which tabs each of them has."""

from dataclasses import dataclass

from wvstudio.i18n import tr_noop

TITLES = {  # in the order of their tabs
    "welcome": tr_noop("Start"),
    "lessons": tr_noop("Lessons"),
    "scene": tr_noop("Text"),
    "network": tr_noop("Network"),
    "products": tr_noop("Products"),
    "orders": tr_noop("Choosing n"),
    "loss": tr_noop("Loss"),
    "cost": tr_noop("Cost"),
    "map": tr_noop("Map"),
    "why": tr_noop("Why?"),
    "gaps": tr_noop("Scoreboard"),
    "text": tr_noop("Vocabulary"),
    "lists": tr_noop("Word lists"),
    "trend": tr_noop("Over time"),
    "change": tr_noop("Groups"),
    "bias": tr_noop("Bias"),
    "lines": tr_noop("Evidence"),
    "comparison": tr_noop("Two runs"),
    "stability": tr_noop("Stability"),
    "moved": tr_noop("Words that moved"),
    "evaluation": tr_noop("Evaluation"),
    "sweep": tr_noop("Sweep"),
    "figures": tr_noop("Table of runs"),
    "results": tr_noop("Results"),
    "reading": tr_noop("Reading settings"),
    "names": tr_noop("Chinese names"),
    "manual": tr_noop("Manual"),
}
CLOSABLE_TABS = ("reading", "names", "manual")
"""These open in whichever workspace is in front, and can be closed."""
WITH_QUESTIONS = ("map", "why", "gaps", "text", "lists")
"""The inspector stands beside these. The others have its room."""


@dataclass(frozen=True)
class Workspace:
    title: str
    about: str
    panes: tuple[str, ...]


WORKSPACES = {
    "explore": Workspace(
        tr_noop("Explore"),
        tr_noop("The map, the loss and your questions"),
        ("map", "why", "gaps", "text", "lists"),
    ),
    "learn": Workspace(
        tr_noop("Learn"),
        tr_noop("Lessons, and training one step at a time"),
        ("lessons", "scene", "network", "products", "orders", "loss", "cost", "map", "why"),
    ),
    "research": Workspace(
        tr_noop("Research"),
        tr_noop("Change over time, bias, evidence, stability and saved results"),
        (
            "trend",
            "change",
            "bias",
            "lines",
            "comparison",
            "stability",
            "moved",
            "evaluation",
            "sweep",
            "figures",
            "results",
        ),
    ),
}
