#import "../evolution.typ": *

#let intervals-shown = config.analysis.alternatives
#let of-kind(name, measure) = kind("primary", name, measure)
#let present(name) = of-kind(name, "predicted").mean != ""
#let read(cell, measure) = (cell.at)(measure)

= The evolved animals as observers <sec-animals>

The evolution study reads one pair of rates as a $d'$, which assumes the Gaussian theory. In a person the
decision variable is hidden, but in these animals it is the sum that enters an output node. So we can test the assumption.
We took #if config.analysis.mean_over == "all" [every animal] else [the copied animals] of the primary arm just before the swap and at the end, and computed three things for each side,
exactly, on the grid. Sweeping a threshold over the sum gives its ROC (@fig-animal_rocs). Picking the greatest of
#intervals-shown sums, one of them from food, with ties shared, gives its forced choice, which @eq-detection-choice should predict from its $d'$.
And its criterion, $c = -(z(H) + z(F)) \/ 2$, can be set against the best one, $ln beta \/ d'$, with $beta$ from @eq-detection-beta.
@tab-animal_sides has the results by set and side. #intervals

#plots("animal_rocs")[
  Mean ROC of the evolved animals on each side, traced by sweeping a threshold over the output node's input sum. Markers are the
  mean rates at which the animals work, which need not lie on a mean of curves. Where a curve lies on the diagonal, no threshold would help.
]

#listing(
  "animal_sides",
  [Tanner and Swets' measures on the evolved animals, as means over animals and then runs. P(C) is the proportion correct with
    #intervals-shown intervals (chance: #num(1 / intervals-shown)), as predicted from the yes-no $d'$ and as achieved. The last column is the evolved criterion minus the best one, for animals with
    $d' >= #given(config.analysis.criterion_from)$; below zero, they eat too readily. On an ignored side few animals qualify, and a value from one run has no interval. #intervals],
  source: "tables/animal_sides.csv",
  align: (left, left, left, ..(right,) * 8),
  header: ("Set", "When", "Side", "Pay", $bold(d')$, "Area", "Predicted", "Achieved", "Difference", [$bold(c)$ − best]),
  probed.map(cell => (
    if (cell.moment, cell.side) == ("before", "left") { cell.name } else [],
    if cell.side == "left" { cell.moment } else [],
    cell.side,
    given(float(read(cell, "area").value)),
    ..("dprime", "area", "predicted", "achieved").map(measure => num(read(cell, measure).mean)),
    mean(read(cell, "gap")),
    mean(read(cell, "excess")),
  )),
)

== Blind, or only unwilling?

A $d'$ near zero could mean that an animal cannot tell food from other objects, or only that it never acts on the difference.
The area under the ROC does not depend on the threshold: it is 0.5 for a blind side and 1 for a perfect one. But a sum that simply rose with
the stimulus would also give about 0.5, since food lies in the middle of the range. So we also ask how much of the sum's variance its own side's stimulus explains.
#let ignored = probed.filter(cell => value-of(cell, "identifying") < criteria.each_kind)
#if ignored.len() == 0 [In this study, at least #percent(criteria.each_kind) of the animals identify every side, so the question does not arise.] else [
  On #some-of(ignored.len(), probed.len()) sides in @tab-animal_sides, under #percent(criteria.each_kind) of the animals identify the object.
  #let sizes = ignored.map(cell => parse(cell.name).hidden).dedup().sorted()
  #for size in sizes [
    #let own = ignored.filter(cell => parse(cell.name).hidden == size)
    #let across(measure, format) = extent(own.map(cell => value-of(cell, measure)), format)
    With #plural(size, "hidden node"), #if own.len() == 1 [that is #where(own.first()): its area is #mean(read(own.first(), "area"))] else [
      there are #spelt(own.len()): their area is #across("area", num)], and the stimulus explains #across("own_variance", percent).
  ]
]
#if present("constant") [
  Over all sets, sides that eat everything or nothing have $d' = 0$ by rule and an area of #mean(of-kind("constant", "area")):
  #let row = of-kind("constant", "area")
  #if row.low != "" and float(row.low) > 0.5 [on average, they hold some information that the animal does not use.] else [we find no unused information in them.]
]

== Does $d'$ predict forced choice?

#let by-gap = probed.sorted(key: cell => -calc.abs(value-of(cell, "gap")))
#let attended = by-gap.filter(cell => value-of(cell, "identifying") >= criteria.each_kind)
#let missed(cell) = [#where(cell) (predicted #num(value-of(cell, "predicted")), achieved #num(value-of(cell, "achieved")))]
@fig-animal_checks compares prediction and achievement run by run.
#if attended.len() > 0 [
  On the sides that at least #percent(criteria.each_kind) of the animals identify, the means differ by at most #num(calc.abs(value-of(attended.first(), "gap"))).
]
The largest differences of all are on #missed(by-gap.at(0)) and #missed(by-gap.at(1)).
#let half-ignored = probed.find(cell => (cell.name, cell.moment, cell.side) == ("8-11-1", "before", "right"))
#if half-ignored != none and read(half-ignored, "copied_predicted").mean != "" [
  That an eight-node network half ignores a side is the original's main evidence. Among the copied animals of #named("8-11-1"), which carry no new
  mutations, the right side's
  $d'$ before the swap predicts #mean(read(half-ignored, "copied_predicted")), and they achieve #mean(read(half-ignored, "copied_achieved")).
]

#plot("animal_checks")[
  Two of Tanner and Swets' checks on the evolved animals. A point is the mean of one run, side and moment (before the swap or at the end);
  on the line, theory and animals agree. (a) Proportion correct with #intervals-shown intervals. (b) The criterion, for animals with
  $d' >= #given(config.analysis.criterion_from)$.
]

Means mix animals whose errors can cancel, so @tab-animal_kinds sorts the sides by what they eat.
#if present("identifies") [
  For sides that identify their object, prediction minus achievement is #mean(of-kind("identifies", "gap"), digits: 3).
  Such a side has little room to fall short, so agreement there is weak evidence for the theory.
]
#if present("one edge") [
  A sharper test is a side that has found _one edge_ of the food range, and eats the food with everything to one side of it.
  Its hit rate can be nearly perfect, which makes $d'$ large; the mean is #mean(of-kind("one edge", "dprime")). But its sum need not rank food above
  the other objects that it eats. For these sides $d'$ predicts #mean(of-kind("one edge", "predicted")), and they achieve #mean(of-kind("one edge", "achieved")).
  #let gap = of-kind("one edge", "gap")
  #if gap.low != "" and float(gap.low) > 0 [*So $d'$ overstates what such an animal can discriminate.*]
]

#listing(
  "animal_kinds",
  [The animals' sides by kind, over all sets and both moments. A side _identifies_ if $H - F >= #given(criteria.identifies)$; has _one edge_ if it eats most of the
    food and most of exactly one flank of it; and is _constant_ if it eats everything or nothing. Predicted and achieved are P(C) with #intervals-shown intervals. #intervals],
  source: "tables/animal_kinds.csv",
  align: (left, ..(right,) * 8),
  header: ("Kind", "Share", $bold(H)$, $bold(F)$, $bold(d')$, "Area", "Predicted", "Achieved", "Difference"),
  ("identifies", "one edge", "constant", "other").map(name => (
    name,
    percent(of-kind(name, "share").mean),
    ..("hit_rate", "false_alarm_rate", "dprime", "area", "predicted", "achieved").map(measure => num(of-kind(name, measure).mean)),
    mean(of-kind(name, "gap"), digits: 3),
  )),
)

== Is the criterion the best one?

#let placed(row) = {
  if row.low == "" [one run cannot say whether that is off]
  else if float(row.high) < 0 [they eat more readily than the theory advises]
  else if float(row.low) > 0 [they eat less readily than the theory advises]
  else [the interval includes the optimum]
}
#let judged = (("identifies", [sides that identify their object]), ("one edge", [one-edge sides])).filter(((name, _)) => of-kind(name, "excess").mean != "")
Fitness is the pay that @eq-detection-beta maximises, so evolution should find the best criterion if the theory describes the animals.
#if judged.len() == 0 [This study has no identifying or one-edge side with a best criterion to compare.]
#for (name, phrase) in judged [
  For #phrase, the evolved criterion minus the best is #mean(of-kind(name, "excess")): #placed(of-kind(name, "excess")).
  They earn #num(of-kind(name, "pay").mean) an object, and the best threshold on their own sums would earn #num(of-kind(name, "best_pay").mean).
]
#if judged.len() > 0 [Unlike the best criterion, the best threshold assumes no distribution.]
