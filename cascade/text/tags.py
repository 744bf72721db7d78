"""The tags that the engine itself gives or reads. Grammars declare all others.

The engine knows no English words. Where it needs some, it reads one of these tags, and the files
in `grammars/` say which words have it. Each tag here is either built in, by `FEATURES` or
`PARENTS`, or is declared `open` by general English. So a domain's own names never rename one.
"""

POS = "pos"
NOUN, VERB = "noun", "verb"
OPEN_CLASSES = (NOUN, VERB, "adjective", "adverb")
LOWERCASE, CAPITALISED, INITIAL, CASELESS = CASES = (
    "lowercase",
    "capitalised",
    "initial",
    "caseless",
)
CASE_SHAPES = ("acronym", "english_ending", "lower_tail", "camel_case")
"""Shapes of general English that depend on letter case. In capitals, any word is an `acronym`."""
BASE, PRESENT, PAST, PARTICIPLE, GERUND = "base", "present", "past", "participle", "gerund"
FINITE = "finite"
PLURAL = "plural"
INFLECTIONS = frozenset(["singular", PLURAL, BASE, PRESENT, PAST, PARTICIPLE, GERUND])
UNKNOWN = "unknown"
ALIAS = "alias"
OTHER_NAME = "OtherName"
LEARNED_KIND = "learned_kind"
"""A name whose kind the classifier of names gave or took away."""
ABBREVIATION = "Abbreviation"
LEADING_ABBREVIATION = "LeadingAbbreviation"
OPENER = "Opener"
NUMERIC = "numeric"
"""A word whose lemma is its value: "twelve" 12, "May" 5, "yesterday" -1."""
NUMBER_JOINER = "number_joiner"
"""A word that may stand inside a number, as in "two hundred and six"."""
# `grammars/english/numbers.grammar` explains these.
NUMBER_FORMS = (
    COMPOUND_NUMBER := "compound_number",
    SCALE_SUFFIX := "scale_suffix",
    DENOMINATOR := "denominator",
    FRACTIONAL := "fractional",
)
COMMON = "common"
"""A word so frequent that looking for it would rule out few sentences."""
PREFIX = "Prefix"
NAME = "Name"
NAME_FILLER = "NameFiller"
GENERATION = "Generation"

# `grammars/english/layout.grammar` explains these, and lists their words.
LAYOUT = (
    NARRATIVE_VERB := "narrative_verb",
    HEARSAY_VERB := "hearsay_verb",
    INFINITIVE_MARKER := "infinitive_marker",
    CONTINUING_PRONOUN := "continuing_pronoun",
    HEADLINE_PREPOSITION := "headline_preposition",
    BYLINE_OPENER := "byline_opener",
    BYLINE_JOINER := "byline_joiner",
    TIMESTAMP_WORD := "timestamp_word",
    TIMESTAMP_FIGURES := "timestamp_figures",
    REMARK_LABEL := "remark_label",
    CERTAIN_OPENER := "certain_opener",
    NUMBER_ABBREVIATION := "number_abbreviation",
    COMPANY_ENDING := "company_ending",
)
STORY_OPENING = "story_opening"
"""A phrase that a rule sets aside, and at which a story begins: a dateline."""

FEATURES = {POS: OPEN_CLASSES, "case": CASES, "plurality": ("singular", "plural")}
PARENTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((BASE, PARTICIPLE, GERUND, FINITE, NUMERIC, COMMON, UNKNOWN, ALIAS), ()),
    **dict.fromkeys((ABBREVIATION, OPENER, PREFIX, NAME, NAME_FILLER), ()),
    **dict.fromkeys((*LAYOUT, STORY_OPENING, NUMBER_JOINER), ()),
    **dict.fromkeys(NUMBER_FORMS, ()),
    **dict.fromkeys((LEARNED_KIND, OTHER_NAME), ()),
    PRESENT: (FINITE,),
    PAST: (FINITE,),
    LEADING_ABBREVIATION: (ABBREVIATION,),
}

# Open classes of general English.
AUXILIARY, MODAL, HAVE = "auxiliary", "modal", "have"
ORDINAL = "ordinal"
GIVEN_NAME = "GivenName"
TITLE, ORGANIZATION_WORD = "Title", "OrganizationWord"
NAME_KINDS = (PERSON := "Person", "Organization", "Location")
PRESUMED, SETTLED = "Presumed", "Settled"
NAME_DESCRIPTIONS = ("Person", "Organization", "Group", "Area")
"""Nouns of these classes often stand before a name, as in "toolmaker Acme"."""
DATE, TIME = "Date", "Time"
PASSIVE = "passive"
VERB_GROUP = "VG"
FUTURE = "future_tense"
BYGONE = ("past_tense", "bare")
ASKS_FOR_NONFACTUAL = frozenset(["negated", "possible", "conditional", "required"])
"""A rule whose anchor tests for one of these tags acts on an anchor that has it."""

NONFACTUAL = "nonfactual"
"""A domain rule does not act on an anchor with this tag, unless it asks to."""

# The names of parts that general English's rules capture.
DESCRIBING_PARTS = ("role", "description")
BARE_NAME = "name"
"""A name without its titles."""
MODIFIER = "modifier"
SUBJECT = "subject"
OWN_VERB = "own_verb"
ORIGIN = "origin"
UPPER_BOUND = "upper_bound"
CUE = "cue"
"""The words that decided a factuality, which `explain` shows."""
YEAR, DAY = "year", "day"

# What the learned phase reads of general English. A grammar need not declare any of these.
NOUN_GROUP = "NG"
ARTICLE = "article"
PRONOUN = "pronoun"
AMOUNTS = ("Number", "Money", "Percentage")
WORD_CLASSES = (
    *("determiner", "pronoun", "preposition", "conjunction", "subordinator", "relative", "modal"),
    *("auxiliary", "cardinal", *OPEN_CLASSES, "plural", "past", "participle", "gerund"),
    *("mostly_noun", "mostly_verb", UNKNOWN),
)
PLACE = "Location"
LISTED_PLACE = "Place"
KINDS = (
    *("Person", "Organization", PLACE, "Facility", "Vehicle", "Weapon", "Date", "Money"),
    *("Percentage", "Number", "Time", "Group", "Area", "TimeNoun"),
)
VERB_FORMS = (PASSIVE, "infinitive", "participial", "active")
FACTUALITIES = ("asserted", "planned", "rumoured", "demanded", "supposed", "denied")
