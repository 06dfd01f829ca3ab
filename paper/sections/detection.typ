#import "../style.typ": *

#let design = config.detection
#let found = facts("detection")
#let sessions = rows("detection_sessions")
#let example = rows("detection_observers")
#let outcomes = rows("detection_checks")

#let values(items) = items.map(given).join(", ")
#let column(table, name, digits: 2) = listed(table.map(row => num(row.at(name), digits: digits)))
// Enough decimals that a rate near 0 or 1 is not printed as 0 or 1.
#let rate-digits(experiments) = calc.max(0, str(int(experiments) - 1).len() - 2)
#let rate(share, experiments: design.experiments) = percent(share, digits: rate-digits(experiments))
#let passes(id, theory) = rate(claim(id).details.at(theory).rate)
#let level = given(calc.round(100 * design.evidence.confidence, digits: 2)) + "%"
#let diagrams = design.observers.len() * design.yes_no.intensities
#let check-names = (
  "tasks-agree": "The tasks agree",
  "forced-choice-predicted": "Forced choice is predicted",
  "thresholds-follow-false-alarms": "Thresholds follow F",
  "lines-miss-the-corner": "Lines miss the corner",
)
#let quoted(id) = ["#lower(check-names.at(id).first())#check-names.at(id).slice(1)"]
#let weighed(verdict, one, many) = {
  let ids = check-names.keys().filter(id => claim(id).verdict == verdict)
  if ids.len() == check-names.len() [Under our assumptions, all four checks #many.]
  else if ids.len() > 0 [Under our assumptions, #listed(ids.map(quoted)) #if ids.len() == 1 { one } else { many }.]
}
#let both-rates(id) = [#passes(id, "gaussian") of Gaussian and #passes(id, "threshold") of threshold experiments]

= The decision theory of detection <sec-detection>

== The theory and its rival

The measure $d'$ comes from Tanner and Swets @tanner1954, who set it against the _high-threshold_ theory.
There, an observer sees a signal with probability $p$, never sees noise, and otherwise guesses. The hit rate $H$ then
depends on the false-alarm rate $F$ as $H = p + (1 - p) F$, and the customary correction for chance,
$ p = (H - F) / (1 - F), $ <eq-detection-correction>
recovers $p$ whatever the guessing. In their _Gaussian_ theory, every trial yields a measure, distributed as
$N(0, 1)$ for noise and $N(d', 1)$ for a signal, and the observer says yes above a cutoff. Moving the cutoff traces
what is now called the receiver operating characteristic, or ROC. Expected pay is greatest where its slope is
$ beta = (1 - P("SN")) / P("SN") dot (V_"correct rejection" + K_"false alarm") / (V_"hit" + K_"miss"), $ <eq-detection-beta>
where $P("SN")$ is the prior probability of a signal, $V$ a value and $K$ a cost. Forced to say which of $m$ intervals
held the signal, the same observer picks the greatest measure, and is right with probability
$ P(C) = integral_(-oo)^oo Phi(x)^(m - 1) phi.alt(x - d') dif x, $ <eq-detection-choice>
where $Phi$ and $phi.alt$ are the standard normal distribution and density. One $d'$ should therefore account for
both tasks. @fig-detection_theory redraws the predictions of the two theories.

#plot("detection_theory")[
  The Gaussian and high-threshold theories, computed; numbers in brackets are Tanner and Swets' figures.
  (a) The measure for noise (N) and signal plus noise (S + N) at $d' = 1$; the shaded areas are $F$ and $H$ [2.3].
  (b) The ROC, the three points that they print (labelled by cutoff), and the worst possible behaviour (dotted) [2.4].
  (c) Proportion correct with #design.forced_choice.alternatives intervals [2.8].
  (d, g) ROCs [2.5, 2.6], and (e, h) the same after the correction for chance.
  (f, i) Psychometric curves at fixed $F$, before (solid) and after (dashed) the correction [2.7, 2.1].
  A threshold observer is labelled by the $d'$ that gives the same $P(C)$. Pale lines mark chance.
]

== What was reported, and what we simulated

Tanner and Swets tested three observers, first in four-interval forced choice at five intensities, then in twelve
yes-no sessions that varied the prior and the pay. (Their text once says "four observers". We take that for a slip,
since its twelve scatter diagrams are three observers at four intensities.) They offered four checks as evidence:
the two tasks gave the same $d'$; yes-no $d'$ predicted forced choice; corrected thresholds depended on $F$; and
straight lines fitted to the scatter diagrams all missed the point $(1, 1)$, through which a threshold observer's
must pass. For the third they print rank correlations of .30, .71 and .67, with no minus signs. Their theory
predicts that corrected thresholds _fall_ as $F$ rises, so we read the three as magnitudes and test for a negative
correlation.

We do not have their data, and *simulated observers are no new evidence about people*. A simulation can answer another
question: at these sample sizes, could the checks have told the theories apart? We ran the whole experiment, with
#plural(design.observers.len(), "observer"), #plural(design.experiments, "time") under each theory. A Gaussian observer
keeps one cutoff a session, where the likelihood ratio of the mixed intensities equals $beta$. Its threshold twin has
the same $P(C)$ at every intensity and the same $F$ in every session. @tab-detection_assumptions lists what the
original leaves open.

#let pay-runs = sessions.enumerate(start: 1).fold((), (runs, (number, row)) => {
  let terms = given(row.p_signal) + "; " + values((row.hit, row.miss, row.correct_rejection, row.false_alarm))
  if runs.len() > 0 and runs.last().terms == terms { runs.last().last = number; runs }
  else { runs + ((first: number, last: number, terms: terms),) }
})
#let betas = sessions.map(row => float(row.beta))

#listing(
  "detection_assumptions",
  [What Tanner and Swets leave open, and what we assumed.],
  source: "tables/detection_sessions.csv",
  columns: (auto, 1fr),
  header: ("Detail", "Assumption"),
  (
    ([Sensitivity], [$d' = a dot Delta I^b$, with $b$ = #given(design.exponent) and $a$ = #values(design.observers).
      Observer 1 has yes-no $d'$ of #found.yes_no_dprimes.first().map(num).join(", "). The original prints .7 and 1.3 for two diagrams]),
    ([Intensities], [$Delta I$ = #values(design.intensities) in arbitrary units, with
      #plural(design.forced_choice.trials, "forced-choice trial") at each]),
    ([The ".1 filter"], [An optical density of #given(design.yes_no.filter_density): yes-no uses the top
      #design.yes_no.intensities intensities × #num(calc.pow(10.0, -design.yes_no.filter_density), digits: 3), and the tasks are compared through the power law]),
    ([Yes-no trials], [#count(design.yes_no.trials) a session, in fixed proportions, so
      #count(sessions.map(row => int(row.trials_an_intensity)).sum()) signal trials a diagram (the original: "560 observations")]),
    ([Priors and pay], [By session, as (prior; hit, miss, correct rejection, false alarm):
      #pay-runs.map(run => box[#run.first#if run.last > run.first [–#run.last]: (#run.terms)]).join(", ").
      $beta$ runs from #num(calc.min(..betas)) to #num(calc.max(..betas))]),
    ([Three answers], [At priors of #listed(design.doubtful.p_signal.map(given)), yes needs a posterior probability of #given(design.doubtful.certainty)]),
    ([Fitting $d'$], [Maximum likelihood, with one cutoff a session for all intensities. The power law takes these estimates by
      generalised least squares, and forced-choice counts by their binomial likelihood]),
    ([The tasks agree], [One power law an observer, for both tasks, is not rejected at #given(design.checks.agreement_alpha) ($chi^2$, summed over observers)]),
    ([Prediction], [The yes-no law's misfit to forced choice ($G^2$, summed) is within the #given(design.checks.prediction_quantile) quantile of Gaussian misfits]),
    ([Thresholds], [Spearman–Kärber estimates over the log intensities tested, after @eq-detection-correction. One-sided
      tests of their rank correlation with $F$, combined by Fisher's method, give $p$ < #given(design.checks.correlation_alpha)]),
    ([Lines], [Least squares of $H$ on $F$; all #diagrams reach $H = 1$ before $F = 1$]),
  ),
)

== Results

#let printed = claim("roc-printed-points")
#let optimal = claim("beta-is-optimal")
#let correction = claim("correction-fails")
#let shapes = claim("shapes-do-not-decide")

*Mathematics.* These claims need no data, and we hold each to a tolerance. The three printed points
#by-verdict(printed, supported: [lie on], contradicted: [miss]) the ROC for $d' = 1$ (largest gap
#num(printed.estimate, digits: 4), tolerance #given(design.tolerances.printed)). A search of
#count(optimal.details.cutoffs_searched) cutoffs under every session's pay
#by-verdict(optimal, supported: [found none better than], contradicted: [did not confirm]) the one of slope $beta$.
The correction for chance #by-verdict(correction, supported: [fails as they say], contradicted: [does not behave as they say]):
corrected hit rates vary with $F$ by #num(correction.details.threshold_roc) along a threshold ROC, and by up to
#num(correction.details.gaussian_roc) along a Gaussian one, whose corrected psychometric curves lie up to
#num(correction.details.gaussian_psychometric) apart (tolerance #given(design.tolerances.flat)). Fitted to a single
Gaussian psychometric curve with our assumed exponent, a normal ogive with guessing misses by at most #num(shapes.estimate) standard errors of
#count(design.theory.shape_trials) trials a point (tolerance #given(design.tolerances.shape)),
#by-verdict(shapes, supported: [so one such curve does not decide between the theories], contradicted: [which is more than their claim that shapes cannot decide allows]).

#plot("detection_experiment")[
  The first simulated experiment on Gaussian observers, in the manner of Tanner and Swets' Figs. 2.9–2.16#if design.observers.len() > 3 [ (the
  first three of #design.observers.len() observers)]. These are not human data.
  Left: each session's rates at #design.yes_no.intensities intensities (dark to light with rising intensity), with fitted ROCs (solid) and straight
  lines (dashed). Middle: $d'$ from each task, and the power law fitted to yes-no alone; an estimate that is infinite or not
  positive is left out. Right: forced choice, and that law's prediction. Bars are ±1 standard error.
  Last row: false-alarm rate $F$ against each session's $beta$; fitted cutoffs, in noise standard deviations, against the best ones for the fitted $d'$; and $F$
  when "doubtful" is allowed.
]

*Checks offered as evidence.* A check is evidence for the Gaussian theory only so far as a threshold observer would
fail it. We call it supported if the #level interval for the ratio of the two pass rates lies above
#given(design.evidence.supported_above), and contradicted if it lies below #given(design.evidence.contradicted_below)
(@tab-detection_checks, @fig-detection_checks). An observer's diagrams share their false alarms, so the chance of
passing comes from the simulation, and not from treating the lines as independent.

Corrected thresholds fell with $F$ in #both-rates("thresholds-follow-false-alarms").
The mean rank correlations were #num(found.assumed.gaussian.mean_rho) and #num(found.assumed.threshold.mean_rho).
All #diagrams lines missed the corner in #both-rates("lines-miss-the-corner").
Tanner and Swets add that their lines reached $H = 1$ in the order that the theory predicts, which we take as that of $d'$. A simulated Gaussian
observer's did so in #percent(found.assumed.gaussian.observer_in_order) of cases, and a threshold
observer's in #percent(found.assumed.threshold.observer_in_order)#if design.observers.len() > 1 [. The order held for every observer in
#percent(found.assumed.gaussian.all_in_order) of Gaussian experiments].
The tasks agreed in #both-rates("tasks-agree"). Forced choice was predicted in
#both-rates("forced-choice-predicted")#if claim("forced-choice-predicted").details.undefined == 0 [ (the criterion sets the first rate)].
#weighed("supported", [tells the theories apart], [tell the theories apart])
#weighed("contradicted", [is little or no evidence for the Gaussian theory], [are little or no evidence for the Gaussian theory])
#weighed("inconclusive", [is of undecided worth], [are of undecided worth])
#let undefined = calc.max(..check-names.keys().map(id => claim(id).details.undefined))
#if undefined > 0 [A check was undefined, and so failed, in up to #count(undefined) of the #count(2 * design.experiments) experiments.]

#let cautious = outcomes.filter(row => row.pay == "cautious")
#let changed = cautious.filter(row => row.verdict != claim(row.check).verdict)
#let cautious-rate(row, theory) = rate(row.at(theory + "_rate"), experiments: row.experiments)

These rates rest on pay-offs that we had to choose. A threshold ROC crosses its twin's, so the $d'$ that a threshold
observer seems to have in yes-no depends on where its false-alarm rates lie. After seeing the results above, we
therefore repeated the study with every $beta$ multiplied by #given(design.cautious.beta_factor), which takes the mean $F$ from
#num(found.assumed.gaussian.mean_false_alarm_rate) to #num(found.cautious.gaussian.mean_false_alarm_rate).
#if changed.len() == 0 [No verdict changed.] else [
  Threshold experiments then passed
  #listed(changed.map(row => [#quoted(row.check) #cautious-rate(row, "threshold") of the time (#row.verdict)])).
  So we cannot say how much #if changed.len() == 1 [that check] else [those checks] weighed in the 1954 experiment, whose
  pay-offs are not given.
  #if changed.len() < cautious.len() [No other verdict changed.]
]

#let ratio(value) = num(value, digits: if value != "" and float(value) < 20 { 2 } else { 0 })
#let rate-cell(row, theory) = {
  let digits = rate-digits(row.experiments)
  let (share, ..limits) = ("rate", "low", "high").map(part => 100 * float(row.at(theory + "_" + part)))
  [#num(share, digits: digits) [#limits.map(num.with(digits: digits)).join(" to ")]]
}
#let outcome-row(row) = (
  [#h(0.8em)#check-names.at(row.check)], rate-cell(row, "gaussian"), rate-cell(row, "threshold"),
  if row.ratio != "" [#ratio(row.ratio) [#ratio(row.ratio_low) to #ratio(row.ratio_high)]]
  else if float(row.ratio_low) > 0 [above #ratio(row.ratio_low)] else [–],
)
#let block-of(pay, title) = {
  let own = outcomes.filter(row => row.pay == pay)
  ((table.cell(colspan: 4, emph[#title, #plural(int(own.first().experiments), "experiment") a theory]),), ..own.map(outcome-row))
}

#listing(
  "detection_checks",
  [How often a simulated experiment passes each of Tanner and Swets' checks. Brackets are #level intervals: Jeffreys for a
    rate, and for the ratio the two rates' limits combined in quadrature on the log scale.
    #if outcomes.any(row => row.ratio == "") [Where no threshold experiment passed, the ratio has at most a lower limit.]],
  source: "tables/detection_checks.csv",
  align: (left, right, right, right),
  header: ("Check", "Gaussian, %", "High threshold, %", "Ratio"),
  (..block-of("assumed", [Assumed pay-offs]), ..block-of("cautious", [Every $beta$ × #given(design.cautious.beta_factor)])),
)

#plot("detection_checks")[
  Each check's statistic over #plural(design.experiments, "simulated experiment") of each theory, under the assumed
  pay-offs. An experiment passes on the marked side of the dashed line.
]

*Facts about the three people.* The original also reports that $F$ moved with priors and pay, that cutoffs were near
the best, that $log d'$ was linear in $log Delta I$, and that $F$ still followed the prior when "doubtful" was allowed.
Our observers are built to do all four, so these claims are not tested. @fig-detection_experiment shows only how they
look at this sample size: there, the rank correlation of $F$ with $beta$ is #column(example, "beta_rho"), and the
fitted exponent is #column(example, "exponent") for a true #given(design.exponent).
@tab-detection_verdicts collects the verdicts.

#let grounds = (mathematics: "computed", evidence: "simulated", observers: "needs their data")
#listing(
  "detection_verdicts",
  [The claims of Tanner and Swets. For a simulated claim, the verdict says whether the check tells a Gaussian from a
    high-threshold observer under the assumed pay-offs. It says nothing of people.],
  source: "claims.json",
  columns: (1fr, auto, auto, auto),
  header: ("The original says", "Claim", "Basis", "Verdict"),
  claims.filter(c => c.kind in grounds).map(c => (c.statement, text(size: 7pt, fill: luma(90), raw(c.id)), grounds.at(c.kind), verdict(c))),
)
