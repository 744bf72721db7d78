"""What `explain`, `check`, the writers and the report make of a domain with a learned phase."""

import io
import json
import shutil

import pytest

import cascade
from cascade.authoring.catalogue import outline
from cascade.authoring.checking.yields import rule_yields
from cascade.authoring.explaining.rules import RuleExplainer
from cascade.formats.writers.registry import WRITERS
from tests.learning.tagger.test_learned_phase import NEW, trained

BLOCK = 'rule r head:"bicycles" => nothing'
LEARNED = "rule r learned(Recall, firm) => Other(what = firm)"
GUARDED = 'guard g "why" past_tense\nrule r learned(Recall, firm) unless g => Other(what = firm)'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    trained(folder := tmp_path_factory.mktemp("recalls"))
    return folder


@pytest.fixture
def load(folder, tmp_path):
    def with_rules(rules=""):
        shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
        (tmp_path / "rules.grammar").write_text(f"phase domain\n{rules}")
        return cascade.load(tmp_path)

    return with_rules


def test_explain_gives_probabilities_and_features(load):
    extractor = load()
    [evidence] = extractor.extract(NEW).events[0].fills("product")[0].evidence
    lines = [line.strip() for line in cascade.explain(extractor, NEW)]
    at = lines.index(f'product = "bicycles" (p = {evidence.probability:.2f})')
    assert lines[at + 1].startswith(f"because {evidence.reasons[0]}")
    assert any(x.startswith("T1 Recall, from sentence 2, the learned phase (p = ") for x in lines)


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("rule r head:verb(recall) => nothing", 'blocked the learned Recall "recalled"'),
        (BLOCK, 'blocked the learned product "bicycles"'),
        ('rule r head:verb(recall) => Recall(firm = "Mine")', 'outranked the learned firm "Zorvan'),
        ('rule r head:"bicycles" => Recall(firm = head)', "outranked the learned product"),
        ("rule r head:verb(recall) x:NG => Other(what = x)", "outranked the learned Recall"),
    ],
)
def test_explain_names_the_rule_that_overruled_it(load, rule, said):
    extractor = load(rule)
    whole = "\n".join(cascade.explain(extractor, NEW))
    assert f"{said.split()[0].capitalize()} by r (" in whole
    assert f"It {said}" in "\n".join(RuleExplainer(extractor, "r").explain(NEW))


@pytest.mark.parametrize(
    ("rules", "name", "text", "said"),
    [
        (LEARNED, "r", NEW, 'It fired, and made T1: Other(what = "Zorvan Corp")'),
        (LEARNED, "r", "It rained.", "the learned phase finds no Recall"),
        (GUARDED, "r", NEW, "Stopped by the guard g"),
        (GUARDED, "g", NEW, "it stops r"),
        ("", "learned phase", NEW, 'Recall "recalled" (p = '),
    ],
)
def test_one_rule_is_explained(load, rules, name, text, said):
    extractor = load(rules)
    assert said in "\n".join(RuleExplainer(extractor, name).explain(text))
    assert "Learned phase" in list(cascade.explain(extractor, text))


@pytest.mark.parametrize("rules", ["", LEARNED, f'{BLOCK}\n    example "We sell bicycles."'])
def test_check_has_no_complaint(load, rules):
    assert list(cascade.check(load(rules).domain.folder).lines()) == ["0 errors, 0 warnings."]


def test_check_says_that_a_learned_rule_needs_the_model(load):
    folder = load(LEARNED).domain.folder
    shutil.rmtree(folder / "models")
    assert "the domain has no learned phase" in "\n".join(cascade.check(folder).lines())


def test_coverage_and_yields_run_the_learned_phase(load, tmp_path):
    extractor = load(GUARDED)
    (texts := tmp_path / "news.jsonl").write_text(json.dumps({"text": NEW}))
    assert cascade.coverage(extractor).unneeded
    assert not cascade.coverage(extractor, [texts]).unneeded
    rows = rule_yields(extractor, [texts]).rules
    assert {row.rule: row.matches for row in rows} == {"r": 1, "learned phase": 1}


@pytest.mark.parametrize("format", [name for name in WRITERS if name != "parquet"])
def test_every_writer_has_the_learned_fills(load, format):
    extractor, stream = load(), io.StringIO()
    WRITERS[format]([extractor.extract(NEW)], extractor.domain, stream)
    assert "2020-05-03" in stream.getvalue()


@pytest.mark.parametrize(("rules", "types"), [("", ["Recall"]), (LEARNED, ["Other"])])
def test_the_outline_has_the_types_that_can_come_out(load, rules, types):
    lines = outline(load(rules).domain)
    assert [x.strip() for x in lines if x.strip() in ("Recall", "Other")] == types
