import pytest
from attrs import evolve

import cascade
from cascade.errors import InputError
from cascade.files.locations import DOMAINS
from cascade.formats import WRITERS, read_stories
from cascade.language.domain import load_domain
from cascade.scoring.metric import MOST_TEMPLATES


@pytest.mark.parametrize("metric", ["muc", "ceaf-ree"])
def test_a_story_with_too_many_flat_templates_is_refused(tmp_path, metric):
    examples = DOMAINS / "terrorism" / "examples"
    results = cascade.load("terrorism").extract_all(read_stories(examples))
    result = next(each for each in results if each.events)
    at_limit = [evolve(result, events=result.events[:1] * MOST_TEMPLATES)]
    assert cascade.score("terrorism", examples, at_limit, metric).total.recall > 0
    over = [evolve(result, events=result.events[:1] * (MOST_TEMPLATES + 1))]
    with (tmp_path / "response").open("w") as stream:
        WRITERS["muc"](over, load_domain("terrorism"), stream)
    for response in (over, tmp_path / "response"):
        with pytest.raises(InputError, match=f"{result.story.id}.* 201 templates"):
            cascade.score("terrorism", examples, response, metric)


def test_a_story_with_too_many_linked_objects_is_refused(tmp_path):
    key = tmp_path / "many.key"
    key.write_text("".join(f"<PERSON-a-{n}> :=\n" for n in range(MOST_TEMPLATES + 1)))
    with pytest.raises(InputError, match="'a' has 201 templates"):
        cascade.score("succession", key, [])
