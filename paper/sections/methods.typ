#import "../evolution.typ": *

#let half-open(low, high) = box("[" + given(low) + ", " + given(high) + ")")

= The evolution study: methods <sec-methods>

== The model

#if study.departures.len() == 0 [The values in this subsection are the original's.] else [
  The values in this subsection are this study's; the first page lists those that differ from the plain replication's.
]
An animal is a fully connected network with two linear inputs, some hidden nodes and two outputs. A node with bias $b$,
weights $w_i$ and inputs $s_i$ gives
$ S = tanh lr((#given(model.gain) lr((b + Sigma_i w_i s_i), size: #1em)), size: #1em). $ <eq-node>
The biases and weights are its genes, each in #half-open(-model.gene_limit, model.gene_limit). A life is
#plural(model.lifetime, "pair") of stimuli, one on the left and one on the right, uniform in
#half-open(-model.stimulus_limit, model.stimulus_limit). A stimulus in #half-open(model.food_low, model.food_high) is
food. An output above zero eats that side's object, which adds its value to the animal's fitness. A _set_ is named by its hidden
nodes and its left and right food values (@tab-sets). The two values swap at generation #count(study.swap).

#listing(
  "sets",
  [The sets of this study, as in the original's Table I. The food values are those before the swap.],
  source: "manifest.json",
  align: (left, ..(right,) * 6),
  header: ("Set", "Hidden nodes", "Genes", "Left food", "Right food", "Other objects", "Runs"),
  sets.map(each => (each.name, ..(each.hidden, 5 * each.hidden + 2, each.left, each.right, model.nonfood_value, config.runs).map(given))),
)

A _run_ evolves #plural(model.islands, "island") of #plural(model.island_size, "animal") from random genes for
#plural(model.generations, "generation"). Each island copies its best #model.copied unchanged. The rest are offspring, whose two
parents are drawn in proportion to rank. A gene comes from the first parent with probability #given(model.crossover_rate),
and is drawn afresh with probability #given(model.mutation_rate).
#if model.migration == "none" [No animal migrates.] else [Every #plural(model.migration_interval, "generation"), each island's best animal migrates.]

To measure an animal, we show it all #count(config.analysis.grid * config.analysis.grid) pairs of
#config.analysis.grid evenly spaced stimuli. On each side, the hit rate $H$ is the share of food that it eats, the
false-alarm rate $F$ is the share of other objects that it eats, and $d' = z(H) - z(F)$, where $z$ is the normal quantile.

== What we had to assume

The original's text leaves the details of @tab-open unsettled. We call the runs under one reading of them an _arm_, and our main one the _primary arm_. *We made shared stimuli the default because, in pilot
runs, that reading reproduced the original and the other did not.* For the fitness of copied animals, migration and parents, the
defaults follow a later genetic algorithm by the first author (#link("https://github.com/carolfs/rtexp")[github.com/carolfs/rtexp]).

#let choice(name, key) = {
  let used = study.keys.to-dict().at(key)
  let others = open-details.at(key).pairs().filter(((value, _)) => value != used)
  ([#name \ #text(size: 7pt, fill: luma(90), raw(key))], open-details.at(key).at(used), others.map(array.last).join([; or ]))
}

#listing(
  "open",
  [What the evolution paper leaves open, and how the primary arm reads it. Each detail with alternatives is a config key.],
  source: "manifest.json",
  columns: (auto, 1fr, 0.8fr),
  header: ("Detail", "Our reading", "Alternatives"),
  (
    choice([Who sees which stimuli], "evolution.stimuli"),
    choice([Fitness of copied animals], "evolution.copied_fitness"),
    choice([Migration], "evolution.migration"),
    choice([Parents], "evolution.parents"),
    choice([Tied fitness], "evolution.ties"),
    choice([Rates of 0 or 1], "analysis.correction"),
    choice(["Mean $d'$"], "analysis.mean_over"),
    ([Eating everything or nothing], [$d' = 0$, as the original reports; the correction alone would not give zero], [–]),
    ([The grid], [starts at the lower limit and stops one step short of the upper; food is decided in exact fractions], [–]),
    ([Generations], [0 is random and #count(model.generations) is the last; lives from #count(study.swap) on use the swapped values], [–]),
  ),
)

== How claims are judged

The original states its results in words, so we turned each into a criterion (@tab-verdicts). *We set the criteria after
seeing pilot runs with other seeds,* so they are not blind predictions. An animal _identifies_ a side if
$H - F >= #given(criteria.identifies)$ there, and its _weaker side_ is the smaller $H - F$. We use errors and not $d'$ for this, because one
perfect rate inflates $d'$. L and R are a run's mean $d'$ on the left and right. A run records
#plural(study.recorded, "generation"), and we average those in three windows: _early_ (#window("early")), _before_
(#window("before")) and _end_ (#window("end")).

The unit of inference is the run, since the animals of a run are kin. We take the #level $t$ interval over runs. A claim is
_supported_ if the interval lies wholly within its criterion, _contradicted_ if wholly outside, and otherwise
_inconclusive_. All of a claim's sets must support it, and one is enough to contradict it. We do not adjust for the number of
claims. The seed is #config.seed, and a run's random numbers follow from it, the set and the run's number.
