#import "../evolution.typ": *

#let central = claim("large-favour-relevant")
#let gap = kind("primary", "one edge", "gap")

= Discussion

#by-verdict(central,
  supported: [The evolution paper's main finding holds#proviso: networks that could process both objects favour the one that pays more.
    A shortage of capacity is then not needed for selection to evolve in this model.],
  contradicted: [The evolution paper's main finding, that networks with capacity to spare favour the object that pays more, does not hold#proviso.],
  inconclusive: [This study does not settle the evolution paper's main finding, that networks with capacity to spare favour the object that pays more.],
  not-tested: [This study lacks the sets that would test the evolution paper's main finding, that networks with capacity to spare favour the object that pays more.],
)
#let retested = other-arms.map(arm => claim(central.id, arm: arm.name)).filter(tested)
#if retested.len() > 0 [
  #if retested.len() == 1 [In the one further arm that tests it, it is #retested.first().verdict.] else [
    The finding is supported in #some-of(retested.filter(c => c.verdict == "supported").len(), retested.len()) further arms that test it, and
    contradicted in #spelt(retested.filter(c => c.verdict == "contradicted").len()).
  ]
]
#if hinging.len() > 0 [
  #capital(spelt(hinging.len())) of the claims that the primary arm supports #if hinging.len() == 1 [is] else [are] contradicted in a further arm: that
  #hinging.map(clause).join(", and that "). #if hinging.len() == 1 [It is a fact] else [These are facts] about one version of the
  simulation, and not about the model in general.
]

#if gap.low != "" and float(gap.low) > 0 [
  Where the two papers meet, the lesson concerns the measure. A $d'$ from one pair of rates overstates the discrimination of an
  animal that has solved half the task, by #mean(gap) in forced choice. A study of partial attention should report the ROC as well.
]

*Limits.* We had no code, data or figure images of the evolution study, so we compare with its words and not its curves.
We chose the default reading because it reproduces the original, and set the criteria after pilot runs. Any agreement therefore shows
that the reported results can arise from the model as described, and not that the authors' program worked like ours. The $t$ intervals assume
roughly normal run means, which is doubtful where runs split into two outcomes.
The observers of @sec-detection are simulated, with sensitivities and pay-offs that we chose. Attention here is a trait
fixed by evolution: no animal shifts it within its life.

*Reproducing this article.* #raw("evosdt replicate") builds a study from random genes to this PDF, and #raw("evosdt verify") compares
a build with the published one. Every result here is read from a stored artifact, and sentences that state an outcome follow
the computed verdicts. Each caption names its code and data, and #raw("evosdt audit") traces either a file or a claim back to the config in
@sec-config. Every decision of an animal is that of @eq-node in double precision, so a run should give the same bits on any processor.
@sec-digests has the digests with which to check that.
