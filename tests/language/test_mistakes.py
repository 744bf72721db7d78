import random
import re

import pytest

from cascade import GrammarError
from tests import small_domain as d

BASE = """
    class Animal
    feature voice = active | passive
    set Kind = ATTACK | ARSON < ATTACK
    words Person < Animal = noun(chief), "Lee"
    let pair(one, other = one) = one other
    define both(a, b = nothing) = [a, b]
    entity Human
        name: text = it
    template Event
        person: Human
        kind: Kind
        note: many text
    phase domain
    """
RULE = "rule r who:Person => "
NESTED = "twice(" * 40 + "Person?" + ")" * 40


def problems(folder, text, files=None):
    with pytest.raises(GrammarError) as caught:
        d.load(folder, d.joined(BASE, text), files)
    return caught.value.problems


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("rule r ^Persen => nothing", "Did you mean 'Person'?"),
        ("rule r ^resigned => nothing", 'For the word itself, write "resigned".'),
        ("rule r Person ^-> Event()", "follows '=>'"),
        (RULE + "Event(note = who.^number)", "For the function, write number(...)."),
        ("rule r Person[^pasive] => nothing", "Did you mean 'passive'?"),
        ("rule r ^pear(Person) => nothing", "Did you mean 'pair'?"),
        ("rule r pair(Person, ^othre = any) => nothing", "Did you mean 'other'?"),
        ("rule r Person^@Animl => nothing", "Did you mean 'Animal'?"),
        ("let unused = ^Persen", "Did you mean 'Person'?"),
        ("class Dog < ^Animl", "Did you mean 'Animal'?"),
        ("words Dog ^Animl = dog", "Did you mean 'Animal'?"),
        ("words Dog = ^nown(dog)", "Did you mean 'noun'?"),
        (RULE + "Event(note = who.^voise)", "Did you mean 'voice'?"),
        (RULE + "Event(^persn = who)", "Did you mean 'person'?"),
        (RULE + "Event(person = ^whom)", "Did you mean 'who'?"),
        (RULE + "Event(kind = ^ARSEN)", "Did you mean 'ARSON'?"),
        (RULE + 'Event(kind = ^"arsen")', "Did you mean 'ARSON'?"),
        (RULE + "^Evnt(person = who)", "Did you mean 'Event'?"),
        (RULE + "Event(note = ^lema(who))", "Did you mean 'lemma'?"),
        (RULE + 'Event(person = who) example "x" gives person.^nme = x', "Did you mean 'name'?"),
        ("import ^englsh", "Did you mean 'english'?"),
        ("phase ^prase", "Did you mean 'parse'?"),
        ("^tempate X", "Did you mean 'template'?"),
        ("template X a: ^txt", "Did you mean 'text'?"),
        ("template X < ^Evnt", "Did you mean 'Event'?"),
        ("template X a: Human differ a.^nme, a", "Did you mean 'name'?"),
        ("view t: ^Evnt => t", "Did you mean 'Event'?"),
        ("alias [Name] of [Name] by ^intials", "Did you mean 'initials'?"),
        ("rule ^r Person? followed_by(any) => nothing", "can match nothing at all"),
        ("rule ^r never => nothing", "can never match"),
        ("rule ^r -> Animal { Person }", "goes after 'phase"),
        ("rule r any => nothing\nrule ^r any => nothing", "already a rule"),
        ('rule r ^"open => nothing', "no end"),
        ('rule r ^"" => nothing', "cannot be empty"),
        ('words Dog = noun(^" ")', "cannot be empty"),
        ('rule r verb(^"") => nothing', "cannot be empty"),
        ("rule r Person^", "stops short"),
        ("rule r ^/(/ => nothing", "Bad regular expression"),
        ("rule r any^{3,2} => nothing", "upper bound"),
        ("rule r any^{101} => nothing", "from 0 to 100"),
        ("rule r any ^gap(any) => nothing", "greatest length"),
        ("rule r any gap(3, ^x:any) any => nothing", "cannot capture"),
        ("rule r !(^any any) => nothing", "one item"),
        ("rule r ^pair => nothing", "needs an argument"),
        ("let loop = any ^loop", "in terms of itself"),
        ("let ^pair = any", "already defined"),
        ("class ^A < B\nclass B < A", "its own ancestor"),
        ("template A < B\ntemplate B < ^A", "its own ancestor"),
        ("template X a: text ^a: date", "already a slot"),
        ("template ^phrase a: text", "already a type"),
        ("template ^voice a: text", "already a type"),
        ("feature ^date = early | late", "already a type"),
        ("template X a: text = ^it", "Only an entity"),
        (RULE + "^who", "a template is needed"),
        (RULE + 'Event(person = ^"Lee")', "a Human is needed"),
        (RULE + "Event(^who)", "name of its slot"),
        (RULE + "Event(note = who, ^note = who)", "given twice"),
        (RULE + "Event(note = ^first(who, who))", "The form is"),
        (RULE + "Event(note = tagged(who, [^who, today(), Human(who)]))", "a value is needed"),
        (RULE + 'nothing example "x" dated ^"May"', "1990-01-31"),
        (f'lexicon ^"{"x" * 300}"', "Unknown file"),
    ],
)
def test_a_mistake_is_shown_where_it_is(tmp_path, text, said):
    """A `^` in the text marks the place."""
    [problem] = problems(tmp_path, text.replace("^", ""))
    before = (d.joined(BASE) + text).partition("^")[0].split("\n")
    heading, line, caret = str(problem).split("\n")
    assert heading.startswith(f"{tmp_path / 'main.grammar'}:{len(before)}:{len(before[-1]) + 1}: ")
    assert said in heading
    assert line.startswith("    " + before[-1].rstrip())
    assert caret == " " * (4 + len(before[-1])) + "^"


@pytest.mark.parametrize(
    "text",
    [
        f"let twice(x) = x x\nrule r {NESTED} any => nothing",
        "rule r (((any?){100}){100}){100} any => nothing",
        "".join(f"define f{n} = [f{n + 1}, f{n + 1}]\n" for n in range(30))
        + f"define f30 = nothing\n{RULE}f0",
        f"rule r {'!' * 2000}any => nothing",
    ],
    ids=["arguments", "counts", "definitions", "depth"],
)
def test_what_is_too_large_is_refused(tmp_path, text):
    [problem] = problems(tmp_path, text)
    assert re.search("expands to more than|nested too deeply", problem.message)


def test_mistakes_in_several_statements_and_files_are_reported_together(tmp_path):
    text = f'class A < Animl\nlexicon "x.tsv"\nrule q Persen => nothing\n{RULE}Evnt(a = who)'
    found = problems(tmp_path, text, {"x.tsv": "a\tnoun\nb\tnuon", "z.grammar": "let m = Zed"})
    places = {(each.place.file.removeprefix(str(tmp_path))[1:], each.place.line) for each in found}
    assert places == {("x.tsv", 2), ("z.grammar", 1), *(("main.grammar", n) for n in (14, 16, 17))}


def test_syntax_mistakes_are_reported_together(tmp_path):
    assert [each.place.line for each in problems(tmp_path, "class\nclass B\nlet = a")] == [14, 16]


MORE = r"""
    table long = ceo = "chief executive"
    shape Figure = /\d+/
    guess adverb = /.+ly/
    alias [Name] of [Name] by part -> Person
    refer [Animal] to first [Person] with same head within 2
    template Later < Event
        when: date
        differ person, note
        within 2
    rule r priority 1 who:Person gap(2, !Figure) (x:verb(see) | "ran off"){1,2} followed_by(any)
        => Later(person = who, note = (both(long(y), lemma(x)) for y in x) if x.voice == active,
            kind = ARSON if not who[plural] else who, when = date(who.age) or today(1))
        example "Lee sees it" dated "1990-01-31" gives person.name = "Lee"
    view t: Event => Event(note = tagged(t.person.name, t.kind))
    phase parse 2
    rule p -> Animal active { head:Person age:pair(Figure)? "not"@passive? }
    """


def test_a_mutated_grammar_works_or_gives_a_grammar_error(tmp_path):
    rng = random.Random(1)
    whole = d.joined(BASE, MORE)
    story = "Lee 4 7 sees it. The chiefs not oddly ran off today."
    assert d.load(tmp_path, whole).extract(story).events
    pieces = re.findall(r'"[^"\n]*"|\w+\(?|\s+|.', whole)
    words = [at for at, piece in enumerate(pieces) if piece[-1].isalnum()]
    odd = ["nothing", "never", "empty", "match", "text", "-1", '""', "\0", "é", "\\", "\n", ""]
    loaded = 0
    for _ in range(400):
        mutated = pieces.copy()
        if rng.random() < 0.6:
            mutated[rng.choice(words)] = rng.choice([pieces[rng.choice(words)], rng.choice(odd)])
        else:
            at = rng.randrange(len(pieces))
            mutated[at : at + rng.randrange(3)] = rng.choices(pieces + odd, k=rng.randrange(3))
        try:
            d.load(tmp_path, "".join(mutated)).extract(story).to_dict()
            loaded += 1
        except GrammarError as error:
            assert all(problem.place.line for problem in error.problems), str(error)
    assert 20 < loaded < 380
