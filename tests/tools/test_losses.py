import cascade
from cascade.files.locations import DOMAINS
from cascade.formats import read_stories
from tools.losses import table

EXAMPLES = DOMAINS / "terrorism" / "examples"


def test_an_empty_response_loses_all_by_not_finding_incidents():
    nothing = [cascade.Result(story) for story in read_stories(EXAMPLES)]
    rows = list(table(cascade.score("terrorism", EXAMPLES, nothing)))
    assert rows[2:] == ["| An incident not found | 100.0 |"]
