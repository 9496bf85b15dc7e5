// Sets the lists that text_tree.py makes. A string is only ever placed, never read as markup.

#import "mathematics.typ": formula

#let rule = 0.5pt + luma(90)
#let shade = luma(240)

// One that is a little too wide is shrunk. One that is much too wide is broken into lines.
#let equation(body) = layout(room => {
  let whole = math.equation(block: true, body)
  let width = measure(whole).width
  if width <= room.width { whole }
  else if width * 0.7 <= room.width { scale(room.width / width * 100%, reflow: true, box(width: width, whole)) }
  else { par(math.equation(math.display(body))) }
})

#let picture(name) = context {
  let size = measure(image(name))
  let factor = calc.min(1, 13cm / size.width, 8cm / size.height)
  box(image(name, width: size.width * factor))
}

#let line-of(nodes) = {
  []
  for node in nodes {
    let kind = node.first()
    if kind == "words" {
      let words = text(node.at(1))
      if node.at(2) { words = strong(words) }
      if node.at(3) { emph(words) } else { words }
    } else if kind == "math" {
      math.equation(formula(node.at(1)))
    } else if kind == "code" {
      raw(node.at(1))
    } else if kind == "gap" {
      box(width: 5em, stroke: (bottom: 0.5pt), outset: (bottom: 2pt), align(center, text(0.85em, node.at(1))))
    } else if kind == "picture" {
      picture(node.at(1))
    } else {
      linebreak()
    }
  }
}

// A table that would be too wide, however its lines were broken, gets smaller type.
#let table-of(rows, narrowest, is-prose) = {
  let (ems-needed, ems-in-a-line) = (narrowest * 0.55 + is-prose.len() * 1.2, 37)
  set text(size: calc.min(0.95, ems-in-a-line / ems-needed) * 1em, number-width: "tabular")
  table(
    columns: is-prose.len(),
    stroke: rule,
    inset: (x: 0.6em, y: 0.45em),
    fill: (_, y) => if y == 0 { shade },
    align: (x, _) => horizon + if is-prose.at(x) { left } else { right },
    table.header(..rows.first().map(cell => strong(line-of(cell)))),
    ..rows.slice(1).join(default: ()).map(line-of),
  )
}

#let prose(nodes) = {
  []
  for node in nodes {
    let kind = node.first()
    if kind == "paragraph" {
      if node.at(2) {
        block(width: 100%, align(right, { set text(dir: rtl); par(line-of(node.at(1))) }))
      } else { par(line-of(node.at(1))) }
    } else if kind == "list" {
      let items = ()
      for item in node.at(1) { items.push(prose(item)) }
      if node.at(2) == none { list(..items) } else { enum(start: node.at(2), ..items) }
    } else if kind == "code" {
      block(width: 100%, fill: shade, inset: 0.6em, radius: 2pt, raw(node.at(1), block: true))
    } else if kind == "equation" {
      align(center, equation(formula(node.at(1))))
    } else if kind == "table" {
      table-of(..node.slice(1))
    } else if kind == "figure" {
      block(picture(node.at(1)))
    }
  }
}
