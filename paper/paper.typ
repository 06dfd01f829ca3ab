#import "style.typ": *

#let title = [Selective attention in evolved networks, and the theory of detection that measures it]
#show: article.with(title: title)

#align(center)[
  #text(size: 17pt, weight: "bold", hyphenate: false, par(justify: false, title))

  #text(size: 11.5pt)[A replication of Feher da Silva, Caticha and Baldo, and of Tanner and Swets]

  The evosdt contributors #h(0.6em) · #h(0.6em) Study #raw(study.name)
]

#include "sections/summary.typ"
#include "sections/introduction.typ"
#include "sections/methods.typ"
#include "sections/results.typ"
#include "sections/robustness.typ"
#place.flush()
#include "sections/detection.typ"
#place.flush()
#include "sections/animals.typ"
#place.flush()
#if "facts/user_data.json" in study.origins { include "sections/user-data.typ" }
#include "sections/discussion.typ"

#bibliography("references.bib", title: "References", style: "ieee")

#include "sections/appendix.typ"
