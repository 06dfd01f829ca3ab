#import "../evolution.typ": *

#let resampled = chances.len() > 0

#if other-arms.len() > 0 or resampled or sweeps.len() > 0 [
  = How robust are the claims? <sec-robustness>
]

#if other-arms.len() > 0 [
  == Other readings

  A further arm repeats the study with some values changed. Its runs use the same seeds unless it changes them, and an arm that
  changes only the analysis measures the same runs. @tab-arms lists the arms, and every verdict that differs from the primary arm's.
  #if other-arms.len() > 1 [@fig-readings sets all of them side by side.]
  #if other-arms.any(arm => arm.runs < config.runs) [
    An arm with fewer runs has wider intervals, so an inconclusive verdict there need not be an effect of its reading.
  ]

  #let differing(arm) = if changed-by(arm).len() == 0 [none] else {
    changed-by(arm).map(c => [#raw(c.id) #verdict(c)]).join(linebreak())
  }
  #listing(
    "arms",
    [The further arms: how each differs from the primary arm, and the claims that it tests and judges otherwise.],
    source: "claims.json",
    columns: (auto, 1fr, auto),
    header: ("Arm", "Changes", "Verdicts that differ"),
    other-arms.map(arm => (
      raw(breakable(arm.name)),
      if arm.changes.len() == 0 [none] else { arm.changes.map(each => [#raw(each.key): #shown(each.to)]).join(linebreak()) },
      differing(arm),
    )),
  )

  #let reversed(arm) = changed-by(arm).filter(c => c.verdict == "contradicted")
  #for arm in other-arms.filter(arm => reversed(arm).len() > 0) [
    In the arm #raw(arm.name), #reading(arm). It contradicts #spelt(reversed(arm).len()) of the claims that the primary arm does not.
    #for c in reversed(arm) [
      #if c.details.weakest == none [The four-node network makes #plural(c.estimate, "error").] else [
        #let part = c.details.parts.at(c.details.weakest)
        #let own = claim(c.id).details.parts.find(each => each.set == part.set and each.quantity == part.quantity)
        For #raw(c.id), "#part.quantity" in #named(part.set) is #estimate(part)#if own != none [, against #estimate(own)].
      ]
    ]

  ]
  #if other-arms.all(arm => reversed(arm).len() == 0) [No arm contradicts a claim that the primary arm does not.]
  #if has-figure("arms") [
    @fig-arms shows the course of evolution in #raw(other-arms.first().name) beside the primary arm's.
    #plot("arms")[
      Mean $d'$ on each side in the primary arm (#plural(config.runs, "run")) and in the arm #raw(other-arms.first().name)
      (#plural(other-arms.first().runs, "run")), where #reading(other-arms.first()).
      Bands hold the middle 80% of runs, and the vertical line marks the swap.
    ]
  ]

  #plots("readings")[
    Each claim (row) under each arm (column). The sign and colour give the verdict. The number is the claim's estimate in
    the set or condition that is worst for it; @tab-verdicts gives the criteria and units, and @tab-arms defines the arms.
  ]
]

#if resampled [
  == Would #study.paper.runs runs have been enough?

  The original has #study.paper.runs runs a set, and this study #count(config.runs). We drew
  #plural(criteria.resamples, "study", many: "studies") of the original's size from our runs, with replacement, and judged each (@tab-chances).
  #if shaky.len() == 0 [Each claim was supported in at least #level of them.] else [
    #capital(spelt(shaky.len())) #if shaky.len() == 1 [claim was] else [claims were] supported in fewer than #level of them:
    #listed(shaky.map(row => [#raw(row.claim) (#percent(row.supported))])).
    A faithful replication at the original's size can therefore fail to confirm #if shaky.len() == 1 [it] else [them].
  ]

  #listing(
    "chances",
    [The chance of each verdict in a study of #study.paper.runs runs a set, from #count(criteria.resamples) resamples of the
      primary arm's #count(config.runs) runs. A resample cannot show an outcome that none of these runs had.],
    source: "tables/chances.csv",
    align: (left, left, right, right, right),
    header: ("Claim", [With #count(config.runs) runs], "Supported", "Inconclusive", "Contradicted"),
    chances.map(row => (raw(row.claim), verdict(claim(row.claim)), ..("supported", "inconclusive", "contradicted").map(key => percent(row.at(key), digits: 1)))),
  )
]

#for (index, sweep) in sweeps.enumerate() [
  #let name = if index == 0 { "sweep" } else { "sweep_" + str(index + 1) }
  #let cells = unequal-cells(sweep)
  #let roomy = cells.filter(cell => cell.hidden >= 4)
  #let range-of(some, key) = extent(some.map(cell => cell.at(key)), num)

  == Where selection begins#if sweeps.len() > 1 [: #raw(sweep.name)]

  The sweep #raw(sweep.name) crosses #plural(sweep.axes.hidden.len(), "network size") with
  #plural(sweep.axes.values.len(), "pair") of food values, at #plural(sweep.runs, "run") a cell (#ref(label("fig-" + name))).
  We call the less valuable side _neglected_ if under #percent(criteria.each_kind) of the animals identify it just before the
  swap, the share that our criteria ask of a subpopulation. This describes the map, and is no test.
  #if cells.len() == 0 [No cell has unequal values.]
  #let sizes = cells.map(cell => cell.hidden).dedup()
  #let lost(size) = cells.filter(cell => cell.hidden == size and neglected(cell)).map(cell => cell.values)
  #for values in sizes.map(lost).dedup() [
    #let own = sizes.filter(size => lost(size) == values)
    With #listed(own.map(str)) hidden #if own == (1,) [node] else [nodes] it is neglected
    #if values.len() == 0 [at no values] else if values.len() * sizes.len() == cells.len() and values.len() > 1 [at all unequal values] else [at #listed(values)].
  ]
  #let blind = cells.filter(cell => neglected(cell.greater))
  #if blind.len() > 0 [
    In #plural(blind.len(), "cell") (hidden nodes: #listed(blind.map(cell => str(cell.hidden)).dedup())) the more valuable side is not identified either.
    Its $d'$ there is #range-of(blind.map(cell => cell.greater), "dprime") and its ROC area
    #range-of(blind.map(cell => cell.greater), "area")\; @sec-animals shows how the two can disagree.
  ]

  #if roomy.len() > 0 [
    Four nodes are enough for both objects, so neglect at four or more is no shortage of capacity.
    #let some = roomy.filter(neglected)
    #if some.len() == 0 [It occurs in no such cell.] else [
      It occurs in #some.len() of #plural(roomy.len(), "such cell"). There the side's $d'$ is #range-of(some, "dprime") and its ROC area
      #range-of(some, "area"), where 0.5 is chance.
    ]
    #let kept = roomy.filter(cell => not neglected(cell))
    #if some.len() > 0 and kept.len() > 0 [In the other cells the area is #range-of(kept, "area").]
  ]

  #plot(name)[
    Capacity against relevance, just before the swap: (a, b) mean $d'$, (c, d) mean area under the ROC, and (e, f) the share of animals
    with $H - F >= #given(criteria.identifies)$, for the left and right objects. Each cell is a mean over #plural(sweep.runs, "run"), and
    #raw("tables/animal_sides.csv") has the intervals.
  ]
]
