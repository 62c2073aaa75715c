"""The settings of a run. Each model says which of them it uses, and their defaults."""

from dataclasses import dataclass

from wvstudio.i18n import later
from wvstudio.settings.declaring import Settings, setting


@dataclass(frozen=True)
class Training(Settings):
    """One run's model and how it learns. `models.catalogue` fills in what is left open."""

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
    subwords: bool = setting(
        bool, None, label=later("Subwords"), before=False,
        help=later("Build each word's vector from its parts too, so that rare, unseen and misspelt words get one."),
    )  # fmt: skip
    direct: bool = setting(
        bool, None, label=later("Direct connections"), advanced=True,
        help=later("Also connect the word vectors straight to the scores."),
    )  # fmt: skip
    tied: bool = setting(
        bool, None, label=later("Tied vectors"), advanced=True, before=False,
        help=later("Use each word's vector as its output weights too. Dimensions then sets the hidden units as well, and its default doubles."),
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
