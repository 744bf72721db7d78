"""Which fills the view of `terrorism` reports for a merged incident."""

import pytest

from tests.domains.test_terrorism import fills


def test_a_killing_that_the_rebel_radio_deplores_is_not_laid_to_the_rebels():
    [event] = fills(
        "Clandestine, 4 Aug 89 (Radio Venceremos) -- "
        "The FMLN mourns today. Teacher Ana Ruiz was murdered yesterday."
    )
    assert event["perp_inc_cat"] == ["STATE-SPONSORED VIOLENCE"]
    assert "perp_org_id" not in event


def test_one_name_does_not_account_for_a_counted_group():
    [event] = fills(
        "Lima, 4 Aug 89 -- Gunmen killed six teachers today. Teacher Luis Paz was killed."
    )
    assert sorted(event["hum_tgt_num"]) == ["1", "6"]


@pytest.mark.parametrize(("other", "victims"), [("a lawyer", 1), ("a bodyguard", 2)])
def test_a_lone_unnamed_victim_is_the_named_one_unless_a_bystander(other, victims):
    [event] = fills(f"Lima, 4 Aug 89 -- Gunmen killed {other} today. They killed Judge Ana Ruiz.")
    assert len(event["hum_tgt_type"]) == victims


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("Miraflores", "PERU: LIMA (CITY): MIRAFLORES (NEIGHBORHOOD)"),
        ("Zorvalito, Junin Department", "PERU: JUNIN (DEPARTMENT): ZORVALITO (CITY)"),
    ],
)
def test_a_place_gets_its_type(place, expected):
    [event] = fills(f"Lima, 4 Aug 89 -- Gunmen killed Judge Ana Ruiz in {place}.".upper())
    assert event["inc_loc"] == [expected]
