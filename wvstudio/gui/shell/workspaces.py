"""The three workspaces and their tabs. A tab is one line of `TABS`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from wvstudio.gui.ask.why_pane import WhyPane
from wvstudio.gui.learn.classroom import Classroom
from wvstudio.gui.learn.network_pane import NetworkPane
from wvstudio.gui.research.bias_pane import BiasPane
from wvstudio.gui.research.groups_pane import GroupsPane
from wvstudio.gui.research.passages_pane import PassagesPane
from wvstudio.gui.research.results_pane import ResultsPane
from wvstudio.gui.research.words_pane import WordsPane
from wvstudio.gui.shell.lesson_panes import LESSON_PANES
from wvstudio.gui.shell.map_and_loss import MapAndLoss
from wvstudio.gui.text.text_pane import TextPane
from wvstudio.gui.train.compare_pane import ComparePane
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
    make: Callable[..., QWidget]  # from the `Studio`
    has_questions: bool = False  # the Ask panel stands beside it
    opens_texts: bool = False  # `make` takes the `Opener` too


TABS = {
    "map": Tab("explore", tr_noop("Map"), MapAndLoss, has_questions=True),
    "why": Tab("explore", tr_noop("Why?"), WhyPane, has_questions=True),
    "compare": Tab("explore", tr_noop("Compare"), ComparePane),
    "text": Tab("explore", tr_noop("Text"), TextPane, opens_texts=True),
    "lessons": Tab(
        "learn", tr_noop("Lessons"), partial(Classroom, panes=LESSON_PANES), opens_texts=True
    ),
    "network": Tab("learn", tr_noop("Network"), NetworkPane),
    "words": Tab("research", tr_noop("Words"), WordsPane),
    "groups": Tab("research", tr_noop("Groups"), GroupsPane),
    "passages": Tab("research", tr_noop("Passages"), PassagesPane),
    "bias": Tab("research", tr_noop("Bias"), BiasPane),
    "results": Tab("research", tr_noop("Results"), ResultsPane),
}
