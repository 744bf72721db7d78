"""The annotate phase, and phrases that are set aside."""

from tests import small_domain as d


def made(tmp_path, grammar, text):
    extractor = d.load(tmp_path, d.joined("template T v: many text", grammar))
    return [each["v"] for each in d.made(extractor, text)]


def test_tags_go_on_the_head_by_priority_and_later_passes_see_them(tmp_path):
    grammar = """
        feature size = small | large
        class odd, beside
        phase annotate
        rule big priority 1 -> large { "big" head:"box" }
        rule plain -> small odd { head:"box" }
        phase annotate 2
        rule next -> beside { large head:any }
        phase domain
        rule r head:(odd | beside) => T(v = [head, head.size])
    """
    found = made(tmp_path, grammar, "box lid big box top")
    assert found == [["box", "small"], ["box", "large"], ["top"]]


def test_parts_come_from_the_best_rule_that_captures_them(tmp_path):
    grammar = """
        phase annotate
        rule left { holder:any "holds" head:"box" }
        rule right priority 1 { head:"box" "of" holder:any }
        phase domain
        rule r head:"box" => T(v = head.holder)
    """
    text = "ann holds box of tom and eve holds box and box"
    assert made(tmp_path, grammar, text) == [["tom"], ["eve"]]


def test_a_phrase_that_is_set_aside_is_out_of_the_sentence_and_can_be_read(tmp_path):
    grammar = """
        class Note
        phase preprocess
        rule note -> nothing Note { "[" word:any "]" }
        rule noise -> nothing { "um" }
        phase domain
        rule r "a" head:"box" => T(v = set_aside(1).word)
    """
    assert made(tmp_path, grammar, "a [ red ] um box") == [["red"]]
