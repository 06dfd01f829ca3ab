// The article's look, and the helpers through which every section reads artifacts.
// The build lays the sources out beside the study's view: /figures, /tables, /facts and /claims.json.

#let study = json("/facts/study.json")
#let config = study.config
#let claims = json("/claims.json")

#let facts(name) = json("/facts/" + name + ".json")
#let rows(name) = csv("/tables/" + name + ".csv", row-type: dictionary)
#let has-figure(name) = ("figures/" + name + ".svg") in study.origins
#let claim(id, arm: "primary") = claims.find(c => c.id == id and c.arm == arm)

// A number with fixed decimals, thousands separators and a true minus; a dash where there is none.
#let num(value, digits: 2) = {
  if value == none or value == "" { return "–" }
  let scaled = int(calc.round(calc.abs(float(value)) * calc.pow(10, digits)))
  let text = str(scaled)
  text = "0" * calc.max(0, digits + 1 - text.len()) + text
  let whole = text.slice(0, text.len() - digits).clusters().rev().chunks(3).map(c => c.rev().join()).rev().join(",")
  (if float(value) < 0 and scaled > 0 { "−" }) + whole + (if digits > 0 { "." + text.slice(-digits) })
}
#let given(value) = str(value).replace("-", "−")
#let count(value) = num(value, digits: 0)
#let percent(share, digits: 0) = if share in (none, "") { "–" } else { num(100 * float(share), digits: digits) + "%" }
#let plural(n, one, many: none) = count(n) + " " + if n == 1 { one } else if many == none { one + "s" } else { many }
// A count in running text.
#let spelt(n) = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve").at(n, default: count(n))
#let capital(phrase) = upper(phrase.first()) + phrase.slice(1)
#let some-of(n, total) = if n == total and n > 1 { "all " + spelt(total) } else { spelt(n) + " of the " + spelt(total) }
#let listed(items) = items.join(", ", last: " and ")
#let extent(values, format) = (calc.min(..values), calc.max(..values)).map(format).dedup().join(" to ")
#let span(interval, digits: 2) = if interval != none and "" not in interval {
  box("[" + interval.map(num.with(digits: digits)).join(", ") + "]")
}

// A long word could not wrap, and would run over its neighbours.
#let breakable(name, every: 16) = name.replace(regex("\\S{" + str(every) + "}"), found => found.text + "\u{200b}")

// A config value as text, cut after `most` characters.
#let shown(value, most: 90) = {
  let whole = if type(value) == str { value }
  else if type(value) in (int, float) { given(value) }
  else if type(value) == array { value.map(shown.with(most: none)).join(", ", default: "none") }
  else if type(value) == dictionary { value.pairs().map(((key, item)) => key + ": " + shown(item, most: none)).join("; ", default: "none") }
  else { repr(value) }
  if most != none and whole.clusters().len() > most { whole.clusters().slice(0, most).join() + "…" } else { whole }
}
#let change(each) = [#raw(each.key) is #shown(each.to) (not #shown(each.from))]

// The wording that fits a claim's verdict. Every sentence that states an outcome goes through this.
#let by-verdict(c, supported: none, contradicted: none, inconclusive: none, not-tested: none) = (
  "supported": supported, "contradicted": contradicted, "inconclusive": inconclusive, "not tested": not-tested,
).at(c.verdict)

#let verdict(c) = box(text(
  fill: by-verdict(c, supported: rgb("#0072B2"), contradicted: rgb("#B34700"), inconclusive: luma(70), not-tested: luma(100)),
  weight: by-verdict(c, supported: "bold", contradicted: "bold", inconclusive: "regular", not-tested: "regular"),
  c.verdict,
))

#let origin(path) = {
  let (code, data) = if path == "manifest.json" { (code: "evosdt/study/loading.py", data: path) } else { study.origins.at(path) }
  linebreak()
  text(size: 7.5pt, fill: luma(90))[Code: #raw(code). Data: #raw(data).]
}

// A figure at the size it was drawn, labelled <fig-NAME>, with the code and data behind it.
#let plot(name, caption) = [#figure(
  image("/figures/" + name + ".svg"),
  caption: [#caption #origin("figures/" + name + ".svg")],
  placement: auto,
)#label("fig-" + name)]

// Every page of a figure that may have several, or none: NAME, NAME_2 and so on.
#let plots(name, caption) = for each in study.figures.filter(each => each.name.trim(regex("_\\d+"), at: end) == name) {
  plot(each.name)[#if each.name != name [(Continued.)] #caption]
}

// A table labelled <tab-NAME>. `source` is the file of the view that it shows; `body` is a list of rows.
#let listing(name, caption, source: none, columns: auto, align: left, header: (), body, float: true) = {
  show figure: set block(breakable: true)
  [#figure(
    kind: table,
    caption: [#caption #origin(source)],
    placement: if float and body.len() <= 32 { auto },
    {
      set text(size: 8.5pt, hyphenate: false)
      set par(justify: false)
      table(
        columns: if columns == auto { header.len() } else { columns },
        align: align,
        stroke: none,
        inset: (x: 4pt, y: 3pt),
        table.hline(stroke: 0.7pt),
        table.header(..header.map(strong), table.hline(stroke: 0.4pt)),
        ..body.flatten(),
        table.hline(stroke: 0.7pt),
      )
    },
  )#label("tab-" + name)]
}

#let article(title: none, body) = {
  set document(title: title, date: none)
  set page(paper: "a4", margin: (x: (210mm - 6.3in) / 2, y: 24mm), numbering: "1")
  set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", region: "gb")
  set par(justify: true, leading: 0.58em, spacing: 0.95em)
  set heading(numbering: "1.1")
  set math.equation(numbering: "(1)")
  set figure(gap: 0.7em)
  set place(clearance: 1.4em)
  show heading: set block(above: 1.4em, below: 0.8em)
  show heading.where(level: 1): set text(size: 13pt)
  show heading.where(level: 2): set text(size: 11pt)
  show raw: set text(font: "DejaVu Sans Mono", size: 0.98em)
  show figure.where(kind: table): set figure.caption(position: top)
  show figure.caption: it => block(width: 100%, sticky: it.kind == table, align(left, text(size: 9pt)[
    *#it.supplement #context it.counter.display(it.numbering).* #it.body
  ]))
  body
}
