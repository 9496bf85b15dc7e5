import pytest

from quizzes.exchange.inert_svg import inert

OPEN = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink">'
DRAWING = '<circle id="dot" r="4"/><use x:href="#dot"/><text>1 &lt; 2</text>'


def test_a_plain_drawing_is_left_as_it_is():
    svg = f'<?xml version="1.0"?>{OPEN}{DRAWING}<image href="data:image/png;base64,AA=="/></svg>'.encode()
    assert inert(svg) == svg


@pytest.mark.parametrize(
    ("before", "inside"),
    [
        ("", "<script>run()</script>"),
        ("", '<g onLoad="run()"/>'),
        ("", '<a x:href="javascript:run()"/>'),
        ("", '<a><set attributeName="href" to="javascript:run()"/></a>'),
        ("", '<image href="https://run.invalid/a.png"/>'),
        ("", '<h:script xmlns:h="http://www.w3.org/1999/xhtml">run()</h:script>'),
        ("", "<foreignObject><p>run()</p></foreignObject>"),
        ('<?xml-stylesheet type="text/xsl" href="run.xsl"?>', ""),
        ('<!DOCTYPE svg [<!ENTITY a "<script>run()</script>">]>', "&a;"),
        ('<!DOCTYPE svg [<!ATTLIST svg onload CDATA "run()">]>', ""),
    ],
)
def test_what_could_run_is_taken_out_and_the_drawing_stays(before, inside):
    svg = inert(f"{before}{OPEN}{DRAWING}{inside}</svg>".encode()).decode()
    assert "run" not in svg
    assert DRAWING in svg


@pytest.mark.parametrize("content", [b"", b"<svg", b'<html xmlns="http://www.w3.org/1999/xhtml"/>'])
def test_anything_else_is_no_figure(content):
    assert inert(content) is None
