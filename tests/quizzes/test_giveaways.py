from quizzes.giveaways import Pooled, clashing_subjects


def choice(stem, key):
    return {
        "kind": "choice",
        "stem": stem,
        "options": [{"text": key, "correct": True}, {"text": "Other", "correct": False}],
    }


def test_a_question_that_names_a_typed_answer_or_covers_a_subject_clashes():
    questions = [
        Pooled("xylem", [], {"kind": "short", "stem": "What carries water up?", "answers": ["xylem"]}),
        Pooled("lignin", [], choice("What stiffens the walls of xylem?", "Lignin")),
        Pooled("root", [], choice("What anchors a plant?", "Root")),
        Pooled("hair", [], choice("How does a root take in nitrate?", "Active transport")),
        Pooled("leaf", ["root"], {"kind": "matching", "stem": "Match them.", "pairs": []}),
    ]
    assert clashing_subjects(questions) == {
        "xylem": ["lignin"],
        "lignin": ["xylem"],
        "leaf": ["root"],
        "root": ["leaf"],
    }


def test_a_stem_that_explains_another_questions_key_clashes():
    questions = [
        Pooled("stoma", [], choice("Which pore lets gases into leaves?", "Stoma")),
        Pooled("guard", [], choice("A stoma lets gases into leaves. What closes this pore?", "Guard cells")),
    ]
    assert clashing_subjects(questions) == {"guard": ["stoma"], "stoma": ["guard"]}
