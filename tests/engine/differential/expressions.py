"""Drawing random, well-typed expressions over what a module has declared so far."""

import re
from collections import defaultdict

from engine.differential.forms import CONSTANTS, FORMS

_PLACEHOLDER = re.compile(r"<(known )?([a-z]+)( again)?>")
# How to reach a kind that nothing declared has, so that most expressions still read something.
_BRIDGES = {
    "string": ["(<list>)[<index>]", "(<map>)[<key>]"],
    "number": ["length(<string>)"],
    "set": ["toset(<list>)"],
    "nullable": ["<string>"],
    "object": ["{ name = <string>, size = <number>, on = <bool> }"],
}


class Expressions:
    """The references of one module, and expressions built on them."""

    def __init__(self, random):
        self._random = random
        self._references = defaultdict(list)
        self._known_references = defaultdict(list)

    def offer(self, kind, reference, *, known=False):
        """Let later expressions use this reference. A replacement upstream does not make a `known` one unknown."""
        self._references[kind].append(reference)
        if known:
            self._known_references[kind].append(reference)

    def draw(self, kind, depth, repeat="", *, known=False):
        """`repeat` is "count" or "for_each" inside such a block."""
        if kind == "index":
            return self._index(repeat)
        if kind == "key":
            return self._key(repeat)
        if depth > 0 and self._random.random() < 0.85:
            return self.fill(self._random.choice(FORMS[kind]), depth - 1, repeat, known=known)
        return self._leaf(kind, repeat, known)

    def fill(self, form, depth, repeat="", *, known=False):
        """The form with an expression in each placeholder."""
        last = {}

        def expression(match):
            must_be_known, kind, again = match.groups()
            if not again:
                last[kind] = self.draw(kind, depth, repeat, known=known or bool(must_be_known))
            return last[kind]

        return _PLACEHOLDER.sub(expression, form)

    def _leaf(self, kind, repeat, known):
        if known:
            references = self._known_references[kind]
        else:
            references = self._references[kind]
            if self._references["list"] and kind in _BRIDGES and self._random.random() < 0.4:
                return self.fill(self._random.choice(_BRIDGES[kind]), 0, repeat)
        if references and self._random.random() < (0.7 if known else 0.9):
            return self._random.choice(references)
        return self._random.choice(CONSTANTS[kind])

    def _index(self, repeat):
        number = self._random.randrange(3)
        if repeat == "count":
            return self._random.choice(["count.index", f"((count.index + {number}) % 3)"])
        return str(number)

    def _key(self, repeat):
        if repeat == "for_each":
            return "each.key"
        return f'"{self._random.choice("abc")}"'
