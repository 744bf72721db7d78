"""How time and memory grow with the size of one story, for each domain, policy and writer.

`--work stories` makes a story of each sentence instead, and `--work link` times the linking of the
rows, both of one long story and of many short ones.

Each shape of story is run at two sizes, each in a process of its own, after a small one has warmed
the automata. An exponent of 1 is linear, and 2 is quadratic. Time is CPU time, and memory is what
the story adds to the peak of the process, with the cycle collector off. The exit status is 1 if
anything grows too fast.
"""

import argparse
import datetime
import gc
import io
import math
import multiprocessing
import random
import resource
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

from benchmarks.bench import policies_of
from cascade import CascadeError, Extractor, Story, link, load
from cascade.formats.rows import rows as flat_rows
from cascade.formats.writers.registry import WRITERS
from cascade.language.models import BASELINE, LEARNED

EVENTS = {
    "terrorism": "Guerrillas kidnapped mayor {person} in the town of {place}",
    "succession": "{company} named {person} president of its {place} unit",
    "acquisitions": "{company} agreed to buy {place} Tools Inc from {person} for {n} mln dlrs",
    "microelectronics": "{company} sold {place} {n} steppers to {place} Logic Inc for 4-Mbit DRAMs",
    "cyber": "Hackers stole {n} passwords from {company} in {place}",
}
LISTS = {
    "terrorism": ("Guerrillas kidnapped {} in Lima.", "{person}"),
    "succession": ("Harbour Tool Corp named {} vice presidents.", "{person}"),
    "acquisitions": ("Norvale Corp agreed to buy {} for 42 mln dlrs.", "{company}"),
    "microelectronics": ("Obermatt Optik AG sold i-line steppers to {}.", "{company}"),
    "cyber": ("Hackers stole passwords from {}.", "{company}"),
}
LINKED = ("succession", "acquisitions")
DAY = datetime.date(1990, 3, 12)
FIRST_NAMES = ("Maria", "John", "Carlos", "Helen", "Peter", "Ana", "David", "Laura")
STEEPEST = 1.35
LEAST_SECONDS = 0.25
LEAST_MEGABYTES = 20
"""Below these, an exponent is mostly noise."""


def filled(form: str, count: int) -> Iterator[str]:
    """The form, each time with other people, companies and places."""
    chance = random.Random(count)

    def word() -> str:
        return "".join(chance.choice(each) for each in ("bdgklmnprtvz", "aeiou") * 4).title()

    for n in range(count):
        person = f"{chance.choice(FIRST_NAMES)} {word()}"
        yield form.format(person=person, company=f"{word()} Corp", place=word(), n=n + 2)


def one(domain: str) -> str:
    return next(filled(EVENTS[domain], 1)) + ". "


def conjunction(domain: str, size: int) -> str:
    sentence, member = LISTS[domain]
    return sentence.format(", ".join(filled(member, size)) + " and " + next(filled(member, 1)))


def mixed_list(domain: str, size: int) -> str:
    """A conjunction in which every other member has no name."""
    sentence, member = LISTS[domain]
    members = ", ".join(filled(member + ", {n} workers", size // 2))
    return sentence.format(members + " and " + next(filled(member, 1)))


def listed_again(domain: str, size: int) -> str:
    """A conjunction, and then a sentence for each of its members."""
    sentence, member = LISTS[domain]
    return " ".join([conjunction(domain, size), *map(sentence.format, filled(member, size))])


def name_again(domain: str, size: int) -> str:
    """One endless name, and then a sentence for each of its words."""
    sentence, member = LISTS[domain]
    words = list(filled("{place}", size))
    name = member.format(person=f"Maria {' '.join(words)}", company=f"{' '.join(words)} Corp")
    return " ".join(map(sentence.format, [name, *words]))


SHAPES: dict[str, Callable[[str, int], str]] = {
    "events": lambda domain, size: ". ".join(filled(EVENTS[domain], size)) + ".",
    "repeated": lambda domain, size: one(domain) * size,
    "no-stop": lambda domain, size: " and ".join(filled(EVENTS[domain], size)),
    "one-actor": lambda domain, size: "".join(
        filled(EVENTS[domain].replace("{company}", "Keld Corp") + ". ", size)
    ),
    "names": lambda domain, size: (
        one(domain) + "".join(filled("{person} of {company} met Mr. {place}. ", size))
    ),
    "pronouns": lambda domain, size: one(domain) + "He said the company told them of it. " * size,
    "conjunction": conjunction,
    "mixed-list": mixed_list,
    "list-again": listed_again,
    "list-pronoun": lambda domain, size: (
        conjunction(domain, size) + " " + (LISTS[domain][0].format("them") + " ") * size
    ),
    "name-again": name_again,
    "nouns": lambda domain, size: one(domain)[:-2] + " bank office" * 5 * size,
    "capitals": lambda domain, size: one(domain)[:-2] + "".join(filled(" {place}", 5 * size)),
    "prepositions": lambda domain, size: one(domain)[:-2] + " of the bank" * 3 * size,
    "long-word": lambda domain, size: one(domain)[:-2] + " " + "x" * 100 * size,
}
"""A size is a number of events, or about ten tokens."""
T = TypeVar("T")
_pending: list[Callable[[], Any]] = []


class Cost(NamedTuple):
    characters: int
    seconds: dict[str, float]
    """For extracting, and for each writer."""
    megabytes: tuple[float, ...]
    """After extracting, and after writing too."""


def measure(extractor: Extractor, text: str) -> Cost:
    before, start = peak(), time.process_time()
    result = extractor.extract(Story(text, "growth", date=DAY))
    seconds = {"extract": time.process_time() - start}
    extracted = peak() - before
    for name, write in WRITERS.items():
        start = time.process_time()
        write([result], extractor.domain, io.TextIOWrapper(io.BytesIO(), "utf-8"))
        seconds[name] = time.process_time() - start
    return Cost(len(text), seconds, (extracted, peak() - before))


def short_stories(domain: str, size: int) -> list[Story]:
    texts = filled(EVENTS[domain] + ".", size)
    return [Story(text, str(number), date=DAY) for number, text in enumerate(texts)]


def long_story(domain: str, size: int) -> list[Story]:
    return [Story(SHAPES["events"](domain, size), "growth", date=DAY)]


def cost_of(step: str, stories: list[Story], work: Callable[[], object]) -> Cost:
    before, start = peak(), time.process_time()
    work()
    seconds, added = time.process_time() - start, peak() - before
    return Cost(sum(len(story.text) for story in stories), {step: seconds}, (added,))


def measure_stories(extractor: Extractor, stories: list[Story]) -> Cost:
    return cost_of("extract", stories, lambda: list(extractor.extract_all(stories)))


def measure_link(extractor: Extractor, stories: list[Story]) -> Cost:
    table = list(flat_rows(extractor.extract_all(stories), extractor.domain))
    return cost_of("link", stories, partial(link, extractor, table))


def peak() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def apart(work: Callable[[], T]) -> T:
    """In a forked process, which inherits what is loaded and has a peak of its own."""
    _pending.append(work)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        result: T = pool.submit(_run_pending).result()
    return result


def _run_pending() -> Any:
    return _pending.pop()()


def report(label: str, small: Cost, large: Cost) -> bool:
    """Prints a row, and says whether all in it is linear."""

    def exponent(less: float, more: float) -> float:
        ratio = max(more, 1e-3) / max(less, 1e-3)
        return math.log(ratio) / math.log(large.characters / small.characters)

    cells, linear = [], True
    pairs = [(small.seconds[step], more, LEAST_SECONDS) for step, more in large.seconds.items()]
    pairs += [
        (*both, LEAST_MEGABYTES) for both in zip(small.megabytes, large.megabytes, strict=True)
    ]
    for less, more, least in pairs:
        power = exponent(less, more)
        steep = more >= least and power > STEEPEST
        linear &= not steep
        note = f"^{power:.1f}{'!' if steep else ''}" if more >= least else ""
        cells.append(f"{more:7.2f} {note:5}")
    print(f"{label:40}{''.join(cells)}".rstrip(), flush=True)
    return linear


def rows(domain: str, policy: str, shapes: list[str], sizes: list[int]) -> bool:
    extractor, linear = load(domain, policy), True
    for shape in shapes:
        label, story = f"{domain} {policy} {shape}", partial(SHAPES[shape], domain)
        measure(extractor, story(4))
        try:
            costs = [apart(partial(measure, extractor, story(size))) for size in sizes]
        except CascadeError as error:
            print(f"{label:40}{error}", flush=True)
        else:
            linear &= report(label, *costs)
    return linear


def rows_of_stories(domain: str, work: str, sizes: list[int]) -> bool:
    """For the domain's default policy."""
    is_link = work == "link"
    extractor, linear = load(domain, view="flat" if is_link else None), True
    measured = partial(measure_link if is_link else measure_stories, extractor)
    for make in (short_stories, long_story) if is_link else (short_stories,):
        measured(make(domain, 4))
        small, large = (apart(partial(measured, make(domain, size))) for size in sizes)
        linear &= report(f"{domain} {make.__name__}", small, large)
    return linear


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.growth", description=__doc__)
    parser.add_argument("--sizes", nargs=2, type=int, default=[500, 2000], metavar="N")
    parser.add_argument("--domains", nargs="+", choices=EVENTS, default=list(EVENTS))
    parser.add_argument("--policies", nargs="+", choices=[BASELINE, *LEARNED])
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--work", choices=["story", "stories", "link"], default="story")
    options = parser.parse_args()
    if not 0 < options.sizes[0] < options.sizes[1]:
        parser.error("--sizes takes a smaller and then a larger number")
    steps = [*(f"{step} s" for step in ("extract", *WRITERS)), "extract MB", "all MB"]
    if options.work != "story":
        steps = ["s", "MB"]
    print(f"{f'At size {options.sizes[1]}':38}" + "".join(f"{step:>10}   " for step in steps))
    sys.stdout.flush()
    # A full collection would land on whichever step happened to be running.
    gc.disable()
    if options.work == "story":
        runs = [
            partial(rows, domain, policy, options.shapes, options.sizes)
            for domain in options.domains
            for policy in policies_of(domain)
            if not options.policies or policy in options.policies
        ]
    else:
        runs = [
            partial(rows_of_stories, domain, options.work, options.sizes)
            for domain in options.domains
            if options.work != "link" or domain in LINKED
        ]
    verdicts = [apart(run) for run in runs]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
