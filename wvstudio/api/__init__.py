"""The Python interface. Settings are keyword arguments, named like the command line's flags."""

from wvstudio.api.lessons import check_lesson
from wvstudio.api.project import Project, Result, open_project, read_text
from wvstudio.api.run import Prediction, Run
from wvstudio.api.vectors import evaluate, load_vectors
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError

__all__ = [
    "Embeddings", "Prediction", "Project", "Result", "Run", "StudioError", "check_lesson",
    "evaluate", "load_vectors", "open_project", "read_text",
]  # fmt: skip
