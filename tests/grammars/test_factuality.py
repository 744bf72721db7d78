"""What general English says of whether an event happens, and which rules then act."""

import pytest

from tests import small_domain as d

GRAMMAR = """
    import english
    words Recalling < Nominal = noun(recall)
    template Recall
        status: text
    phase domain
    rule recall
        clause(subject = NG, verb = {}, noun = Recalling, object = NG) {}
        => Recall(status = head.factuality)
"""
CASES = {
    "asserted": [
        "Acme Corp. recalled toasters.",
        "Acme Corp., pleasing analysts, said it had recalled toasters.",
        "Acme Corp. was forced to recall toasters.",
        "Acme Corp. did not explain the recall of toasters.",
        "Bolt Inc. did not comment, but Acme Corp. recalled toasters.",
        "Shares may fall after Acme Corp. recalled toasters.",
        "Analysts said Acme Corp. recalled toasters.",
        "Acme Corp., which recalled toasters, may be sold, sources said.",
    ],
    "planned": [
        "Acme Corp. will recall toasters.",
        "Acme Corp. said it would recall toasters.",
        "Acme Corp. has agreed to recall toasters.",
        "They discussed the planned recall of toasters.",
    ],
    "rumoured": [
        "Acme Corp. is recalling toasters, two people familiar with the matter said.",
        "Sources told the paper that Acme Corp. will recall toasters.",
        "Acme Corp. reportedly recalled toasters.",
    ],
    "demanded": [
        "Senators urged Acme Corp. to recall toasters.",
        "Senators demanded that Acme Corp. recall toasters.",
        "Senators called for a recall of toasters.",
        "Acme Corp. must recall toasters.",
    ],
    "supposed": [
        "If Acme Corp. recalls toasters, its shares will fall.",
        "Acme Corp. could recall toasters.",
        "Acme Corp. is weighing a recall of toasters.",
        "It warned of a possible recall of toasters.",
        "Will Acme Corp. recall the toasters?",
    ],
    "denied": [
        "Acme Corp. did not recall toasters.",
        "Acme Corp. never recalled toasters.",
        "Toasters weren't recalled.",
        "No toasters were recalled.",
        "Acme Corp. denied recalling toasters.",
        "Acme Corp. denied a report that it will recall toasters.",
        "Acme Corp. ruled out a recall of toasters.",
        "There will be no recall of toasters.",
    ],
}


@pytest.fixture(scope="module")
def statuses(tmp_path_factory):
    extractors = {}

    def of(text, condition="", verb="verb(recall)"):
        if (verb, condition) not in extractors:
            folder = tmp_path_factory.mktemp("recalls")
            extractors[verb, condition] = d.load(folder, GRAMMAR.format(verb, condition))
        return [each["status"][0] for each in d.made(extractors[verb, condition], text)]

    return of


@pytest.mark.parametrize(("status", "text"), [(s, t) for s, texts in CASES.items() for t in texts])
def test_a_rule_acts_only_on_what_is_asserted_or_planned(statuses, status, text):
    assert statuses(text, "even if nonfactual") == [status]
    assert statuses(text) == [status] * (status in ("asserted", "planned"))


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({"condition": "even if rumoured, denied"}, "asserted planned rumoured denied"),
        ({"condition": "only if asserted, demanded"}, "asserted demanded"),
        ({"verb": "verb(recall)[negated]"}, "denied"),
    ],
)
def test_a_rule_can_ask_for_others(statuses, options, wanted):
    text = " ".join(texts[0] for texts in CASES.values())
    assert statuses(text, **options) == wanted.split()
