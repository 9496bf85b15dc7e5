// The students' file. Its data holds no key.

#import "text.typ": prose, rule
#import "page.typ": *
#show: styled

#let hints = (
  multiple: [Mark every option that applies. A wrong one cancels part of the credit.],
  true_false: [True or false?],
  matching: [Give each number its letter.],
  ordering: [Write the letters in order, from first to last.],
  essay: [Write your answer on the answer sheet.],
)

#let bubble(letter, radius: 50%) = box(inset: (y: 1.15mm), box(
  width: 5.2mm, height: 5.2mm, radius: radius, stroke: rule,
  align(center + horizon, text(8pt, fill: quiet, letter)),
))
#let field(width, label: none) = box(
  width: width, height: 7.5mm, stroke: rule, radius: 1pt, inset: 2pt,
  align(top + left, text(7pt, fill: quiet, label)),
)

#let fields-of(question) = {
  let kind = question.kind
  let letters = question.options.map(option => option.letter)
  let places(count, width) = range(1, count + 1).map(place => field(width, label: [#place]))
  let fields = if kind == "choice" { letters.map(bubble) }
    else if kind == "multiple" { letters.map(bubble.with(radius: 1pt)) }
    else if kind == "true_false" { ("T", "F").map(bubble) }
    else if kind == "matching" { places(question.prompts.len(), 9mm) }
    else if kind == "ordering" { places(letters.len(), 9mm) }
    else if kind == "cloze" { places(question.gap_count, 100%) }
    else if kind == "numeric" { (field(42mm),) }
    else if kind == "essay" { (box(height: 7.5mm, align(horizon, hint[Use the lines below.])),) }
    else { (field(100%),) }
  set par(leading: 1.2mm)
  fields.join(h(1.6mm, weak: true) + sym.zws)
}

#let blank(label) = grid(columns: (auto, 1fr), column-gutter: 0.5em, align: bottom, label, line(length: 100%, stroke: rule))

#let answer-sheet(version) = {
  let questions = version.items.map(item => item.questions).join()
  grid(
    columns: (1fr, auto), align: horizon,
    text(17pt, weight: "bold")[Answer sheet],
    box(stroke: 1pt, inset: 7pt)[Version #text(15pt, code(version))],
  )
  v(1.2em)
  grid(columns: (3fr, 2fr), column-gutter: 1.5em, blank[Name], blank[Student number])
  v(0.3em)
  par(hint[Fill one circle, or every square that applies. Write in the boxes. To change an answer, cross it out.])
  let rows = questions.map(question => block(breakable: false, spacing: 2mm, inset: (left: 2.4em), {
    place(dx: -2.4em, box(width: 1.8em, height: 7.5mm, align(right + horizon, strong[#question.number])))
    fields-of(question)
  }))
  for page-of-rows in rows.chunks(42) {
    let halves = page-of-rows.chunks(calc.ceil(page-of-rows.len() / 2))
    columns(2, gutter: 1.5em, halves.map(half => half.join()).join(colbreak()))
  }
  for question in questions.filter(question => question.kind == "essay") {
    block(breakable: false, above: 1.6em, {
      [*Question #question.number* #h(1.5em) #hint[Name #box(width: 14em, line(length: 100%, stroke: rule))] #h(1fr) #hint[For the marker: #box(width: 3em, line(length: 100%, stroke: rule)) of #points(question.points)]]
      grid(columns: (1fr,), rows: (8.5mm,) * 12, stroke: (bottom: 0.4pt + luma(150)), ..([],) * 12)
    })
  }
}

#for version in exam.versions {
  pages-of(version, {
    let count = version.items.last().questions.last().number
    title(none, (
      if count == 1 [1 question] else [#count questions],
      points(version.points),
      ..if exam.minutes != none { ([#exam.minutes minutes],) },
    ))
    block(above: 1.8em, below: 1.2em, grid(columns: (3fr, 2fr), column-gutter: 1.5em, blank[Name], blank[Student number]))
    prose(exam.instructions)
    let has-numbers = version.items.any(item => item.questions.any(question => question.kind == "numeric"))
    par(hint[
      Give your answers on the answer sheet at the end. Only that sheet is marked.
      #if has-numbers and not exam.allows_expressions [Work each number out: a sum or a formula is not accepted.]
    ])
    items-of(version, question => {
      if question.kind in hints and not question.says_how { par(hint(hints.at(question.kind))) }
    })
    pagebreak(to: if exam.two_sided { "odd" })
    answer-sheet(version)
  })
}
