import subprocess
import sys
from pathlib import Path

import pytest

import cascade
from cascade.extraction.examples import check_example
from tests import small_domain

DATA = Path(__file__).parents[2] / "docs" / "tutorial"
TEXTS, KEYS = [DATA / "news.jsonl"], [DATA / "news.key"]
FLAT = """
    template ACQUISITION
        acquired: text
        purchaser: text
        seller: text
        dlramt: text
"""
UNSEEN = "Wexford Steel Co sold Iona Wire Ltd to Calder Metals Inc for 9 million dollars."


def learned(folder, grammar=FLAT, **options):
    small_domain.write(folder, grammar)
    cascade.learn(folder, TEXTS, KEYS, **options).save(folder / "learned.grammar")
    return cascade.load(folder)


def test_learned_rules_read_a_new_story_and_pass_their_examples(tmp_path):
    extractor = learned(tmp_path)
    assert list(map(small_domain.leaves, extractor.extract(UNSEEN).events)) == [
        {
            "acquired": ["Iona Wire Ltd"],
            "purchaser": ["Calder Metals Inc"],
            "seller": ["Wexford Steel Co"],
            "dlramt": ["9 million dollars"],
        }
    ]
    assert not extractor.extract("Wexford Steel Co opened an office.").events
    grammar = extractor.domain.grammar
    rules = {rule.name for rule in grammar.all_rules.phase.rules}
    assert rules <= {example.rule for example in grammar.examples}
    assert not any(check_example(grammar, example) for example in grammar.examples)


def test_learning_again_gives_the_same_file(tmp_path):
    learned(tmp_path)
    assert cascade.learn(tmp_path, TEXTS, KEYS).text == (tmp_path / "learned.grammar").read_text()


@pytest.mark.parametrize(
    "firm", ["template Firm\n    seller: text", "entity Firm\n    seller: text = names(it)"]
)
def test_a_nested_slot_is_reached_through_its_parents(tmp_path, firm):
    nested = f"import english\n{firm}\ntemplate ACQUISITION\n    source: Firm"
    [event] = learned(tmp_path, nested).extract(UNSEEN).events
    assert small_domain.leaves(event) == {"source.seller": ["Wexford Steel Co"]}


def test_too_little_evidence_is_an_error(tmp_path):
    with pytest.raises(cascade.InputError, match="No context holds 50 fills"):
        learned(tmp_path, support=50)
    with pytest.raises(cascade.InputError, match="none of the schema's slots"):
        learned(tmp_path, "template Storm\n    place: text")


def test_the_command_keeps_an_edited_file(tmp_path):
    small_domain.write(tmp_path, FLAT, {"learned.grammar": "# Learned from me."})
    command = [sys.executable, "-m", "cascade", "learn", "-d", tmp_path, "--texts", *TEXTS]
    command += ["--keys", *KEYS]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert refused.returncode == 1
    assert "--force" in refused.stderr
    assert (tmp_path / "learned.grammar").read_text() == "# Learned from me.\n"
    subprocess.run([*command, "--force"], check=True)
    assert "rule seller_subject_of_sell" in (tmp_path / "learned.grammar").read_text()


def test_slots_that_cannot_be_learned_are_named(tmp_path):
    small_domain.write(tmp_path, FLAT + "        when: date\n")
    assert cascade.learn(tmp_path, TEXTS, KEYS).warnings[-1].endswith("Write rules for: when.")
