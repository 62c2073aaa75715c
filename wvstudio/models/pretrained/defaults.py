"""The models that "auto" stands for, at the revisions that the studio was tested with."""

from wvstudio.models.pretrained.reference import ModelReference
from wvstudio.text.corpus import Corpus
from wvstudio.text.words.language import identify

# For each language: the model for words in context, and the model for vectors.
_ENGLISH = (
    "distilbert/distilbert-base-uncased@12040accade4e8a0f71eabdb258fecc2e7e948be",
    "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
)
_MULTILINGUAL = (
    "google-bert/bert-base-multilingual-cased@3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
BY_LANGUAGE = {"en": _ENGLISH, "": _MULTILINGUAL}
_LICENCE = "apache-2.0"  # of them all
_SAMPLE_SENTENCES = 60


def _language(corpus: Corpus) -> str:
    """Old projects and tables of short rows may record none. Plain ASCII is taken for English."""
    if corpus.language:
        return corpus.language
    step = max(1, corpus.sentence_count // _SAMPLE_SENTENCES)
    sample = " ".join(
        corpus.original(begin, min(end, begin + 1000))
        for begin, end in corpus.sentence_offsets[::step].tolist()
    )
    is_ascii = all(letter.isascii() for letter in sample if letter.isalpha())
    return identify(sample) or ("en" if is_ascii else "")


def default_models(corpus: Corpus) -> list[ModelReference]:
    return list(map(ModelReference.parse, BY_LANGUAGE.get(_language(corpus), BY_LANGUAGE[""])))


def known_licence(model: ModelReference) -> str:
    names = {ModelReference.parse(each).name for pair in BY_LANGUAGE.values() for each in pair}
    return _LICENCE if model.name in names else ""
