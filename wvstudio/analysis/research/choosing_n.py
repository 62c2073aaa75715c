"""Perplexity against n for each smoothing: bias against variance in one table."""

from dataclasses import dataclass

from wvstudio.analysis.asking.language import perplexity
from wvstudio.common import Progress
from wvstudio.models.predictor import CountPredictor
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.shingles import tokens_per_word
from wvstudio.text.reading.split import hold_out
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.training.loop import Trainer

ORDERS = range(1, 7)
ADD_K = 0.01  # so little smoothing lets a large n fit its text, which shows the variance
MOST_WORDS = 2_000_000
_SCORED_WORDS = 50_000


@dataclass(frozen=True)
class OrdersRequest:
    add_k: float = ADD_K
    where: tuple[str, ...] = ()


@dataclass(frozen=True)
class OrderResult:
    smoothing: str
    order: int
    training: float
    heldout: float
    unseen: float  # the share of held-out n-grams that the training text lacks


def compare_orders(
    corpus: Corpus, progress: Progress, add_k: float = ADD_K, subset: Subset = WHOLE_TEXT
) -> list[OrderResult]:
    """A corpus without held-out text gives up a fifth for this. At n = 1 nothing is smoothed."""
    text = corpus.training_in(subset).sample(MOST_WORDS)
    heldout = corpus.heldout_in(subset)
    if not len(heldout):
        scale = tokens_per_word(corpus.mode, len(corpus.text), corpus.word_count)
        text, heldout, _ = hold_out(text, 0.2, scale)
    heldout = heldout if len(heldout) else text
    plan = [(smoothing, n) for smoothing in Training.specs()["smoothing"].choices for n in ORDERS]
    results: list[OrderResult] = []
    for smoothing, n in plan:
        settings = (
            Training(model="ngram", order=n, smoothing=smoothing, add_k=add_k)
            if n > 1
            else Training(model="unigram")
        )
        trainer = Trainer(corpus, settings, "", text=text)
        run = trainer.run_to_end(lambda share: progress((len(results) + share) / len(plan)))
        fit = perplexity(run, text.sample(_SCORED_WORDS))
        test = perplexity(run, heldout)
        assert isinstance(run.predictor, CountPredictor)
        unseen = run.predictor.unseen_share(heldout)
        results.append(OrderResult(smoothing, n, fit.value, test.value, unseen))
    return results
