"""Vectors for all groups together, for when no run has been trained on them all."""

import weakref

from wvstudio.common import Progress
from wvstudio.embeddings import Embeddings
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.training.loop import Trainer

SETTINGS = Training(model="svd", window=3, dim=100, seed=1)
_counted: "weakref.WeakKeyDictionary[Corpus, Embeddings]" = weakref.WeakKeyDictionary()


def counted_vectors(corpus: Corpus, progress: Progress) -> Embeddings:
    if corpus not in _counted:
        trainer = Trainer(corpus, SETTINGS, "", text=corpus.sentences)
        _counted[corpus] = trainer.run_to_end(progress).embeddings
    return _counted[corpus]
