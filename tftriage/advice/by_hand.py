"""Advice for the troubles that no mark fixes. It comes before any mark, which could only hide them."""

from tftriage.advice.option import Option
from tftriage.causes.finding import Cause, Finding, Reason, Suspect, Trace
from tftriage.causes.lookalikes import named_kind
from tftriage.common.text import listing
from tftriage.hcl.generated import generator_of
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.origins.origin import Origin, OriginKind
from tftriage.origins.origins import Origins
from tftriage.providers.destroy_risk import DestroyRisk
from tftriage.values.path import AttrPath, covers, path_text
from tftriage.values.plain import CONCEALED_NEW, Blank


def _advice(title: str, *steps: str) -> Option:
    return Option(title, steps=steps)


_TO_SAVE = "Run: {} plan -out=tfplan && tftriage tfplan"
_REFERENCE_ENDINGS = ("_id", "_ids", "_arn", "_identifier", "_name")
_GONE = (Reason.BLOCK_GONE, Reason.MODULE_GONE, Reason.KEY_GONE, Reason.REPETITION_CHANGED, Reason.GONE_OR_DESTROY_PLAN)
_LOST = (Reason.DIFFERENCE_LOST, Reason.FORCING_CUT, Reason.VALUE_LOST)
_ONLY_SENSITIVITY = _advice(
    "Only the sensitive mark differs",
    "No value changes. Put the sensitive mark back as it was, or apply this where an update does no harm.",
)
_PERHAPS_ONLY_SENSITIVITY = _advice(
    "Check that only the sensitive mark differs",
    "The plan's JSON has both values. If they are equal, put the mark back, or apply where that does no harm.",
)
_ALL_VANISHED = _advice(
    "Check that the provider looks in the right place",
    "Every object in the state is missing. Check the provider's region, account and credentials.",
    "If they still exist elsewhere, applying makes a second set and drops the first from the state.",
)
_LOOKED_UP_SECRET = _advice(
    "Keep the looked-up secret out of the resource",
    "If each read gives a new credential, pass it in the provider block or a write-only argument.",
)


def _for_collision(name: AttrPath) -> Option:
    return _advice(
        "Keep the new object from colliding with the old one",
        f"Make {path_text(name)} change with the content, or take create_before_destroy off.",
        "If its own block does not ask for that, it is inherited from a resource that depends on it.",
    )


def _for_conflict(address: Address, rival: Address) -> Option:
    return _advice(
        "Let one resource manage this value",
        f"{address} and {rival} undo each other at every apply, so the change returns after each apply.",
        "Keep the value in one of them. Take the inline or exclusive form out, or have it ignore the value.",
    )


def _names(finding: Finding) -> str:
    return listing(list(dict.fromkeys(path_text(trace.path) for trace in finding.deciding)))


def _for_provider_value(finding: Finding) -> Option:
    return _advice(
        "Check for a provider upgrade, or an edit of the provider block",
        f"The resource does not set {_names(finding)}. To see an upgrade, run: git log -p .terraform.lock.hcl",
        "If the provider has a new default, write the old value in the resource, or go back to the old version.",
    )


def _for_untraced(finding: Finding) -> Option:
    """A value turns unknown, and nothing in the plan seems to feed it."""
    names = _names(finding)
    if finding.change.action is Action.REPLACE:
        return _advice(
            f"Make {names} known during the plan",
            "If the block sets it from a data source, remove the depends_on from that data source or its module.",
            "If the block does not set it, the provider is at fault. Write the old value in the block.",
        )
    return _advice(
        f"Check whether the block sets {names}",
        "If it does, the value comes from something that is known only during the apply. That is normal.",
        "If it does not, the provider plans this by itself, perhaps every time. Write the old value, or upgrade it.",
    )


def _for_no_difference(origins: Origins) -> Option:
    plan = origins.explanation.plan
    if plan.capabilities.has_exact_values:
        step = f"Run: TF_LOG=debug {plan.engine.command} plan. Look in its log for this address."
        return _advice("See what the provider asks for before you apply", step)
    return _advice(
        "Open the saved plan, which shows the hidden difference",
        "Plan text can hide null against an empty value, and a change of the sensitive mark.",
        _TO_SAVE.format(plan.engine.command),
    )


def steps_for_deployment(deployed: list[Trace]) -> Option:
    """For a version beside other differences, which are still to be applied."""
    names = listing([path_text(trace.path) for trace in deployed])
    return _advice(
        f"If a pipeline deploys the code, add {names} to ignore_changes before you apply",
        "Otherwise this apply undoes the pipeline's deployment. The other changes are still applied.",
        "If Terraform deploys the code, just apply.",
    )


def _is_in_hidden_block(finding: Finding) -> bool:
    """Whether all of an update lies in blocks that plan text hides whole, and nothing tells whether it will last."""
    if finding.change.action is not Action.UPDATE or finding.recurring or not finding.own_verdicts:
        return False
    for trace, verdict in finding.own_verdicts.items():
        is_undecided = verdict.reason is Reason.SECRET_DIFFERS or Suspect.NOT_READ_BACK in verdict.suspects
        if not (is_undecided and isinstance(after := trace.difference.after, list) and CONCEALED_NEW in after):
            return False
    return True


def _for_hidden_block(origins: Origins, finding: Finding) -> Option:
    names = _names(finding)
    return _advice(
        f"Apply only if you changed {names} or its secret",
        "If you did not, the provider probably does not read the secret back. The change returns after each apply.",
        f"To stop that, add {names} to ignore_changes. Later changes of the secret are then ignored too.",
        f"The saved plan shows which attribute differs. {_TO_SAVE.format(origins.explanation.plan.engine.command)}",
    )


def _for_repeated_default(finding: Finding) -> Option:
    return _advice(
        f"Remove the repeated keys from {finding.deciding[0].path[0]}",
        f"The provider's {finding.verdict.subjects[1]} has them already, so the object keeps them.",
        "Before version 5 of the AWS provider, such a key shows as a change in every plan.",
    )


def _for_lost_text(origins: Origins, finding: Finding) -> Option:
    steps = [_TO_SAVE.format(origins.explanation.plan.engine.command)]
    if finding.change.action is Action.REPLACE and not finding.change.forcing:
        steps.insert(0, 'The line that matters ends in "# forces replacement". It is not in this text.')
    if finding.change.action is Action.REPLACE and (deferred := _deferred_beside(origins, finding)):
        steps.append(f"{deferred} is read only during the apply. If it has a depends_on, that is the usual cause.")
    return _advice("Get the whole plan before you apply", *steps)


def _deferred_beside(origins: Origins, finding: Finding) -> Address | None:
    changes = origins.explanation.plan.changes.values()
    deferred = (each.address for each in changes if each.action is Action.READ)
    return next((each for each in deferred if each.module == finding.address.module), None)


def _may_have_moved(origins: Origins, finding: Finding) -> bool:
    """Whether the same object may be created at another address, in a part of the plan that is missing."""
    explanation, change = origins.explanation, finding.change
    if finding.verdict.reason not in _GONE or not explanation.plan.partial or explanation.config.has_source:
        return False
    return not explanation.plan.engine.legacy and not explanation.facts.is_harmless(change.address.type, change.before)


def _for_possible_move(address: Address) -> Option:
    return _advice(
        "If it was renamed or moved, add a moved block",
        f'This is only a part of the plan. Look in the rest for a new {address.type}: it "will be created".',
        f"In the moved block, write from = {address}, and to = that new address.",
    )


def steps_for_unknown_source(origins: Origins, finding: Finding) -> Option:
    """For a follower whose value turns unknown, where the plan does not show what it follows."""
    names, plan = _names(finding), origins.explanation.plan
    steps = [
        "If a data source gives the value, remove the depends_on from that data source, or from its module. "
        "If it has none, it waits for a changing resource that it refers to. Pass that value through a local."
    ]
    if not plan.partial:
        steps.append("If the value comes from a new object, apply that object first with -target.")
        return _advice(f"Make {names} known during the plan", *steps)
    references = (trace.path for trace in finding.deciding if str(trace.path[-1]).endswith(_REFERENCE_ENDINGS))
    source = next(map(named_kind, references), "") or "resource"
    steps.append(f"If the {source} that it refers to is replaced or created, fix that first. This change only follows.")
    steps.append(f"The whole plan shows which it is. {_TO_SAVE.format(plan.engine.command)}")
    return _advice(f"Fix what {names} reads, which is not in this text", *steps)


def _for_unit_output(output: Origin) -> Option:
    return _advice(
        f"Check why the output of {output.unit} changed",
        f"{output.unit} has applied its change already, and this unit is catching up. Look at that apply first.",
        f"If it was a mistake, put it right in {output.unit} and plan here again. If not, accept this.",
    )


def _for_generated_file(origins: Origins, finding: Finding) -> Option | None:
    """Where the edit behind a change is in a file that no mark may patch."""
    config = origins.explanation.config
    for origin in origins.leading(finding):
        if origin.is_own_text and not config.is_downloaded(origin.file) and generator_of(config, origin.file):
            return _advice(
                f"Revert the edit in what {origin.file} is generated from",
                f"An edit of {origin.file} itself would be lost when it is next generated.",
                f"Give {origin.subject} its old value in the source. Then generate the file, and plan again.",
            )
    return None


def steps_by_hand(origins: Origins, finding: Finding, *, is_lookup: bool) -> Option | None:
    """The first advice that fits a root. `is_lookup` says that it follows a data source."""
    reason = finding.verdict.reason
    # Where the person's own edit is behind the change, a mark can revert it.
    has_edit = any(origin.is_own_text for origin in origins.leading(finding))
    colliding_name = DestroyRisk(origins.explanation.facts, finding.change).colliding_name
    # Where data is at stake, the collision is all that stops the apply from losing it.
    if colliding_name and finding.cause is Cause.CONFIG and not has_edit and not finding.loses_data:
        return _for_collision(colliding_name)
    if finding.cause is Cause.CONFLICT and finding.verdict.rival:
        return _for_conflict(finding.address, finding.verdict.rival)
    if finding.change.destroys and not has_edit and (output := _unit_output(origins, finding)):
        return _for_unit_output(output)
    if finding.change.destroys and finding.cause is Cause.CONFIG and (advice := _for_generated_file(origins, finding)):
        return advice
    if reason is Reason.SENSITIVITY:
        return _ONLY_SENSITIVITY
    if reason is Reason.PERHAPS_SENSITIVITY:
        return _PERHAPS_ONLY_SENSITIVITY
    if (known := finding.verdict.known) and known.title:
        return _advice(known.title, *known.steps)
    if _may_have_moved(origins, finding):
        return _for_possible_move(finding.address)
    if reason is Reason.REPEATS_DEFAULT:
        return _for_repeated_default(finding)
    if reason in _LOST:
        return _for_lost_text(origins, finding)
    if _is_in_hidden_block(finding):
        return _for_hidden_block(origins, finding)
    if reason is Reason.ALL_VANISHED:
        return _ALL_VANISHED
    if is_lookup and not finding.change.destroys and _is_secret(finding):
        return _LOOKED_UP_SECRET
    if reason is Reason.PROVIDER_VALUE and not has_edit:
        return _for_provider_value(finding)
    if finding.cause is Cause.UNKNOWN:
        return _for_untraced(finding) if reason is Reason.UNTRACED else _for_no_difference(origins)
    return None


def _unit_output(origins: Origins, finding: Finding) -> Origin | None:
    """The output of another unit that is known to be behind a change."""
    outputs = (each for each in origins.leading(finding) if each.kind is OriginKind.UNIT_OUTPUT and not each.is_guess)
    return next(outputs, None)


def _is_secret(finding: Finding) -> bool:
    """Whether each deciding difference is marked sensitive, or has a new value that the plan does not show."""
    marked = finding.change.values.sensitive
    differences = [trace.difference for trace in finding.deciding]
    return all(isinstance(each.after, Blank) or any(covers(path, each.path) for path in marked) for each in differences)
