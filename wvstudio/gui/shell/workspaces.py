"""The three workspaces and their tabs. A tab is one line of `TABS`."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from wvstudio.i18n import tr_noop

WORKSPACES = {  # each one's title and tooltip
    "explore": (tr_noop("Explore"), tr_noop("The map, the loss and your questions")),
    "learn": (tr_noop("Learn"), tr_noop("Lessons, and training one step at a time")),
    "research": (
        tr_noop("Research"),
        tr_noop("Words over time, groups, passages, bias and saved results"),
    ),
}


@dataclass(frozen=True)
class Tab:
    workspace: str
    title: str
    pane: str  # its file under gui, and what makes it from the `Studio`
    has_questions: bool = False  # the Ask panel stands beside it
    opens_texts: bool = False  # the pane takes the `Opener` too

    def load(self) -> Callable[..., QWidget]:
        """Imports the pane only now, so that the window does not wait for the tabs out of sight."""
        return pkgutil.resolve_name(f"wvstudio.gui.{self.pane}")


TABS = {
    "map": Tab("explore", tr_noop("Map"), "shell.map_and_loss:MapAndLoss", has_questions=True),
    "why": Tab("explore", tr_noop("Why?"), "ask.why_pane:WhyPane", has_questions=True),
    "compare": Tab("explore", tr_noop("Compare"), "train.compare_pane:ComparePane"),
    "text": Tab("explore", tr_noop("Text"), "text.text_pane:TextPane", opens_texts=True),
    "lessons": Tab("learn", tr_noop("Lessons"), "shell.lesson_panes:classroom", opens_texts=True),
    "network": Tab("learn", tr_noop("Network"), "learn.network_pane:NetworkPane"),
    "words": Tab("research", tr_noop("Words"), "research.words_pane:WordsPane"),
    "groups": Tab("research", tr_noop("Groups"), "research.groups_pane:GroupsPane"),
    "passages": Tab("research", tr_noop("Passages"), "research.passages_pane:PassagesPane"),
    "bias": Tab("research", tr_noop("Bias"), "research.bias_pane:BiasPane"),
    "results": Tab("research", tr_noop("Results"), "research.results_pane:ResultsPane"),
}
