from merger import Fill, Template, nearby_pairs


def about(name):
    return Template("Event", {"who": (Fill(Template("Agent", identity=frozenset([name]))),)})


def test_the_window_comes_first_and_then_shared_entities():
    pairs = nearby_pairs([about(name) for name in "aabacda"], window=2, reach=2)
    assert [earlier for earlier, later in pairs if later == 6] == [5, 4, 3, 1]


def test_one_entity_everywhere_gives_a_bounded_number_of_pairs():
    pairs = list(nearby_pairs([about("a")] * 10_000, window=3, reach=2))
    assert len(set(pairs)) == len(pairs) <= 5 * 10_000
