report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 4, delete: 0, forget: 0}
  resources:
  - address: null_resource.network
    action: replace
    cause: tainted
    confidence: certain
    explanation: null_resource.network is replaced because it is tainted in the state.
    roots: [null_resource.network]
    chain:
    - {address: null_resource.network, file: main.tf, line: 1, expression: resource "null_resource" "network", kind: instance}
    suggestions:
    - title: Untaint null_resource.network
      marks: ['untaint:null_resource.network']
      warnings: ['Only if null_resource.network is healthy: a taint often means that its creation failed.']
      saves: 2
      quiets: 2
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:null_resource.network']
      saves: 0
      quiets: 0
  - address: null_resource.route
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.route is replaced because tainted null_resource.network reaches its triggers["network"].
    forcing: [triggers]
    changes:
    - {path: 'triggers["network"]', before: '"7205330409976690362"', after: (known after apply), forces: true}
    roots: [null_resource.network]
    chain:
    - {address: null_resource.route, file: main.tf, line: 20, expression: null_resource.network.id, kind: attribute, attribute: 'triggers["network"]'}
    - {address: null_resource.network, file: main.tf, line: 1, expression: resource "null_resource" "network", kind: instance}
    suggestions:
    - title: Untaint null_resource.network
      marks: ['untaint:null_resource.network']
      warnings: ['Only if null_resource.network is healthy: a taint often means that its creation failed.']
      saves: 2
      quiets: 2
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:null_resource.network']
      saves: 0
      quiets: 0
    - title: Ignore changes to triggers["network"] here only
      marks: ['ignore:null_resource.route:triggers["network"]']
      warnings: ['Later edits of triggers["network"] will be ignored too.', 'This hides a symptom: triggers["network"] will go on referring to null_resource.network, which is destroyed.']
      saves: 1
      quiets: 1
  - address: null_resource.vm
    action: replace
    cause: config
    confidence: certain
    explanation: 'null_resource.vm is replaced because triggers["image"] forces a new object: the configuration and the object have different values.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["image"]', before: '"debian-11"', after: '"debian-12"', forces: true}
    roots: [null_resource.vm]
    origins:
    - {kind: edit, file: main.tf, line: 8, subject: null_resource.vm.triggers.image, before: '"debian-11"', after: '"debian-12"', confidence: likely}
    chain:
    - {address: null_resource.vm, file: main.tf, line: 8, expression: '"debian-12"', kind: attribute, attribute: 'triggers["image"]'}
    suggestions:
    - title: Revert the edit at main.tf:8
      marks: ['revert:null_resource.vm']
      warnings: ['The old text of main.tf:8 comes from the state, not from history.']
      saves: 1
      quiets: 1
    - title: 'Pin triggers["image"]: keep the value that it has'
      marks: ['pin:null_resource.vm:triggers["image"]']
      warnings: ['This reverts the change to triggers["image"]: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers["image"]
      marks: ['ignore:null_resource.vm:triggers["image"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["image"], and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Set triggers["image"] in the state
      marks: ['set:null_resource.vm:triggers["image"]']
      warnings: ['The state will claim the new triggers["image"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.vm']
      saves: 0
      quiets: 0
  - address: null_resource.volume
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.volume is replaced because the replacement of null_resource.vm reaches its triggers["vm"]. It has a change of its own too, in triggers["size"].
    forcing: [triggers]
    changes:
    - {path: 'triggers["size"]', before: '"50"', after: '"80"', forces: true}
    - {path: 'triggers["vm"]', before: '"3402767219375312635"', after: (known after apply), forces: true}
    roots: [null_resource.vm, null_resource.volume]
    origins:
    - {kind: edit, file: main.tf, line: 15, subject: null_resource.volume.triggers.size, before: '"50"', after: '"80"', confidence: likely}
    - {kind: edit, file: main.tf, line: 8, subject: null_resource.vm.triggers.image, before: '"debian-11"', after: '"debian-12"', confidence: likely}
    chain:
    - {address: null_resource.volume, file: main.tf, line: 14, expression: null_resource.vm.id, kind: attribute, attribute: 'triggers["vm"]'}
    - {address: null_resource.vm, file: main.tf, line: 8, expression: '"debian-12"', kind: attribute, attribute: 'triggers["image"]'}
    suggestions:
    - title: Revert at its 2 roots
      marks: ['revert:null_resource.vm', 'revert:null_resource.volume']
      warnings: ['The old text of main.tf:8 comes from the state, not from history.', 'The old text of main.tf:15 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: Revert the edit at main.tf:8
      marks: ['revert:null_resource.vm']
      warnings: ['The old text of main.tf:8 comes from the state, not from history.']
      saves: 1
      quiets: 1
    - title: 'Pin triggers["image"]: keep the value that it has'
      marks: ['pin:null_resource.vm:triggers["image"]']
      warnings: ['This reverts the change to triggers["image"]: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers["image"]
      marks: ['ignore:null_resource.vm:triggers["image"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["image"], and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Revert the edits at main.tf:15 and main.tf:8
      marks: ['revert:null_resource.volume']
      warnings: ['The old text of main.tf:15 comes from the state, not from history.', 'The old text of main.tf:8 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: Set triggers["image"] in the state
      marks: ['set:null_resource.vm:triggers["image"]']
      warnings: ['The state will claim the new triggers["image"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.vm']
      saves: 0
      quiets: 0
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.volume']
      saves: 0
      quiets: 0
    - title: Set triggers["size"] in the state
      marks: ['set:null_resource.volume:triggers["size"]']
      warnings: ['The state will claim the new triggers["size"], though the real object does not have it.']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config null_resource.vm
    origins:
    - {kind: edit, file: main.tf, line: 8, subject: null_resource.vm.triggers.image, before: '"debian-11"', after: '"debian-12"', confidence: likely}
    roots: [null_resource.vm]
    resources: [null_resource.vm, null_resource.volume]
  - title: tainted null_resource.network
    roots: [null_resource.network]
    resources: [null_resource.network, null_resource.route]
  - title: upstream null_resource.volume
    origins:
    - {kind: edit, file: main.tf, line: 15, subject: null_resource.volume.triggers.size, before: '"50"', after: '"80"', confidence: likely}
    roots: [null_resource.volume]
    resources: [null_resource.volume]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 0, replace: 4, delete: 0, forget: 0}
    groups:
    - {root: null_resource.network, cause: tainted, data_lost: 0, destroyed: 2, changed: 2}
    - {root: null_resource.vm, cause: config, data_lost: 0, destroyed: 2, changed: 2}
    - {root: null_resource.volume, cause: upstream, data_lost: 0, destroyed: 1, changed: 1}
from_text:
- {null_resource.network: tainted certain null_resource.network}
- {null_resource.route: upstream certain null_resource.network}
- {null_resource.vm: config certain null_resource.vm}
- {null_resource.volume: upstream certain null_resource.vm null_resource.volume}
fixes:
- marks: ['untaint:null_resource.network']
  predicted: {null_resource.vm: replace, null_resource.volume: replace}
  warnings: ['Only if null_resource.network is healthy: a taint often means that its creation failed.']
- marks: ['pin:null_resource.vm:triggers["image"]']
  predicted: {null_resource.network: replace, null_resource.route: replace, null_resource.volume: replace}
  warnings: ['This reverts the change to triggers["image"]: the object stays as it is.']
- marks: ['set:null_resource.vm:triggers["image"]', 'set:null_resource.volume:triggers["size"]']
  predicted: {null_resource.network: replace, null_resource.route: replace}
  warnings: ['The state will claim the new triggers["image"], though the real object does not have it.', 'The state will claim the new triggers["size"], though the real object does not have it.']
