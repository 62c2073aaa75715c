"""What a loss curve says, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from wvstudio.i18n import tr, tr_noop
from wvstudio.training.run import LossPoint

_LEVEL = 0.02  # a change under this share of the whole fall is no change
_WIDE_GAP = 0.1  # of the held-out loss


@dataclass(frozen=True)
class Story:
    sentences: list[str]
    levelled_at: LossPoint | None = None  # where the held-out loss stopped falling, if it has


def tell(curve: Sequence[LossPoint], baseline: float) -> Story:
    """`baseline` is the loss without any context."""
    held = [(point, point.heldout) for point in curve if point.heldout is not None]
    if not held:
        if not curve or curve[-1].epoch < 1:
            return Story([])
        unchecked = tr("No text is held out, so a low loss may only be learning by heart.")
        return Story([_against_baseline(curve[-1].training, baseline), unchecked])
    last, final = held[-1]
    lowest = min(loss for _, loss in held)
    margin = _LEVEL * max(max(baseline, held[0][1]) - lowest, 1e-9)
    levelled = next(point for point, loss in held if loss <= lowest + margin)
    sentences = [_against_baseline(final, baseline)]
    if last.epoch < 1:
        return Story(sentences)
    if levelled is last:
        sentences.append(tr("Held-out loss is still falling."))
    elif final > lowest + 2 * margin:
        levelled = next(point for point, loss in held if loss == lowest)
        sentences.append(
            tr(
                "Held-out loss stopped falling at epoch {epoch:.3g}, then rose.",
                epoch=round(levelled.epoch, 2),
            )
        )
    else:
        sentences.append(
            tr(
                "Held-out loss has all but stopped falling since epoch {epoch:.3g}.",
                epoch=round(levelled.epoch, 2),
            )
        )
    if final - last.training > _WIDE_GAP * final:
        sentences.append(tr("The gap to the training loss is what it has learned by heart."))
    else:
        sentences.append(tr("The two losses are close, so what it learned holds for new text."))
    return Story(sentences, None if levelled is last else levelled)


def _against_baseline(loss: float, baseline: float) -> str:
    template = (
        tr_noop("It beats ignoring the context: {loss:.2f} against {baseline:.2f}.")
        if loss < baseline
        else tr_noop("It does not beat ignoring the context: {loss:.2f} against {baseline:.2f}.")
    )
    return tr(template, loss=loss, baseline=baseline)
