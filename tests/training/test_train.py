"""Every policy on one small domain, in which "another" starts a new storm."""

import json
import subprocess
import sys
import warnings
from random import Random

import pytest

import cascade
from cascade.files.locations import DOMAINS
from cascade.language.domain import built_in_domains, load_domain
from cascade.language.models import LEARNED, StaleModelWarning
from merger import Baseline
from tests import small_domain
from tests.in_process import run

GRAMMAR = """
    template Storm
        place: many text
    phase domain
    rule hit any "storm" "hit" place:any => Storm(place = place)
"""
TOWNS = ["Arden", "Birch", "Colby", "Dover", "Essex"]
TWO = "A storm hit Arden. The storm hit Birch. Another storm hit Colby."
QUICK = {"smallest_node": 5, "inverse_regularisation": 1.0, "folds": 2, "trials": 20}


@pytest.fixture(scope="module")
def storms(tmp_path_factory):
    random, stories, keys = Random(1), [], []
    for number in range(60):
        first, second = random.sample(TOWNS, 2)
        new = number % 2
        text = f"A storm hit {first}. {'Another' if new else 'The'} storm hit {second}."
        stories.append(json.dumps({"id": str(number), "text": text}))
        between = f"<STORM-{number}-2> :=\n PLACE:" if new else ""
        keys.append(
            f"<TEMPLATE-{number}-1> :=\n CONTENT: <STORM-{number}-1>\n"
            + (f" <STORM-{number}-2>\n" if new else "")
            + f'<STORM-{number}-1> :=\n PLACE: "{first}"\n{between} "{second}"\n'
        )
    files = {"data/news.jsonl": "\n".join(stories), "data/news.key": "".join(keys)}
    return small_domain.write(tmp_path_factory.mktemp("storms"), GRAMMAR, files)


def trained(folder, policy, **options):
    return cascade.train(folder, policy, [folder / "data"], [folder / "data"], **QUICK | options)


def places(extractor, text=TWO):
    return [small_domain.leaves(each)["place"] for each in extractor.extract(text).templates]


@pytest.mark.parametrize("policy", LEARNED)
def test_a_policy_learns_the_cue_and_survives_its_file(storms, tmp_path, policy):
    training = trained(storms, policy)
    training.save(tmp_path / "model")
    extractor = cascade.load(storms, model=tmp_path / "model")
    assert places(cascade.load(storms)) == [["Arden", "Birch", "Colby"]]
    assert places(extractor) == [["Arden", "Birch"], ["Colby"]]
    assert all(tally.f == 100 for tally in training.trained.held_out)
    refusal = next(d for d in extractor.extract(TWO).decisions if not d.merged)
    assert refusal.probability < 0.5
    assert any("cue-" in reason for reason in refusal.reasons)
    trained(storms, policy).save(tmp_path / "again")
    assert (tmp_path / "model").read_bytes() == (tmp_path / "again").read_bytes()


def test_hill_climbing_keeps_only_strict_gains(storms):
    # None of the paper's questions tells these stories apart, so it can only split them all.
    policy = trained(storms, "cluster", search="hill", trials=200).trained.policy
    assert policy.threshold == 0.49
    assert len(policy.weights) <= 1


def test_weights_written_by_hand(tmp_path):
    manifest = "format = 1\n[cluster]\nweights = { cue-another = -1 }"
    small_domain.write(tmp_path, GRAMMAR, {"domain.toml": manifest})
    assert places(cascade.load(tmp_path, "cluster")) == [["Arden", "Birch"], ["Colby"]]
    small_domain.write(tmp_path, GRAMMAR, {"domain.toml": manifest.replace("another", "anothr")})
    with pytest.raises(cascade.InputError, match="Did you mean 'cue-another'"):
        cascade.load(tmp_path, "cluster")


def test_labelling_by_hand(storms, tmp_path):
    path, model = tmp_path / "merges.jsonl", tmp_path / "model"
    export = ("train", "-d", storms, "--texts", storms / "data", "--export-labels", path)
    assert run(*export).returncode == 0
    merges = [json.loads(line) for line in path.read_text().splitlines()]
    labelled = [each | {"label": each["later"][0].startswith("The")} for each in merges]
    path.write_text("\n".join(map(json.dumps, labelled)))
    assert "not replaced" in run(*export).stderr
    done = run("train", "-d", storms, "--policy", "maxent", "--labels", path, "-o", model)
    assert "merge errors: 0 of 60. The baseline makes 30." in done.stdout
    assert places(cascade.load(storms, model=model)) == [["Arden", "Birch"], ["Colby"]]


def test_a_model_knows_when_it_is_stale_or_damaged(storms, tmp_path):
    model = tmp_path / "model"
    trained(storms, "tree").save(model)
    with warnings.catch_warnings(action="error"):
        cascade.load(small_domain.write(tmp_path, GRAMMAR + "    # A comment."), model=model)
    with pytest.warns(StaleModelWarning):
        cascade.load(small_domain.write(tmp_path, GRAMMAR.replace('"hit"', '"met"')), model=model)
    model.write_text(model.read_text()[:-20])
    with pytest.raises(cascade.InputError, match="not a model"):
        cascade.load(storms, model=model)


def test_data_that_cannot_train(storms):
    few = DOMAINS / "succession/examples"
    with pytest.raises(cascade.InputError, match="needs 10 keyed stories"):
        cascade.train("succession", "tree", [few], [few])
    with pytest.raises(cascade.InputError, match="keys do not match the texts"):
        cascade.train(storms, "tree", [storms / "data"], [few])


@pytest.mark.parametrize("name", built_in_domains())
def test_no_shipped_model_is_stale(name):
    domain = load_domain(name)
    # A learned phase reads words and tags by name, and so does not go stale.
    models = [path for path in domain.folder.glob("models/*.json") if path.stem != "tagger"]
    assert models or domain.policy == "baseline"
    for model in models:
        assert json.loads(model.read_text())["grammar"] == domain.grammar.digest, model


def test_only_boosting_needs_lightgbm(storms):
    script = """if True:
        import sys, cascade
        sys.modules["lightgbm"] = None
        for policy in ("tree", "maxent", "wrapup"):
            cascade.train(sys.argv[1], policy, sys.argv[2:], sys.argv[2:], folds=2)
            print(policy)
        """
    command = [sys.executable, "-c", script, storms, storms / "data"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.split() == ["tree", "maxent"]
    assert "Training needs 'lightgbm'" in done.stderr


def test_the_model_is_shown_only_on_request(storms):
    training = trained(storms, "maxent")
    scores, everything = list(training.lines()), list(training.lines(model=True))
    assert scores[0].startswith("Cross-validated")
    assert everything == [*training.trained.policy.lines(), "", *scores]


@pytest.mark.parametrize("policy", LEARNED)
def test_a_policy_with_nothing_to_learn_runs_as_the_baseline(storms, tmp_path, policy):
    """In these stories every merge is right, and so the baseline is perfect."""
    stories = (storms / "data/news.jsonl").read_text().splitlines()[::2]
    keys = [
        "<TEMPLATE" + each for each in (storms / "data/news.key").read_text().split("<TEMPLATE")
    ]
    files = {"data/news.jsonl": "\n".join(stories), "data/news.key": "".join(keys[1::2])}
    folder = small_domain.write(tmp_path, GRAMMAR, files)
    with pytest.raises(cascade.InputError, match="has no model"):
        cascade.load(folder, policy)
    model = folder / f"models/{policy}.json"
    trained(storms, policy).save(tmp_path / "learned")
    model.parent.mkdir()
    model.write_bytes((tmp_path / "learned").read_bytes())

    training = trained(folder, policy)
    training.save(model)
    assert "nothing to learn" in list(training.lines())[-1]
    assert not model.exists()
    assert cascade.load(folder, policy).policy == Baseline()
    training.save(tmp_path / "elsewhere")
    assert cascade.load(folder, model=tmp_path / "elsewhere").policy == Baseline()

    cascade.train(folder, policy, [storms / "data"], [storms / "data"], **QUICK).save(model)
    assert list(model.parent.iterdir()) == [model]


@pytest.mark.parametrize("policy", LEARNED)
def test_the_model_is_the_same_without_cross_validation(storms, policy):
    quick = trained(storms, policy, cross_validate=False).trained
    assert not quick.held_out
    assert quick.policy == trained(storms, policy).trained.policy


@pytest.mark.parametrize(
    ("options", "source"),
    [({}, "score"), ({"label_by": "objects"}, "objects"), ({"fewest_links": 0}, "objects")],
)
def test_wrapup_says_where_its_labels_come_from(storms, options, source):
    said = []
    trained(storms, "wrapup", progress=said.append, **options)
    assert [line.split()[-1] for line in said if line.startswith("Labelling by")] == [source]
