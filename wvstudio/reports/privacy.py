"""Keeps people out of a report, even where a condition (`email!=…`) or a model's folder names them."""

import itertools
import re
from collections.abc import Callable

from wvstudio.common import shell_word
from wvstudio.errors import StudioError
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.columns import find_column, may_identify, typed_columns
from wvstudio.text.documents.conditions import clauses_of
from wvstudio.training.project import ProjectData


def name_remover(project: ProjectData) -> Callable[[str], str]:
    """For any text of the report, in which a condition may stand as typed or quoted for a shell."""
    corpus = project.corpus
    recorded: list[object] = [*corpus.edits, *(run.subset for run in project.runs)]
    recorded += [result.request for result in project.results]
    conditions = {condition for each in recorded for condition in getattr(each, "where", ())}
    stand_ins = {}
    for condition in conditions:
        if (masked := _masked(corpus, condition)) != condition:
            stand_ins[condition] = masked
            stand_ins[_within_quotes(condition)] = _within_quotes(masked)
    patterns = {each: re.escape(each) for each in stand_ins}
    for model in (model for run in project.runs for model in run.pretrained_models):
        if model.is_folder:  # but not as the end of a command's relative path
            stand_ins[model.name] = model.title
            patterns[model.name] = rf"(?<![\w.]){re.escape(model.name)}"
    longest_first = sorted(stand_ins, key=len, reverse=True)
    pattern = re.compile("|".join(patterns[each] for each in longest_first) or "(?!)")
    return lambda text: pattern.sub(lambda found: stand_ins[found[0]], text)


def _within_quotes(text: str) -> str:
    return shell_word(f" {text} ")[2:-2]


def _masked(corpus: Corpus, condition: str) -> str:
    try:
        clauses = clauses_of(corpus, condition)
    except StudioError:  # it could be read only with a column that has gone
        return condition
    for name, relation, typed in clauses:
        if typed and relation in ("=", "!=") and ("@" in typed or _names_rows(corpus, name)):
            start = rf"({re.escape(name)}\W+?)"
            condition = re.sub(start + re.escape(typed), r"\1…", condition, count=1)
    return condition


def _names_rows(corpus: Corpus, name: str) -> bool:
    """Whether most of a table's rows have a value of their own, as with names and addresses."""
    column = find_column(typed_columns(corpus), name)
    if not column or not may_identify(corpus, column.name):
        return False
    # The report shows the files' names, the chapters' titles and the user's labels anyway.
    shown = [each for edit in corpus.edits if not edit.columns_from for each in edit.added]
    rows = set(itertools.compress(corpus.document_names, column.codes >= 0))
    is_shown = column.name in (*shown, *corpus.division_columns)
    return not is_shown and len(column.values) > len(rows) / 2
