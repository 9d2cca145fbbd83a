report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 1, delete: 0, forget: 1}
  resources:
  - address: null_resource.legacy_dns
    action: forget
    cause: removed
    confidence: certain
    explanation: null_resource.legacy_dns is forgotten because the configuration stops managing it.
    roots: [null_resource.legacy_dns]
    chain:
    - {address: null_resource.legacy_dns, kind: instance}
    suggestions:
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.legacy_dns']
      saves: 0
      quiets: 0
  - address: null_resource.volume
    action: replace
    cause: config
    confidence: certain
    explanation: 'null_resource.volume is replaced because triggers["size"] forces a new object: the configuration and the object have different values.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["size"]', before: '"20"', after: '"40"', forces: true}
    roots: [null_resource.volume]
    origins:
    - {kind: edit, file: main.tf, line: 14, subject: null_resource.volume.triggers.size, before: '"20"', after: '"40"', confidence: likely}
    chain:
    - {address: null_resource.volume, file: main.tf, line: 14, expression: '"40"', kind: attribute, attribute: 'triggers["size"]'}
    suggestions:
    - title: Revert the edit at main.tf:14
      marks: ['revert:null_resource.volume']
      warnings: ['The old text of main.tf:14 comes from the state, not from history.']
      saves: 1
      quiets: 1
    - title: 'Pin triggers["size"]: keep the value that it has'
      marks: ['pin:null_resource.volume:triggers["size"]']
      warnings: ['This reverts the change to triggers["size"]: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers["size"]
      marks: ['ignore:null_resource.volume:triggers["size"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["size"], and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Set triggers["size"] in the state
      marks: ['set:null_resource.volume:triggers["size"]']
      warnings: ['The state will claim the new triggers["size"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.volume']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config null_resource.volume
    origins:
    - {kind: edit, file: main.tf, line: 14, subject: null_resource.volume.triggers.size, before: '"20"', after: '"40"', confidence: likely}
    roots: [null_resource.volume]
    resources: [null_resource.volume]
  - title: removed null_resource.legacy_dns
    roots: [null_resource.legacy_dns]
    resources: [null_resource.legacy_dns]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 0, replace: 1, delete: 0, forget: 1}
    groups:
    - {root: null_resource.volume, cause: config, data_lost: 0, destroyed: 1, changed: 1}
    - {root: null_resource.legacy_dns, cause: removed, data_lost: 0, destroyed: 0, changed: 1}
from_text:
- {null_resource.legacy_dns: removed certain null_resource.legacy_dns}
- {null_resource.volume: config certain null_resource.volume}
fixes:
- marks: ['ignore:null_resource.volume:triggers["size"]']
  predicted: {null_resource.legacy_dns: forget}
  warnings: ['This hides a real change: the configuration says one thing for triggers["size"], and the object stays as it is.']
