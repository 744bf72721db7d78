"""A story in ordinary case gives what it gives in capitals. The passages are our own."""

import datetime

import pytest

import cascade
from tests.small_domain import leaves

# Each passage comes with a slot and a fill that it must have.
PASSAGES = [
    (
        "San Salvador, 9 Jan 90 (DPA) -- [Text] Guerrillas of the Farabundo Marti National "
        "Liberation Front (FMLN) today blew up a bridge in Usulutan Department, the Armed Forces "
        "reported.",
        "inc_loc",
        "EL SALVADOR: USULUTAN (DEPARTMENT)",
    ),
    (
        "Lima, 9 Jan 90 (EFE) -- [Report] [Marta Quiroba] [Text] Terrorists hurled a bomb at the "
        "U.S. Embassy last night. Police blamed Shining Path.",
        "perp_ind_id",
        "TERRORISTS",
    ),
    (
        "San Salvador, 9 Jan 90 (Radio Cadena Sonora) -- [Excerpt] Attorney General Roberto Garcia "
        "was killed this morning when Urban Commandos placed a bomb on his car. [passage omitted]",
        "hum_tgt_desc",
        "ATTORNEY GENERAL",
    ),
    (
        "San Salvador, 9 Jan 90 -- [Communique] [Text] Soldiers of the 1st Infantry Brigade "
        "murdered four peasants in San Miguel Department on 7 January.",
        "perp_org_id",
        "1ST INFANTRY BRIGADE",
    ),
    (
        "Bogota, 9 Jan 90 (Inravision Television Cadena 1) -- [Text] The Extraditables have "
        "claimed responsibility for the murder of Superior Court Judge Mariela Quiroba in Cali.",
        "hum_tgt_type",
        "LEGAL OR JUDICIAL",
    ),
    (
        "Bogotá, 9 Jan 90 (AFP) -- [Text] Army of National Liberation (ELN) rebels yesterday "
        "kidnapped Mayor José Ángel Muñoz in Medellín, Antioquia Department.",
        "hum_tgt_name",
        "JOSÉ ÁNGEL MUÑOZ",
    ),
    (
        "Lima, 9 Jan 90 -- [Text] Dynamite charges exploded today at Government House and at the "
        "Foreign Ministry. Two Civil Guard members were wounded.",
        "phys_tgt_type",
        "GOVERNMENT OFFICE OR RESIDENCE",
    ),
    (
        "San Salvador, 9 Jan 90 (ACAN-EFE) -- [Text] A bomb damaged the Central American "
        "University (UCA) early today. The Jesuits accused the Army.",
        "phys_tgt_id",
        "CENTRAL AMERICAN UNIVERSITY",
    ),
    (
        "Guatemala City, 9 Jan 90 -- [Text] Members of the Guatemalan Army killed three Indians "
        "in Quiche Department yesterday, the Mutual Support Group (GAM) said.",
        "perp_inc_cat",
        "STATE-SPONSORED VIOLENCE",
    ),
    (
        "Santiago, 9 Jan 90 (Radio Chilena) -- [Text] Unidentified men set fire to a Mormon Church "
        "in the La Florida District. The Manuel Rodriguez Patriotic Front [FPMR] "
        "claimed the attack.",
        "perp_ind_id",
        "UNIDENTIFIED MEN",
    ),
    (
        "Lima, 9 Jan 90 (AFP) -- [Text] Shining Path guerrillas attacked a Town Hall in the "
        "Department of Junin and killed the Governor.",
        "hum_tgt_desc",
        "GOVERNOR",
    ),
    (
        "San Salvador, 9 Jan 90 -- [Text] Rebels fired rockets at the Agriculture and Livestock "
        "Ministry and at the Treasury Police headquarters in the Escalon Neighborhood.",
        "phys_tgt_id",
        "AGRICULTURE AND LIVESTOCK MINISTRY",
    ),
    (
        "Tegucigalpa, 9 Jan 90 -- [Text] Seven U.S. Marines were wounded today when a bomb "
        "exploded at the Hotel Maya in La Ceiba. Honduran Armed Forces spokesman Colonel Mario "
        "Quiroba blamed the Morazanist Patriotic Front.",
        "phys_tgt_id",
        "HOTEL MAYA",
    ),
    (
        "Bogota, 9 Jan 90 -- [Text] Gunmen shot and killed Liberal Party presidential candidate "
        "Luis Quiroba Salas and Patriotic Union (UP) Senator Pedro Zorval in Cali on Sunday.",
        "hum_tgt_name",
        "PEDRO ZORVAL",
    ),
    (
        "Clandestine, 9 Jan 90 (Radio Venceremos) -- [Text] The Salvadoran Air Force bombed the "
        "town of Perquin, Morazan Department, killing five children. [Begin recording] Troops of "
        "the Atlacatl Battalion murdered two nuns. [end recording]",
        "hum_tgt_desc",
        "NUNS",
    ),
    (
        "La Paz, 9 Jan 90 -- [Text] Terrorists bombed the Bolivian-American Cultural Center and "
        "wounded the Japanese Ambassador.",
        "phys_tgt_id",
        "BOLIVIAN-AMERICAN CULTURAL CENTER",
    ),
    (
        "Bogota, 9 Jan 90 -- [Text] FARC guerrillas dynamited the Cano Limon-Covenas Oil Pipeline "
        'near Saravena, Arauca Department. A spokesman said: "Terrorists also burned two buses."',
        "phys_tgt_type",
        "ENERGY",
    ),
    (
        "Lima, 9 Jan 90 -- [Text] Former Defense Minister Enrique Quiroba Salas was assassinated "
        "today by a Tupac Amaru Revolutionary Movement (MRTA) commando in San Isidro District.",
        "hum_tgt_type",
        "FORMER GOVERNMENT OFFICIAL",
    ),
    (
        "San Salvador, 9 Jan 90 -- [Text] Rebels attacked the home of Vice President Francisco "
        "Quiroba and kidnapped the President of the Supreme Court of Justice. The National Guard "
        "closed Roosevelt Avenue.",
        "phys_tgt_type",
        "GOVERNMENT OFFICE OR RESIDENCE",
    ),
    (
        "Medellin, 9 Jan 90 -- [Text] A car bomb exploded in front of the offices of the newspaper "
        "El Espectador, killing a National Police agent. The Government blamed the "
        "Medellin Cartel.",
        "hum_tgt_type",
        "LAW ENFORCEMENT",
    ),
    (
        "Bogota, 9 Jan 90 -- [Text] Army of National Liberation ELN guerrillas bombed the Jose "
        "Quiroba Salas University yesterday.",
        "phys_tgt_id",
        "JOSE QUIROBA SALAS UNIVERSITY",
    ),
    (
        "San Salvador, 9 Jan 90 -- [Text] A bomb destroyed the headquarters of the Salvadoran "
        "Workers Federation. The FMLN General Command blamed the Treasury Police.",
        "phys_tgt_id",
        "HEADQUARTERS OF THE SALVADORAN WORKERS FEDERATION",
    ),
]


def fills(text, policy):
    story = cascade.Story(text, date=datetime.date(1990, 1, 9))
    events = cascade.load("terrorism", policy).extract(story).events
    return [{k: [x.upper() for x in v] for k, v in leaves(event).items()} for event in events]


@pytest.mark.parametrize(("text", "slot", "fill"), PASSAGES, ids=range(len(PASSAGES)))
def test_ordinary_case_gives_what_capitals_do(text, slot, fill):
    events = fills(text, "baseline")
    assert events == fills(text.upper(), "baseline")
    assert any(fill in event.get(slot, ()) for event in events)


@pytest.mark.parametrize(
    ("text", "slot", "fill"),
    [
        ("The Zorval Resistance Army killed a nun.", "perp_org_id", "ZORVAL RESISTANCE ARMY"),
        ("Gunmen shot dead Sarah Cook.", "hum_tgt_name", "SARAH COOK"),
        ('A nun said: "Rebels burned a bus."', "perp_ind_id", "REBELS"),
        ("A bomb damaged the World Trade Center.", "phys_tgt_id", "WORLD TRADE CENTER"),
    ],
)
def test_only_the_capitals_of_a_name_make_one(text, slot, fill):
    [event] = fills(text, "baseline")
    assert fill in event[slot]
