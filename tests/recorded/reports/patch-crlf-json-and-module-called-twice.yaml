report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 4, delete: 0, forget: 0}
  resources:
  - address: null_resource.cache
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.cache is replaced because the replacement of null_resource.vm reaches its triggers["vm"].
    forcing: [triggers]
    changes:
    - {path: 'triggers["vm"]', before: '"6299450138411014534"', after: (known after apply), forces: true}
    roots: [null_resource.vm]
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: null_resource.vm.triggers.size, before: '"small"', after: '"medium"', confidence: likely}
    chain:
    - {address: null_resource.cache, file: cache.tf.json, line: 6, expression: '"${null_resource.vm.id}"', kind: attribute, attribute: 'triggers["vm"]'}
    - {address: null_resource.vm, file: main.tf, line: 3, expression: '"medium"', kind: attribute, attribute: 'triggers["size"]'}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:null_resource.vm']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: 'Pin triggers["size"]: keep the value that it has'
      marks: ['pin:null_resource.vm:triggers["size"]']
      warnings: ['This reverts the change to triggers["size"]: the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Ignore changes to triggers["size"]
      marks: ['ignore:null_resource.vm:triggers["size"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["size"], and the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Set triggers["size"] in the state
      marks: ['set:null_resource.vm:triggers["size"]']
      warnings: ['The state will claim the new triggers["size"], though the real object does not have it.']
      saves: 2
      quiets: 2
    - title: Ignore changes to triggers["vm"] here only
      marks: ['ignore:null_resource.cache:triggers["vm"]']
      warnings: ['Later edits of triggers["vm"] will be ignored too.', 'This hides a symptom: triggers["vm"] will go on referring to null_resource.vm, which is destroyed.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.vm']
      saves: 0
      quiets: 0
  - address: null_resource.vm
    action: replace
    cause: config
    confidence: certain
    explanation: 'null_resource.vm is replaced because triggers["size"] forces a new object: the configuration and the object have different values.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["size"]', before: '"small"', after: '"medium"', forces: true}
    roots: [null_resource.vm]
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: null_resource.vm.triggers.size, before: '"small"', after: '"medium"', confidence: likely}
    chain:
    - {address: null_resource.vm, file: main.tf, line: 3, expression: '"medium"', kind: attribute, attribute: 'triggers["size"]'}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:null_resource.vm']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: 'Pin triggers["size"]: keep the value that it has'
      marks: ['pin:null_resource.vm:triggers["size"]']
      warnings: ['This reverts the change to triggers["size"]: the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Ignore changes to triggers["size"]
      marks: ['ignore:null_resource.vm:triggers["size"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["size"], and the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Set triggers["size"] in the state
      marks: ['set:null_resource.vm:triggers["size"]']
      warnings: ['The state will claim the new triggers["size"], though the real object does not have it.']
      saves: 2
      quiets: 2
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.vm']
      saves: 0
      quiets: 0
  - address: module.billing.null_resource.disk
    action: replace
    cause: config
    confidence: certain
    explanation: 'module.billing.null_resource.disk is replaced because triggers["size"] forces a new object: the configuration and the object have different values.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["size"]', before: '"30"', after: '"60"', forces: true}
    roots: [module.billing.null_resource.disk]
    origins:
    - {kind: edit, file: main.tf, line: 14, subject: module.billing.size, before: '30', after: '60', confidence: likely}
    chain:
    - {address: module.billing.null_resource.disk, file: modules/volume/main.tf, line: 6, expression: var.size, kind: attribute, attribute: 'triggers["size"]'}
    suggestions:
    - title: Revert the edit at main.tf:14
      marks: ['revert:module.billing.null_resource.disk']
      warnings: ['The old text of main.tf:14 comes from the state, not from history.']
      saves: 1
      quiets: 1
    - title: 'Pin triggers["size"]: keep the value that it has'
      marks: ['pin:module.billing.null_resource.disk:triggers["size"]']
      warnings: ['This reverts the change to triggers["size"]: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers["size"]
      marks: ['ignore:module.billing.null_resource.disk:triggers["size"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["size"], and the object stays as it is.', 'The edit is in a module, and reaches every caller: module.billing and module.orders.']
      saves: 2
      quiets: 2
    - title: Set triggers["size"] in the state
      marks: ['set:module.billing.null_resource.disk:triggers["size"]']
      warnings: ['The state will claim the new triggers["size"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:module.billing.null_resource.disk']
      saves: 0
      quiets: 0
  - address: module.orders.null_resource.disk
    action: replace
    cause: config
    confidence: certain
    explanation: 'module.orders.null_resource.disk is replaced because triggers["size"] forces a new object: the configuration and the object have different values.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["size"]', before: '"10"', after: '"20"', forces: true}
    roots: [module.orders.null_resource.disk]
    origins:
    - {kind: edit, file: main.tf, line: 9, subject: module.orders.size, before: '10', after: '20', confidence: likely}
    chain:
    - {address: module.orders.null_resource.disk, file: modules/volume/main.tf, line: 6, expression: var.size, kind: attribute, attribute: 'triggers["size"]'}
    suggestions:
    - title: Revert the edit at main.tf:9
      marks: ['revert:module.orders.null_resource.disk']
      warnings: ['The old text of main.tf:9 comes from the state, not from history.']
      saves: 1
      quiets: 1
    - title: 'Pin triggers["size"]: keep the value that it has'
      marks: ['pin:module.orders.null_resource.disk:triggers["size"]']
      warnings: ['This reverts the change to triggers["size"]: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers["size"]
      marks: ['ignore:module.orders.null_resource.disk:triggers["size"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["size"], and the object stays as it is.', 'The edit is in a module, and reaches every caller: module.billing and module.orders.']
      saves: 2
      quiets: 2
    - title: Set triggers["size"] in the state
      marks: ['set:module.orders.null_resource.disk:triggers["size"]']
      warnings: ['The state will claim the new triggers["size"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:module.orders.null_resource.disk']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config null_resource.vm
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: null_resource.vm.triggers.size, before: '"small"', after: '"medium"', confidence: likely}
    roots: [null_resource.vm]
    resources: [null_resource.cache, null_resource.vm]
  - title: config module.billing.null_resource.disk
    origins:
    - {kind: edit, file: main.tf, line: 14, subject: module.billing.size, before: '30', after: '60', confidence: likely}
    roots: [module.billing.null_resource.disk]
    resources: [module.billing.null_resource.disk]
  - title: config module.orders.null_resource.disk
    origins:
    - {kind: edit, file: main.tf, line: 9, subject: module.orders.size, before: '10', after: '20', confidence: likely}
    roots: [module.orders.null_resource.disk]
    resources: [module.orders.null_resource.disk]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 0, replace: 4, delete: 0, forget: 0}
    groups:
    - {root: null_resource.vm, cause: config, data_lost: 0, destroyed: 2, changed: 2}
    - {root: module.billing.null_resource.disk, cause: config, data_lost: 0, destroyed: 1, changed: 1}
    - {root: module.orders.null_resource.disk, cause: config, data_lost: 0, destroyed: 1, changed: 1}
from_text:
- {null_resource.cache: upstream certain null_resource.vm}
- {null_resource.vm: config certain null_resource.vm}
- {module.billing.null_resource.disk: config certain module.billing.null_resource.disk}
- {module.orders.null_resource.disk: config certain module.orders.null_resource.disk}
fixes:
- marks: ['ignore:null_resource.vm:triggers["size"]']
  predicted: {module.billing.null_resource.disk: replace, module.orders.null_resource.disk: replace}
  warnings: ['This hides a real change: the configuration says one thing for triggers["size"], and the object stays as it is.']
- marks: ['ignore:null_resource.cache:triggers']
  predicted: {module.billing.null_resource.disk: replace, module.orders.null_resource.disk: replace, null_resource.vm: replace}
  warnings: ['This ignores all of triggers, though only triggers["vm"] differs.', Later edits of triggers will be ignored too., 'This hides a symptom: triggers will go on referring to null_resource.vm, which is destroyed.']
- marks: ['ignore:module.orders.null_resource.disk:triggers["size"]']
  predicted: {null_resource.cache: replace, null_resource.vm: replace}
  warnings: ['This hides a real change: the configuration says one thing for triggers["size"], and the object stays as it is.', 'The edit is in a module, and reaches every caller: module.billing and module.orders.']
