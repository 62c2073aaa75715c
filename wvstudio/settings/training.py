"""The settings of a run. Each model says which of them it uses, and their defaults."""

from dataclasses import dataclass

from wvstudio.i18n import tr_noop
from wvstudio.settings.spec import Settings, setting


@dataclass(frozen=True)
class Training(Settings):
    """One run's model and how it learns. `models.catalogue` fills in what is left open."""

    model: str = setting(str, "cbow", label=tr_noop("Model"), help=tr_noop("The model to train."))
    pretrained: str = setting(
        str, None, label=tr_noop("Pretrained model"),
        help=tr_noop("Add what a pretrained model knows: “auto” for the text's language, a name on Hugging Face, or a folder."),
    )  # fmt: skip
    pretrained_vectors: str = setting(
        str, None, label=tr_noop("Model for vectors"), advanced=True,
        help=tr_noop("Another pretrained model, for the vectors of words and passages alone."),
    )  # fmt: skip
    order: int = setting(
        int, None, label=tr_noop("Order n"), low=2, high=6,
        help=tr_noop("The model reads the n − 1 words before the blank."),
    )  # fmt: skip
    smoothing: str = setting(
        str, None, label=tr_noop("Smoothing"),
        help=tr_noop("How some probability is kept for what the text never shows."),
        choices={"none": tr_noop("None|no smoothing"), "add-k": tr_noop("Add k"), "kneser-ney": tr_noop("Kneser-Ney")},
    )  # fmt: skip
    add_k: float = setting(
        float, None, label=tr_noop("Added count k"), low=1e-9, high=100,
        needs=("smoothing", "add-k"), help=tr_noop("The amount added to every count."),
    )  # fmt: skip
    dim: int = setting(
        int, None, label=tr_noop("Dimensions"), low=1, high=2000,
        help=tr_noop("How many numbers make up a word's vector."),
    )  # fmt: skip
    hidden: int = setting(
        int, None, label=tr_noop("Hidden units"), low=1, high=5000,
        help=tr_noop("The size of the hidden layer. A transformer has one in each of its layers."),
    )  # fmt: skip
    layers: int = setting(
        int, None, label=tr_noop("Layers"), low=1, high=24,
        help=tr_noop("How many times attention and a feed-forward step follow each other."),
    )  # fmt: skip
    heads: int = setting(
        int, None, label=tr_noop("Heads"), low=1, high=64,
        help=tr_noop("How many ways a layer can read the sentence at once. They share the dimensions evenly."),
    )  # fmt: skip
    context: int = setting(
        int, None, label=tr_noop("Context length"), low=1, high=512, advanced=True,
        help=tr_noop("How many words back each layer can read, within the sentence."),
    )  # fmt: skip
    window: int = setting(
        int, None, label=tr_noop("Window c"), low=1, high=100,
        help=tr_noop("How many words the model reads on each side."),
    )  # fmt: skip
    output_layer: str = setting(
        str, None, label=tr_noop("Output layer"),
        help=tr_noop("The full softmax is exact; the others are much faster on many words."),
        choices={
            "softmax": tr_noop("Full softmax"),
            "hierarchical": tr_noop("Hierarchical"),
            "negative": tr_noop("Negative sampling"),
        },
    )  # fmt: skip
    epochs: int = setting(
        int, None, label=tr_noop("Epochs"), low=1, high=100_000,
        help=tr_noop("How many times the model goes through the text."),
    )  # fmt: skip
    subwords: bool = setting(
        bool, None, label=tr_noop("Subwords"), before=False,
        help=tr_noop("Build each word's vector from its character n-grams too, so that rare, unseen and misspelt words get one."),
    )  # fmt: skip
    direct: bool = setting(
        bool, None, label=tr_noop("Direct connections"), advanced=True,
        help=tr_noop("Also connect the word vectors straight to the scores."),
    )  # fmt: skip
    tied: bool = setting(
        bool, None, label=tr_noop("Tied vectors"), advanced=True, before=False,
        help=tr_noop("Use each word's vector as its output weights too. Dimensions then sets the hidden units as well, and its default doubles."),
    )  # fmt: skip
    negatives: int = setting(
        int, None, label=tr_noop("Noise words"), low=1, high=100, advanced=True,
        needs=("output_layer", "negative"),
        help=tr_noop("How many random words each true word is told apart from."),
    )  # fmt: skip
    shared_noise: bool = setting(
        bool, None, label=tr_noop("Shared noise words"), advanced=True, before=False,
        needs=("output_layer", "negative"),
        help=tr_noop("Let eight neighbouring words share their noise words, which is faster and slightly worse."),
    )  # fmt: skip
    subsample: float = setting(
        float, None, label=tr_noop("Subsampling"), low=0, high=1, advanced=True,
        help=tr_noop("Words with a larger share of the text are often skipped; 0 skips none."),
    )  # fmt: skip
    samples: int = setting(
        int, None, label=tr_noop("Sampled words"), low=0, high=20_000, advanced=True,
        help=tr_noop("Train the softmax against this many sampled words; 0 uses every word."),
    )  # fmt: skip
    optimizer: str = setting(
        str, None, label=tr_noop("Optimiser"), advanced=True,
        help=tr_noop("Plain steps, as published, or Adagrad, which learns rare words sooner."),
        choices={"sgd": tr_noop("Plain SGD"), "adagrad": tr_noop("Adagrad")},
    )  # fmt: skip
    dropout: float = setting(
        float, None, label=tr_noop("Dropout"), low=0, high=0.9, advanced=True,
        help=tr_noop("The share of units dropped at each step, against overfitting."),
    )  # fmt: skip
    l2: float = setting(
        float, None, label=tr_noop("L2 penalty"), low=0, high=1, advanced=True,
        help=tr_noop("How strongly weights are pulled towards zero."),
    )  # fmt: skip
    weight_decay: float = setting(
        float, None, label=tr_noop("Weight decay"), low=0, high=10, advanced=True,
        help=tr_noop("Each step shrinks the weights by this times the learning rate, against overfitting."),
    )  # fmt: skip
    momentum: float = setting(
        float, None, label=tr_noop("Momentum"), low=0, high=0.99, advanced=True,
        help=tr_noop("How much of its earlier direction each of Adam's steps keeps."),
    )  # fmt: skip
    learning_rate: float = setting(
        float, None, label=tr_noop("Learning rate"), low=1e-9, high=1_000_000, advanced=True,
        help=tr_noop("How far the first step moves the weights; it falls linearly to nearly zero."),
    )  # fmt: skip
    batch: int = setting(
        int, None, label=tr_noop("Batch"), low=1, high=16_384, advanced=True,
        help=tr_noop("How many examples make one step."),
    )  # fmt: skip
    seed: int = setting(
        int, None, label=tr_noop("Seed"), low=0, high=2**32 - 1, advanced=True,
        help=tr_noop("With one thread, the same seed gives the same run."),
    )  # fmt: skip
    threads: int = setting(
        int, None, label=tr_noop("Threads"), low=1, high=256, advanced=True,
        help=tr_noop("More threads train faster, but two runs then differ a little."),
    )  # fmt: skip
    engine: str = setting(
        str, None, label=tr_noop("Engine"), advanced=True,
        help=tr_noop("Compiled code where there is some, or the slower NumPy model that it follows."),
        choices={"auto": tr_noop("Automatic"), "numpy": tr_noop("NumPy")},
    )  # fmt: skip
