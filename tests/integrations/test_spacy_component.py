import json
import subprocess
import sys

import pytest

import cascade

spacy = pytest.importorskip("spacy")

TEXT = "Norvale Corp said it acquired Ambit Tools Inc for 40 million dollars."


def pipeline(domain="acquisitions"):
    nlp = spacy.blank("en")
    nlp.add_pipe("cascade", config={"domain": domain})
    return nlp


def seen(doc):
    spans = [(span.id_, span.label_, span.text) for span in doc.spans["cascade"]]
    return json.loads(json.dumps(doc._.cascade)), spans


def test_a_doc_has_the_result_and_its_spans():
    data, spans = seen(pipeline()(TEXT))
    assert data == cascade.load("acquisitions").extract(TEXT).to_dict()
    assert ("0", "acquired", "Ambit Tools Inc") in spans


@pytest.mark.parametrize("processes", [1, 2])
def test_pipe(processes):
    nlp, texts = pipeline(), [TEXT, "", "It rained."]
    piped = [seen(doc) for doc in nlp.pipe(texts, n_process=processes, batch_size=1)]
    assert piped == [seen(nlp(text)) for text in texts]


def test_docs_and_pipelines_can_be_saved(tmp_path):
    nlp = pipeline()
    doc = nlp(TEXT)
    assert seen(spacy.tokens.Doc(spacy.blank("en").vocab).from_bytes(doc.to_bytes())) == seen(doc)
    stored = spacy.tokens.DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (read,) = spacy.tokens.DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert seen(read) == seen(doc)
    nlp.to_disk(tmp_path)
    assert seen(spacy.load(tmp_path)(TEXT)) == seen(doc)


def test_two_domains_and_a_date():
    nlp = pipeline()
    nlp.add_pipe("cascade", name="attacks", config={"domain": "terrorism"})
    doc = nlp.make_doc("Guerrillas bombed the town hall yesterday.")
    doc._.story_date = "1990-03-02"
    doc = nlp(doc)
    assert doc._.attacks["events"][0]["slots"]["inc_date"][0]["value"] == "1990-03-01"
    assert doc._.cascade["events"] == []
    doc._.story_date = "March"
    with pytest.raises(cascade.InputError, match="story_date"):
        nlp(doc)


def test_extracting_does_not_import_spacy():
    code = (
        f"import cascade, sys; cascade.load('acquisitions').extract({TEXT!r}); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cascade.extraction.extractor" in modules
    assert "spacy" not in modules
