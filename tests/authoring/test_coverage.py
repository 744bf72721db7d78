import pytest

import cascade
from cascade.errors import InputError
from tests import small_domain as d
from tests.in_process import run

BASE = """
    words Wind = storm, gale
    words Small = ada, bo
    words Big = max, rex
    template Storm
        name: many text
    phase domain
    """
RULE = "rule named Wind who:any"
ADA = 'example "storm Ada" gives name = "Ada"'
NAMED = f"=> Storm(name = who) {ADA}"


@pytest.mark.parametrize(
    "text",
    [
        f"{RULE} {NAMED}",
        f"{RULE} => Storm(name = who[Small] or ^who[Big]) {ADA}",
        f'{RULE} => Storm(name = who[Small] or who[Big]) {ADA} example "gale Max"',
        # It gives a value, but the next operand would give the same.
        f"{RULE} => Storm(name = ^who[Small] or ^who) {ADA}",
        f"{RULE} => Storm(name = who) if ^who[Small] {ADA}",
        f'{RULE} => Storm(name = who) if who[Small] {ADA} counterexample "gale Max"',
        f'{RULE} => Storm(name = who) if who[Small] and ^head[Wind] {ADA} counterexample "gale X"',
        f'{RULE} => Storm(name = who) if ^head[Wind] and who[Small] {ADA} counterexample "gale X"',
        f'{RULE} => Storm(name = who if who[Small] else ^"other") {ADA}',
        f"{RULE} => Storm(name = ^nothing if who[Big] or who[Wind] else who) {ADA}",
        f"define ^big(p) = p[Big] or p[Wind]\n{RULE} => Storm(name = ^big(who) or who) {ADA}",
        f'define big(p) = p[Big] or ^p[Wind] example "Max" with "Max"\n{RULE} {NAMED}',
        f'guard ^late "r" preceded_by("late") | preceded_by("old")\n{RULE} unless late {NAMED}',
        f'guard ^unused "r" preceded_by("late")\n{RULE} {NAMED}',
        'guard late "r" preceded_by("late") | ^preceded_by("old") example "late storm Bo"\n'
        f"{RULE} unless late {NAMED}",
        'guard big(p) "r" if p[Big] and ^head[Wind] example "storm Max"\n'
        f"{RULE} unless big(who) {NAMED}",
        "entity Name\n  text: text = it[Small] or ^it[Big]\ntemplate Named\n  name: Name\n"
        f"{RULE} => Named(name = who) {ADA}",
    ],
)
def test_what_nothing_needs_is_listed_where_it_stands(tmp_path, text):
    marked = d.joined(BASE, text)
    expected = [
        (number, len("".join(line.split("^")[: n + 1])) + 1)
        for number, line in enumerate(marked.split("\n"), 1)
        for n in range(line.count("^"))
    ]
    found = cascade.coverage(d.load(tmp_path, marked.replace("^", "")))
    assert not found.warnings
    assert [(each.place.line, each.place.column) for each in found.unneeded] == expected


def test_a_story_needs_what_changes_its_templates_or_its_events(tmp_path):
    view = 'view s: Storm => Storm(name = "huge" if s.name == "Rex" else s.name)'
    rule = f"{RULE} => Storm(name = who[Small] or who[Big]) {ADA}"
    extractor = d.load(tmp_path / "domain", d.joined(BASE, view, rule))

    def unneeded(text):
        (tmp_path / "story.txt").write_text(text)
        found = cascade.coverage(extractor, [tmp_path / "story.txt"])
        return [each.message.partition(": ")[2] for each in found.unneeded]

    assert unneeded("storm Bo") == ['"huge" if s.name == "Rex"', "who[Big]"]
    assert unneeded("storm Max") == ['"huge" if s.name == "Rex"']
    assert unneeded("storm Rex") == ["s.name"]


def test_a_failing_example_needs_nothing(tmp_path):
    rule = f'{RULE} => Storm(name = who[Small] or who[Big]) {ADA} counterexample "gale Max"'
    found = cascade.coverage(d.load(tmp_path, d.joined(BASE, rule)))
    assert len(found.unneeded) == 1
    assert found.warnings == ["warning: left out as failing: 1 example."]


def test_muc_keys_need_texts():
    keys = [cascade.load("succession").domain.folder / "examples/stories.key"]
    with pytest.raises(InputError, match="--texts"):
        cascade.coverage(cascade.load("succession"), keys=keys)


def test_the_command_lists_them_and_succeeds(tmp_path):
    rule = f"{RULE} => Storm(name = who[Small] or (not (head or who)[Small] and who[Big])) {ADA}"
    done = run("check", "-d", d.write(tmp_path, d.joined(BASE, rule)), "--coverage")
    assert done.returncode == 0
    assert "this operand of 'or': not (head or who)[Small] and who[Big]\n" in done.stdout
    assert "1 unneeded, of 6 guards, definitions and branches, with 1 example" in done.stdout
