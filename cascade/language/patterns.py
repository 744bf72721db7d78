"""Resolves the names in a pattern, and expands its macros and schemas."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from attrs import evolve

from cascade.engine import pattern as p
from cascade.language.classes import Classes
from cascade.language.namespaces import unqualified
from cascade.language.nodes import Node, Problems, bind, parameters_of
from cascade.language.sources import Sources
from cascade.language.vocabulary import Vocabulary
from cascade.language.word_lists import spelling
from cascade.text import tags

Arguments: TypeAlias = Mapping[str, p.Pattern]
ANY = p.One(p.ANYTHING)
CONSTANTS: dict[str, p.Pattern] = {
    "any": ANY,
    "empty": p.EMPTY,
    "never": p.NEVER,
    "sentence_start": p.Look(ANY, behind=True, negated=True),
    "sentence_end": p.Look(ANY, behind=False, negated=True),
}
FORMS = ("gap", "followed_by", "preceded_by", *tags.OPEN_CLASSES)
MOST_REPEATS = 100
DEEPEST_MACRO = 50
MOST_ELEMENTS = 200_000
"""The size of one pattern with its macros written out."""


class Patterns:
    def __init__(
        self, sources: Sources, classes: Classes, vocabulary: Vocabulary, problems: Problems
    ) -> None:
        self._classes = classes
        self._own_tags = sources.own_tags
        self._vocabulary = vocabulary
        self._problems = problems
        self._macros: dict[str, Node] = {}
        self._expanded: dict[tuple[object, ...], tuple[p.Pattern, set[str], int]] = {}
        self._expanding: list[str] = []
        self._tests: dict[str, p.One] = {}
        self._captures: set[str] = set()
        self._size = 0
        self._sizes: dict[p.Pattern, int] = {}
        """The size of each argument, which counts again wherever it is used."""
        for node in sources.nodes("let"):
            with problems.noted(node):
                self._declare(node)
        # A mistake in a macro is reported even if nothing uses it yet.
        for node in self._macros.values():
            with problems.noted(node):
                self._expand(node.parts[0], dict.fromkeys(parameters_of(node), ANY))

    def resolve(self, node: Node) -> tuple[p.Pattern, set[str]]:
        """The pattern, and the names of its captures."""
        self._captures, self._size = set(), 0
        return self._resolve(node, {}), self._captures

    def test(self, node: Node) -> p.Test:
        """A bracketed list of tests, all of which must pass."""
        self._size = 0
        return p.both(_test(self._resolve(part, {}), part) for part in node.parts)

    def _declare(self, node: Node) -> None:
        name = node.parts[0]
        if name.text in self._macros:
            earlier = self._macros[name.text].place
            raise name.mistake(f"'{name.text}' is already defined, at {earlier}.")
        if name.text in self._own_tags or name.text in (*CONSTANTS, *FORMS):
            raise name.mistake(f"'{name.text}' is already the name of a class or a built-in.")
        self._macros[name.text] = node

    def _resolve(self, node: Node, arguments: Arguments) -> p.Pattern:
        def inner(part: Node) -> p.Pattern:
            return self._resolve(part, arguments)

        self._grow(node, 1)
        match node.kind:
            case "NAME":
                return self._name(node, arguments)
            case "STRING" | "NUMBER":
                return self._literal(node)
            case "REGEX":
                return self._tagged(self._vocabulary.shape(node))
            case "sequence":
                return p.sequence(map(inner, node.parts))
            case "choice":
                return p.choice(map(inner, node.parts))
            case "fallback":
                options = list(map(inner, node.parts))
                return next((option for option in options if option is not p.NEVER), p.NEVER)
            case "capture":
                self._captures.add(node.parts[0].text)
                return p.capture(node.parts[0].text, inner(node.parts[1]))
            case "mark":
                body, mark = node.parts
                self._classes.tag(evolve(mark, text=mark.text[1:]))
                self._captures.add(mark.text)
                return p.capture(mark.text, inner(body))
            case "repeat":
                repeated = self._measured(node.parts[0], arguments)
                least, most = _bounds(node.parts[1])
                if (rounds := most or least) > 1 and p.can_be_empty(repeated):
                    # The matcher is in all these rounds at once.
                    self._grow(node, (rounds - 1) * self._sizes[repeated])
                return p.repeat(repeated, least, most)
            case "negation":
                body = inner(node.parts[0])
                if isinstance(body, p.Look):
                    return evolve(body, negated=not body.negated)
                return p.One(p.Not(_test(body, node)))
            case "narrowed":
                result = inner(node.parts[0])
                for part in node.parts[1:]:
                    result = _both(result, inner(part), part)
                return result
        return self._call(node.parts[0], node.parts[1:], arguments)

    def _measured(self, node: Node, arguments: Arguments) -> p.Pattern:
        before = self._size
        pattern = self._resolve(node, arguments)
        is_plain = isinstance(pattern, p.One) and isinstance(pattern.test, p.OneOf)
        self._sizes.setdefault(pattern, 1 if is_plain else self._size - before)
        return pattern

    def _grow(self, node: Node, elements: int) -> None:
        self._size += elements
        if self._size > MOST_ELEMENTS:
            self._size = 0
            raise node.mistake(f"This expands to more than {MOST_ELEMENTS:,} elements.")

    def _tagged(self, tag: str) -> p.One:
        return self._tests.setdefault(tag, p.One(p.OneOf(frozenset([tag]))))

    def _name(self, name: Node, arguments: Arguments) -> p.Pattern:
        if name.text in arguments:
            self._grow(name, self._sizes.get(arguments[name.text], 1) - 1)
            return arguments[name.text]
        if name.text in CONSTANTS:
            return CONSTANTS[name.text]
        if name.text in self._macros:
            return self._expand(name, {})
        if name.text not in self._classes.parents:
            name = unqualified(name)
        if name.text not in self._classes.parents:
            if name.text in self._classes.sets:
                return p.One(p.OneOf(frozenset(self._classes.features[name.text])))
            known = [*arguments, *CONSTANTS, *self._macros, *self._classes.parents]
            known += self._classes.sets
            # Going on finds the other mistakes of the rule, and its captures.
            advice = f' For the word itself, write "{name.text}".' if name.text.islower() else ""
            self._problems.note(name.unknown("class, feature value or macro", known, advice))
        return self._tagged(name.text)

    def _literal(self, node: Node) -> p.Pattern:
        """A literal of several tokens matches the items whose heads lie in it."""
        last, inner = self._vocabulary.literal(node)
        if inner is None:
            return self._tagged(last)
        inside = self._tagged(inner)
        from_start = p.Look(inside, behind=True, negated=True)
        return p.Sequence((from_start, p.Repeat(inside, 0, None), self._tagged(last)))

    def _call(self, name: Node, given: tuple[Node, ...], arguments: Arguments) -> p.Pattern:
        if name.text in tags.OPEN_CLASSES:
            words = [argument.parts[1] for argument in given]
            for word in words:
                if word.kind not in ("NAME", "STRING"):
                    raise word.mistake(f"'{name.text}(...)' takes words, with commas between.")
            return self._tagged(self._vocabulary.lemmas(name, list(map(spelling, words))))
        if name.text == "gap":
            bound = bind(name, ("most", "of"), given)
            if "most" not in bound or bound["most"].kind != "NUMBER":
                raise name.mistake("A gap needs its greatest length, as in gap(5).")
            filler = self._resolve(bound["of"], arguments) if "of" in bound else ANY
            if "of" in bound and bound["of"].kind == "capture":
                raise bound["of"].mistake("A gap cannot capture inside. Write x:gap(...).")
            return p.repeat(p.One(_test(filler, name), gap=True), 0, _count(bound["most"]))
        if name.text in FORMS:
            body = self._resolve(bind(name, ["pattern"], given)["pattern"], arguments)
            return p.Look(body, behind=name.text == "preceded_by", negated=False)
        if name.text not in self._macros:
            raise name.unknown("schema", [*self._macros, *FORMS])
        bound = bind(name, parameters_of(self._macros[name.text]), given)
        return self._expand(name, {k: self._measured(v, arguments) for k, v in bound.items()})

    def _expand(self, name: Node, given: Arguments) -> p.Pattern:
        key = (name.text, *given.items())
        if key not in self._expanded:
            if name.text in self._expanding:
                raise name.mistake(f"'{name.text}' is defined in terms of itself.")
            if len(self._expanding) == DEEPEST_MACRO:
                raise name.mistake(f"Macros are nested more than {DEEPEST_MACRO} deep.")
            outer = self._captures, self._size
            self._captures, self._size = set(), 0
            self._expanding.append(name.text)
            try:
                self._expanded[key] = (self._body(name, given), self._captures, self._size)
            finally:
                self._expanding.pop()
                self._captures, self._size = outer
        pattern, captures, size = self._expanded[key]
        self._captures |= captures
        self._grow(name, size)
        return pattern

    def _body(self, name: Node, given: Arguments) -> p.Pattern:
        macro = self._macros[name.text]
        arguments = dict(given)
        for parameter, default in parameters_of(macro).items():
            if parameter not in given:
                if default is None:
                    raise name.mistake(f"'{name.text}' needs an argument for '{parameter}'.")
                arguments[parameter] = self._measured(default, arguments)
        return self._resolve(macro.parts[-1], arguments)


def _count(node: Node, text: str = "") -> int:
    count = int(text or node.text)
    if not 0 <= count <= MOST_REPEATS:
        raise node.mistake(f"A count must be from 0 to {MOST_REPEATS}.")
    return count


def _bounds(node: Node) -> tuple[int, int | None]:
    if node.kind == "QUANTIFIER":
        return {"?": (0, 1), "*": (0, None), "+": (1, None)}[node.text]
    counts = [_count(node, n) if n.strip() else None for n in node.text[1:-1].split(",")]
    least, most = counts[0] or 0, counts[-1]
    if most is not None and most < least:
        raise node.mistake("The upper bound is below the lower one.")
    return least, most


def _test(pattern: p.Pattern, node: Node) -> p.Test:
    match pattern:
        case p.One(test):
            return test
        case p.Capture(_, body):
            return _test(body, node)
        case p.Choice(parts):
            return p.either(_test(part, node) for part in parts)
        case p.Sequence((p.Look(p.One() as inside), p.Repeat(body), last)) if inside is body:
            return _test(last, node)  # A literal of several tokens, known by its last.
    raise node.mistake("Only a test on one item can stand here. For more, use followed_by(...).")


def _both(first: p.Pattern, second: p.Pattern, node: Node) -> p.Pattern:
    """One item that matches both. Captures and alternatives in either move to the outside."""
    for one, other in ((first, second), (second, first)):
        if isinstance(one, p.Capture):
            return p.capture(one.name, _both(one.body, other, node))
        if isinstance(one, p.Choice):
            return p.choice(_both(part, other, node) for part in one.parts)
    return p.One(p.both([_test(first, node), _test(second, node)]))
