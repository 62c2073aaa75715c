"""A text and a run in words: summaries, and a paragraph for a paper's methods."""

from typing import Any

from wvstudio.i18n import join_list, join_sentences, tr
from wvstudio.models.catalogue import applicable
from wvstudio.models.pretrained.reference import MODEL_SETTINGS, ModelReference, context_model
from wvstudio.models.start import Start
from wvstudio.settings import Reading, Training
from wvstudio.storage.file_names import with_short_names
from wvstudio.text.corpus import Corpus
from wvstudio.text.sources.files import file_name
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource


def used_settings(run: RunRecord) -> dict[str, Any]:
    return {name: getattr(run.settings, name) for name in ["model", *applicable(run.settings)]}


def repeat_caveats(run: RunRecord) -> list[str]:
    caveats = []
    if (run.settings.threads or 1) > 1 and run.is_resumable:
        caveats.append(
            tr("With more than one thread, two runs with the same seed differ a little.")
        )
    if run.status != "finished":
        caveats.append(tr("This run did not finish, so the command trains for longer than it did."))
    if any(not each.had_finished for each in run.extensions or ()):
        caveats.append(
            tr("This run was given more epochs in mid-training, which no command repeats exactly.")
        )
    for part in run.parts:
        caveats += repeat_caveats(part)
    return list(dict.fromkeys(caveats))


def labelled(kind: type[Reading] | type[Training], values: dict[str, Any]) -> list[tuple[str, str]]:
    """Settings as people read them."""
    pairs = []
    for name, value in values.items():
        spec = kind.specs()[name]
        if isinstance(value, bool):
            value = tr("yes") if value else tr("no")
        elif isinstance(value, tuple):
            value = (", " if spec.has_phrases else " ").join(value) or tr("none")
        elif name == "heldout" and isinstance(value, str):
            value = file_name(value)
        elif name in MODEL_SETTINGS and value:
            value = cited(ModelReference.parse(value))
        elif value in spec.choices:
            value = tr(spec.choices[value])
        pairs.append((tr(spec.label), tr("Automatic") if value is None else str(value)))
    return pairs


def cited(model: ModelReference) -> str:
    """NAME@REVISION, without the folders that a local one lies in."""
    return "@".join(filter(None, [model.title, model.revision]))


def lenders(run: RunRecord) -> tuple[str, ...]:
    """The pretrained models that its vectors owe something to, even through their start."""
    own = [cited(model)] if (model := run.lender()) else []
    return tuple(dict.fromkeys([*own, *(run.start.lenders if run.start else ())]))


def borrowing_notes(source: VectorSource | None, kind: str = "input") -> list[str]:
    """What these vectors have from a pretrained model. Empty if they have nothing."""
    if not isinstance(source, RunRecord):
        return []
    model = source.lender(kind)
    names = {"run": source.name, "model": cited(model) if model else ""}
    if model and (kind == "model" or not source.has_own_vectors):
        alone = tr(
            "These vectors of “{run}” are those of the pretrained model {model}, and were not learned from this text.",
            **names,
        )
        return [alone]
    joined = tr(
        "The vectors of “{run}” join this text's own with those of the pretrained model {model}.",
        **names,
    )
    notes = [joined] if model else []
    if source.start and source.start.lenders:
        started = tr(
            "“{run}” started from vectors that borrow from the pretrained model {model}.",
            run=source.name,
            model=join_list(source.start.lenders),
        )
        notes.append(started)
    return notes


def corpus_summary(corpus: Corpus) -> str:
    return tr(
        "Words: {words:,} ({types:,} different). Sentences: {sentences:,}. Documents: {documents:,}.",
        words=corpus.word_count,
        types=corpus.type_count,
        sentences=corpus.sentence_count,
        documents=len(corpus.document_names),
    )


def split_summary(corpus: Corpus) -> str:
    kept = tr(
        "The minimum count of {minimum} keeps {known:,} words, {share:.1%} of the text.",
        minimum=corpus.min_count,
        known=len(corpus.vocabulary.ordinary_words),
        share=corpus.vocabulary.kept_share,
    )
    return join_sentences(kept, heldout_summary(corpus))


def heldout_summary(corpus: Corpus) -> str:
    return (
        tr("{words:,} words are held out.", words=corpus.heldout.words)
        if len(corpus.heldout)
        else tr("Nothing is held out.")
    )


def start_summary(corpus: Corpus, start: Start) -> str:
    counts = corpus.vocabulary.training_counts[FIRST_WORD : corpus.vocabulary.size]
    return tr(
        "It started from {source}, which has {found:,} of the {words:,} words ({share:.0%} of their occurrences).",
        source=file_name(start.source) if start.checksum else start.source,
        found=len(start.rows),
        words=len(counts),
        share=counts[start.rows].sum() / counts.sum(),
    )


def _listed(pairs: list[tuple[str, str]]) -> str:
    return "; ".join(f"{label}: {value}" for label, value in pairs)


def _settings_of(run: RunRecord) -> str:
    used = used_settings(run).items()
    chosen = {name: value for name, value in used if name != "model" and value is not None}
    return _listed(labelled(Training, chosen)) or tr("default settings")


def model_summary(run: RunRecord) -> str:
    return f"{run.title} ({_settings_of(run)})"


def methods_paragraph(corpus: Corpus, run: RunRecord) -> str:
    unspaced = "characters" if corpus.settings.word_rules == "plain" else tr("ICU's dictionaries")
    reading = corpus.settings.changed() | {
        "tokenizer": corpus.mode.replace("unspaced", unspaced),
        "keep_case": corpus.settings.keep_case,
        "names": corpus.settings.names,
    }
    if corpus.language:
        reading["language"] = corpus.language
    if corpus.mode != "chinese":
        del reading["names"]
    described = {
        "version": ", ".join(run.versions),
        "title": ", ".join(filter(None, [with_short_names(corpus).origin.title, str(run.subset)])),
        "reading": _listed(labelled(Reading, reading)),
        "counts": corpus_summary(corpus),
        "split": split_summary(corpus),
    }
    if run.predictor.is_pretrained:
        paragraph = tr(
            "We applied a pretrained model, without training it, with wvstudio {version} to {title} ({reading}). {counts} {split}",
            **described,
        )
    else:
        paragraph = tr(
            "We trained the {model} model ({settings}) with wvstudio {version} on {title} ({reading}). {counts} {split}",
            model=run.title,
            settings=_settings_of(run),
            **described,
        )
    if run.start:
        checksum = run.start.checksum and f"SHA-256: {run.start.checksum}."
        paragraph = join_sentences(paragraph, start_summary(corpus, run.start), checksum)
    if not run.family.recipe:
        return join_sentences(paragraph, *_describe_borrowing(run))
    answering = [part for part in run.parts if part.predictor.fills_blanks]
    unigram, *exponents = run.weights["exponents"][0]
    parts = [
        f"{model_summary(part)}, λ = {exponent:.2f}"
        for part, exponent in zip(answering, exponents, strict=True)
    ]
    combination = tr(
        "It multiplies its parts' probabilities, each raised to a power λ (log-linear interpolation; Klakow 1998). For a blank with words on both sides: {parts}; and the unigram, λ = {unigram:.2f}.",
        parts="; ".join(parts),
        unigram=unigram,
    )
    if not run.blends_vectors:
        return join_sentences(paragraph, combination, *_describe_borrowing(run))
    blend = tr(
        "Its vectors are the {dim} leading principal components of the centred unit vectors of {parts}.",
        dim=run.vectors("text").vectors.shape[1],
        parts="; ".join(map(model_summary, run.vector_makers)),
    )
    if run.start:
        blend = join_sentences(
            blend, tr("The starting vectors are blended in too, most for the rarest words.")
        )
    return join_sentences(paragraph, combination, blend, *_describe_borrowing(run))


def _describe_borrowing(run: RunRecord) -> list[str]:
    sentences = borrowing_notes(run)
    if run.borrows_vectors:
        sentences.append(tr("The model read each word alone, and its last layer was averaged."))
    if run.borrows_vectors and run.has_own_vectors:
        joining = tr(
            "Both were centred, set side by side and cut to {dim} principal components. The text's share of a word grew with its count, and with evidence of a sense of its own, as for a name.",
            dim=run.embeddings.vectors.shape[1],
        )
        sentences.append(joining)
    answering = [each.predictor for each in (run, *run.parts) if each.predictor.fills_blanks]
    if (model := context_model(run.settings)) and any(each.is_pretrained for each in answering):
        blanks = tr(
            "The pretrained model {model} answers blanks. It may have read this text, so nothing is truly held out from it.",
            model=cited(model),
        )
        sentences.append(blanks)
    return sentences
