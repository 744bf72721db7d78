import pytest

import cascade
from cascade.files.locations import DOMAINS
from cascade.formats import WRITERS, read_stories


@pytest.mark.parametrize("domain", ["succession", "terrorism"])
def test_keys_that_were_joined_with_their_byte_order_marks_read_whole(tmp_path, domain):
    extractor, key = cascade.load(domain), tmp_path / "joined.key"
    results = list(extractor.extract_all(read_stories(DOMAINS / domain / "examples")))
    with key.open("w", encoding="utf-8") as stream:
        for result in results:
            stream.write("\ufeff")
            WRITERS["muc"]([result], extractor.domain, stream)
    score = cascade.score(domain, key, results)
    assert (score.total.f, score.warnings, score.only_in_response) == (100, [], [])
