import datetime

import pytest

import cascade

GRAMMAR = """
import english

set Flag = YES | NO

entity Party
    name: text = first(names(it))

template Audit
    auditor: Party
    audited: many Party
    when: date
    where: text
    denied: Flag
    modality: text
    control: text

words Audits < Nominal = noun(inspection)

phase domain

rule audit
    clause(subject = who:NG[Person], verb = verb(inspect), noun = Audits,
        object = what:NG[Organization | neuter])
    even if nonfactual
    => Audit(auditor = who, audited = each(what), when = time, where = place,
        denied = YES if head[negated], modality = head.modality, control = lemma(control))
"""


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audits")
    (folder / "domain.toml").write_text("format = 1\n")
    (folder / "audits.grammar").write_text(GRAMMAR)
    extractor = cascade.load(folder)

    def only_audit(text):
        (template,) = extractor.extract(cascade.Story(text, date=datetime.date(1990, 5, 9))).events
        fills = {}
        for path, fill in template.walk():
            if not hasattr(fill.value, "slots"):
                fills.setdefault(path.removesuffix(".name"), []).append(str(fill.value))
        return {path: " + ".join(values) for path, values in fills.items()}

    return only_audit


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee inspected Acme Corp.",
        "Acme Corp. was inspected by Ann Lee.",
        "They met Ann Lee, who inspected Acme Corp.",
        "They sold Acme Corp., which was inspected by Ann Lee.",
        "They sold Acme Corp., which Ann Lee inspected.",
        "Acme Corp., inspected by Ann Lee, has closed.",
        "Ann Lee agreed to inspect Acme Corp.",
        "They sent Ann Lee to inspect Acme Corp.",
        "Ann Lee spent the week inspecting Acme Corp.",
        "Ann Lee arrived and inspected Acme Corp.",
        "Ann Lee, who replaced Tom Ruiz, inspected Acme Corp.",
        "Ann Lee, 52, a lawyer, inspected Acme Corp.",
        "The inspection of Acme Corp. by Ann Lee has ended.",
        "Ann Lee's inspection of Acme Corp. has ended.",
        "Tom Ruiz resigned, leaving the work to Ann Lee, who inspected Acme Corp.",
    ],
)
def test_one_statement_fires_in_every_form(audit, text):
    found = audit(text)
    assert (found["auditor"], found["audited"]) == ("Ann Lee", "Acme Corp.")


@pytest.mark.parametrize(
    ("text", "slot", "fill"),
    [
        ("Ann Lee inspected Acme Corp. yesterday.", "when", "1990-05-08"),
        ("On 3 May 1990, Ann Lee inspected Acme Corp.", "when", "1990-05-03"),
        ("Acme Corp. was inspected in Peru by Ann Lee.", "where", "Peru"),
        ("Ann Lee did not inspect Acme Corp.", "denied", "YES"),
        ("Ann Lee might inspect Acme Corp.", "modality", "possible"),
        ("Acme Corp. must be inspected.", "modality", "required"),
        ("Ann Lee tried to inspect Acme Corp.", "control", "try"),
        ("Ann Lee inspected Acme Corp. and Zenith Inc.", "audited", "Acme Corp. + Zenith Inc."),
    ],
)
def test_what_a_clause_picks_up(audit, text, slot, fill):
    assert audit(text)[slot] == fill


def test_a_time_in_an_aside_is_not_the_time_of_the_clause(audit):
    assert "when" not in audit("Ann Lee, who was hired in 1984, inspected Acme Corp.")


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee visited Acme Corp. on Monday. She inspected it.",
        "Ann Lee visited Acme Corp. on Monday. Lee inspected the company.",
        "Zenith Inc. sold its toy unit, Acme Corp., on Monday. Ann Lee inspected the unit.",
    ],
)
def test_pronouns_and_definite_phrases_resolve(audit, text):
    found = audit(text)
    assert (found["auditor"], found["audited"]) == ("Ann Lee", "Acme Corp.")


def test_a_definite_phrase_does_not_refer_to_one_with_another_modifier():
    setting = cascade.load("succession").domain.grammar.read(
        "A French ship sank. The Swiss ship left. The French ship was old."
    )
    first, second, third = (setting.document.items(number)[0] for number in range(3))
    assert setting.anaphora.referent(second) is second
    assert setting.anaphora.referent(third) is first
