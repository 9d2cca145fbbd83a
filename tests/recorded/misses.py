"""Recorded answers that tftriage does not give yet. Each is a strict xfail, so a gain must be struck off here."""

import pytest

_ACROSS_TYPES = "a move between two resource types is not recognised"
_QUANTITIES = "two spellings of one Kubernetes quantity are not known to be equal"
_CHANGED_TAG = "a rename is not recognised when a name tag changes with it"
_VANISHED = "an instance that vanishes is not found behind a test for null"

FROM_JSON = {
    "k8s-move-to-v1-types": _ACROSS_TYPES,
    "k8s-quantity-spelling": _QUANTITIES,
    "rename-with-name-tag-changed": _CHANGED_TAG,
    "tofu-provider-for-each-and-enabled": _VANISHED,
}
FROM_TEXT = FROM_JSON | {"k8s-kubectl-drift": "drift in a sensitive value is not seen from plan text"}

# Wrong and called certain, by case and file.
WITHOUT_SOURCE = {
    "k8s-move-to-v1-types/plan.json": _ACROSS_TYPES,
    "k8s-move-to-v1-types/plan.txt": _ACROSS_TYPES,
    "k8s-quantity-spelling/plan.json": _QUANTITIES,
    "rename-with-name-tag-changed/plan.json": _CHANGED_TAG,
    "rename-with-name-tag-changed/plan.txt": _CHANGED_TAG,
    "tofu-provider-for-each-and-enabled/plan.json": _VANISHED,
}

# From here on, by case and the number of its fix, from 0.
PREDICTIONS = {
    "k8s-manifest-yaml-bundle/0": "an object with no id cannot be identified, so its move is refused",
    "k8s-manifest-yaml-bundle/1": "the update that remains for a manifest is not foreseen",
    "shift-with-value-built-from-index/0": "it is not known which attributes of time_offset force a replacement",
    "tofu-provider-for-each-and-enabled/0": "before init, a module whose source is a variable is not found",
    "vault-mount-renamed/1": "a list of policy names is taken for a secret, so its pin is refused",
}
TRAPS = {
    "one-tfvars-edit-through-label/0": "a pin does not warn that other environments share the file",
    "shift-with-value-built-from-index/0": PREDICTIONS["shift-with-value-built-from-index/0"],
}

_MISCOMPUTED = """
    terraform_data.e21 terraform_data.e22 terraform_data.e25 terraform_data.e28 terraform_data.e45
    terraform_data.e48 terraform_data.e54 terraform_data.e55 terraform_data.e58 terraform_data.e97
    terraform_data.e100 terraform_data.e102 terraform_data.e127 terraform_data.e129 terraform_data.e133
    terraform_data.e148 terraform_data.e174 terraform_data.e175 terraform_data.e177 terraform_data.e178
    terraform_data.e180 terraform_data.e183 terraform_data.e186 terraform_data.e187 terraform_data.e189
    terraform_data.e190 terraform_data.e193 terraform_data.e202 terraform_data.e204 terraform_data.e207
    terraform_data.e210 terraform_data.e217 terraform_data.e223 terraform_data.e232 terraform_data.e235
    terraform_data.e238 terraform_data.e249 terraform_data.e276 terraform_data.e303 terraform_data.e304
    terraform_data.e309 terraform_data.e310 terraform_data.e321 terraform_data.e322 terraform_data.e324
    terraform_data.e325 terraform_data.e328 terraform_data.e339 terraform_data.e340 terraform_data.e342
    terraform_data.e343 terraform_data.e346 terraform_data.e348 terraform_data.e349 terraform_data.e351
    terraform_data.e352 terraform_data.e354 terraform_data.e358 terraform_data.e375 terraform_data.e376
    terraform_data.e379 terraform_data.e385 terraform_data.e400 terraform_data.e403 terraform_data.e447
    terraform_data.e450 terraform_data.e481 terraform_data.e483 terraform_data.e489
"""
EXPRESSIONS = dict.fromkeys(_MISCOMPUTED.split(), "the expression is not evaluated as the engine evaluates it")


def expecting(misses, names):
    """The names as test parameters, with those in `misses` marked as expected to fail."""
    assert misses.keys() <= set(names), "a miss names no test"
    parameters = []
    for name in names:
        marks = []
        if name in misses:
            marks.append(pytest.mark.xfail(reason=misses[name], raises=AssertionError, strict=True))
        parameters.append(pytest.param(name, marks=marks, id=name))
    return parameters
