"""Gets pretrained models for the window: it looks them up, asks the user, and downloads them."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial

from psygnal import Signal

from wvstudio.actions import pretrained
from wvstudio.actions.pretrained import Plan, Wanted
from wvstudio.common import Outcome
from wvstudio.errors import StudioError, download_would_mend
from wvstudio.gui.state.messages import Buttons, Messages
from wvstudio.gui.state.open_project import OpenProject
from wvstudio.gui.state.tasks import LatestTask, Task, Tasks
from wvstudio.i18n import join_list, tr
from wvstudio.models.pretrained import hub
from wvstudio.settings import Training

_POLL_SECONDS = 0.03


def _until_cancelled(task: Task, work: Callable[[], Outcome]) -> Outcome:
    """A silent server must not hold up Cancel or Quit, so the work is left to end by itself."""
    future: Future[Outcome] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="download", daemon=True).start()
    while not wait([future], _POLL_SECONDS).done:
        task.check()
    return future.result()


def _question(plan: Plan) -> str:
    return "\n\n".join(
        [
            tr("Download from {server}?", server=plan.server),
            *plan.downloads,
            tr("A model is downloaded once and kept. Your text never leaves this computer."),
        ]
    )


class PretrainedModels:
    """A pane that lacks a model calls `offer`, or gives a button `get_missing`, and sees `arrived`."""

    consent_wanted = Signal(str, object)  # the question, and what to call if the user agrees
    arrived = Signal()

    def __init__(self, document: OpenProject, tasks: Tasks, messages: Messages) -> None:
        self._document = document
        self._tasks = tasks
        self._messages = messages
        self._looking = LatestTask(tasks, tr("Looking for the pretrained model"))
        self._downloading: Task | None = None

    def reset(self) -> None:
        """A download that was agreed to goes on."""
        self._looking.cancel()

    def get_missing(self) -> None:
        """Those that the project's runs use. Only the user's own click may call it."""
        models = pretrained.used_by(self._document.contents.runs)

        def check(_: Plan) -> None:
            self._looking.run(lambda _: pretrained.check_usable(models), lambda _: self._announce())

        self._get(lambda: pretrained.downloadable(models), check)

    def get_for(self, settings: Training, then: Callable[[Training], object]) -> None:
        """`then` gets the settings with their models pinned. Only the user's own click may call it."""
        if corpus := self._document.corpus:
            wanted = partial(pretrained.wanted_by, settings, corpus)
            self._get(wanted, lambda plan: then(plan.applied_to(settings)))

    def offer(self, error: StudioError, get: Callable[[], object] | None = None) -> None:
        """Shows an error, with a button if a download would mend it."""
        can_get = download_would_mend(error)
        self._messages.complain(error, self._button(get or self.get_missing) if can_get else {})

    def notice_missing(self) -> None:
        """Of a project that has just been opened. It looks on this computer alone."""
        models = pretrained.used_by(self._document.contents.runs)
        if missing := [model for model in models if not hub.is_here(model)]:
            told = tr(
                "This computer lacks the pretrained model {names}. The project's vectors and results "
                "are all here, but new blanks, searches and senses need the model.",
                names=join_list(model.title for model in missing),
            )
            self._messages.tell(told, self._button(self.get_missing))

    def _button(self, get: Callable[[], object]) -> Buttons:
        return {tr("Get the model…"): get}

    def _get(self, wanted: Callable[[], list[Wanted]], then: Callable[[Plan], object]) -> None:
        under_way = self._downloading
        if under_way and self._tasks.is_running(under_way) and not under_way.cancelled:
            self._messages.tell(tr("A model is being downloaded. Wait for it, or cancel it."))
            return

        def ask(plan: Plan) -> None:
            if plan.offers:
                self.consent_wanted.emit(_question(plan), partial(self._download, plan, then))
            else:
                then(plan)

        self._looking.run(
            lambda task: _until_cancelled(task, lambda: Plan.looking_up(wanted())), ask
        )

    def _download(self, plan: Plan, then: Callable[[Plan], object]) -> None:
        contents = self._document.contents

        def done(_: None) -> None:
            self._announce()
            if self._document.contents is contents:  # and no other text has been opened meanwhile
                then(plan)

        self._downloading = self._tasks.start(
            tr("Downloading the pretrained model"),
            lambda task: _until_cancelled(task, partial(plan.download, task.progress)),
            done,
        )

    def _announce(self) -> None:
        self._messages.remarked.emit(tr("The pretrained models are ready."))
        self.arrived.emit()
