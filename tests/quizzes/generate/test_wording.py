from quizzes.generate.wording import uniform


def test_options_all_get_a_capital_unless_case_is_part_of_the_word():
    assert uniform(["acid", "Base", "pH", "mRNA"], glosses=False) == ["Acid", "Base", "pH", "mRNA"]
    assert uniform(["dog", "cat"], glosses=True) == ["dog", "cat"]
    assert uniform(["dog", "Monday"], glosses=True) == ["Dog", "Monday"]
