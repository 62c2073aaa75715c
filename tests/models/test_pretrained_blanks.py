"""A pretrained model fills blanks, alone and as a part of Recommended."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import answers, command, corpus_of, refusal, result, small_world
from safetensors.numpy import load_file
from tiny_models import write_bert

from wvstudio.actions.pretrained import with_models
from wvstudio.analysis import metrics
from wvstudio.analysis.asking.questions import ask, parse_question
from wvstudio.analysis.loss_charts import blank_story
from wvstudio.models.blanks import Blanks
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.predictor import PretrainedPredictor
from wvstudio.models.pretrained.reference import context_model
from wvstudio.settings import Training
from wvstudio.text.reading.building import read_like
from wvstudio.text.reading.samples import made_up_world
from wvstudio.text.sources.files import Pasted
from wvstudio.training.recipe import new_trainer


def borrowing(corpus, folder, model="pretrained", **settings):
    given = with_models(Training(model=model, pretrained=str(folder), **settings), corpus)
    return new_trainer(corpus, given, model).run_to_end()


def pieces_read(corpus, run, question):
    cloze = parse_question(corpus, question).cloze
    return " ".join(run.predictor.explain(cloze, corpus.vocabulary.size - 1).pieces)


def test_words_with_one_first_piece_share_its_probability_by_count():
    corpus = corpus_of("the cat sat. " * 3 + "the cats sat. the dog sat.")
    run = borrowing(corpus, write_bert("m", words=["the", "cat", "dog", "sat"]))
    found = answers(corpus, run, "the ___ sat.")
    assert found["cat"] == pytest.approx(3 * found["cats"])

    encoder = hub.load(context_model(run.settings))
    the, cat, dog, sat, stop = encoder.pieces(["the cat dog sat ."])[0]
    state = encoder.span_vectors([encoder.framed([the, encoder.mask_id, sat, stop])], [(2, 3)])
    weights, biases = encoder.output_weights(np.array([cat, dog]))
    of_cat, of_dog = weights @ encoder.mask_head(state)[0] + biases
    ratio = (found["cat"] + found["cats"]) / found["dog"]
    assert ratio == pytest.approx(np.exp(of_cat - of_dog), rel=1e-4)


@pytest.mark.parametrize(
    ("question", "pieces"),
    [
        ("The Yak, ___ you", "[CLS] the y ##a ##k , [MASK] you . [SEP]"),
        ("i love ___!", "[CLS] i love [MASK] ! [SEP]"),
        ("i love ___", "[CLS] i love [MASK] [MASK] [MASK] . [SEP]"),
        ("... love ___ to ...", "[CLS] love [MASK] to [SEP]"),
        ("You go. I ___ you. You like.", "[CLS] i [MASK] you . [SEP]"),
        ("[MASK] ___ you.", "[CLS] [ m ##a ##s ##k ] [MASK] you . [SEP]"),
    ],
)
def test_it_reads_a_question_as_it_was_typed(tiny_model, question, pieces):
    corpus = corpus_of("I love you. You go to school.", sentences="auto")
    assert pieces_read(corpus, borrowing(corpus, tiny_model), question) == pieces


def test_a_long_question_is_cut_to_what_the_model_can_hold(lesson):
    run = borrowing(lesson, write_bert("m", longest=16))
    pieces = pieces_read(lesson, run, "i love " * 50 + "___" + " you like" * 50).split()
    assert len(pieces) <= 16 and pieces[7] == "[MASK]"


def test_the_blanks_of_a_text_come_with_its_own_wording_and_without_their_word():
    corpus = corpus_of("the king rules. " * 5, sentences="auto")
    other, _ = read_like(corpus, [Pasted("other", "“Alas, the\nKing rules Zembla!” Nobody came.")])
    clozes, _ = Blanks.first(other).clozes(slice(None))
    assert [cloze.written() for cloze in clozes] == [
        ("“Alas, ", " King rules Zembla!”"),
        ("“Alas, the ", " rules Zembla!”"),
        ("“Alas, the King ", " Zembla!”"),
    ]
    assert clozes[1].left_side().written() == ("“Alas, the ", "")


@pytest.mark.parametrize("separate", [False, True])
def test_a_heldout_blank_is_written_with_no_word_of_the_training_part(separate):
    numbered = [f"w{n} the king" for n in range(3000)]  # one endless sentence, which the split cuts
    Path("held.txt").write_text("w1 the king w2")
    heldout = "held.txt" if separate else 0.1
    corpus = corpus_of(" ".join(numbered), min_count=2, heldout=heldout, sentences="lines")
    blanks = Blanks.spread(corpus.heldout, 20)
    words = corpus.vocabulary.words
    for cloze, number in zip(blanks.clozes(slice(None))[0], blanks.numbers, strict=True):
        (passage,), (at,) = corpus.heldout.locate(np.array([number]), with_ends=False)
        begin, end = corpus.heldout.begins[passage], corpus.heldout.ends[passage]
        left, right = cloze.written()
        assert left.split() == [words[each] for each in corpus.tokens[begin:at]][-100:]
        assert right.split() == [words[each] for each in corpus.tokens[at + 1 : end]][:100]


def test_why_recomputes_the_masks_attention_from_its_query_and_keys(tiny_model):
    corpus = small_world()
    run = borrowing(corpus, tiny_model, "recommended", epochs=1, threads=1)
    cloze = parse_question(corpus, "the king ___ his crown").cloze
    explanation = run.predictor.explain(cloze, corpus.vocabulary.ids["king"])
    assert "pretrained" in explanation.stages[0].labels and explanation.factor_evidence
    attention = explanation.attention
    assert attention.words[attention.mask] == "[MASK]"
    scores = np.exp(attention.keys[1, 0] @ attention.queries[1, 0] / np.sqrt(8))
    np.testing.assert_allclose(attention.weights[1, 0], scores / scores.sum(), rtol=1e-4)


def test_a_model_that_knows_nothing_gets_next_to_no_say(tiny_model):
    run = borrowing(small_world(2400), tiny_model, "recommended", epochs=2, threads=1)
    assert abs(run.weights["exponents"][0, -1]) < 0.15


@pytest.fixture
def borrowed_project():
    Path("t.txt").write_text(made_up_world(400))
    options = ("--pretrained", write_bert("bert"), "--epochs", 1, "--heldout", 0.1)
    result("train", "t.txt", "-o", "p.wvs", *options)
    return "p.wvs"


def test_a_rare_word_is_read_and_not_called_unknown(borrowed_project):
    code, out, errors = command("predict", borrowed_project, "the yak ___ his crown")
    assert code == 0 and "the yak his" in out and "yak" not in errors
    assert "“yak” is never seen" in command("predict", borrowed_project, "yak ___", "--parts")[2]


def test_scores_come_with_a_caution(borrowed_project):
    caution = "may have read this text before"
    assert caution in command("gaps", borrowed_project, "--json")[2]
    assert caution in command("gaps", borrowed_project)[1]
    assert caution in command("runs", borrowed_project)[1]


def test_without_its_model_a_project_says_what_needs_it(borrowed_project):
    before = result("neighbours", borrowed_project, "king")
    shutil.rmtree("bert")
    assert result("neighbours", borrowed_project, "king") == before
    assert "bert" in refusal("predict", borrowed_project, "the king ___")
    assert result("predict", borrowed_project, "the king ___", "--parts")
    scored = {row["run"] for row in result("gaps", borrowed_project)}
    assert "recommended-ngram" in scored and "recommended" not in scored
    assert "bert" in command("runs", borrowed_project)[1]
    assert command("report", borrowed_project, "r.html")[0] == 0


def test_a_model_for_sentences_gives_vectors_and_fills_no_blank(project, tiny_sentence_model):
    result("train", project, "--model", "pretrained", "--pretrained", tiny_sentence_model)
    assert result("neighbours", project, "love", "--run", "pretrained")
    assert "fills no blank" in refusal("predict", project, "i ___", "--run", "pretrained")
    assert "pretrained" not in [each["run"] for each in result("predict", project, "i ___")]


def test_on_a_novel_recommended_beats_each_of_its_parts(data, real_models):
    result("train", data / "texts/en-sherlock.txt", "-o", "p.wvs", "--pretrained", "auto")
    firsts = {row["run"]: row["first"] for row in result("gaps", "p.wvs")}
    whole = firsts.pop("recommended")
    assert whole >= 0.47 and whole > max(firsts.values())
    assert result("evaluate", "p.wvs", data / "eval/mturk771.tsv")["value"] >= 0.68


def test_its_parameters_are_those_of_the_models_file(lesson):
    stored = load_file(write_bert("m") / "model.safetensors")
    # The one kind of sentence that is used is added to the positions beforehand.
    del stored["bert.embeddings.token_type_embeddings.weight"]
    count = borrowing(lesson, Path("m").absolute()).predictor.parameter_count()
    assert count == sum(array.size for array in stored.values())


def test_pieces_that_the_model_lacks_are_refused(lesson, tiny_model):
    run = borrowing(lesson, tiny_model)
    run.weights["first_pieces"][0] = 10**6
    assert "Train it anew" in ask(run, parse_question(lesson, "i ___")).remarks[0]
    run.weights["first_pieces"][0] = -1
    assert not run.predictor.is_sound()


def test_the_progress_of_recommended_follows_the_models_work(tiny_model, monkeypatch):
    corpus = corpus_of(made_up_world(400), heldout=0.3)
    given = with_models(
        Training(model="recommended", pretrained=tiny_model, epochs=1, threads=1), corpus
    )
    shares, at_blanks = [0], []
    scores = PretrainedPredictor._scores

    def noting(self, clozes):
        at_blanks.append(shares[-1])
        return scores(self, clozes)

    monkeypatch.setattr(PretrainedPredictor, "_scores", noting)
    new_trainer(corpus, given, "r").run_to_end(shares.append)
    assert shares == sorted(shares)
    assert at_blanks[0] < 0.3  # on so small a text, its blanks are most of the work
    assert max(map(at_blanks.count, at_blanks)) <= 2


def test_the_loss_beside_the_map_says_that_the_model_may_have_read_the_text(tiny_model):
    corpus = corpus_of(made_up_world(100), heldout=0.3)
    run = metrics.score(corpus, borrowing(corpus, tiny_model))
    assert "may have read" in blank_story(run, metrics.unigram_baseline(corpus))


def test_with_nothing_held_out_the_model_outweighs_the_texts_own_parts(tiny_model):
    run = borrowing(corpus_of(made_up_world(40)), tiny_model, "recommended", epochs=1)
    for *others, of_model in run.weights["exponents"]:
        assert of_model > sum(others)


def test_a_sweep_does_not_suggest_the_models_that_it_refuses():
    Path("book.txt").write_text(made_up_world(40), "utf-8")
    result("train", "book.txt", "-o", "p.wvs", "--model", "unigram")
    told = refusal("sweep", "p.wvs", "--model", "recommended", "--vary", "order=2,3")
    assert "Vary one of" in told and "pretrained" not in told
