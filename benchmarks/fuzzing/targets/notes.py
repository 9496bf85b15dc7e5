"""Notes as text, the checks on a card, and a question's Markdown."""

import json
from zlib import crc32

from benchmarks.fuzzing.target import Target, tokens
from quizzes.exchange.to_html import plain_text
from quizzes.library.check.formula_reading import has_prose
from quizzes.library.check.formulas import formulas_for
from quizzes.library.recognise import MAX_CHARS_READ, senses
from quizzes.markup import figures_as_words, to_html
from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.checks import check_card
from quizzes.notes.layouts import LAYOUT_LABELS
from quizzes.notes.plain import without_markdown
from quizzes.notes.read import read_notes
from quizzes.notes.related import with_relation_flags
from quizzes.notes.structure import items_of
from quizzes.notes.terms import aliases_of

MARKDOWN = r"* ** _ ` ``` $ $$ \ \( \) \[ \] ( ) [ ] ![ ]( { } < > | --- -␣ 1.␣ #␣ & ~ ^"
_PROSE = "A Word the␣ is␣ or␣ and␣ e.g.␣ also␣called␣ see␣ figure␣ not␣ . , ; : ? ! - – ' \" / + = … 水 。 é"
_LAYOUTS = [
    "Q: Why do rivers bend?\nA: The outer bank wears away.\n\n"
    "Q: Which is a rock?\na) Tor\nb) Fog\nAnswer: a\n",
    "1. Why do tides turn?\n2. How do dunes move?\nAnswers\n1. The Earth spins.\n2. Wind lifts the sand.\n",
    "---\ntitle: Land\n---\n# Land\n## Mesa\nA flat hill.\n## What is $x$?\n"
    "```\nx = 1\n```\n**Tor**\nA rock.\n",
    "Mesa\n?\nA flat hill.\n---\nTor\n. . .\nA bare rock.\n---\nFen\n%\nA marsh.\n",
    "| Term | Definition |\n|---|---|\n| Mesa | A flat hill |\n| Tor | A rock<br>on a hill |\n",
    'id,term,definition,topic\n1,Mesa,"A flat,\nsteep hill",Land\n2,Tor,A rock,Land\n3,Fen,A marsh,Water\n',
    "#separator:tab\n#html:true\n#deck column:3\nMesa\t<b>A hill</b>\tA::B\n"
    "A {{c1::tor::rock}} is bare\t\tA\n",
    "Mesa\n: A flat hill\n\nTor\n: A bare rock\n\nFen\n    A marsh\n",
    "1. Mesa: a flat hill\n2. Tor (crag) - a bare rock\n- **Fen** a marsh\nBog -> wet ground\nv = d / t\n",
    "Why do rivers bend? The outer bank wears away.\nHow do dunes move? Wind lifts the sand.\n",
    "Mesa,a flat hill;Tor,a bare rock;Fen,a marsh;Bog,wet ground",
    "Rocks\nBasalt\n• Dark rock\n  ◦ Has small crystals\nGranite\n• Pale rock\n• Has large crystals\n",
    "Mesa\nA flat hill.\n\nTor\nA bare rock.\n\nFen\n$$\nx^2\n$$\n",
    "Mesa\nA flat hill, also called a table.\nTor\nA bare rock.\nFen\nA low marsh.\nTor\nA high rock.\n",
    "A spit is a ridge of sand. It grows along a coast. A bar is a spit that closes a bay.\n",
    "Land\n====\n<details><summary>What is a tor?</summary>\nA rock.\n"
    "</details>\n> Fen: a marsh <!-- x -->\n",
]
_CARDS = [
    "What is a mode (Mo) in statistics?\nThe commonest value, also called the peak; e.g. 3 in 1, 3, 3.",
    "Speed\nIt is d / t + w, as in the figure above: ![A graph](absent) and `code` or $\\frac{d}{t}$.",
    "Name the steps\nThere are three:\n1. Boil (gently)\n2. Cool\n- Synonyms: stew, simmer",
]


def read_as_uploaded(data: bytes, name: str, layout: str | None = None) -> None:
    for card in with_relation_flags(read_notes(data, name, layout=layout).cards):
        json.dumps(card.to_json(), ensure_ascii=False).encode()


def layouts() -> Target:
    def read(text: str) -> None:
        read_as_uploaded(text.encode(), "notes.txt")
        # The start decides, so that a longer repetition is read in the same layout.
        picked = list(LAYOUT_LABELS)[crc32(text[:60].encode()) % len(LAYOUT_LABELS)]
        try:
            read_as_uploaded(text.encode(), "notes.txt", picked)
        except UnreadableNotes:
            return

    own = (
        "Q:␣ A:␣ a)␣ •␣ :␣ ␣-␣ -> ⏎⏎ Term№ Why№? Term№:␣it␣is {{c1:: }} :: <b> <br> <!-- --> <summary> % ==="
    )
    frames = [
        "§",
        "§x",
        "Mesa: §x\nTor: a rock\n",
        "Q: §x\nA: §x\n",
        "## §x\n§x\n",
        "a\t§x\nb\tc\n",
        "| a | b |\n|-|-|\n| §x",
    ]
    return Target(read, (UnreadableNotes,), _LAYOUTS, tokens(f"{MARKDOWN} {_PROSE} {own}"), frames)


def checks() -> Target:
    def read(text: str) -> None:
        front, _, back = without_markdown(text).partition("\n")
        check_card(front, back)
        aliases_of(front, back)
        items_of(back)

    frames = ["Tor\n§", "Tor\n§x", "§x\nA rock.", "Tor\na / §x", "What is §?\nA §."]
    return Target(read, (), _CARDS, tokens(f"{MARKDOWN} {_PROSE} above␣ this␣ Synonyms: a.k.a.␣"), frames)


def course_check() -> Target:
    concepts = [*senses("Precision", ()), *senses("F1 score", ())]

    def read(back: str) -> None:
        has_prose(back)
        for concept in concepts:
            list(formulas_for(concept, back[:MAX_CHARS_READ]))

    seeds = [
        "TP / (TP + FP), or true positives divided by predicted positives",
        r"$F_1 = \frac{2 \cdot \text{precision} \times recall}{precision + recall}$",
        "It is 1 - FP/(TP+FP) x 100%, where P = 2PR/(P+R)^2",
    ]
    own = (
        r"TP FP P R N precision recall total␣ positives / + - * ^ ( ) = % . \frac{ }{ } \text{ or␣ 9 /P +N +R"
    )
    return Target(read, (), seeds, tokens(own), ["§", "TP/(§)", "§TP/(TP+FP)", "TP/(TP+FP)§"], size=1000)


def markup() -> Target:
    def read(text: str) -> None:
        to_html.__wrapped__(text).encode()
        figures_as_words(text)
        plain_text(text)

    seeds = [
        "**Bold**, *slanted*, `code` and 2*3*4 with $\\frac{a}{b^2}$\n\n$$\\sum_{i=1}^n \\abs{x_i}$$\n",
        "| a | b |\n|---|--:|\n| 1 | $\\begin{matrix}1&2\\\\3&4\\end{matrix}$ |\n\n"
        "1. One\n   - Two\n```\nx\n```\n",
        f"![A tor](/pictures/{'a' * 64})\n\n![A plot](data:image/svg+xml;base64,PHN2Zy8+)\n",
    ]
    tex = r"\frac \sqrt \left( \right) \abs{ \text{ \begin{matrix} \end{matrix} \\ x^ x_ ' \not \substack{"
    tex += r" \bigl \mathopen \langle \{ \color{red} \def\a{ \a %"
    return Target(
        read, (), seeds, tokens(f"{MARKDOWN} {tex}"), ["§", "$x§x$", "$$§$$", "|a|\n|-|\n§"], size=4000
    )
