"""The paper's statistics, read off recorded runs."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from small_runs import small_run

ALPHA = 1e-3
RANKS = np.arange(20, 0, -1)


def ranked(run, generation=0):
    """Genomes [island, place, gene], best first."""
    order = np.argsort(-run.fitness[generation], axis=1, kind="stable")
    return np.take_along_axis(run.genomes[generation], order[..., None], axis=1)


def donors(**changes):
    """[offspring, place, gene]: whether the founder in that place of its island has the offspring's gene."""
    run = small_run("8-6-6", generations=2, islands=400, lifetime=50, **changes)
    return (run.genomes[1][:, 5:, None] == ranked(run)[:, None]).reshape(-1, 20, 42)


def test_founders_genes_are_uniform():
    genes = small_run("8-6-6", generations=2).genomes[0].ravel()
    assert -1 <= genes.min() < genes.max() < 1
    assert stats.kstest(genes, stats.uniform(-1, 2).cdf).pvalue > ALPHA


def test_the_best_five_are_copied():
    run = small_run("2-9-3")
    for generation in range(8):
        assert_array_equal(run.genomes[generation + 1][:, :5], ranked(run, generation)[:, :5])


@pytest.mark.parametrize("crossover_rate", [1.0, 0.0], ids=["mother", "father"])
def test_parents_are_drawn_in_proportion_to_rank(crossover_rate):
    children = donors(mutation_rate=0.0, crossover_rate=crossover_rate).all(axis=2).sum(axis=0)
    assert stats.chisquare(children, 6000 * RANKS / RANKS.sum()).pvalue > ALPHA


def test_an_animal_mates_with_itself_by_chance_unless_parents_are_distinct():
    independent, distinct = (
        int(donors(mutation_rate=0.0, parents=parents).all(axis=2).sum()) for parents in ("independent", "distinct")
    )
    assert stats.binomtest(independent, 6000, np.sum((RANKS / RANKS.sum()) ** 2)).pvalue > ALPHA
    assert distinct == 0


def test_crossover_is_uniform():
    genes = donors(mutation_rate=0.0, parents="distinct")
    assert genes.any(axis=1).all()
    from_one_parent = genes[np.arange(len(genes)), genes[:, :, 0].argmax(axis=1)]
    assert stats.binomtest(int(from_one_parent[:, 1:].sum()), 6000 * 41).pvalue > ALPHA
    assert stats.binomtest(int(np.diff(from_one_parent).sum()), 6000 * 41).pvalue > ALPHA  # neighbours are unlinked


def test_one_gene_in_twenty_mutates_independently():
    mutated = ~donors().any(axis=1)
    assert stats.binomtest(int(mutated.sum()), mutated.size, 0.05).pvalue > ALPHA
    assert stats.binomtest(int((~mutated.any(axis=1)).sum()), len(mutated), 0.95**42).pvalue > ALPHA


def test_a_mutated_gene_is_drawn_afresh():
    run = small_run("8-6-6", generations=2, islands=100, lifetime=1)
    new = run.genomes[1][~np.isin(run.genomes[1], run.genomes[0])]
    assert stats.kstest(new, stats.uniform(-1, 2).cdf).pvalue > ALPHA


def copied_founders(**changes):
    """Of all but the worst on each island, after the first migration: (home island, place there)."""
    run = small_run("2-6-6", **{"generations": 2, "copied": 19, "migration_interval": 1} | changes)
    assert run.genomes.shape == (3, 10, 20, 12)
    homes = {ranked(run)[origin].tobytes(): origin for origin in np.ndindex(10, 20)}
    return [[homes[genome.tobytes()] for genome in island[:19]] for island in run.genomes[1]]


def test_only_the_best_animals_are_shuffled_and_islands_keep_their_size():
    islands = copied_founders()
    best = [[home for home, place in island if place == 0] for island in islands]
    assert sorted(best) == [[home] for home in range(10)] != best
    assert all(home == number for number, island in enumerate(islands) for home, place in island if place)


def test_a_copy_of_the_best_replaces_the_worst_of_another_island():
    islands = copied_founders(migration="replace_worst")
    visitors = [origin for number, island in enumerate(islands) for origin in island if origin[0] != number]
    assert sorted(visitors) == [(home, 0) for home in range(10)]
    for number, island in enumerate(islands):
        natives = [place for home, place in island if home == number]
        assert natives == list(range(len(natives)))


@pytest.mark.parametrize("changes", [{"migration": "none"}, {"migration_interval": 2}])
def test_without_migration_all_stay_at_home(changes):
    assert copied_founders(**changes) == [[(home, place) for place in range(19)] for home in range(10)]


def test_the_values_swap_half_way():
    """Where mistakes are free, a life's pay is a multiple of 1000 plus the hits on the side that is worth 1."""
    run = small_run("2-1000-1", nonfood_value=0.0, mutation_rate=1.0, copied=0)
    rich_hits = run.fitness // 1000
    for generation, genomes in enumerate(run.genomes):
        # Outputs whose bias outweighs both nodes eat everything or nothing.
        outputs = genomes[..., 6:].reshape(10, 20, 2, 3)
        never = outputs[..., 0] < -np.abs(outputs[..., 1:]).sum(axis=-1)
        rich, poor = (0, 1) if generation < 4 else (1, 0)
        assert rich_hits[generation][never[..., rich]].max() == 0
        assert rich_hits[generation][never[..., poor]].max() > 0


@pytest.mark.parametrize("stimuli", ["shared", "per_animal"])
def test_an_animal_that_eats_everything_meets_food_three_times_in_ten(stimuli):
    run = small_run("1-9-3", generations=200, mutation_rate=1.0, copied=0, stimuli=stimuli)
    outputs = run.genomes[..., 3:].reshape(201, 200, 2, 2)
    greedy = (outputs[..., 0] > np.abs(outputs[..., 1])).all(axis=-1)
    pay = np.ma.array(run.fitness.reshape(201, 200), mask=~greedy)
    assert_allclose(pay.mean(), 500 * (0.3 * (9 + 3) - 0.7 * 6), atol=4 * 137 / 200**0.5)  # a life's SD is 137
    assert (pay.std(axis=1).max() == 0) == (stimuli == "shared")
