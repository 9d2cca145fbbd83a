"""What a stage tells the person. A sentence that holds for several objects is said once, with a list of them."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from tftriage.common.text import capitalised


class About(NamedTuple):
    """Sentences about one subject, which takes the place of the first `{}` in them."""

    subject: object
    text: str
    several: str = "each object below"  # takes that place if there is a list of subjects
    kind: str = ""  # stands before a subject that is alone


Sentences: TypeAlias = str | About


class Instruction(NamedTuple):
    text: str
    subjects: tuple[str, ...] = ()  # to be listed below the text


def gathered(sentences: Iterable[Sentences]) -> tuple[Instruction, ...]:
    """Each text once, where it first comes."""
    subjects: dict[Sentences, dict[str, None]] = {}
    for each in sentences:
        if isinstance(each, About):
            subjects.setdefault(each._replace(subject=None), {})[str(each.subject)] = None
        else:
            subjects[each] = {}
    return tuple(_instruction(each, tuple(names)) for each, names in subjects.items())


def _instruction(sentences: Sentences, subjects: tuple[str, ...]) -> Instruction:
    if isinstance(sentences, str):
        return Instruction(sentences)
    if len(subjects) == 1:
        return Instruction(sentences.text.replace("{}", sentences.kind + subjects[0], 1))
    return Instruction(capitalised(sentences.text.replace("{}", sentences.several, 1)), subjects)
