"""A short guided path from the bag of words to SENNA. A test checks each step's claim."""

from dataclasses import dataclass

from wvstudio.i18n import later
from wvstudio.settings import Training


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    runs: dict[str, Training]  # the last one goes into the model panel
    question: str
    pins: str = ""
    sample: str = "lesson"
    sentences: tuple[str, str] | None = None
    arithmetic: str = ""


_UNIGRAM = {"unigram": Training(model="unigram")}
_BIGRAM = {"bigram": Training(model="ngram", order=2, smoothing="none")}
_TRIGRAM = {"trigram": Training(model="ngram", order=3, smoothing="none")}
_CBOW = {"cbow": Training(model="cbow")}

LESSONS = (
    Lesson(
        later("A bag of words"),
        later("The text has 15 sentences, such as “i love you” and “i go to school”. The unigram model only counts words. After “i” it rates “school” exactly as high as “love”, since each occurs 6 times."),
        _UNIGRAM, "i ___", "love school",
    ),
    Lesson(
        later("One word of memory"),
        later("The bigram model counts what follows each word. “i” occurs 12 times and “love” follows in 6 of them, so love gets 0.5. “school” never follows “i” and gets 0. The “Why?” tab shows the counts."),
        _UNIGRAM | _BIGRAM, "i ___", "love school",
    ),
    Lesson(
        later("Word order matters"),
        later("A sentence's probability is the product of its words' probabilities. The unigram model gives “i love you” and “you love i” the same. The bigram model gives the first 0.3 and the second 0."),
        _UNIGRAM | _BIGRAM, "i ___", sentences=("i love you", "you love i"),
    ),
    Lesson(
        later("Counts run out"),
        later("Two words of memory say more, but most pairs never occur. The text has no “you love”, so the plain trigram has no answer. Kneser-Ney smoothing falls back on “love” alone, and suggests “you”."),
        _TRIGRAM | {"kneser-ney": Training(model="ngram", order=3)}, "you love ___",
    ),
    Lesson(
        later("A network in place of counts"),
        later("Bengio's model turns each word into a vector and learns the probabilities by small steps. Watch the loss fall: it arrives near the bigram's 0.5 for “love” without keeping any table of counts."),
        _BIGRAM | {"nplm": Training(model="nplm")}, "i ___", "love like",
    ),
    Lesson(
        later("Looking both ways"),
        later("CBOW also reads the words after the blank. Between “i” and “you” the text has “love” 6 times and “like” 3 times, so CBOW says about 2/3 and 1/3. It rules out “go”, which the bigram cannot."),
        _BIGRAM | _CBOW, "i ___ you", "love like go",
    ),
    Lesson(
        later("Turning the question round"),
        later("Skip-gram learns the opposite: from one word, the words around it. Bayes' rule turns that back into an answer for the blank, and it too puts “love” first and “like” second."),
        _CBOW | {"skipgram": Training(model="skipgram")}, "i ___ you", "love like",
    ),
    Lesson(
        later("Scores without probabilities"),
        later("SENNA only learns to score a real window above one with a random word in the middle. That needs no sum over the vocabulary. Its scores rank “love” and “like” above “school”, but do not add up to 1."),
        _CBOW | {"senna": Training(model="senna")}, "i ___ you", "love like school",
    ),
    Lesson(
        later("Meaning as direction"),
        later("In this made-up text, words that keep the same company get similar vectors, and a shared trait becomes a direction. Go from “man” to “king”, take the same step from “woman”, and you land nearest to “queen”."),
        _CBOW, "the ___ loves her crown", sample="world", arithmetic="king - man + woman",
    ),
)  # fmt: skip
