import pytest

from quizzes.kinds.typed import Accepted
from tests.support.generating import asked, outcome

SPANISH = {
    "perro": "dog",
    "llave": "key",
    "lluvia": "rain",
    "ventana": "window",
    "queso": "cheese",
    "caballo": "horse",
    "zapato": "shoe",
    "cuchara": "spoon",
}
ENGLISH = {
    "router": "packet forwarder",
    "latency": "transmission delay",
    "firewall": "traffic filter",
    "cookie": "browser token",
    "cache": "fast store",
}


def typed(cards, front, back, form):
    [question] = asked(cards | {front: back}, form, front)
    return question.accepted


@pytest.mark.parametrize(
    ("front", "back", "right", "waiting"),
    [
        ("el/la estudiante", "student", ["el estudiante", "La estudiante"], ["el", "la"]),
        ("el/la profesor/a", "teacher", ["el profesor", "la profesora"], ["la profesor", "a"]),
        ("cansado/a", "tired", ["cansado", "cansada"], ["a"]),
        ("acteur/trice", "performer", [], ["trice"]),
        ("coche/carro", "car", ["coche", "carro"], []),
        ("entrada/salida", "entrance/exit", [], ["entrada", "salida"]),
        ("TCP/IP", "protocol suite", ["tcp/ip", "TCP / IP"], ["TCP", "IP"]),
        ("km/h", "speed unit", ["km / h"], ["km", "h"]),
        ("y/o", "either or both", [], ["y", "o"]),
        ("dilema sesgo/varianza", "error balance", [], ["dilema sesgo", "varianza"]),
    ],
)
def test_half_of_a_word_with_a_slash_is_right_only_if_it_is_a_whole_translation(front, back, right, waiting):
    accepted = typed(SPANISH, front, back, "short_term")
    assert {outcome(accepted, each) for each in (front, *right)} == {"right"}
    assert [outcome(accepted, each) for each in waiting] == ["waits"] * len(waiting)


@pytest.mark.parametrize(
    ("front", "back", "right", "waiting"),
    [
        ("cuenta", "bill/account", ["bill", "account"], []),
        ("llamar", "to dial/call", ["to dial", "to call", "call"], []),
        ("cansado/a", "tired/weary", ["tired", "weary"], []),
        ("entrada/salida", "entrance/exit", [], ["entrance", "exit"]),
        ("velocidad", "km/h", [], ["km", "h"]),
        ("velocidad", "miles/hour", [], ["miles", "hour"]),
        ("conjunción", "and/or", [], ["and", "or"]),
        ("dilema", "bias/variance trade-off", ["Bias/variance tradeoff"], ["bias", "variance trade-off"]),
    ],
)
def test_half_of_a_meaning_with_a_slash_is_right_only_if_it_is_a_whole_one(front, back, right, waiting):
    accepted = typed(SPANISH, front, back, "short_meaning")
    assert {outcome(accepted, each) for each in (back, *right)} == {"right"}
    assert [outcome(accepted, each) for each in waiting] == ["waits"] * len(waiting)


@pytest.mark.parametrize("term", ["TCP/IP", "master/replica", "bias/variance trade-off"])
def test_outside_translations_half_of_a_term_waits_for_the_instructor(term):
    accepted = typed(ENGLISH, term, "design pattern", "short_term")
    assert [outcome(accepted, each) for each in (term, *term.split("/"))] == ["right", "waits", "waits"]


def test_a_term_with_a_slash_and_its_half_do_not_share_their_meanings():
    cards = ENGLISH | {"km": "distance unit", "km/h": "speed measure"}
    [speed], [distance] = (asked(cards, "short_meaning", front) for front in ("km/h", "km"))
    assert (speed.accepted.answers, distance.accepted.answers) == (("speed measure",), ("distance unit",))


@pytest.mark.parametrize(("key", "text"), [("MB/s", "Mb/s"), ("mass/volume", "mass volume")])
def test_a_unit_keeps_its_capitals_and_a_quotient_its_slash(key, text):
    assert outcome(Accepted((key,)), text) == "waits"
