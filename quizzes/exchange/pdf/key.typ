// For staff: each version's key, its worked solutions, or both.

#import "text.typ": prose, rule, shade
#import "page.typ": *
#show: styled

#let key(version) = {
  let questions = version.items.map(item => item.questions).join()
  title("key", ([Version #code(version)], points(version.points)))
  set text(10pt)
  table(
    columns: (auto, 1fr, auto),
    align: (right, left, right),
    inset: (x: 0.7em, y: 0.5em),
    stroke: (x: none, y: 0.4pt + luma(190)),
    fill: (_, y) => if y == 0 { shade },
    table.header[*Question*][*Key*][*Points*],
    ..questions.map(question => (strong[#question.number], prose(question.key), question.points)).join(),
  )
}

#let solutions(version) = {
  title("worked solutions", ([Version #code(version)], points(version.points)))
  items-of(version, question => {
    block(width: 100%, fill: luma(245), inset: 0.7em, radius: 2pt, {
      set text(10pt)
      labelled(strong[Key], prose(question.key), indent: 2.6em)
      prose(question.explanation)
      if question.source != "" { par(hint(question.source)) }
    })
  })
}

#for version in exam.versions {
  pages-of(version, warning: [Not for students], {
    if "key" in exam.contents { key(version) }
    pagebreak(weak: true)
    if "solutions" in exam.contents { solutions(version) }
  })
}
