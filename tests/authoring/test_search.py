import pytest

from cascade.authoring.search import Search
from cascade.errors import CascadeError
from tests import small_domain

STORIES = ["It rained. Ann Lee has resigned as treasurer.", "Nobody left.", "The clerks resign."]


def test_captures_and_skipping():
    search = Search("who:NG VG[verb(resign)]")
    hits = list(search.hits(STORIES))
    assert [hit.text for hit in hits] == ["Ann Lee has resigned", "The clerks resign"]
    assert hits[0].line(7).strip() == 'rained. [Ann Lee has resigned] as trea  who="Ann Lee"'
    assert hits == list(search.hits(STORIES, skip=False))


def test_an_early_phase_sees_words():
    hits = Search('"has" next:any', phase="parse").hits(STORIES)
    assert [hit.captures for hit in hits] == [{"next": ["resigned"]}]


def test_the_annotate_phase_sees_factuality_but_not_the_tags_of_its_own_pass(tmp_path):
    grammar = "import english\nclass Marked\nphase annotate\nrule mark -> Marked { head:VG }"
    folder = small_domain.write(tmp_path, grammar)

    def found(pattern, phase):
        return [hit.text for hit in Search(pattern, folder, phase).hits(["It did not rain."])]

    assert found("VG[denied]", "annotate") == found("Marked", "domain") == ["did not rain"]
    assert found("Marked", "annotate") == []


def test_a_domain_lends_its_words():
    assert [hit.text for hit in Search("Post", "succession").hits(STORIES[:1])] == ["treasurer"]


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ("who:Persn", "Did you mean 'Person'?\n    who:Persn\n        ^"),
        ("NG => x", "<pattern>:1:4: Unexpected '=>'"),
        ("NG\nclass = X", "<pattern>:2:7"),
        ("NG?", "can match nothing"),
        ("never", "can never match"),
        (" ", "empty"),
    ],
)
def test_a_mistake(pattern, said):
    with pytest.raises(CascadeError) as caught:
        Search(pattern)
    assert said in str(caught.value)
