from merger.questions import GENERAL


def test_there_are_fifty_questions_in_any_domain():
    assert len(set(GENERAL)) >= 50
