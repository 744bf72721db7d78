"""Classes of nouns, by the hypernyms of each noun's first WordNet sense."""

from .wordnet import WordNet

# Each class's roots, as a lemma and the number of its sense among the uncapitalised ones.
ROOTS = {
    "people": "person.1",
    "groups": "social_group.1",
    "buildings": "structure.1 facility.1",
    "vehicles": "vehicle.1 public_transport.1",
    "weapons": "weapon.1 weaponry.1 explosive_device.1 explosive.1",
    "places": "location.1 geological_formation.1 body_of_water.1 dry_land.1",
    "times": "time_period.1 time_unit.1",
}
# Nouns whose usual sense in news is not WordNet's first, or lies under no root.
IN_NEWS = {
    "people": "people chief head guard minister suspect judge star youth",
    "groups": "bank board business committee group authority agency ministry court unit",
    "buildings": "bank church school university store shop station pipeline pylon embassy",
    "vehicles": "van",
    "weapons": "dynamite rocket mortar shell",
    "places": "village hamlet neighborhood neighbourhood municipality province",
    "times": "quarter",
}
# Nouns whose first sense in WordNet is a person, but which usually name a thing.
THINGS = """
    accumulator adapter adder bleacher blaster blocker booster breaker browser calculator caster
    checker choker coaster comforter compiler conveyer conveyor cutter decoder divider edger
    emulator energiser energizer excavator fastener fodder gazetteer gopher hanger harvester
    indexer juicer jumper loader loafer mailer monitor ouster pacifier placeholder plunger predictor
    printer processor qualifier repeater roaster rocker romper router rover scanner scrambler
    scrubber selector server slicer slider specifier spoiler sprayer stroller sweeper synthesiser
    synthesizer teaser tiger toaster tracer tracker trailer transmitter trawler trimmer tumbler
    tuner voucher warbler washer wiper android dummy
"""
NOT_IN_NEWS = {"people": THINGS}


def members(name: str, nouns: set[str], wordnet: WordNet) -> set[str]:
    roots = set()
    for root in ROOTS[name].split():
        lemma, number = root.split(".")
        roots.add(wordnet.senses[lemma, "noun"][int(number) - 1])
    found = nouns & set(IN_NEWS[name].split())
    for noun in nouns:
        senses = wordnet.senses.get((noun, "noun"))
        if senses and roots & wordnet.ancestors(senses[0]):
            found.add(noun)
    return found - set(NOT_IN_NEWS.get(name, "").split())
