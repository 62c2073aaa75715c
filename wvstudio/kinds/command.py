"""A kind's command. Its flags, its Python keywords and its repeat line come from a request's fields."""

import dataclasses
import numbers
import os
import types
import typing
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from wvstudio.analysis.vectors.space import split_words
from wvstudio.arguments import whole_number, wrong_value
from wvstudio.common import shell_word
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.kinds.job import Job
from wvstudio.settings import flag
from wvstudio.text.documents.periods import PERIODS
from wvstudio.training.results import AnyResult
from wvstudio.training.run import VECTOR_KINDS


@dataclass(frozen=True)
class Argument:
    """What a request's field cannot say about itself."""

    help: str = ""
    metavar: str | None = None
    choices: Collection[str] = ()
    bounds: tuple[int, int] = (0, 2**32 - 1)  # of a whole number
    keyword: str = ""  # if it differs from the field's name
    is_repeated: bool = False  # a tuple takes the flag once for each item, and not “a,b,c”
    split: Callable[[str], list[str]] = split_words  # otherwise this parts its items
    as_item: Callable[[str], str] = str  # writes an item so that `split` keeps it whole
    is_pinned: bool = False  # a repeat line gives it even at its default, which may change
    # These are taken from the field.
    name: str = ""
    type: Any = str
    default: Any = None
    is_required: bool = False

    def checked(self, value: Any) -> Any:
        """As the plain value that a request holds, and the project file can store."""
        if self.type is tuple:
            if isinstance(value, str) and not self.is_repeated:
                return tuple(self.split(value))
            return strings(value)
        if self.type is int:
            is_default = type(value) is int and value == self.default
            return value if is_default else whole_number(self.keyword, value, *self.bounds)
        if self.type is float and (isinstance(value, bool) or not isinstance(value, numbers.Real)):
            raise wrong_value(self.keyword, value, tr("a number"))
        if self.choices and value not in self.choices:
            allowed = tr("one of: {choices}", choices=join_list(self.choices))
            raise wrong_value(self.keyword, value, allowed)
        return self.type(os.fspath(value) if isinstance(value, os.PathLike) else value)


# Any request that has a field of one of these names gets its description.
SHARED = {
    "run": Argument("The run, or the imported vectors, to use.", "NAME"),
    "vectors": Argument(
        "Which of a run's vectors. With a pretrained model: the text's, the model's, or both.",
        choices=VECTOR_KINDS,
    ),
    "borrowed": Argument(
        "Use what the run has from a pretrained model too, and not the text alone."
    ),
    "limit": Argument("Use only a vector file's first N words.", "N", bounds=(1, 10**9)),
    "by": Argument("Group the documents by this column, or by folder or file.", "COLUMN"),
    "where": Argument(
        "Only the documents that meet this, such as “year>=1972” or “country=CHN,USA”.",
        "CONDITION",
        is_repeated=True,
    ),
    "width": Argument("Bin its numbers or years into periods of N.", "N"),
    "period": Argument("Bin its dates into these periods.", choices=PERIODS),
    "breaks": Argument("Begin a period at each of these, such as 1972,1991.", "VALUES"),
    "unit": Argument(
        "Shuffle the sources that this column names, or each “document”. By default it is chosen.",
        "COLUMN",
    ),
    "groups": Argument("Only the documents of this group.", keyword="group", is_repeated=True),
    "phrases": Argument(
        "Also test this phrase, wildcard or list, as one word.",
        "WORDS",
        keyword="phrase",
        is_repeated=True,
    ),
    "svd": Argument("Count fresh SVD vectors, and use no run."),
    "seed": Argument("For shuffling and resampling.", is_pinned=True),
}


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    request: type  # a dataclass, each of whose fields is an argument
    find: Callable[[Job, Any], AnyResult]
    positional: Sequence[str] = ()  # the other fields are flags
    described: Mapping[str, Argument] = field(default_factory=dict)  # by field
    takes_top: bool = False
    retrains: bool = False  # so it takes --jobs and --scheduler
    takes_vector_file: bool = False  # in place of a project

    @property
    def arguments(self) -> list[Argument]:
        return arguments_of(self.request, self.described)

    def run(self, job: Job, given: Mapping[str, Any]) -> AnyResult:
        """`given` has values by keyword. None leaves one at its default."""
        arguments = {each.keyword: each for each in self.arguments}
        given = {keyword: value for keyword, value in given.items() if value is not None}
        required = {keyword for keyword, each in arguments.items() if each.is_required}
        if not required <= given.keys() <= arguments.keys():
            raise StudioError(
                tr(
                    "“{command}” needs {required}, and takes only {keywords}.",
                    command=self.name,
                    required=join_list(sorted(required)) or tr("none"),
                    keywords=join_list(arguments),
                )
            )
        values = {arguments[key].name: arguments[key].checked(given[key]) for key in given}
        return self.find(job, self.request(**values))


def arguments_of(request: type, described: Mapping[str, Argument]) -> list[Argument]:
    annotations = typing.get_type_hints(request)
    arguments = []
    for each in dataclasses.fields(request):
        annotation = annotations[each.name]
        if isinstance(annotation, types.UnionType):  # with None
            annotation = typing.get_args(annotation)[0]
        argument = described.get(each.name) or SHARED.get(each.name) or Argument()
        argument = replace(
            argument,
            name=each.name,
            keyword=argument.keyword or each.name,
            type=typing.get_origin(annotation) or annotation,
            default=each.default,
            is_required=each.default is dataclasses.MISSING,
        )
        arguments.append(argument)
    return arguments


def strings(given: Any) -> tuple[str, ...]:
    """From one value, or from several."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    return tuple(map(str, given if is_several else [given]))


def flags_for(values: Mapping[str, Any]) -> list[str]:
    """A list repeats its flag. A tuple is a setting's words, which are given one by one."""
    flags: list[str] = []
    for name, value in values.items():
        if isinstance(value, list):
            flags += [f"{flag(name)}={each}" for each in value]
        elif isinstance(value, tuple):
            flags += [f"{flag(name)}-entry={word}" for word in value]
        elif value is True:
            flags.append(flag(name))
        elif str(value).startswith("-"):  # apart, it would be taken for a flag itself
            flags.append(f"{flag(name)}={value}")
        elif value is not False and value is not None:
            flags += [flag(name), str(value)]
    return flags


def command_line(name: str, positional: Sequence[str], flags: Sequence[str]) -> str:
    looks_like_a_flag = any(each.startswith("-") for each in positional)
    words = [*flags, "--", *positional] if looks_like_a_flag else [*positional, *flags]
    return " ".join(["wvstudio", name, *map(shell_word, words)])


def repeat_line(command: Command, project: str, request: Any) -> str:
    """The inverse of parsing: the line that gives this request."""
    positional = [project]
    flags: dict[str, Any] = {}
    for argument in command.arguments:
        value = getattr(request, argument.name)
        if value == argument.default and not argument.is_pinned:
            continue
        if argument.type is tuple:
            value = list(value) if argument.is_repeated else ",".join(map(argument.as_item, value))
        elif argument.type is float and float(value).is_integer():
            value = int(value)
        if argument.name in command.positional:
            positional += strings(value)
        else:
            flags[argument.keyword] = value
    return command_line(command.name, positional, flags_for(flags))
