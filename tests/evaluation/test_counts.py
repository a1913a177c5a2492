"""The array arithmetic against the same definitions written out with sets."""

from hypothesis import given
from hypothesis import strategies as st

from extraction.evaluation import CUTS, Counts, Gold, assess, evaluate
from extraction.text.tokens import tokenise

words = st.sampled_from(["tea", "tax", "king", "ship", "port", "army", "law"])
phrases = st.lists(words, min_size=1, max_size=3).map(" ".join)


def holds(outer, inner):
    return f" {inner} " in f" {outer} "


def words_of(texts):
    return {word for text in texts for word in text.split()}


def by_hand(text, subjects, keywords):
    right, wrong = keywords & subjects, keywords - subjects
    over = {phrase for phrase in wrong if words_of([phrase]) & words_of(right)}
    everything = words_of([text])
    guessed, wanted = words_of(keywords) & everything, words_of(subjects) & everything
    return {
        "documents": 1,
        "keywords": len(keywords),
        "subjects": len(subjects),
        "hits": len(right),
        "subjects_in_text": sum(holds(text, subject) for subject in subjects),
        "hits_in_text": sum(holds(text, subject) for subject in right),
        "keywords_within_subjects": sum(any(holds(s, k) for s in subjects) for k in keywords),
        "word_true_positives": len(guessed & wanted),
        "word_false_positives": len(guessed - wanted),
        "word_false_negatives": len(wanted - guessed),
        "word_true_negatives": len(everything - guessed - wanted),
        "over_generation": len(over),
        "near_misses": sum(bool(words_of([k]) & words_of(subjects)) for k in wrong - over),
    }


@given(
    st.lists(words, min_size=1, max_size=12).map(" ".join),
    st.lists(phrases, max_size=5),
    st.dictionaries(st.sampled_from("abc"), st.lists(phrases, max_size=12)),
    st.sampled_from(CUTS),
    st.booleans(),
)
def test_counts_follow_their_definitions(text, subjects, lists, top, in_text):
    gold = Gold(tokenise(text), subjects)
    scores = evaluate(gold, lists)
    counted = {subject for subject in subjects if holds(text, subject) or not in_text}
    kept = [set(list(dict.fromkeys(keywords))[:top]) for keywords in lists.values()]
    for method, keywords in zip(lists, kept, strict=True):
        counts = scores.at(method, top, in_text=in_text)
        assert assess(gold, lists, top).counts[method] == scores.at(method, top)
        assert assess(gold, lists, lower=[2]).counts_at_lower[2][method] == scores.at(method, 2)
        if not counted:
            assert counts == Counts(*[0] * len(counts))
            continue
        fields = counts._asdict()
        within = fields.pop("subjects_within_keywords")
        assert fields == by_hand(text, counted, keywords)
        assert counts.hits <= within <= min(counts.keywords, counts.subjects)
    shared = [[len(one & other) for other in kept] for one in kept]
    assert scores.overlap[0, CUTS.index(top)].tolist() == shared
