"""The words that the grammar defines itself, and the generated lexicons leave out."""

_WORDS = """
a an the this that these those each every either neither some any no all both another such
many much few several
i me my mine myself you your yours yourself yourselves he him his himself she her hers herself
it its itself we us our ours ourselves they them their theirs themselves oneself
who whom whose which what whoever whatever whichever when where why how whenever wherever there
anybody anyone anything everybody everyone everything nobody none nothing somebody someone
something
aboard about above across after against along alongside amid amidst among amongst around as at
atop before behind below beneath beside besides between beyond by despite down during except for
from in inside into near of off on onto out outside over per since than through throughout till
to toward towards under underneath unlike until up upon versus via with within without
and or but nor if unless because although though while whilst whereas whether lest
can cannot could may might must ought shall should will would
be am is are was were been being have has had having do does did done doing not never
zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
hundred thousand million billion trillion dozen
tens hundreds thousands millions billions trillions dozens
january february march april june july august september october november december
monday tuesday wednesday thursday friday saturday sunday
"""
CLOSED = frozenset(_WORDS.split())

# These are also everyday words of an open class: "a coal mine", "a protest march".
HOMOGRAPHS = {"mine": ("noun", "verb"), "march": ("noun", "verb")}


def is_closed(form: str, part: str) -> bool:
    return form in CLOSED and part not in HOMOGRAPHS.get(form, ())
