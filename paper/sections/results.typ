#import "../evolution.typ": *

// A passage on a claim, if this study tests it.
#let on(id, passage) = if tested(claim(id)) { passage(claim(id)) + [ ] }
#let ruled(c) = [(#c.verdict)]
#let share(name, measure) = percent(summary("primary", name, measure).mean)

= The evolution study: results <sec-results>

@tab-verdicts gives each claim's verdict#proviso, and @fig-curves the course of evolution. #intervals

#let found(c) = if c.id == "four-nodes-suffice" { plural(c.estimate, "error") } else if not tested(c) [–] else {
  let several = c.details.parts.map(part => part.quantity).dedup().len() > 1
  c.details.parts.map(part => [#if several { part.quantity.trim(" share") } else { named(part.set) }: #box(estimate(part))]).join(linebreak())
}

#listing(
  "verdicts",
  [The claims of Feher da Silva, Caticha and Baldo, judged in the primary arm#proviso. L and R are a run's mean $d'$ on the
    left and right. Early, before and end are generations #window("early"), #window("before") and #window("end").
    #intervals The first two claims are exact.],
  source: "claims.json",
  columns: (1.1fr, 1fr, auto, auto),
  header: ("The original says", "Criterion", "We find", "Verdict"),
  evolution-claims().map(c => ([#c.statement \ #text(size: 7pt, fill: luma(90), raw(c.id))], c.criterion, found(c), verdict(c))),
)

#plots("curves")[
  Mean $d'$ on each side over the generations, as in the original's Figs. 2–6. A panel is a set, named by its hidden nodes
  and its left and right food values. Lines are means over #plural(config.runs, "run"), bands hold the middle 80% of runs, and the
  vertical line marks the swap of the two values.
]

== Capacity

#on("four-nodes-suffice", c => [
  Food lies between two edges, and a hidden node can mark only one. The original therefore argues that two objects
  need four nodes, and says that it built such a network. Ours makes #plural(c.estimate, "error") on the grid #ruled(c).
])
#on("two-nodes-do-not", c => [
  Among all recorded two-node animals, the best weaker side has $H - F$ = #num(c.estimate), where identifying needs
  #given(criteria.identifies) #ruled(c).
])
#on("large-process-both", c => [
  In #named("8-6-6") at the end, the weaker side of a run's best animal reaches #estimate(c) #ruled(c). That is the best animal:
  #share("8-6-6", "end_both") of all animals identify both objects, counting offspring whose mutations selection has not yet seen.
])
@fig-diets shows what typical animals eat.

#plots("diets")[
  What a typical animal of each set eats, over the plane of left and right stimuli, just before the swap and at the end.
  A perfect animal would eat the left object in the vertical food band and the right object in the horizontal one. Where both
  are eaten, the colours mix. The
  animal shown is the one whose hits and false alarms are closest, in sum, to those of all others in the first
  #plural(calc.min(10, config.runs), "run").
]

#plot("last_generation")[
  Left against right $d'$ of every animal in the last generation of #plural(config.runs, "run"), as in the original's
  Fig. 1. A marker's area grows with the number of animals at that point.
]

== Selection

@fig-last_generation shows every animal of the last generation.
#on("two-subpopulations", c => [
  For #named("2-6-6"), where the sides pay equally, the original reports two kinds of animal, each blind to one side. At the end,
  #share("2-6-6", "end_left_only") of ours identify the left only and #share("2-6-6", "end_right_only") the right only #ruled(c).
])
#on("about-half", c => [
  It puts the kinds at about half each. The left-only are #estimate(c) of our one-sided animals#by-verdict(c,
    supported: [, which agrees], contradicted: [, which does not agree], inconclusive: [, which leaves that open]) #ruled(c).
])
#on("small-select-relevant", c => [
  Where the left pays more, the share of two-node animals that identify the left only is #by-set(c) #ruled(c).
])

#on("large-favour-relevant", c => [
  The original's central claim is that networks with capacity to spare select too. Before the swap, their left $d'$ minus their right
  is #by-set(c). #by-verdict(c,
    supported: [So they do favour the more valuable side],
    contradicted: [So they do not all favour the more valuable side],
    inconclusive: [That does not settle whether they favour the more valuable side]) #ruled(c).
])
#on("irrelevant-rises-slowly", c => [
  It adds that the left $d'$ peaks early while the right rises slowly. From the early window to the one before the swap, the rise on the right
  minus that on the left is #by-set(c) #ruled(c).
])

== After the swap

#on("small-stay", c => [
  The original says that #named("2-9-3") stays with the left, now the poorer side. At the end, L − R is #estimate(c) #ruled(c).
])
#on("small-switch", c => [It says that #named("2-11-1") changes sides, and there R − L is #estimate(c) #ruled(c).])
#on("large-gain-after-swap", c => [In the large networks, the right $d'$ changes by #by-set(c) #ruled(c).])
#on("large-lose-after-swap", c => [Their left $d'$ falls by #by-set(c) #ruled(c).])

#let unequal = sets.filter(each => each.left != each.right)
#let gain(name) = summary("primary", name, "gain_right")
#let pairs = (("2-9-3", "8-9-3"), ("2-11-1", "8-11-1")).filter(pair => pair.all(name => name in config.sets))
#let compared((small, large)) = {
  let (few, many) = (gain(small), gain(large))
  let which = if few.low == "" [one run cannot say which gains more]
  else if float(many.low) > float(few.high) [the large networks gain more]
  else if float(few.low) > float(many.high) [the _small_ networks gain more]
  else [the intervals overlap]
  [The right $d'$ gains #mean(few) in #named(small) and #mean(many) in #named(large): #which.]
}
#if pairs.len() > 0 [
  On the strength of that gain, the original calls large networks more plastic than small ones. It does not set the gains side by side, so we do.
  #pairs.map(compared).join(" ")
  The comparison is rough, since the two sizes start from different $d'$, and so have different room to gain.
]

#if unequal.len() == 0 [No set of this study has unequal values, so the swap changes nothing.] else [
  A mean can hide runs that go different ways. We say that a run or island has _switched_ if, over the end window, its
  $d'$ is higher on the newly valuable side. @tab-switching counts them, and @fig-switching shows how soon they lead on that side.

  #let counted(arm, name) = {
    let row = switching(arm, name)
    let delay = if row.median == "" [–] else [#count(row.median) (#count(row.soonest)–#count(row.latest))]
    (name, raw(arm), [#count(row.switched) of #count(row.runs)], span((row.low, row.high)), percent(row.islands), delay,
      ..("left", "right").map(which => mean(summary(arm, name, "gain_" + which))))
  }
  #listing(
    "switching",
    [Switching after the swap. The share of runs has a #level Clopper–Pearson interval. The delay is the median (and range), over
      runs that switched, of the generations until the first recorded lead. The last columns are the changes in mean $d'$ from before the swap to the
      end (#raw("tables/summary.csv")). #intervals],
    source: "tables/switching.csv",
    align: (left, left, ..(right,) * 6),
    header: ("Set", "Arm", "Runs", "Share", "Islands", "Delay", "Change in L", "Change in R"),
    unequal.map(each => counted("primary", each.name)) + other-arms.slice(0, calc.min(1, other-arms.len())).map(arm => {
      arm.sets.filter(name => switching(arm.name, name) != none).map(name => counted(arm.name, name))
    }).sum(default: ()),
  )

  #plots("switching")[
    How soon after the swap the newly valuable side has the higher mean $d'$, in the primary arm: (a) the share of
    #plural(config.runs, "run"), and (b) the share of their islands. The time axis is logarithmic.
  ]
]
