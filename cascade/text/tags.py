"""The tags that the engine itself gives or reads. Grammars declare all others."""

POS = "pos"
OPEN_CLASSES = ("noun", "verb", "adjective", "adverb")
LOWERCASE, CAPITALISED, INITIAL, CASELESS = CASES = (
    "lowercase",
    "capitalised",
    "initial",
    "caseless",
)
UNKNOWN = "unknown"
ALIAS = "alias"
ABBREVIATION = "Abbreviation"
LEADING_ABBREVIATION = "LeadingAbbreviation"
OPENER = "Opener"
FINITE = "finite"
NUMERIC = "numeric"
"""A word whose lemma is its value: "twelve" 12, "May" 5, "yesterday" -1."""
COMMON = "common"
"""A word so frequent that looking for it would rule out few sentences."""
PREFIX = "Prefix"
NAME = "Name"
NAME_FILLER = "NameFiller"

FEATURES = {POS: OPEN_CLASSES, "case": CASES, "plurality": ("singular", "plural")}
PARENTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("base", "participle", "gerund", FINITE, NUMERIC, COMMON, UNKNOWN, ALIAS), ()),
    **dict.fromkeys((ABBREVIATION, OPENER, PREFIX, NAME, NAME_FILLER), ()),
    "present": (FINITE,),
    "past": (FINITE,),
    LEADING_ABBREVIATION: (ABBREVIATION,),
}
INFLECTIONS = frozenset(["singular", "plural", "base", "present", "past", "participle", "gerund"])
DESCRIBING_PARTS = ("role", "description")
MODIFIER = "modifier"
PASSIVE = "passive"
VERB_GROUP = "VG"
FUTURE = "future_tense"
BYGONE = ("past_tense", "bare")
NOUN = "noun"
NONFACTUAL = "nonfactual"
"""A domain rule does not act on an anchor with this tag, unless it asks to."""
ASKS_FOR_NONFACTUAL = frozenset(["negated", "possible", "conditional", "required"])
"""A rule whose anchor tests for one of these tags acts on an anchor that has it."""
