#import "../style.typ": *

#place.flush()
#counter(heading).update(0)
#set heading(numbering: "A.1", supplement: [Appendix])
#set par(justify: false)

= The resolved config <sec-config>

These are all the values of the study #raw(study.name).
#if study.departures.len() > 0 [Those in bold differ from the plain replication's.]

#let changed = study.departures.map(each => each.key)
#let setting(key, value) = par(hanging-indent: 1em, text(weight: if key in changed { "bold" } else { "regular" })[#raw(key) #h(0.3em) #shown(value, most: none)])
#let tabular((_, value)) = type(value) == array and value.any(item => type(item) == dictionary)

#block({
  set text(size: 7.5pt)
  set par(spacing: 0.5em, leading: 0.4em)
  let plain = study.keys.filter(pair => not tabular(pair))
  grid(columns: (1fr, 1fr), gutter: 1em, ..plain.chunks(calc.ceil(plain.len() / 2)).map(half => {
    half.map(pair => setting(..pair)).join()
  }))
  for (key, items) in study.keys.filter(tabular) {
    setting(key + " (" + items.first().keys().join(", ") + ")", items.map(item => "(" + shown(item.values()) + ")"))
  }
  for arm in study.arms.slice(1) {
    let own = arm.changes.filter(each => arm.axes == none or each.key != "sets").map(each => (each.key, each.to))
    setting((if arm.axes == none { "arms." } else { "sweeps." }) + arm.name, own.to-dict() + if arm.axes != none { arm.axes })
  }
})

= Content digests <sec-digests>

#let digests = rows("digests")
#let (most-lines, most-digests) = (24, 10)
#let lines = (:)
#for row in digests {
  let name = row.artifact.trim(regex("/[0-9-]+"), at: end, repeat: false)
  lines.insert(name, lines.at(name, default: ()) + (row.digest.slice(0, 8),))
}
#let printed = lines.pairs().slice(0, calc.min(most-lines, lines.len())).map(((name, own)) => (name, own.slice(0, calc.min(most-digests, own.len()))))
#let number = printed.map(((_, own)) => own.len()).sum()

A digest is a SHA-256 hash of an artifact's arrays: a run's genes, or counts of responses. Below are the first eight digits of
#if number == digests.len() [all #number] else [#number of the #count(digests.len())], in the order of the runs.
#raw("tables/digests.csv") has them all in full.

#block({
  set text(size: 6.3pt)
  grid(
    columns: (1fr, auto),
    column-gutter: 0.5em,
    row-gutter: 0.55em,
    ..printed.map(((name, own)) => (raw(breakable(name, every: 28)), raw(own.join(" ")))).flatten(),
  )
})
