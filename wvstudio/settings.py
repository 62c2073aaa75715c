"""Every setting, declared once. The form, the flag, the check and the saved JSON come from here.

A value of None means "choose it from the text".
"""

import codecs
import dataclasses
import difflib
import numbers
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from wvstudio.errors import StudioError
from wvstudio.i18n import later, tr


@dataclass(frozen=True)
class Spec:
    kind: type
    label: str
    help: str
    low: float = 0
    high: float = 0
    choices: Mapping[str, str] = field(default_factory=dict)
    needs: tuple[str, str] | None = None  # applies only while another setting has this value
    advanced: bool = False


def setting(kind: type, default: Any, *, label: str, help: str, **details: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(kind, label, help, **details)})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def parse_value(spec: Spec, typed: str) -> Any:
    """Typed text as the setting's kind. What cannot be read stays text, for the check to refuse."""
    truths = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
    try:
        return truths[typed.lower()] if spec.kind is bool else spec.kind(typed)
    except (KeyError, ValueError):
        return typed


def _checked(name: str, spec: Spec, value: Any) -> Any:
    allowed = None
    if spec.choices:
        if not isinstance(value, str) or value not in spec.choices:
            allowed = tr("one of: {choices}", choices=", ".join(spec.choices))
    elif spec.kind in (int, float):
        kind = numbers.Integral if spec.kind is int else numbers.Real
        wrong_kind = isinstance(value, bool) or not isinstance(value, kind)
        if wrong_kind or not spec.low <= value <= spec.high:
            template = (
                later("a whole number from {low} to {high}")
                if spec.kind is int
                else later("a number from {low} to {high}")
            )
            allowed = tr(template, low=spec.low, high=spec.high)
    elif spec.kind is tuple:
        if not isinstance(value, list | tuple) or not all(isinstance(w, str) for w in value):
            allowed = tr("a list of words")
    elif not isinstance(value, spec.kind):
        allowed = tr("true or false") if spec.kind is bool else tr("text")
    if allowed:
        raise StudioError(
            tr(
                "{label} ({flag}) cannot be {value}. It must be {allowed}.",
                label=tr(spec.label),
                flag=flag(name),
                value=value,
                allowed=allowed,
            )
        )
    return spec.kind(value)


@dataclass(frozen=True)
class Settings:
    def __post_init__(self) -> None:
        for each in dataclasses.fields(self):
            value = getattr(self, each.name)
            if value is not None or each.default is not None:
                object.__setattr__(self, each.name, self._check(each.name, value))

    def _check(self, name: str, value: Any) -> Any:
        return _checked(name, self.specs()[name], value)

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        return {each.name: each.metadata["spec"] for each in dataclasses.fields(cls)}

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        for name in values.keys() - cls.specs().keys():
            near = difflib.get_close_matches(name, cls.specs()) or list(cls.specs())
            raise StudioError(
                tr("There is no setting “{name}”. Try: {near}.", name=name, near=", ".join(near))
            )
        return cls(**values)

    def but(self, **changes: Any) -> Self:
        return self.of(self.values() | changes)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.specs()}

    def changed(self) -> dict[str, Any]:
        """The values that differ from the declared defaults."""
        defaults = type(self)().values()
        return {name: value for name, value in self.values().items() if value != defaults[name]}


@dataclass(frozen=True)
class Reading(Settings):
    """How a text becomes words and sentences."""

    encoding: str | None = setting(
        str, None, label=later("Encoding"),
        help=later("The files' encoding, such as gb18030; detected for each file if left empty."),
    )  # fmt: skip
    tokenizer: str = setting(
        str, "auto", label=later("Words"), help=later("How a sentence is cut into words."),
        choices={
            "auto": later("Automatic"),
            "words": later("Unicode words"),
            "whitespace": later("Split at spaces only"),
            "chinese": later("Chinese words"),
            "characters": later("Single characters"),
        },
    )  # fmt: skip
    sentences: str = setting(
        str, "auto", label=later("Sentences"), help=later("Where a sentence ends."),
        choices={"auto": later("Automatic"), "lines": later("One to a line")},
    )  # fmt: skip
    keep_case: bool = setting(
        bool, False, label=later("Keep capitals"),
        help=later("Treat “Apple” and “apple” as different words."),
    )  # fmt: skip
    keep_punctuation: bool = setting(
        bool, False, label=later("Keep punctuation"),
        help=later("Treat each punctuation mark or symbol as a word."),
    )  # fmt: skip
    numbers: str = setting(
        str, "keep", label=later("Numbers"), help=later("What becomes of numbers such as 3.14."),
        choices={
            "keep": later("Keep"), "merge": later("All become <num>"), "drop": later("Leave out"),
        },
    )  # fmt: skip
    repair_scans: bool = setting(
        bool, False, label=later("Repair scans"),
        help=later("Rejoin words that a hyphen splits at the end of a line."),
    )  # fmt: skip
    keep_gutenberg: bool = setting(
        bool, False, label=later("Keep Gutenberg's notices"),
        help=later("Keep Project Gutenberg's header and licence, which are otherwise removed."),
    )  # fmt: skip
    phrases: bool = setting(
        bool, False, label=later("Join phrases"),
        help=later("Join pairs of words that mostly occur together, as in new_york."),
    )  # fmt: skip
    stop_words: tuple[str, ...] = setting(
        tuple, (), label=later("Stop list"), help=later("Words to leave out of the text."),
    )  # fmt: skip
    dictionary: tuple[str, ...] = setting(
        tuple, (), label=later("User dictionary"),
        help=later("Chinese words, such as names, that must be kept whole."),
    )  # fmt: skip
    text_column: str | None = setting(
        str, None, label=later("Text column"),
        help=later("The name or number of the table's column that holds the text."),
    )  # fmt: skip
    group_column: str | None = setting(
        str, None, label=later("Group column"),
        help=later("The name or number of the table's column that sorts rows into groups."),
    )  # fmt: skip
    min_count: int | None = setting(
        int, None, label=later("Minimum count"), low=1, high=1_000_000_000,
        help=later("A word seen fewer times than this is unknown to the models."),
    )  # fmt: skip
    heldout: float | str | None = setting(
        float, None, label=later("Held-out share"), low=0, high=0.5,
        help=later("The share of the text that is kept back to test the models; 0 for none."),
    )  # fmt: skip

    def _check(self, name: str, value: Any) -> Any:
        if name == "heldout" and isinstance(value, str | os.PathLike):
            return os.fspath(value)  # a separate held-out text
        value = super()._check(name, value)
        if name == "encoding":
            try:
                "".encode(codecs.lookup(value).name)
            except (LookupError, ValueError):
                raise StudioError(
                    tr(
                        "There is no encoding “{name}”. Try utf-8, gb18030, big5 or cp1252, "
                        "or leave it to be detected.",
                        name=value,
                    )
                ) from None
        return value


@dataclass(frozen=True)
class Training(Settings):
    """One run's model and how it learns. `models.family` fills in what is left open."""

    model: str = setting(str, "cbow", label=later("Model"), help=later("The model to train."))
    order: int = setting(
        int, None, label=later("Order n"), low=2, high=6,
        help=later("The model reads the n − 1 words before the blank."),
    )  # fmt: skip
    smoothing: str = setting(
        str, None, label=later("Smoothing"),
        help=later("How some probability is kept for what the text never shows."),
        choices={"none": later("None"), "add-k": later("Add k"), "kneser-ney": later("Kneser-Ney")},
    )  # fmt: skip
    add_k: float = setting(
        float, None, label=later("Added count k"), low=1e-9, high=100,
        needs=("smoothing", "add-k"), help=later("The amount added to every count."),
    )  # fmt: skip
    dim: int = setting(
        int, None, label=later("Dimensions"), low=1, high=2000,
        help=later("How many numbers make up a word's vector."),
    )  # fmt: skip
    hidden: int = setting(
        int, None, label=later("Hidden units"), low=1, high=5000,
        help=later("The size of the layer between the word vectors and the scores."),
    )  # fmt: skip
    window: int = setting(
        int, None, label=later("Window c"), low=1, high=100,
        help=later("How many words the model reads on each side."),
    )  # fmt: skip
    output_layer: str = setting(
        str, None, label=later("Output layer"),
        help=later("The full softmax is exact; the others are much faster on many words."),
        choices={
            "softmax": later("Full softmax"),
            "hierarchical": later("Hierarchical"),
            "negative": later("Negative sampling"),
        },
    )  # fmt: skip
    epochs: int = setting(
        int, None, label=later("Epochs"), low=1, high=100_000,
        help=later("How many times the model goes through the text."),
    )  # fmt: skip
    direct: bool = setting(
        bool, None, label=later("Direct connections"), advanced=True,
        help=later("Also connect the word vectors straight to the scores."),
    )  # fmt: skip
    negatives: int = setting(
        int, None, label=later("Noise words"), low=1, high=100, advanced=True,
        needs=("output_layer", "negative"),
        help=later("How many random words each true word is told apart from."),
    )  # fmt: skip
    subsample: float = setting(
        float, None, label=later("Subsampling"), low=0, high=1, advanced=True,
        help=later("Words with a larger share of the text are often skipped; 0 skips none."),
    )  # fmt: skip
    samples: int = setting(
        int, None, label=later("Sampled words"), low=0, high=20_000, advanced=True,
        help=later("Train the softmax against this many sampled words; 0 uses every word."),
    )  # fmt: skip
    optimizer: str = setting(
        str, None, label=later("Optimiser"), advanced=True,
        help=later("Plain steps, as published, or Adagrad, which learns rare words sooner."),
        choices={"sgd": later("Plain SGD"), "adagrad": later("Adagrad")},
    )  # fmt: skip
    dropout: float = setting(
        float, None, label=later("Dropout"), low=0, high=0.9, advanced=True,
        help=later("The share of units silenced at each step, against learning by heart."),
    )  # fmt: skip
    l2: float = setting(
        float, None, label=later("L2 penalty"), low=0, high=1, advanced=True,
        help=later("How strongly weights are pulled towards zero."),
    )  # fmt: skip
    learning_rate: float = setting(
        float, None, label=later("Step size"), low=1e-9, high=1_000_000, advanced=True,
        help=later("The size of the first step; it falls evenly to nearly zero."),
    )  # fmt: skip
    batch: int = setting(
        int, None, label=later("Batch"), low=1, high=16_384, advanced=True,
        help=later("How many examples make one step."),
    )  # fmt: skip
    seed: int = setting(
        int, None, label=later("Seed"), low=0, high=2**32 - 1, advanced=True,
        help=later("With one thread, the same seed gives the same run."),
    )  # fmt: skip
    threads: int = setting(
        int, None, label=later("Threads"), low=1, high=256, advanced=True,
        help=later("More threads train faster, but two runs then differ a little."),
    )  # fmt: skip
    engine: str = setting(
        str, None, label=later("Engine"), advanced=True,
        help=later("Compiled code where there is some, or the slower NumPy model that it follows."),
        choices={"auto": later("Automatic"), "numpy": later("NumPy")},
    )  # fmt: skip
