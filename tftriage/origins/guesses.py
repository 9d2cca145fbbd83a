"""With no earlier revision to compare: following the part of a value that differs back to the inputs that make it."""

import re
from base64 import b64decode
from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from contextlib import suppress
from enum import IntEnum
from itertools import islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Cause, Finding, Trace
from tftriage.causes.grounds import Confidence
from tftriage.causes.rules.unread import may_be_masked
from tftriage.causes.shifts import Shift
from tftriage.common.text import quote
from tftriage.evaluation.provenance import Input, InputKind
from tftriage.hcl import syntax as s
from tftriage.hcl.edits import json_splice
from tftriage.hcl.edits.splice import Splice, spliced
from tftriage.hcl.module import EXTENSIONS
from tftriage.model.address import Address, call_names
from tftriage.model.change import LEAVING
from tftriage.origins.attribution import subject_of
from tftriage.origins.config_diff import ConfigDiff
from tftriage.origins.external_inputs import data_origin, variable_origin
from tftriage.origins.naming import name_at
from tftriage.origins.origin import Blame, Origin, OriginKind
from tftriage.origins.rekeying import KeyChange, Rekeying
from tftriage.origins.rewiring import OldValues, likeliest_first, other_choices
from tftriage.origins.solver import PartOfText, old_values
from tftriage.origins.symptoms import Symptom, SymptomStatus
from tftriage.planning.scenario import Scenario
from tftriage.values.diff import unmatched
from tftriage.values.plain import Plain, alike, holds, leaves, render, scalar_text

MOST_GUESSES = 3
_MOST_TRIALS = 40
_MOST_INPUTS = 10_000  # in all, counted by their scalars. A splat or a large variable has thousands
_WORD = re.compile(r"[A-Za-z0-9]+")
_GUESSABLE = (Cause.CONFIG, Cause.INDEX_SHIFT, Cause.REMOVED, Cause.RENAMED, Cause.MIGRATION, Cause.EQUIVALENT)


class GuessQuality(IntEnum):
    """How well an input accounts for what differs. The best comes first."""

    IS_THE_PART = 1
    OVERLAPS = 2
    FEEDS = 3  # it goes into the value, in a way that leaves no likeness
    CHOOSES = 4  # a switch or a key. It counts only if another choice gives the old value
    BUILDS = 5  # an expression, where there are signs that no input was edited


class _Guess(NamedTuple):
    quality: GuessQuality
    input: Input
    old: tuple[Plain, ...] = ()  # the values that it may have had, if those can be worked out


def _rewritten(expr: s.Expr) -> _Guess:
    return _Guess(GuessQuality.BUILDS, Input(InputKind.LITERAL, expr, (), None))


def _by_likeness(each: Input, before: Plain, after: Plain) -> _Guess | None:
    if each.kind is InputKind.VARIABLE and holds(each.value):
        return _Guess(GuessQuality.OVERLAPS, each)  # it may have any value
    if each.value is None or holds(each.value):
        return None
    if old := tuple(old_values(each.value, before, after)):
        return _Guess(GuessQuality.IS_THE_PART, each, old)
    if isinstance(each.value, (dict, list)):
        is_in = any(alike(leaf, after) for _, leaf in leaves(each.value))
        return _Guess(GuessQuality.OVERLAPS, each) if is_in else None
    if isinstance(before, str) and isinstance(after, str):
        part = PartOfText.find(each.value, before, after)
        is_in = part is not None and part.overlaps_change and any(map(str.isalnum, scalar_text(each.value)))
        return _Guess(GuessQuality.OVERLAPS, each) if is_in else None
    if isinstance(before, list) and isinstance(after, list):
        after = [after[position] for position in unmatched(after, before)]
    if isinstance(after, (dict, list)) and any(alike(leaf, each.value) for _, leaf in leaves(after)):
        return _Guess(GuessQuality.OVERLAPS, each)
    return None


def _as_blames(guessed: dict[Symptom, list[Origin]]) -> dict[Symptom, list[Blame]]:
    """Where only some symptoms tell a line's old text, the others that point at that line get the same origin."""
    solved = {
        (each.file, each.line, each.subject): each for origins in guessed.values() for each in origins if each.edit
    }
    found = {}
    for symptom, origins in guessed.items():
        same = (each if each.edit else solved.get((each.file, each.line, each.subject), each) for each in origins)
        found[symptom] = [Blame(origin, Confidence.LIKELY) for origin in dict.fromkeys(same)]
    return found


class Guesser:
    """Guesses for all symptoms together, since the input that most of them share is the likeliest."""

    def __init__(self, explanation: Explanation, unchanged: Collection[str] = ()) -> None:
        """History has cleared the files in `unchanged`."""
        self._explanation, self._config, self._unchanged = explanation, explanation.config, unchanged
        self._inputs_seen = 0
        self.is_cut_short = False
        self._rekeying, self._old_values = Rekeying(explanation), OldValues(explanation)
        self._insertions: dict[Shift, list[_Guess]] = {}
        self._old_counts: dict[Address, dict[int, int]] = {}
        self._origins: dict[Hashable, Origin | None] = {}
        self._trials: dict[Hashable, tuple[Origin, Scenario] | None] = {}

    def _is_own(self, each: Input) -> bool:
        """A person edits neither a downloaded module nor an attribute of an object."""
        if each.kind in (InputKind.DATA, InputKind.VARIABLE):
            return True
        if each.node is None or each.kind in (InputKind.PROVIDER, InputKind.UNIT_OUTPUT):
            return False
        return self._may_be_edited(each.name if each.kind is InputKind.FILE else each.node.file.name)

    def _may_be_edited(self, file: str) -> bool:
        return bool(file) and file not in self._unchanged and not self._config.is_downloaded(file)

    def _of_value(self, finding: Finding, trace: Trace) -> list[_Guess]:
        difference = trace.difference
        before, after = _decoded(difference.before, difference.after)
        every_input = self._explanation.inputs.of(finding.change, difference.path)
        self._inputs_seen += sum(1 for each in every_input for _ in leaves(each.value))
        inputs = filter(self._is_own, every_input)
        guesses = []
        for each in inputs:
            guess = _by_likeness(each, before, after)
            if guess is None and isinstance(each.value, str) and (each.kind is InputKind.FILE or "\n" in each.value):
                is_in = _new_part(before, after, each.value) is not None
                guess = _Guess(GuessQuality.OVERLAPS, each) if is_in else None
            guesses.append(guess or _Guess(GuessQuality.FEEDS, each))
        if any(guess.quality is not GuessQuality.FEEDS for guess in guesses):
            return guesses
        # What has lost an element or a key has no input for it any more, but still has its brackets.
        is_shorter = isinstance(difference.before, (list, dict)) or difference.after is None
        brackets = [guess for guess in guesses if guess.input.value is None]
        return brackets if is_shorter and brackets else [guess for guess in guesses if guess not in brackets]

    def _of_wiring(self, finding: Finding, trace: Trace) -> list[_Guess]:
        """The switches and the expressions that decide which inputs make a value."""
        tracer, difference = self._explanation.inputs, trace.difference
        inputs, expressions = tracer.of(finding.change, trace.path), tracer.expressions(finding.change, trace.path)
        choices = ((each, other_choices(each, expressions)) for each in filter(self._is_own, inputs))
        guesses = list(islice((_Guess(GuessQuality.CHOOSES, *choice) for choice in choices if choice[1]), MOST_GUESSES))
        reads_unseen = any(each.kind is InputKind.VARIABLE and holds(each.value) for each in inputs)
        if not reads_unseen and self._old_values.are_still_there(difference.before, difference.after, inputs):
            editable = (each for each in likeliest_first(expressions) if self._may_be_edited(each.file.name))
            guesses += map(_rewritten, islice(editable, 1))
        return guesses

    def _of_key(self, change: KeyChange) -> list[_Guess]:
        """Why an instance has another key: a part of that key, or the expression that builds them all."""
        self._inputs_seen += len(change.inputs)
        inputs = filter(self._is_own, change.inputs) if change.old is not None else ()
        guesses = list(filter(None, (_by_likeness(each, change.old, change.new) for each in inputs)))
        if change.expression and self._may_be_edited(change.expression.file.name):
            guesses.append(_rewritten(change.expression))
        return guesses

    def _of_instances(self, symptom: Symptom) -> list[_Guess]:
        """Why a block has other instances: a switch that is off, a lower count, or else its list or map."""
        address, is_leaving = symptom.finding.address, symptom.finding.change.action in LEAVING
        guesses, counts = [], self._counts(symptom.finding)
        for each in filter(self._is_own, self._explanation.inputs.of_repetition(address)):
            if isinstance(each.value, bool) and each.value != is_leaving:
                guesses.append(_Guess(GuessQuality.IS_THE_PART, each, (not each.value,)))
            elif type(each.value) is int and each.value in counts:
                guesses.append(_Guess(GuessQuality.IS_THE_PART, each, (counts[each.value],)))
            else:
                is_list = each.value is None or isinstance(each.value, (list, dict))
                guesses.append(_Guess(GuessQuality.OVERLAPS if is_list else GuessQuality.FEEDS, each))
        return guesses

    def _counts(self, finding: Finding) -> dict[int, int]:
        """The count that a resource had, by the one that it has now. Empty unless the instance went with a count."""
        resource = finding.address.resource
        if finding.cause is not Cause.REMOVED or not isinstance(finding.address.key, int):
            return {}
        if resource not in self._old_counts:
            changes = self._explanation.plan.by_resource[resource]
            gone = [each.address.key for each in changes if each.action in LEAVING]
            indexes = [key for key in gone if isinstance(key, int)]
            self._old_counts[resource] = {min(indexes): max(indexes) + 1}
        return self._old_counts[resource]

    def _inserted(self, finding: Finding) -> list[_Guess]:
        """The element of a shifted list that no instance had before."""
        shift = self._explanation.shifts.of(finding.address)
        if shift is None:
            return []
        shift = shift.leader or shift
        if shift not in self._insertions:
            indexes = sorted(shift.moves.keys() - shift.moves.values())
            members = filter(None, (self._explanation.findings.get(shift.series.at(index)) for index in indexes))
            guesses = [guess for each in members for trace in each.deciding for guess in self._of_value(each, trace)]
            self._insertions[shift] = [
                guess._replace(old=()) for guess in guesses if guess.quality is GuessQuality.IS_THE_PART
            ]
        return list(self._insertions[shift])

    def _guesses(self, symptom: Symptom) -> list[_Guess]:
        finding = symptom.finding
        cause = finding.cause_of(symptom.trace) if symptom.trace else finding.cause
        if finding.cause is Cause.INDEX_SHIFT and (lists := self._inserted(finding) or self._of_instances(symptom)):
            return lists
        if cause not in (*_GUESSABLE, None) or (symptom.trace and symptom.trace.volatile):
            return []
        if symptom.trace:
            return self._of_value(finding, symptom.trace) + self._of_wiring(finding, symptom.trace)
        key_change = self._rekeying.of(finding)
        of_key = self._of_key(key_change) if key_change else []
        return of_key if finding.cause is Cause.RENAMED else of_key + self._of_instances(symptom)

    def blames(self, symptoms: list[Symptom]) -> dict[Symptom, list[Blame]]:
        affordable = takewhile(lambda _: self._inputs_seen < _MOST_INPUTS, symptoms)
        guesses = {symptom: self._guesses(symptom) for symptom in affordable}
        self.is_cut_short = len(guesses) < len(set(symptoms))
        votes = Counter(
            _place(guess.input) for each in guesses.values() for guess in each if guess.quality < GuessQuality.FEEDS
        )
        found: dict[Symptom, list[Origin]] = {}
        for symptom, candidates in guesses.items():
            candidates.sort(key=lambda guess: (guess.quality, -votes[_place(guess.input)], _nearness(guess.input)))
            origins = list(dict.fromkeys(self._best(symptom, candidates)))
            if not any(origin.edit for origin in origins) and (upgrade := self._upgrade(symptom)):
                is_alike = any(guess.quality < GuessQuality.FEEDS for guess in candidates)
                origins.insert(1 if is_alike else 0, upgrade)
            if origins:
                found[symptom] = origins[:MOST_GUESSES]
        return _as_blames(found)

    def _upgrade(self, symptom: Symptom) -> Origin | None:
        """The version of a downloaded module that no longer has the block, or whose own text has the new value."""
        finding, config = symptom.finding, self._config
        if symptom.trace is None:
            module = config.module(finding.address.block.calls)
            is_dropped = module is not None and bool(module.files) and not config.declaration(finding.address.block)
            calls = finding.address.block.calls if is_dropped else ()
        elif finding.cause_of(symptom.trace) is Cause.CONFIG:
            before, after = symptom.trace.difference.before, symptom.trace.difference.after
            inputs = self._explanation.inputs.of(finding.change, symptom.trace.path)
            fitting = (each for each in inputs if each.kind is InputKind.LITERAL and _by_likeness(each, before, after))
            downloaded = (each for each in fitting if each.node and config.is_downloaded(each.node.file.name))
            calls = next((call_names(each.module) for each in downloaded), ())
        else:
            return None
        own = config.own_call(calls)
        call = config.call(own) if own else None
        if call is None or not call.has_source:
            return None
        version = call.body.value("version") or call.body.value("source")
        if version is None or not self._may_be_edited(version.file.name):
            return None
        place = OriginKind.MODULE_VERSION, version.file.name, version.line
        return self._origins.setdefault(version, Origin(*place, name_at(version), None, version.text, is_guess=True))

    def solve(self, finding: Finding, trace: Trace) -> Origin | None:
        """The literal whose old value would make a difference go, whether or not it was ever edited."""
        ranked = sorted(self._of_value(finding, trace), key=lambda guess: (guess.quality, _nearness(guess.input)))
        return next(filter(None, (self._solved(Symptom(finding, trace), each) for each in ranked[:MOST_GUESSES])), None)

    def _best(self, symptom: Symptom, ranked: list[_Guess]) -> Iterator[Origin]:
        """An edit that is seen to bring the old value back leads. A choice does so with what the source still has."""
        choices = [guess for guess in ranked if guess.quality is GuessQuality.CHOOSES]
        inputs = [guess for guess in ranked if guess.quality <= GuessQuality.FEEDS]
        solved = list(filter(None, (self._solved(symptom, guess) for guess in [*choices, *inputs[:MOST_GUESSES]])))
        yield from solved[: MOST_GUESSES - 1]
        expressions = (self._origin(guess, symptom) for guess in ranked if guess.quality is GuessQuality.BUILDS)
        yield from filter(None, expressions)
        if solved:
            yield from solved
            return
        is_alike = any(guess.quality < GuessQuality.FEEDS for guess in inputs)
        likeliest = (guess for guess in inputs if guess.quality < GuessQuality.FEEDS or not is_alike)
        yield from filter(None, (self._origin(guess, symptom) for guess in likeliest))

    def _solved(self, symptom: Symptom, guess: _Guess) -> Origin | None:
        """The origin as an edit that can be reverted, if an old value makes the symptom go."""
        node = guess.input.node
        if guess.input.kind is not InputKind.LITERAL or not isinstance(node, s.Literal):
            return None
        trace, plan = symptom.trace, self._explanation.plan
        if trace and may_be_masked(plan, symptom.finding.change, trace.path, trace.difference.before):
            return None
        olds = (old for old in guess.old if old is not None and not holds(old))
        return next(filter(None, (self._tried(symptom, node, old) for old in olds)), None)

    def _tried(self, symptom: Symptom, node: s.Literal, old: Plain) -> Origin | None:
        key = node, repr(old)
        if key not in self._trials and len(self._trials) < _MOST_TRIALS:
            self._trials[key] = self._as_edit(node, old)
        self.is_cut_short |= key not in self._trials
        trial = self._trials.get(key)
        if trial is None:
            return None
        origin, scenario = trial
        planner = self._explanation.scenarios.planner(scenario)
        return origin if symptom.observe(planner).status is SymptomStatus.GONE else None

    def _as_edit(self, node: s.Literal, old: Plain) -> tuple[Origin, Scenario] | None:
        text, name = node.file.text, node.file.name
        # A part of a template, or a key.
        is_bare = isinstance(node.value, str) and not node.text.startswith(('"', "<<"))
        if is_bare and isinstance(old, str):
            written = quote(old)[1:-1] if name.endswith((*EXTENSIONS, ".hcl")) else old
        elif isinstance(old, str) and not isinstance(node.value, str) and re.fullmatch(r"-?[0-9.]+|true|false", old):
            written = old  # the provider holds it as a string
        else:
            written = json_splice.literal(old) if node.file.is_json else render(old, source=True)
        baseline = self._config.with_edits({name: spliced(text, [Splice(node.start, node.end, written)])})
        edits = ConfigDiff(baseline, self._config, [name]).edits
        if len(edits) != 1:
            return None
        (edit,) = edits
        subject = subject_of(edit)
        origin = Origin(OriginKind.EDIT, name, edit.line, subject, edit.before, edit.after, edit=edit, is_guess=True)
        return origin, replace(self._explanation.scenario, config=baseline)

    def _origin(self, guess: _Guess, symptom: Symptom) -> Origin | None:
        each, line = guess.input, _line_of(guess.input, symptom)
        key: Hashable = (each.name, line) if each.kind is InputKind.FILE else _place(each)
        if each.kind is InputKind.LITERAL and each.node:
            key = each.node.file.name, line
        if key not in self._origins:
            origin = None
            if each.kind is InputKind.DATA and each.instance:
                origin = data_origin(self._explanation, each.instance)
            elif each.kind is InputKind.VARIABLE and each.node and each.node.file.name:
                origin = variable_origin(each.node, each.name, None, each.value)
            elif each.kind is InputKind.FILE and isinstance(each.value, str):
                text = "".join(each.value.splitlines()[line - 1 : line]).strip()
                origin = Origin(OriginKind.EDIT, each.name, line, each.name.rpartition("/")[2], None, text)
            elif each.kind is InputKind.LITERAL and each.node:
                text = each.node.text if line == each.node.line else each.node.file.text.splitlines()[line - 1]
                origin = Origin(OriginKind.EDIT, each.node.file.name, line, name_at(each.node), None, text.strip())
            self._origins[key] = replace(origin, is_guess=True) if origin else None
        return self._origins[key]


def _place(each: Input) -> Hashable:
    return each.instance.block if each.instance else (each.node, each.name)


def _holds_values(node: s.Node) -> bool:
    return ".tfvars" in node.file.name or node.file.name.endswith(".hcl")


def _nearness(each: Input) -> int:
    """Variable files and what comes from outside change more often than the code that they feed."""
    is_in_code = each.kind is InputKind.LITERAL and each.node is not None and not _holds_values(each.node)
    return len(each.module) + 1 if is_in_code else 0


def _decoded(before: Plain, after: Plain) -> tuple[Plain, Plain]:
    """User data is often held in base64."""
    if isinstance(before, str) and isinstance(after, str):
        with suppress(ValueError):
            old, new = (b64decode(side, validate=True).decode() for side in (before, after))
            if "\n" in new:
                return old, new
    return before, after


def _new_part(before: Plain, after: Plain, text: str) -> str | None:
    """The longest piece of `text` that shows what is new in `after`: all of it, a line, or a word."""
    if after is None or holds(after) or isinstance(after, (dict, list)):
        return None
    pieces = [whole := scalar_text(after)]
    if isinstance(before, str):
        old_lines, old_words = set(before.splitlines()), set(_WORD.findall(before))
        pieces += [each.strip() for each in whole.splitlines() if each not in old_lines]
        pieces += [each for each in _WORD.findall(whole) if each not in old_words]
    return next((piece for piece in pieces if piece and piece in text), None)


def _line_of(each: Input, symptom: Symptom) -> int:
    """In a file or a long text, the line that holds what is new."""
    is_file = each.kind is InputKind.FILE
    first = 1 if is_file or each.node is None else each.node.line
    text = each.value if is_file or each.node is None else each.node.text
    if symptom.trace is None or not isinstance(text, str) or not isinstance(each.value, str):
        return first
    wanted = _new_part(*_decoded(symptom.trace.difference.before, symptom.trace.difference.after), text)
    if wanted is None:
        return first
    # Several lines may hold the same value. The instance's key tells which entry is its own.
    key = symptom.finding.address.key
    entry = max(text.find(key), 0) if isinstance(key, str) else 0
    position = text.find(wanted, entry) if wanted in text[entry:] else text.find(wanted)
    return first + text.count("\n", 0, max(position, 0))
