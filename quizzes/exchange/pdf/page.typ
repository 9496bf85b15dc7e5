// What the students' file, the key and the solutions share.

#import "text.typ": prose, rule

#let exam = json(bytes(sys.inputs.exam))
#let quiet = luma(70)

#let styled(body) = {
  set document(title: exam.title, date: none)
  set text(font: ("Libertinus Serif", ..exam.fonts), size: 11pt, hyphenate: false)
  set par(leading: 0.6em, spacing: 0.85em)
  set list(indent: 0.4em)
  show raw: set text(font: "DejaVu Sans Mono", size: 1.02em)
  show math.equation: set text(font: ("New Computer Modern Math", "Libertinus Serif", ..exam.fonts), weight: 450)
  // So that a tall formula makes room for itself in its line.
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  set page(paper: exam.paper, margin: (x: 2cm, top: 2.3cm, bottom: 2cm))
  body
}

#let code(version) = text(font: "DejaVu Sans Mono", weight: "bold", tracking: 0.12em, version.code)
#let points(amount) = amount + if amount == "1" { " point" } else { " points" }
#let hint(body) = text(9.5pt, fill: quiet, style: "italic", body)

// The pages of one version, each with its code and numbered from 1.
#let pages-of(version, warning: none, body) = {
  let (start, end) = (label("start-" + version.code), label("end-" + version.code))
  set page(
    header: {
      set text(9.5pt)
      grid(
        columns: (1fr, auto), inset: (bottom: 5pt), stroke: (bottom: rule), align: bottom,
        if warning == none { exam.short_title } else [*#warning* · #exam.short_title],
        [Version #code(version)],
      )
    },
    footer: context {
      let before = locate(start).page() - 1
      let (number, count) = (here().page() - before, locate(end).page() - before)
      align(center, text(9.5pt, fill: quiet, if number > count [Blank page] else [Page #number of #count]))
    },
  )
  [#metadata(none)#start]
  body
  [#metadata(none)#end]
  if exam.two_sided { pagebreak(to: "odd", weak: true) }
}

#let title(kind, facts) = block(below: 1.2em, {
  if exam.course != "" { block(below: 0.8em, text(fill: quiet, exam.course)) }
  block(below: 0.8em, text(17pt, weight: "bold", exam.title + if kind != none { ": " + kind }))
  facts.join(" · ")
})

// Grids would do, but each one inside another doubles the time that Typst takes.
#let labelled(label, body, indent: 1.7em, ..spacing) = block(width: 100%, inset: (left: indent), ..spacing, {
  block(sticky: true, spacing: 0pt, place(dx: -indent, label))
  body
})

// A text is kept on one page, unless it may be so tall that the page before it would be left half empty.
#let is-tall(lines) = lines > 32

#let options-of(question) = {
  let options = question.options.map(option => labelled(strong(option.letter), prose(option.text), below: 0.7em))
  if question.columns == 1 { options.join() } else {
    grid(columns: (1fr,) * question.columns, row-gutter: 0.7em, column-gutter: 0.8em, ..options)
  }
}

#let asked(question) = {
  prose(question.stem)
  if "prompts" in question {
    let prompts = question.prompts.enumerate(start: 1).map(((index, each)) => labelled([(#index)], prose(each)))
    grid(columns: question.shares.map(share => share * 1fr), column-gutter: 1.5em, prompts.join(), options-of(question))
  } else if question.kind != "true_false" and question.options != () {
    options-of(question)
  }
}

// Sections, problems and questions in order. `after` gives what follows each question.
#let items-of(version, after) = for item in version.items {
  if item.heading != "" { block(above: 1.8em, sticky: true, text(13pt, weight: "bold", item.heading)) }
  if item.instructions != () { block(sticky: true, prose(item.instructions)) }
  let is-problem = item.data != none
  let keeps-whole = not is-tall(item.lines + item.questions.map(question => question.lines).sum())
  if is-problem {
    let (first, last) = (item.questions.first().number, item.questions.last().number)
    block(
      above: 1.8em, width: 100%, stroke: (left: 1.5pt + luma(150)), inset: (left: 0.9em, y: 0.2em),
      breakable: is-tall(item.lines), sticky: true,
      { par(strong[For questions #first to #last]); prose(item.data) },
    )
  }
  for question in item.questions {
    block(
      above: if is-problem { 1.2em } else { 1.7em }, width: 100%, inset: (left: 2.2em, right: 4em),
      breakable: is-tall(question.lines), sticky: keeps-whole and question.number != item.questions.last().number,
      {
        block(width: 100%, sticky: true, spacing: 0pt, {
          place(dx: -2.2em, strong[#question.number.])
          place(right, dx: 4em, text(9pt, fill: quiet, points(question.points)))
        })
        asked(question)
        after(question)
      },
    )
  }
}
