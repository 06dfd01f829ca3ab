#import "../evolution.typ": *

#let own = evolution-claims()
#let judged(verdict, among: own) = among.filter(c => c.verdict == verdict)
#let clauses(some) = some.map(clause).join("; ")
#let of-1954 = claims.filter(c => c.kind != "evolution")
#let checks = of-1954.filter(c => c.kind == "evidence")
#let mathematics = of-1954.filter(c => c.kind == "mathematics")
#let fragile = rows("detection_checks").filter(row => row.pay == "cautious" and row.verdict != "supported" and claim(row.check).verdict == "supported")

#set par(spacing: 0.75em)
#set text(size: 10pt)

*Abstract.* Does attention arise only where a nervous system runs short of capacity? Feher da Silva, Caticha and Baldo @feherdasilva
evolved small neural networks that had to tell food from other objects on two sides at once, and reported that even
networks with capacity to spare neglect the less valuable side. They measured this with the $d'$ of
Tanner and Swets @tanner1954. We rebuilt both studies from their texts, gave each claim a criterion, and computed the
verdicts. With #plural(config.runs, "run") of #plural(model.generations, "generation") in
#if sets.len() == 1 [one set] else [each of #spelt(sets.len()) sets] of parameters (named by hidden nodes and left and right food values, which swap in mid-run),
#some-of(judged("supported").len(), own.len()) claims of the evolution study #if judged("supported").len() == 1 [is] else [are] supported and
#spelt(judged("contradicted").len()) #if judged("contradicted").len() > 1 [are] else [is] contradicted#proviso.
#if hinging.len() > 0 [#capital(spelt(hinging.len())) of the supported claims #if hinging.len() == 1 [fails] else [fail] in another version of the simulation.]
We then ask whether the 1954 experiment could have told its theory from the rival one, and whether that theory holds for
the evolved animals.

#block(fill: luma(245), inset: 9pt, radius: 2pt, width: 100%, breakable: true)[
  #if study.departures.len() > 0 [
    *This study departs from the plain replication* (the study #raw("paper")), and its verdicts hold under its own values:
    #study.departures.map(change).join("; ").

  ]
  *What replicated.*
  #if judged("supported").len() > 0 [In the evolution study: #clauses(judged("supported")).] else [No claim of the evolution study.]
  Of Tanner and Swets' claims, #some-of(judged("supported", among: mathematics).len(), mathematics.len()) mathematical ones hold,
  and in simulation #some-of(judged("supported", among: checks).len(), checks.len()) experimental checks are shown to tell the two theories apart under the pay-offs we
  assumed#if fragile.len() > 0 [, and #spelt(judged("supported", among: checks).len() - fragile.len()) under other pay-offs as well].

  *What did not.*
  #for (verdict, lead) in (("contradicted", [Contradicted]), ("inconclusive", [Left undecided])) {
    if judged(verdict).len() > 0 [#lead: that #judged(verdict).map(clause).join("; that "). ]
  }
  #if judged("not tested").len() > 0 [This study lacks the sets for #spelt(judged("not tested").len()) of the evolution claims.]
  #if own.all(c => c.verdict == "supported") [No claim of the evolution study fails in the primary arm.]
  #for arm in other-arms {
    let lost = changed-by(arm).filter(c => c.verdict == "contradicted")
    if lost.len() > 0 [If #reading(arm), it is contradicted that #lost.map(clause).join(", and that "). ]
  }
  #for verdict in ("contradicted", "inconclusive") {
    let some = judged(verdict, among: of-1954)
    if some.len() > 0 [Of Tanner and Swets' claims, #listed(some.map(c => raw(c.id))) #if some.len() == 1 [is] else [are] #verdict. ]
  }
  #capital(spelt(judged("not tested", among: of-1954).len())) claims about the three people of 1954 cannot be tested without their data.

  *What is new.*
  #if own.any(c => c.interval != none) [Intervals for the evolution claims.]
  #if shaky.len() > 0 [
    The chance that a study of the original's size supports each claim, which falls as low as #percent(shaky.first().supported).
  ]
  #if sets.any(each => each.left != each.right) [A count of the runs that change sides after the swap.]
  #let worst = probed.sorted(key: cell => calc.abs(value-of(cell, "gap"))).last()
  A test of $d'$ itself on the evolved animals: it mispredicts a set's mean forced choice by up to
  #num(calc.abs(value-of(worst, "gap"))) in proportion correct, on #where(worst).
  #for sweep in sweeps {
    let roomy = unequal-cells(sweep).filter(cell => cell.hidden >= 4)
    if roomy.len() > 0 [
      A map of capacity against relevance: networks large enough for both objects neglect the less valuable one in
      #roomy.filter(neglected).len() of #plural(roomy.len(), "cell") with unequal values.
    ]
  }
]
