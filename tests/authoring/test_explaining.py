import pytest

import cascade
from cascade.authoring.explaining import RuleExplainer, explain
from cascade.errors import InputError
from merger import Gated, WrapUp
from merger.policies.classifiers import Linear, Tree, TreeNode
from merger.policies.protocol import Action, Question
from merger.policies.wrapup.stage import StageId, StageKind

GRAMMAR = """\
import english
words Product = noun(toaster, kettle)
class Model
template Recall
    firm: text
    product: many text
phase parse
rule model priority 1 -> NG Model { head:"model" Number }
rule short_model -> NG Model { head:"model" Number }
rule mark priority 1 -> NG Model { head:"mark" }
rule long_mark -> NG Model { head:"mark" Number Number }
phase domain
rule recall
    clause(subject = firm:Organization, verb = verb(recall), object = what:Product)
    => Recall(firm = firm, product = what)
rule denial priority 2 "sadly" gap(3) head:VG[verb(recall)] => nothing
rule ban VG[verb(ban)] what:NG => Recall(product = what) if what[Product]
supporting rule fault what:Product VG[verb(fail)] => Recall(product = what)
candidate rule scrap VG[verb(scrap)] what:Product => Recall(product = what)
rule pull VG[verb(pull)] what:Product !followed_by("from") => Recall(product = what)
role maker [NG, Organization] for firm => Recall(firm = head)
rule lead within 1 VG[verb(sell)] what:Product => Recall(product = what)
"""
TWO = "Acme Corp. recalled toasters. Bolt Inc. recalled kettles."


def certain(bias):
    return Gated(Linear(bias, {}))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recalls")
    (folder / "domain.toml").write_text("format = 1\n")
    (folder / "rules.grammar").write_text(GRAMMAR)
    return folder


@pytest.fixture(scope="module")
def extractor(folder):
    return cascade.load(folder)


def why(extractor, rule, text):
    return "\n".join(RuleExplainer(extractor, rule).explain(text))


def test_the_explanation_runs_from_phrases_to_events(extractor):
    explanation = "\n".join(explain(extractor, TWO))
    expected = [
        "[Acme Corp.]Organization-NG [recalled]VG [toasters]NG",
        "[Acme Corp. recalled toasters]recall",
        "rules.grammar:13",
        "T1 with T2: refused, firm:",
        "Recall, from T2",
        'product = "kettles"  <- recall',
    ]
    places = [explanation.index(each) for each in expected]
    assert places == sorted(places)


def test_sentences_with_no_match_are_shown_on_request(extractor):
    text = TWO + " It rained. It snowed."
    assert "rained" not in "".join(explain(extractor, text))
    assert "rained" in "".join(explain(extractor, text, everything=True))


def test_an_empty_story(extractor):
    assert list(explain(extractor, ""))[-2:] == ["Events", "  none"]
    assert "nothing comes near" in why(extractor, "recall", "")


@pytest.mark.parametrize(
    ("rule", "text", "said"),
    [
        ("recall", "Acme Corp. withdrew toasters.", ["`verb = verb(recall)`", ":14", '"withdraw"']),
        ("recall", "Toasters were withdrawn by Acme Corp.", ['fails on "were withdrawn"']),
        ("recall", "Acme Corp. recalled 30 cars.", ["`object = what:Product`", "Vehicle"]),
        ("recall", "Zorblat recalled toasters.", ["captured no `firm`", 'fails on "Zorblat"']),
        ("recall", "Acme Corp. recalled, sadly, the toasters.", ['not allow ", sadly,"']),
        ("recall", "It rained. Acme Corp. recalled cars.", ["Nearest miss, in sentence 2"]),
        ("recall", "Acme Corp. recalled.", ["`object = what:Product`", "finds nothing"]),
        ("recall", "It rained all day.", ["nothing comes near"]),
        ("recall", "Sadly, Acme Corp. recalled toasters.", ["Outranked", "denial", ":16"]),
        ("recall", TWO, ["made T1", "made T2"]),
        ("recall", "Acme Corp. recalled a toaster tray.", ['"toaster" is inside "a toaster tray"']),
        ("denial", "Sadly, they recalled it.", ["only blocks"]),
        ("ban", "They banned cars.", ["action made nothing", 'what = "cars"']),
        ("fault", "The toasters failed.", ["supporting rule"]),
        (
            "lead",
            "It rained. They sold kettles.",
            ["Sentence 2", "Not used: it acts only within 1"],
        ),
        ("lead", "They sold kettles. It rained.", ["It fired, and made T1"]),
        ("scrap", "They scrapped the toasters.", ["takes no candidates"]),
        ("pull", "They pulled toasters from shops.", ['`!followed_by("from")`', "does not hold"]),
        ("model", "They sell model 7.", ["it fired, and made [model 7]"]),
        ("model", "They sell model cars.", ["`Number`", 'fails on "cars"']),
        ("short_model", "They sell model 7.", ["outranked by model", "higher priority"]),
        ("mark", "They sell mark 7 8.", ["outranked by long_mark", "is longer"]),
        ("maker", "Acme Corp. grew.", ["rates no roles", '"Acme Corp." could play it, but']),
    ],
)
def test_what_became_of_a_rule(extractor, rule, text, said):
    explanation = why(extractor, rule, text)
    assert [each for each in said if each not in explanation] == [], explanation


def test_a_model_that_refuses(folder):
    explanation = explain(cascade.load(folder, certain(-9)), "Acme Corp. recalled toasters. " * 2)
    assert "  T1 with T2: refused, the model refused it (p = 0.00)" in explanation


def test_a_tree_gives_its_whole_path_and_weights_only_the_largest(folder):
    questions = ["subsumed", "same-rule", "same-trigger", "same-paragraph"]
    root = TreeNode(0.9)
    for question in reversed(questions):
        root = TreeNode(0.5, question, root, TreeNode(0.1))
    linear = Linear(0, {question: 4 - n for n, question in enumerate(questions)})

    def explanation(classifier, **options):
        extractor = cascade.load(folder, Gated(classifier))
        return "".join(explain(extractor, "Acme Corp. recalled toasters. " * 2, **options))

    assert "; ".join(questions) in explanation(Tree(root))
    assert "same-trigger +2.00)" in explanation(linear)
    assert "same-paragraph +1.00)" in explanation(linear, everything=True)


def test_a_template_that_the_policy_discards(folder):
    extractor = cascade.load(
        folder,
        WrapUp(
            {StageId(StageKind.TEMPLATE_FILTER): {Question(Action.DISCARD, "Recall"): certain(9)}}
        ),
    )
    assert "  T1, template filter: discard Recall (p = 1.00)" in explain(extractor, TWO)
    assert "The policy discarded it" in why(extractor, "recall", TWO)


def test_an_unknown_rule(extractor):
    with pytest.raises(InputError, match="Did you mean 'recall'"):
        RuleExplainer(extractor, "recal")


def test_the_explanation_says_when_a_match_is_too_late(extractor):
    explanation = explain(extractor, "Acme Corp. sold toasters. Bolt Inc. sold kettles.")
    first, second = (line for line in explanation if "]lead" in line)
    assert first.endswith("]lead") and second.endswith("(not used: past the rule's `within 1`)")
