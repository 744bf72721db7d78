import pytest

from tests import in_process, small_domain
from tests.command import python

GRAMMAR = """
    template Storm
        name: many text
    phase domain
    rule named "storm" name:any => Storm(name = name)
        example "Storm Ada came." gives name = Ada
"""
KEY = '<TEMPLATE-a-1> :=\n CONTENT: <STORM-a-1>\n<STORM-a-1> :=\n NAME: "Ada"\n  "Bo"\n'
FILES = {"examples/a.txt": "Storm Ada and gale Bo came.", "examples/a.key": KEY}


def run(*arguments):
    done = in_process.run("test", "-d", *arguments)
    return done.returncode, done.stdout + done.stderr


@pytest.fixture
def domain(tmp_path):
    small_domain.write(tmp_path, GRAMMAR, FILES)
    assert "--accept" in run(tmp_path)[1]
    status, out = run(tmp_path, "--accept")
    assert (status, "CHANGED" in out, "first baseline, of 1 story" in out) == (0, False, True)
    return tmp_path


def test_a_loss_cannot_hide_behind_a_gain(domain):
    swapped = GRAMMAR.replace('"storm"', '"gale"').replace("Storm Ada", "Gale Ada")
    small_domain.write(domain, swapped, FILES)
    status, out = run(domain)
    assert status == 1
    assert 'which was COR STORM.NAME: "Ada"  (rule named)' in out
    done = python("-m", "pytest", "--cascade", domain, domain / "examples")
    assert done.returncode == 1
    assert "1 failed, 1 passed" in done.stdout
    assert run(domain, "--accept")[0] == 0
    assert run(domain)[0] == 0


def test_a_gain_passes_and_a_wrong_example_fails(domain):
    wider = GRAMMAR.replace('"storm"', '("storm" | "gale")')
    small_domain.write(domain, wider, FILES)
    status, out = run(domain)
    assert (status, "better" in out) == (0, True)
    small_domain.write(domain, wider.replace("= Ada", "= Bo"), FILES)
    assert run(domain)[0] == 1


def test_the_baseline_file(domain):
    path = domain / "examples.baseline"
    text = path.read_text()
    assert text.splitlines()[:4] == [
        "cascade baseline 1",
        "",
        "story a",
        '1\tSTORM.NAME\tcor\t"Ada"\tnamed',
    ]
    path.write_bytes(("\ufeff" + text.replace("\n", "\r\n")).encode())
    (domain / "b.txt").write_text("Calm.")
    texts = ["--texts", domain / "examples/a.txt", domain / "b.txt"]
    status, out = run(domain, *texts, "--keys", domain / "examples", "--baseline", path)
    assert (status, "no key, and are left out: b" in out) == (0, True)
    path.write_text(text.replace("baseline 1", "baseline 2"))
    assert "newer release" in run(domain)[1]
    path.write_text(text + "<<<<<<< HEAD\n")
    assert "examples.baseline:6:" in run(domain)[1]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("baseline 1", "baseline x", ":1: This file is not a baseline"),
        ("\tcor\t", "\tc0r\t", ":4: The verdict 'c0r'"),
        ("story a\n", "story a\nstory a\n", ":4: The story 'a' is here twice"),
    ],
)
def test_a_damaged_baseline_is_refused(domain, old, new, complaint):
    path = domain / "examples.baseline"
    path.write_text(path.read_text().replace(old, new))
    status, out = run(domain)
    assert status == 1
    assert complaint in out


def test_several_paths_may_follow_an_equals_sign(domain):
    (domain / "b.txt").write_text("Calm.")
    texts = [f"--texts={domain / 'b.txt'}", domain / "examples/a.txt"]
    rest = ["--keys", domain / "examples", "--baseline", domain / "examples.baseline"]
    status, out = run(domain, *texts, *rest)
    assert (status, "left out: b" in out) == (0, True)


def test_another_right_fill_is_changed_and_not_worse(domain):
    (domain / "examples/a.txt").write_text("Storm ADA and gale Bo came.")
    status, out = run(domain)
    assert (status, "CHANGED" in out, "WORSE" in out) == (1, True, False)
    assert "0 got worse, 1 changed" in out


def test_spaces_at_the_ends_of_a_baselines_lines_are_no_change(domain):
    path = domain / "examples.baseline"
    path.write_text(path.read_text().replace("\n", " \n"))
    assert run(domain)[0] == 0
