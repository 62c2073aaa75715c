"""Gets the pretrained models that a run asks for, and pins them in its settings."""

from wvstudio.models.catalogue import setting_names
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.reference import AUTO, ModelReference
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus

_ENGLISH = ("distilbert/distilbert-base-uncased", "sentence-transformers/all-MiniLM-L6-v2")
_OTHER_LANGUAGES = (
    "google-bert/bert-base-multilingual-cased",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
)


def with_models(settings: Training, corpus: Corpus) -> Training:
    """It may download, so the user must have asked for the models."""
    asked = settings.pretrained or (AUTO if settings.model == "pretrained" else None)
    if not asked or "pretrained" not in setting_names(settings.model):
        return settings
    for_vectors = settings.pretrained_vectors
    if asked == AUTO:
        asked, usual = _ENGLISH if corpus.language == "en" else _OTHER_LANGUAGES
        for_vectors = for_vectors or usual
    return settings.but(
        pretrained=str(hub.fetch(ModelReference.parse(asked))),
        pretrained_vectors=str(hub.fetch(ModelReference.parse(for_vectors or asked))),
    )
