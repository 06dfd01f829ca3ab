#import "../style.typ": *

#let data = facts("user_data")

#let plain(value) = if value == none { "–" } else { str(value) }
#let estimate(row) = num(row.dprime) + if row.at("corrected", default: false) { "*" }

// The first rows of a table. A column is (key, heading, how to show a row); one that says nothing is dropped.
#let excerpt(name, caption, columns) = {
  let shown = data.at(name)
  let optional = ("condition", "p_signal", "intensity", "predicted_pc")
  let says-nothing(row, key) = row.at(key) == none or (
    key == "condition" and row.condition in ("all", plain(row.at("p_signal", default: none)))
  )
  let columns = columns.filter(c => c.first() not in optional or not shown.all(row => says-nothing(row, c.first())))
  listing(
    "user-" + name,
    [
      #caption
      #if shown.any(row => row.at("corrected", default: false)) [A star marks a rate of 0 or 1, moved by half a trial.]
      #if shown.len() < data.rows.at(name) [These are the first #shown.len() of #count(data.rows.at(name)) rows.]
    ],
    source: "tables/user_" + name + ".csv",
    align: columns.map(c => if c.first() in ("observer", "condition") { left } else { right }),
    header: columns.map(c => c.at(1)),
    float: false,
    shown.map(row => columns.map(c => (c.last())(row))),
  )
}
#let column(key, heading, show-value) = (key, heading, row => show-value(row.at(key)))
#let observer = column("observer", [Observer], breakable)
#let condition = column("condition", [Condition], breakable)
#let intensity = column("intensity", [Intensity], plain)
#let sensitivity = (("dprime", [_d_′], estimate), column("se", [SE], num))

= The checks on this study's own data <sec-user-data>

This study names #plural(data.files.len(), "data file"), analysed here with the functions that judge the simulated
observers. The results bear on none of the verdicts on the two papers.
#if data.pooled [
  The observers' counts were added first, which can bend an ROC if they differ in sensitivity or bias.
] else [
  The data hold #plural(data.observers, "observer").
]

#list(..data.files.map(file => [
  #raw(file.name): #plural(file.rows, "row") of #file.kind#if file.left_out > 0 [, of which
    #count(file.left_out) had no response and #if file.left_out == 1 [was] else [were] left out].
  #if file.not_trials > 0 [Rows with neither stimulus nor response were skipped: #count(file.not_trials).]
]))

#let run = data.findings.filter(finding => finding.result != none)
#let not-run = data.findings.filter(finding => finding.result == none)

#if run.len() > 0 [
  The data allow #run.len() of the #data.findings.len() checks.

  #list(..run.map(finding => [
    #emph(finding.question) For #if data.pooled [the pooled counts] else { plural(finding.observers, "observer") }:
    #finding.result.
  ]))

  #if run.any(finding => finding.check in ("roc-shape", "thresholds-follow-false-alarms")) [
    Comparisons across conditions assume that a condition moves the cutoff and leaves sensitivity alone.
  ]
  #if run.any(finding => finding.check == "thresholds-follow-false-alarms") [
    The _p_ for corrected thresholds is nominal: sampling error in the false-alarm rate enters both variables,
    and favours a negative correlation under either theory.
  ]
]

#if not-run.len() > 0 [
  The data do not allow these checks:

  #list(..not-run.map(finding => [#emph(finding.question) It #finding.reason.]))
]

#if data.notes.len() > 0 [
  Reading and fitting gave #plural(data.notes.len(), "note"):

  #list(..data.notes.map(note => note.replace(regex("\\S{40}"), found => found.text + "\u{200b}")))
]

#if data.panels.len() > 0 {
  let legends = (
    roc: [Observed hit and false-alarm rates, with the fitted curves if they are few.],
    dprime: [Estimates of _d_′.],
    misfit: [The misfit of each ROC under the two theories; above the diagonal, the Gaussian fits better.],
    prediction: [Forced choice against its prediction from the yes-no task; the diagonal is agreement.],
  )
  [@fig-user_data shows the data.]
  plot("user_data")[
    The study's own data.
    #for (index, panel) in data.panels.enumerate() [#numbering("(a)", index + 1)~#legends.at(panel) ]
  ]
  place.flush()  // or the figure would float into the middle of a long table
}

#if data.rows.fits > 0 {
  excerpt(
    "fits",
    [One ROC for each observer and intensity, with one cutoff a condition. #emph[G]² is the misfit, so smaller is better.],
    (
      observer, intensity, ..sensitivity,
      column("g2", [#emph[G]², Gaussian], num), column("g2_threshold", [#emph[G]², high threshold], num), column("df", [df], count),
    ),
  )
  excerpt(
    "cells",
    [Yes-no counts, and what each point says on its own. FA: false alarms. CR: correct rejections.],
    (
      observer, condition, column("p_signal", [_P_(SN)], plain), intensity,
      column("hits", [Hits], count), column("misses", [Misses], count),
      column("false_alarms", [FA], count), column("correct_rejections", [CR], count),
      ..sensitivity, column("criterion", [_c_], num), column("beta", [_β_], num),
    ),
  )
}

#if data.rows.forced_choice > 0 {
  let share = num.with(digits: 3)
  excerpt(
    "forced_choice",
    [Forced choice among _m_ alternatives.],
    (
      observer, condition, intensity, column("alternatives", [_m_], count),
      column("correct", [Correct], count), column("trials", [Trials], count), ..sensitivity,
      column("observed_pc", [_P_(C)], share), column("predicted_pc", [Predicted], share),
    ),
  )
}
