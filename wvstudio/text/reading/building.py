"""Builds a corpus from texts: scans them, holds a part out, and orders the vocabulary."""

import os
import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wvstudio.common import Array, Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.corpus import Corpus, Origin
from wvstudio.text.documents.chapters import divided_like, undivided
from wvstudio.text.documents.copies import find_copies, remember
from wvstudio.text.documents.shingles import tokens_per_word
from wvstudio.text.passages import Passages
from wvstudio.text.reading.families import Copies
from wvstudio.text.reading.notes import script_notes, unify_values, unused_notes
from wvstudio.text.reading.other_texts import MainText
from wvstudio.text.reading.repeats import RUN_WORDS, Probes
from wvstudio.text.reading.scanner import Scan, names_of
from wvstudio.text.reading.split import hold_out
from wvstudio.text.sources.files import Input, Pasted, file_name, printable
from wvstudio.text.spool import Spool, page_out
from wvstudio.text.vocabulary import END_ID, FIRST_WORD, Vocabulary
from wvstudio.text.words.chinese_names import find_names
from wvstudio.text.words.language import has_own_words
from wvstudio.text.words.phrases import find_phrases
from wvstudio.text.written import WrittenText

_CHUNK = 1 << 20
_NOTABLE_OVERLAP = 0.05  # of a held-out file; unrelated news shares a little, too


def default_min_count(words: int) -> int:
    return 1 if words < 10_000 else 2 if words < 50_000 else 3 if words < 1_000_000 else 5


def read_corpus(
    inputs: Sequence[Input], settings: Reading, progress: Progress = no_progress
) -> Corpus:
    if not inputs:
        raise StudioError(tr("No text was given. Choose a file or a folder."))
    scan = _scan(inputs, settings, progress)
    unify_values(scan)
    word_ids = scan.word_ids
    phrases = []
    if settings.phrases:
        phrases = find_phrases(scan.tokens, scan.sentence_starts, list(word_ids))
    sentences = scan.sentences(phrases)
    scale = tokens_per_word(scan.mode, len(scan.text), len(scan.tokens))
    copies = _find_copies(scan, scale)
    if isinstance(settings.heldout, str):
        training, heldout = _append_heldout(sentences, settings.heldout, settings, scan, phrases)
        scan.notes += _overlap_notes(heldout, settings.heldout, scale)
        unused_words, times = 0, 1
    else:
        training, heldout, times = hold_out(sentences, settings.heldout, scale, copies)
        unused_words = sentences.words - training.words - heldout.words
    training_counts = training.count(len(word_ids))
    if unused_words:
        text_counts = sentences.count(len(word_ids))
        scan.notes.append(
            tr(
                "Most of this text is repeated. The copies of the held-out part, {count:,} words, "
                "are not trained on.",
                count=unused_words,
            )
        )
    elif isinstance(settings.heldout, str):
        text_counts = training_counts.copy()
    else:
        text_counts = training_counts + heldout.count(len(word_ids))
    text_counts[END_ID] = 0

    # A word that is only in the held-out part cannot be learned, however often it occurs there.
    learnable_counts = np.where(training_counts > 0, text_counts, 0)[FIRST_WORD:]
    highest_count = learnable_counts.max(initial=0)
    # A text that was pasted twice gets the vocabulary that it has once.
    min_count = settings.min_count or times * default_min_count(len(scan.tokens) // times)
    if not settings.min_count and highest_count < min_count:
        min_count = 1
    is_known = learnable_counts >= min_count
    # The known words come first, and each side is ordered by its counts in the training part.
    order = np.r_[:FIRST_WORD, FIRST_WORD + np.lexsort((-training_counts[FIRST_WORD:], ~is_known))]
    size = FIRST_WORD + int(np.count_nonzero(is_known))
    if size == FIRST_WORD:
        raise StudioError(
            tr(
                "No word of {file} is left after the minimum count of {minimum}: the commonest "
                "occurs {count} times. Lower the minimum count, or add more text.",
                file=names_of(inputs),
                minimum=min_count,
                count=highest_count,
            ),
            flag="--min-count",
        )
    unordered = list(word_ids)
    words = [unordered[old] for old in order.tolist()]
    lines = "\n".join(words).encode()
    checksum = _renumber(training.tokens, np.argsort(order).astype(np.int32))
    for part in (lines, training.begins, training.ends):
        checksum = zlib.crc32(part, checksum)  # type: ignore[arg-type]
    return Corpus(
        identity=f"{len(training.tokens)}-{size}-{checksum:08x}",
        origin=_origin(inputs, scan, words[:size], settings),
        settings=settings,
        mode=scan.mode,
        language=scan.language,
        min_count=min_count,
        phrases=frozenset(phrases),
        names=tuple(scan.names),
        vocabulary=Vocabulary(lines, training_counts[order], text_counts[order], size),
        text=scan.text,
        tokens=training.tokens,
        sentence_starts=scan.sentence_starts,
        sentence_offsets=scan.sentence_offsets,
        document_starts=scan.document_starts,
        document_offsets=scan.document_offsets,
        document_names=scan.document_names,
        document_groups=scan.document_groups,
        document_columns=scan.document_columns,
        training=replace(training, size=size),
        heldout=replace(heldout, size=size),
    )


def _scan(inputs: Sequence[Input], settings: Reading, progress: Progress) -> Scan:
    """Some texts are read twice: Chinese to cut it around the names that were found, and a
    folder to read its shortest files in the language of the rest.
    """
    scan = Scan(inputs, settings, progress)
    names = []
    if scan.mode == "chinese" and settings.names == "find":
        words = list(scan.word_ids)
        names = find_names(scan.tokens, scan.sentence_starts, words, settings.not_names)
    if names or ("" in scan.languages and has_own_words(scan.language)):
        return Scan(inputs, settings, progress, names, scan.language)
    return scan


def _find_copies(scan: Scan, scale: int) -> Copies:
    bounds = scan.sentence_starts[scan.document_starts]
    documents = Passages(scan.tokens, bounds[:-1], bounds[1:], 0)
    originals = find_copies(documents, list(scan.word_ids), scale)
    remember(scan.document_starts, originals)
    if count := np.count_nonzero(originals >= 0):
        scan.notes.append(
            tr(
                "Documents that are copies or near copies of earlier ones: {count:,} of {total:,}. "
                "Each is counted, unless you leave the copies out.",
                count=count,
                total=len(originals),
            )
        )
    return Copies(documents, originals)


def _overlap_notes(heldout: Passages, path: str, scale: int) -> list[str]:
    pieces, _ = heldout.cut(RUN_WORDS * scale)
    _, firsts = Probes(pieces, scale, openings_only=True).occurrences()
    share = pieces.lengths[firsts < heldout.begins[0]].sum() / heldout.words
    if share < _NOTABLE_OVERLAP:
        return []
    return [
        tr(
            "About {share:.0%} of {file} repeats the training text, so the models will score "
            "better on it than on new text.",
            share=share,
            file=file_name(printable(path)),
        )
    ]


def _append_heldout(
    training: Passages, path: str, settings: Reading, scan: Scan, phrases: list[tuple[str, str]]
) -> tuple[Passages, Passages]:
    """Reads a separate held-out text. Its tokens follow the training text's in one array."""
    main = MainText(settings, scan.files, scan.document_columns, list(scan.word_ids))
    other = Scan([path], settings, no_progress, scan.names, scan.language, main, scan.word_ids)
    scan.notes += [note for note in other.notes if note not in scan.notes]
    scan.files += other.files
    scan.skipped += other.skipped
    heldout = other.sentences(phrases)
    spool = Spool(np.int32)
    spool.append(training.tokens)
    spool.append(heldout.tokens)
    both = spool.finish()
    bounds = other.sentence_starts + len(training.tokens)
    return replace(training, tokens=both), Passages(both, bounds[:-1], bounds[1:], 0)


def _renumber(tokens: Array, new_ids: Array) -> int:
    """Rewrites the ids in place, and returns their checksum."""
    checksum = 0
    for start in range(0, len(tokens), _CHUNK):
        chunk = tokens[start : start + _CHUNK]
        chunk[:] = new_ids.take(chunk)
        checksum = zlib.crc32(chunk.data, checksum)
        page_out(tokens)
    return checksum


def _origin(inputs: Sequence[Input], scan: Scan, words: list[str], settings: Reading) -> Origin:
    paths = tuple(printable(given) for given in inputs if not isinstance(given, Pasted))
    titles = [
        g.name if isinstance(g, Pasted) else os.path.basename(os.path.abspath(g)) for g in inputs
    ]
    return Origin(
        title=printable(names_of(titles)),
        paths=paths,
        files=tuple(scan.files),
        skipped=tuple(scan.skipped),
        notes=(
            *scan.notes,
            *script_notes(scan.mode, words, settings),
            *(unused_notes(scan, settings) if paths else ()),
        ),
        folder=printable(os.getcwd()),
    )


def read_like(
    corpus: Corpus, inputs: Sequence[Input], encoding: str | None = None, *, as_written: bool = True
) -> tuple[Passages, list[str]]:
    """Another text in the ids of `corpus`, tokenised as it was, and what reading it found.

    `as_written` keeps its own spelling too, which only a pretrained model reads.
    """
    settings = corpus.settings
    main = MainText(
        settings, corpus.origin.files, corpus.document_columns, corpus.vocabulary.words, encoding
    )
    scan = Scan(inputs, settings, no_progress, corpus.names, corpus.language, main)
    sentences = scan.sentences(corpus.phrases)
    words = list(scan.word_ids)
    written = None
    if as_written:
        tokens = sentences.tokens.copy()  # in its own ids, which tell rare words apart
        places = (scan.sentence_starts, scan.sentence_offsets)
        written = WrittenText(words.__getitem__, tokens, scan.text, *places, corpus.make_tokenizer)
    _renumber(sentences.tokens, corpus.vocabulary.encode(words))
    notes = scan.notes + [reason for _, reason in scan.skipped]
    return replace(sentences, size=corpus.vocabulary.size, written=written), notes


def reread(corpus: Corpus, settings: Reading, progress: Progress = no_progress) -> Corpus:
    """The corpus under other settings, from the text that it keeps."""
    books = undivided(corpus)
    offsets = books.document_offsets.tolist()
    # Names may be shared, so each document takes its number along, in place of its group.
    documents = [
        Pasted(name, books.original(offsets[n], offsets[n + 1]), str(n))
        for n, name in enumerate(books.document_names)
    ]
    # One row of a table is too short to show its language.
    language = settings.language or corpus.language or None
    known = settings.but(language=language, kind="text")  # each stays one document
    fresh = read_corpus(documents, known, progress)
    # A document that the new settings leave empty is gone, and so are its cells.
    kept = list(map(int, fresh.document_groups))
    fresh = replace(
        fresh,
        settings=settings,
        origin=replace(corpus.origin, notes=fresh.origin.notes),
        document_groups=[books.document_groups[number] for number in kept],
        document_columns={
            name: [cells[number] for number in kept]
            for name, cells in books.document_columns.items()
        },
    )
    return divided_like(fresh, corpus)
