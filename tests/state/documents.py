"""Small state documents, in format 4 and in Terraform 0.11's format 3."""

PROVIDER = 'provider["registry.terraform.io/acme/acme"]'


def instance(object_id, attributes=None, **fields):
    return {"schema_version": 0, "attributes": {"id": object_id} | (attributes or {})} | fields


def resource(name, *instances, kind="acme_vm", **fields):
    return {"mode": "managed", "type": kind, "name": name, "provider": PROVIDER, "instances": list(instances)} | fields


def version4(*resources):
    return {"version": 4, "lineage": "l", "serial": 1, "resources": list(resources)}


def primary(object_id, attributes=None, *, tainted=False):
    return {"primary": {"id": object_id, "attributes": {"id": object_id} | (attributes or {}), "tainted": tainted}}


def version3(resources):
    return {"version": 3, "lineage": "l", "serial": 1, "modules": [{"path": ["root"], "resources": resources}]}
