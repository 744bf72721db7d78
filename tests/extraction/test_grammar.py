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


def test_candidates_are_kept_from_a_policy_that_cannot_discard_them(tmp_path):
    more = """
    candidate rule hunch priority 1 head:("cloud" | "storm") => Note(word = "hunch")
    rule wind head:"wind" => candidate(Note(word = head))
    """
    extractor = small_domain.load(tmp_path, GRAMMAR + more)
    grammar, text = extractor.domain.grammar, "A cloud, a wind and a storm."
    assert small_domain.made(extractor, text) == [{"word": ["storm"]}]
    found = grammar.templates(grammar.read(text), candidates=True)
    assert [each.sources[0].rule for each in found] == ["hunch", "wind", "hunch"]


def test_a_rule_can_be_kept_to_the_opening_of_a_story(tmp_path):
    extractor = small_domain.load(tmp_path, GRAMMAR.replace("rule main", "rule main within 2"))
    assert small_domain.made(extractor, "Rain fell. It was May. A storm came.") == []
    assert small_domain.made(extractor, "It was May. A storm came. A storm left. Rain fell.") == [
        {"word": ["storm"]},
        {"word": ["Rain"]},
    ]
