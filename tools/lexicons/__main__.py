"""Regenerate the general English lexicons."""

import argparse
from pathlib import Path

from . import gazetteer, minor_places, noun_classes, person_names
from .english import English, part_of
from .files import fold, write_list, write_readings
from .provinces import DIVISIONS
from .usage import Usage
from .wordnet import WordNet

EVERYDAY_COUNT = 5


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.lexicons", description=__doc__)
    parser.add_argument("--conll", type=Path, required=True, help="CoNLL-2000's train.txt")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--spellings", type=Path, default=Path("/usr/share/dict"))
    parser.add_argument("--output", type=Path, default=Path("grammars/lexicons"))
    options = parser.parse_args()
    lists = [options.spellings / f"{variety}-english" for variety in ("american", "british")]
    for path in (options.conll, options.wordnet, DIVISIONS, *lists):
        if not path.exists():
            parser.error(f"{path} does not exist; grammars/lexicons/README.md lists the sources")
    spellings = {word for path in lists for word in fold(path.read_text("utf-8")).split()}
    options.output.mkdir(parents=True, exist_ok=True)
    generate(options.output, WordNet(options.wordnet), Usage(options.conll), spellings)


def generate(folder: Path, wordnet: WordNet, usage: Usage, spellings: set[str]) -> None:
    names = person_names.commonest()
    major_places = {
        place.form.lower()
        for place in gazetteer.readings(spellings)
        if place.tags != "City" or usage.as_name[place.form.lower()]
    }
    words = list(English(wordnet, usage, spellings, names | major_places).readings())
    write_readings(folder / "english.tsv", "Open-class English words.", words)

    nouns = {word.lemma for word in words if part_of(word) == "noun"} & {w.form for w in words}
    for name in noun_classes.ROOTS:
        members = noun_classes.members(name, nouns, wordnet)
        write_list(folder / f"{name}.txt", f"Nouns for {name}.", members)

    everyday = {form for form, count in usage.as_word.items() if count >= EVERYDAY_COUNT}
    forms = {word.form for word in words}
    people = list(person_names.readings(everyday, forms))
    write_readings(folder / "names.tsv", "Given names and surnames.", people)
    places = list(gazetteer.readings(names | forms))
    taken = {each.form.lower().replace("-", " ") for each in (*words, *people, *places)}
    places += minor_places.readings(taken)
    write_readings(folder / "gazetteer.tsv", "Places and nationalities.", places)


if __name__ == "__main__":
    main()
