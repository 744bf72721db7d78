"""Converting the exports of labelling tools, MUC keys and results."""

import json
import subprocess
import sys

import pytest

import cascade
from cascade.files.locations import DOMAINS
from cascade.formats import read_stories, result_lines
from cascade.formats.keys.annotated_reader import read_annotated

TEXT = "Acme recalled toys 😀.\nThe firm denied the recall of red and blue cups."


def span(words, text=TEXT):
    return {"start": text.index(words), "end": text.index(words) + len(words)}


def bound(name, label, *parts, text=TEXT):
    offsets = ";".join("{start} {end}".format(**span(part, text)) for part in parts)
    return f"{name}\t{label} {offsets}\t{' '.join(parts)}"


def plain(made):
    """The first story's events as strings, after checking every offset."""
    text, events = made.stories[0].story.text, made.stories[0].events

    def strings(some):
        assert all(w.start is None or text[w.start : w.end] == w.text for w in some)
        return " / ".join(w.text for w in some)

    return [
        (e.type, strings(e.triggers), {k: list(map(strings, v)) for k, v in e.slots.items()})
        for e in events
    ]


def brat(folder, lines, text=TEXT):
    (folder / "s.txt").write_bytes(text.encode())
    (folder / "s.ann").write_bytes("\r\n".join(lines).encode())
    return folder


@pytest.mark.parametrize("counted", [TEXT, TEXT.replace("\n", "\r\n")])
def test_brat(tmp_path, counted):
    spans = [("Org", "Acme"), ("Recall", "recalled"), ("Goods", "toys"), ("Org", "The firm")]
    spans += [
        ("Deny", "denied"),
        ("Recall", "recall of"),
        ("Goods", "red", "cups"),
        ("Hue", "blue"),
    ]
    lines = ["E3\tDeny:T5 what:E2", "E1\tRecall:T2 firm:T1 goods:T3 goods2:T7"]
    lines += ["E2\tRecall:T6 firm:T4", "*\tEquiv T1 T4", "*\tEquiv E1 E2", "A1\tDenied E2"]
    lines += ["A2\tRealis E1 Actual", "#1\tAnnotatorNotes T1\tSure?"]
    lines += [bound(f"T{n}", *each, text=counted) for n, each in enumerate(spans, 1)]
    folder = brat(tmp_path, lines, "\ufeff" + TEXT.replace("\n", "\r\n"))
    made = cascade.convert(folder, tmp_path / "out.jsonl")
    slots = {"firm": ["Acme / The firm"], "goods": ["toys", "red and blue cups / red cups"]}
    assert plain(made) == [
        ("Recall", "recalled / recall of", slots | {"Denied": ["YES"], "Realis": ["Actual"]}),
        ("Deny", "denied", {"what": ["recall of / recalled"]}),
    ]
    assert [x.split()[1] for x in made.warnings] == ["broken", "notes", "'Hue'"]
    assert read_annotated(tmp_path / "out.jsonl") == made.stories


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("T2\tOrg 1 5\tAcme", "story 's', the offsets 1 to 5 give 'cme '"),
        ("T2\tOrg 0 500\tAcme", "story 's', the offsets 0 to 500 are no span"),
        ("E1\tRecall:T9", "there is no T9"),
        ("T2 Org", "not a line of brat's"),
    ],
)
def test_a_mistake_is_told_with_its_line(tmp_path, line, complaint):
    with pytest.raises(cascade.InputError, match=f"s.ann:2: .*{complaint}"):
        cascade.convert(brat(tmp_path, [bound("T1", "Org", "Acme"), line]))


@pytest.mark.parametrize("counted", [TEXT, TEXT.replace("😀", "..")])
def test_label_studio(tmp_path, counted):
    def region(id, label, words):
        value = span(words, counted) | {"text": words, "labels": [label]}
        return {"id": id, "type": "labels", "to_name": "text", "value": value}

    result = [region("a", "Deny", "denied"), region("b", "Org", "The firm")]
    result += [{"type": "relation", "from_id": "b", "to_id": "a", "direction": "left"}]
    result += [{"id": "a", "type": "choices", "from_name": "tone", "value": {"choices": ["FIRM"]}}]
    tasks = [{"id": 1, "data": {"text": TEXT}, "annotations": [{"result": result}]}]
    tasks += [{"id": 2, "data": {"text": "Later."}, "annotations": []}]
    (file := tmp_path / "export.json").write_text(json.dumps(tasks, indent=2))
    made = cascade.convert(file)
    assert plain(made) == [("Deny", "denied", {"Org": ["The firm"], "tone": ["FIRM"]})]
    assert made.warnings == [
        "warning: tasks that were skipped or never annotated are left out: 1, in 2"
    ]


def test_prodigy(tmp_path):
    firm, verb = span("Acme") | {"label": "Org"}, span("recalled") | {"label": "Recall"}
    relation = {"head_span": firm, "child_span": verb, "label": "by"}
    example = {"text": TEXT, "spans": [firm, verb], "relations": [relation], "answer": "accept"}
    lines = [example, {"text": "No.", "answer": "reject"}]
    (file := tmp_path / "db.jsonl").write_text("\n".join(map(json.dumps, lines)))
    made = cascade.convert(file, triggers=["Recall"])
    assert plain(made) == [("Recall", "recalled", {"by": ["Acme"]})]
    assert "'reject'" in made.warnings[0]
    with pytest.raises(cascade.InputError, match="Did you mean 'Recall'"):
        cascade.convert(file, triggers=["recal"])


def test_docbin(tmp_path):
    spacy = pytest.importorskip("spacy")
    doc = spacy.blank("en")(TEXT)
    doc.ents = [doc.char_span(0, 4, "firm")]
    doc.spans["Recall"] = [doc[1:2]]
    spacy.tokens.DocBin(docs=[doc]).to_disk(file := tmp_path / "train.spacy")
    loose = {"firm": ["Acme"], "Recall": ["recalled"]}
    assert plain(cascade.convert(file, type="News")) == [("News", "", loose)]
    anchored = plain(cascade.convert(file, triggers=["Recall"]))
    assert anchored == [("Recall", "recalled", {"firm": ["Acme"]})]


@pytest.mark.parametrize("domain", ["acquisitions", "terrorism"])
def test_muc_keys_go_there_and_back(tmp_path, domain):
    examples = DOMAINS / domain / "examples"
    given = {"domain": domain, "texts": [examples / "stories.jsonl"]}
    first = cascade.convert(examples / "stories.key", tmp_path / "a.jsonl", **given)
    cascade.convert(tmp_path / "a.jsonl", tmp_path / "b.key", domain=domain)
    assert any(each.events for each in first.stories)
    assert cascade.convert(tmp_path / "b.key", **given).stories == first.stories


def test_a_muc_location_stays_one_fill():
    examples = DOMAINS / "terrorism/examples"
    made = cascade.convert(examples / "stories.key", domain="terrorism", texts=[examples])
    [[location]] = made.stories[0].events[0].slots["inc_loc"]
    assert location.text == "PERU: LIMA (CITY)"


def test_what_a_muc_key_loses_is_told():
    examples = DOMAINS / "succession/examples"
    made = cascade.convert(examples / "stories.key", domain="succession", texts=[examples])
    assert any("points to are left out" in line for line in made.warnings)


def test_results_become_annotated_stories(tmp_path):
    texts = DOMAINS / "acquisitions/examples/stories.jsonl"
    results = list(cascade.load("acquisitions", policy="baseline").extract_all(read_stories(texts)))
    (file := tmp_path / "results.jsonl").write_text("".join(map(result_lines.render, results)))
    made = cascade.convert(file, texts=[texts])
    assert [(s.story, len(s.events)) for s in made.stories] == [
        (r.story, len(r.events)) for r in results
    ]


def test_the_command_never_replaces_a_file(tmp_path):
    folder, output = brat(tmp_path, [bound("T1", "Org", "Acme")]), tmp_path / "out.jsonl"
    command = [sys.executable, "-m", "cascade", "convert", folder / "s.ann", "-o", output]
    assert subprocess.run(command, capture_output=True).stderr == b"1 event in 1 story\n"
    before = output.read_bytes()
    again = subprocess.run([*command, "--type", "Other"], capture_output=True)
    assert again.returncode == 1
    assert b"your corrections" in again.stderr
    assert output.read_bytes() == before
