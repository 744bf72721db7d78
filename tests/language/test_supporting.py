from tests import small_domain

GRAMMAR = """
    template Note
        word: text
    phase domain
    rule main head:"storm" => Note(word = head)
    supporting rule detail head:"rain" => Note(word = head)
"""


def test_a_supporting_rule_acts_only_beside_a_main_one(tmp_path):
    extractor = small_domain.load(tmp_path, GRAMMAR)
    assert small_domain.made(extractor, "Rain fell.") == []
    assert small_domain.made(extractor, "Rain fell. A storm came.") == [
        {"word": ["Rain"]},
        {"word": ["storm"]},
    ]
