"""Pieces of made-up plans and of their configuration."""

from support import change


def follower(address, old):
    return change(
        address, {"id": address, "triggers": {"v": old}}, {"id": "?", "triggers": {"v": "?"}}, forcing=[["triggers"]]
    )


def tainted(address):
    return change(address, {"id": address}, {"id": "?"}, action_reason="replace_because_tainted")


def block(name, expression):
    return f'resource "null_resource" "{name}" {{ triggers = {{ v = {expression} }} }}\n'


ROOT = 'resource "null_resource" "r0" {}\n'


def unchanged(address, **values):
    return change(address, {"id": address} | values, {"id": address} | values, ["no-op"])
