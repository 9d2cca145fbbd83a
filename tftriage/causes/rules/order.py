"""The rules for one difference, in the order that they are tried."""

from tftriage.causes.finding import Trace, Verdict
from tftriage.causes.rules import (
    concealed,
    config,
    conflict,
    drift,
    expired,
    known,
    migration,
    owned,
    provider_defaults,
    remote_default,
    unknowns,
)
from tftriage.causes.rules.equivalent import equivalent
from tftriage.causes.rules.other_form import other_form
from tftriage.causes.rules.subject import JudgedChange
from tftriage.causes.rules.unread import unread

_RULES = (
    expired.renewed,
    config.data_result,
    unknowns.volatile,
    unknowns.untraced,
    unread,
    known.computed,
    migration.migration,
    equivalent,
    conflict.undoes_another,
    owned.autoscaled,
    owned.stamped,
    known.known,
    owned.deployed,
    remote_default.remote_default,
    conflict.undoes_an_attachment,
    drift.put_back,
    drift.reads_drift,
    provider_defaults.moved_to_defaults,
    provider_defaults.from_defaults,
    provider_defaults.repeats_default,
    other_form,
    drift.upgraded,
    migration.ids_among_names,
    remote_default.filled_into_document,
    concealed.concealed,
    config.no_longer_set,
)


def judge(subject: JudgedChange, trace: Trace) -> Verdict:
    for rule in _RULES:
        if verdict := rule(subject, trace):
            return verdict
    return config.new_value(subject, trace)
