"""The three workspaces, and which tabs each of them has."""

from dataclasses import dataclass

from wvstudio.i18n import later

TITLES = {  # in the order of their tabs
    "welcome": later("Start"),
    "lessons": later("Lessons"),
    "scene": later("Text"),
    "network": later("Network"),
    "products": later("Products"),
    "orders": later("Choosing n"),
    "loss": later("Loss"),
    "cost": later("Cost"),
    "map": later("Map"),
    "why": later("Why?"),
    "gaps": later("Scoreboard"),
    "text": later("Vocabulary"),
    "lists": later("Word lists"),
    "trend": later("Over time"),
    "change": later("Groups"),
    "bias": later("Bias"),
    "lines": later("Evidence"),
    "comparison": later("Two runs"),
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
WITH_QUESTIONS = ("map", "why", "gaps", "text", "lists")
"""The inspector stands beside these. The others have its room."""


@dataclass(frozen=True)
class Workspace:
    title: str
    about: str
    panes: tuple[str, ...]


WORKSPACES = {
    "explore": Workspace(
        later("Explore"),
        later("The map, the loss and your questions"),
        ("map", "why", "gaps", "text", "lists"),
    ),
    "learn": Workspace(
        later("Learn"),
        later("Lessons, and training one step at a time"),
        ("lessons", "scene", "network", "products", "orders", "loss", "cost", "map", "why"),
    ),
    "research": Workspace(
        later("Research"),
        later("Change over time, bias, evidence, stability and saved results"),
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
