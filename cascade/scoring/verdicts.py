"""What every metric gives for one story. All scores are sums of these."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from attrs import define

from merger import Fill, Tally

Outcome: TypeAlias = Literal["cor", "par", "inc", "spu", "mis", "non"]


class Counts(NamedTuple):
    cor: int = 0
    par: int = 0
    inc: int = 0
    spu: int = 0
    mis: int = 0
    non: int = 0

    @property
    def pos(self) -> int:
        return self.cor + self.par + self.inc + self.mis

    @property
    def act(self) -> int:
        return self.cor + self.par + self.inc + self.spu

    @property
    def tally(self) -> Tally:
        credit = self.cor + self.par / 2
        return Tally(credit, self.pos, credit, self.act)


def summed(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


class Verdict(NamedTuple):
    """The outcome for one key fill, one response fill, or one of each."""

    slot: str
    outcome: Outcome
    key: str = ""
    response: str = ""
    """Both are as the format writes them, and empty where there is no fill."""
    fill: Fill | None = None
    """The response's fill with its evidence, if the response came from a `Result`."""
    span: tuple[int, int] | None = None
    """Its offsets in the story, if the metric scores by spans."""

    @property
    def is_false_alarm(self) -> bool:
        return self.outcome in ("inc", "spu")

    @property
    def rules(self) -> list[str]:
        return self.fill.rules if self.fill else []

    @property
    def response_content(self) -> str:
        """The response's fill, less a pointer's number, which depends on the other objects."""
        is_pointer = self.response.startswith("<") and self.response.endswith(">")
        return self.response.partition("-")[0] + ">" if is_pointer else self.response


@define
class Pairing:
    """A key's template or object, the response's that is aligned with it, and their fills."""

    type: str
    key: str | None
    response: str | None
    """Their ids. `None` is a side that has no partner."""
    verdicts: Sequence[Verdict]
    event: int | None = None
    """The response's index in `Result.events`, if it is one of those."""


@define
class StoryScore:
    id: str
    tally: Tally
    """The headline's sums."""
    rows: Mapping[str, Counts]
    """By the name of a slot or a summary row. A row with nothing in it may be left out."""
    pairings: Sequence[Pairing]
    text: str = ""
    """The story's text, if the key has it."""

    def verdicts(self) -> Iterator[Verdict]:
        return (verdict for pairing in self.pairings for verdict in pairing.verdicts)
