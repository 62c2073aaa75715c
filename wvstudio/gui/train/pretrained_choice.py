"""The switch that adds a pretrained model to the next run, and the choice of which."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import Choice, column, tooltip
from wvstudio.i18n import tr
from wvstudio.models.catalogue import setting_names
from wvstudio.models.pretrained.reference import AUTO, ModelReference
from wvstudio.settings import Training

_BY_NAME, _BROWSE = "\nname", "\nfolder"  # no model's name has a line break


class PretrainedChoice(QWidget):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.switch = QCheckBox(tr("Add a pretrained model"))
        about = tr(
            "One novel cannot teach a model a language. This adds what a model learned from a great "
            "deal of other text. You are asked before it is downloaded."
        )
        self.switch.setToolTip(tooltip(about))
        self.switch.setAccessibleDescription(about)
        self.which = Choice(tr("Pretrained model"), narrow=True)
        self.setLayout(column(self.switch, self.which))
        self.is_users_own = False  # whether they chose it, and not whoever made the project
        self._chosen = AUTO
        self._for_vectors: str | None = None  # the one that went with it in an earlier run
        self.switch.clicked.connect(self._note_choice)
        self.which.activated.connect(self._activate)
        self._offer()

    def set_settings(self, settings: Training) -> None:
        self.is_users_own = False
        self.switch.setChecked(bool(settings.pretrained))
        self._chosen = settings.pretrained or AUTO
        is_another = settings.pretrained_vectors != settings.pretrained
        self._for_vectors = settings.pretrained_vectors if is_another else None
        self._offer()

    def turn_on(self) -> None:
        self.switch.setChecked(True)
        self._note_choice()

    def _is_on(self, model: str) -> bool:
        takes_one = "pretrained" in setting_names(model)
        return takes_one and (model == "pretrained" or self.switch.isChecked())

    def show_for(self, model: str) -> None:
        self.setVisible("pretrained" in setting_names(model))
        self.switch.setVisible(model != "pretrained")
        self.which.setVisible(self._is_on(model))

    def applied_to(self, settings: Training, for_vectors: str | None) -> Training:
        """`for_vectors` is what the user typed for them."""
        if not self._is_on(settings.model):
            return settings.but(pretrained=None, pretrained_vectors=None)
        return settings.but(
            pretrained=self._chosen, pretrained_vectors=for_vectors or self._for_vectors
        )

    def _offer(self) -> None:
        options = {AUTO: tr("For the text's language")}
        options.setdefault(self._chosen, ModelReference.parse(self._chosen).title)
        options |= {_BY_NAME: tr("By its name on Hugging Face…"), _BROWSE: tr("From a folder…")}
        self.which.offer(options, self._chosen)

    def _activate(self) -> None:
        chosen: str | None = self.which.key
        if chosen == _BY_NAME:
            question = tr(
                "The model's name on Hugging Face, such as google-bert/bert-base-uncased:"
            )
            chosen = dialogs.ask_text(self, question)
        elif chosen == _BROWSE:
            chosen = next(iter(dialogs.ask_folder(self, tr("Pretrained model"))), None)
        if chosen and chosen != self._chosen:
            self._chosen, self._for_vectors = chosen, None
            self._note_choice()
        self._offer()

    def _note_choice(self) -> None:
        self.is_users_own = True
        self.picked.emit()
