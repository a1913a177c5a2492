import numpy as np
import pytest

from extraction.learning.building.fitting import (
    Examples,
    Settings,
    averaged,
    fit,
    gradient,
    initial_network,
)
from extraction.learning.cues import CUE_COUNT
from extraction.learning.forest import grow
from extraction.learning.memory import Experience, Memory, memories_without
from extraction.learning.model import BUILT_IN, Model, Ranker, model_text, read_model
from extraction.learning.network import Inputs, Network, probability

SMALL = Settings(cue_size=3, hidden_size=5, epochs=1, decay=0, cue_decay=0, noise=0)


def examples(size, seed=0):
    """A term is a keyword when its first feature is high or any mention has cue 7."""
    random = np.random.default_rng(seed)
    counts = random.integers(1, 4, size)
    first = counts.cumsum() - counts
    cues = np.array(
        [random.integers(0, 20, counts.sum()), random.integers(20, CUE_COUNT, counts.sum())],
        np.int16,
    )
    features = random.normal(3, 2, (size, 4)).astype(np.float32)
    labels = (features[:, 0] > 6) | np.logical_or.reduceat(cues[0] == 7, first)
    ones = np.ones(size, np.float32)
    return Examples(Inputs(features, cues, first, counts), labels, ones, 0 * ones)


def log_odds(network, some):
    return network.log_odds(network.signals(some.inputs))


def test_the_gradient_agrees_with_finite_differences():
    batch, random = examples(30), np.random.default_rng(1)
    network = Network(*(part.astype(float) for part in initial_network(4, SMALL, random)))

    def loss(network):
        scores = log_odds(network, batch)
        return np.mean(np.logaddexp(0, scores) - scores * batch.labels)

    for name, slope in gradient(network, batch)._asdict().items():
        step = random.normal(0, 1e-7, slope.shape)
        moved = network._replace(**{name: getattr(network, name) + step})
        assert loss(moved) - loss(network) == pytest.approx(np.sum(slope * step), rel=1e-3), name


def test_an_averaged_network_gives_the_mean_of_its_members():
    some = examples(20)
    members = [initial_network(4, SMALL, np.random.default_rng(seed)) for seed in range(3)]
    mean = np.mean([log_odds(member, some) for member in members], axis=0)
    assert log_odds(averaged(members), some) == pytest.approx(mean, abs=1e-5)


def test_fitting_learns_features_and_cues_reproducibly():
    settings = Settings(4, 16, epochs=20, rate=0.03, decay=0.1, cue_decay=0.1, noise=0.05)
    network, unseen = fit(examples(5000), settings), examples(3000, seed=1)
    chances = probability(log_odds(network, unseen))
    assert np.mean((chances > 0.5) == unseen.labels) > 0.97
    assert chances.mean() == pytest.approx(unseen.labels.mean(), abs=0.02)
    assert all(map(np.array_equal, network, fit(examples(5000), settings)))


def experience(label):
    return Experience(np.array([[5], [0], [9]], np.uint64), np.array([label]), np.array([0.1]))


def test_memory_holds_what_was_seen_against_what_was_expected():
    memory = Memory.of([experience(True)] * 3)
    recalled = memory.recall(np.array([[5, 6], [0, 0], [9, 1]], np.uint64))
    # log(1 + 3) = 1.4, and log(1 + 3) − log(1 + 0.3) = 1.1
    assert recalled.ravel() == pytest.approx([1.4, 1.1, 0, 0, 1.4, 1.1, *[0] * 6])


def test_a_fold_does_not_remember_its_own_subjects():
    memories = memories_without([experience(True), experience(False)], ["yes", "no"])
    assert not memories["yes"].recall(experience(True).keys).any()
    assert memories["no"].recall(experience(True).keys).any()


def test_a_model_survives_its_text():
    some, memory = examples(200), Memory.of([experience(True)])
    forest = grow(some.inputs.features, some.labels, some.weights, some.offsets, 5, 0.5)
    networks = [initial_network(4, SMALL, np.random.default_rng(seed)) for seed in range(3)]
    rankers = Ranker(networks[0]), Ranker(networks[1]), Ranker(networks[2], forest)
    model = Model(memory, *rankers)
    read = read_model(model_text(model, "credits"))
    assert all(map(np.allclose, read.memory, memory))
    for found, written in zip(read[1:], model[1:], strict=True):
        signals = written.network.signals(some.inputs)
        assert found.network.signals(some.inputs) == pytest.approx(signals, abs=1e-3)
        assert found.log_odds(signals) == pytest.approx(written.log_odds(signals), abs=1e-2)


def test_the_shipped_model_carries_its_credits():
    credits = BUILT_IN.read_text(encoding="utf-8").splitlines()[1]
    assert all(name in credits for name in ("OpenStax", "The IET", "SemEval", "Wikipedia"))
