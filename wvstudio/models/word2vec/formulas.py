"""The formulas of CBOW and its kin, which depend on the output layer."""

from wvstudio.i18n import join_sentences, tr
from wvstudio.models.family import Notation
from wvstudio.settings import Training


def _predicting(settings: Training, word: str, given: str, vector: str, legend: str) -> Notation:
    """For P(word | given), from the vector of that name."""
    p = rf"P({word} \mid {given})"
    score = rf"v_{{{word}}} \cdot {vector}"
    keep = rf" \,/\, \text{{keep}}({word})" if settings.subsample else ""
    lines: tuple[str, ...]
    if settings.output_layer == "negative":
        lines = (
            rf"L = -\log\sigma({score}) - \sum_{{j}} \log\sigma(-v_j \cdot {vector})",
            rf"{p} \propto q({word}) \exp({score}){keep}",
        )
        about = tr(
            "v is an output vector, σ the sigmoid and L the loss. "
            "The noise words j are drawn with probability q."
        )
    elif settings.output_layer == "hierarchical":
        relation = r"\propto" if keep else "="
        lines = (rf"{p} {relation} \prod_{{j}} \sigma(\pm v_j \cdot {vector}){keep}",)
        about = tr(
            "σ is the sigmoid. Each node j on the word's path down a tree has a vector v, and ± is the turn there."
        )
    else:
        lines = (rf"{p} \propto \exp({score}){keep}",)
        about = tr("v is an output vector.")
    about_keep = tr("keep is the chance that a word is not skipped.") if keep else ""
    return Notation(lines, join_sentences(legend, about, about_keep))


def cbow(settings: Training) -> Notation:
    legend = tr("h is the mean of the context's input vectors.")
    return _predicting(settings, "w", r"\text{context}", "h", legend)


def ordered(settings: Training) -> Notation:
    legend = tr("Each position p has its word's input vector u, and weights d.")
    lines, legend = _predicting(settings, "w", r"\text{context}", "h", legend)
    return Notation((r"h = \text{mean}(d_p \odot u_p)", *lines), legend)


def skipgram(settings: Training) -> Notation:
    legend = tr("w′ is a word near w, and u an input vector.")
    return _predicting(settings, "w'", "w", "u_w", legend)
