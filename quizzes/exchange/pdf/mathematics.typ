// Sets the lists that math_tree.py makes.

#let wrappers = (
  display: math.display, inline: math.inline, fenced: math.lr, struck: math.cancel, hidden: hide,
  overline: math.overline, underline: math.underline, overbrace: math.overbrace, underbrace: math.underbrace,
  overbracket: math.overbracket, underbracket: math.underbracket,
)
#let alignments = (left: left, center: center, right: right)
#let sign(character) = [#symbol(character)]

#let formula(node) = {
  let kind = node.first()
  let first = node.at(1)
  if kind == "row" {
    []
    for each in first { formula(each) }
  } else if kind == "symbol" {
    if node.at(2) == none { sign(first) } else { math.class(node.at(2), sign(first)) }
  } else if kind in ("number", "name") {
    math.upright(text(first))
  } else if kind == "upright" {
    math.upright(sign(first))
  } else if kind == "operator" {
    math.class("relation", text(first))
  } else if kind == "text" {
    let words = math.upright(text(first))
    if "i" in node.at(2) { words = math.italic(text(first)) }
    if "code" in node.at(2) { words = math.mono(words) }
    if "b" in node.at(2) { math.bold(words) } else { words }
  } else if kind == "space" {
    h(first * 1em)
  } else if kind == "primes" {
    math.primes(first)
  } else if kind == "big" {
    math.stretch(sign(first), size: node.at(2) * 1em)
  } else if kind == "middle" {
    math.mid(sign(first))
  } else if kind in wrappers {
    wrappers.at(kind)(formula(first))
  } else if kind == "boxed" {
    box(stroke: 0.5pt, inset: (x: 0.25em), outset: (y: 0.3em), math.equation(formula(first)))
  } else if kind == "fraction" {
    math.frac(formula(first), formula(node.at(2)))
  } else if kind == "stack" {
    math.vec(delim: none, formula(first), formula(node.at(2)))
  } else if kind == "root" {
    math.root(if node.at(2) != none { formula(node.at(2)) }, formula(first))
  } else if kind == "accent" {
    math.accent(formula(first), node.at(2))
  } else if kind == "table" {
    let cells = ()
    for cell in node.at(2) {
      let body = formula(cell.body)
      // The empty box gives a relation at the start of a cell its space.
      if cell.padding.left == 0 { body = math.class("normal", box()) + body }
      cells.push(grid.cell(
        math.equation(if node.at(3) { math.display(body) } else { body }),
        align: alignments.at(cell.align) + horizon,
        stroke: cell.rules.map(side => (side, 0.5pt)).to-dict(),
        inset: (y: 0.3em, left: cell.padding.left * 1em, right: cell.padding.right * 1em),
      ))
    }
    box(baseline: 50% - 0.25em, {
      set text(top-edge: "bounds", bottom-edge: "bounds")
      set par(leading: 0pt)
      grid(columns: first, ..cells)
    })
  } else {
    let base = formula(first)
    let attached = (:)
    for (place, each) in node.at(2) { attached.insert(place, formula(each)) }
    if kind == "limits" { base = math.limits(base) } else if kind == "scripts" { base = math.scripts(base) }
    math.attach(base, ..attached)
  }
}
