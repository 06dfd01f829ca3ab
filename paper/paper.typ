#import "style.typ": *
#show: article.with(title: "x")
#for f in study.figures [#plot(f.name)[x]]