report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 4, delete: 0, forget: 0}
  resources:
  - address: null_resource.api
    action: replace
    cause: config
    confidence: certain
    explanation: 'null_resource.api is replaced because triggers["image"] forces a new object: the configuration and the object have different values.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["image"]', before: '"ubuntu-22.04"', after: '"ubuntu-24.04"', forces: true}
    roots: [null_resource.api]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.image.default, before: '"ubuntu-22.04"', after: '"ubuntu-24.04"', confidence: likely}
    chain:
    - {address: null_resource.api, file: main.tf, line: 12, expression: var.image, kind: attribute, attribute: 'triggers["image"]'}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.api']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 4
      quiets: 4
    - title: 'Pin triggers["image"]: keep the value that it has'
      marks: ['pin:null_resource.api:triggers["image"]']
      warnings: ['This reverts the change to triggers["image"]: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers["image"]
      marks: ['ignore:null_resource.api:triggers["image"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["image"], and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Set triggers["image"] in the state
      marks: ['set:null_resource.api:triggers["image"]']
      warnings: ['The state will claim the new triggers["image"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.api']
      saves: 0
      quiets: 0
  - address: null_resource.bastion
    action: replace
    cause: config
    confidence: certain
    explanation: 'null_resource.bastion is replaced because triggers["image"] forces a new object: the configuration and the object have different values.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["image"]', before: '"ubuntu-22.04"', after: '"ubuntu-24.04"', forces: true}
    roots: [null_resource.bastion]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.image.default, before: '"ubuntu-22.04"', after: '"ubuntu-24.04"', confidence: likely}
    chain:
    - {address: null_resource.bastion, file: main.tf, line: 41, expression: var.image, kind: attribute, attribute: 'triggers["image"]'}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.api']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 4
      quiets: 4
    - title: 'Pin triggers["image"]: keep the value that it has'
      marks: ['pin:null_resource.bastion:triggers["image"]']
      warnings: ['This reverts the change to triggers["image"]: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers["image"]
      marks: ['ignore:null_resource.bastion:triggers["image"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["image"], and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Set triggers["image"] in the state
      marks: ['set:null_resource.bastion:triggers["image"]']
      warnings: ['The state will claim the new triggers["image"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.bastion']
      saves: 0
      quiets: 0
  - address: null_resource.web
    action: replace
    cause: config
    confidence: certain
    explanation: 'null_resource.web is replaced because triggers["image"] forces a new object: the configuration and the object have different values.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["image"]', before: '"ubuntu-22.04"', after: '"ubuntu-24.04"', forces: true}
    roots: [null_resource.web]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.image.default, before: '"ubuntu-22.04"', after: '"ubuntu-24.04"', confidence: likely}
    chain:
    - {address: null_resource.web, file: main.tf, line: 6, expression: var.image, kind: attribute, attribute: 'triggers["image"]'}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.api']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 4
      quiets: 4
    - title: 'Pin triggers["image"]: keep the value that it has'
      marks: ['pin:null_resource.web:triggers["image"]']
      warnings: ['This reverts the change to triggers["image"]: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers["image"]
      marks: ['ignore:null_resource.web:triggers["image"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["image"], and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Set triggers["image"] in the state
      marks: ['set:null_resource.web:triggers["image"]']
      warnings: ['The state will claim the new triggers["image"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.web']
      saves: 0
      quiets: 0
  - address: terraform_data.worker
    action: replace
    cause: config
    confidence: certain
    explanation: 'terraform_data.worker is replaced because triggers_replace forces a new object: the configuration and the object have different values.'
    forcing: [triggers_replace]
    changes:
    - {path: triggers_replace, before: '"ubuntu-22.04"', after: '"ubuntu-24.04"', forces: true}
    roots: [terraform_data.worker]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.image.default, before: '"ubuntu-22.04"', after: '"ubuntu-24.04"', confidence: likely}
    chain:
    - {address: terraform_data.worker, file: main.tf, line: 32, expression: var.image, kind: attribute, attribute: triggers_replace}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.api']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 4
      quiets: 4
    - title: 'Pin triggers_replace: keep the value that it has'
      marks: ['pin:terraform_data.worker:triggers_replace']
      warnings: ['This reverts the change to triggers_replace: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers_replace
      marks: ['ignore:terraform_data.worker:triggers_replace']
      warnings: ['This hides a real change: the configuration says one thing for triggers_replace, and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Set triggers_replace in the state
      marks: ['set:terraform_data.worker:triggers_replace']
      warnings: ['The state will claim the new triggers_replace, though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.worker']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: var.image.default "ubuntu-22.04" → "ubuntu-24.04"
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.image.default, before: '"ubuntu-22.04"', after: '"ubuntu-24.04"', confidence: likely}
    roots: [null_resource.api, null_resource.bastion, null_resource.web, terraform_data.worker]
    resources: [null_resource.api, null_resource.bastion, null_resource.web, terraform_data.worker]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 0, replace: 4, delete: 0, forget: 0}
    groups:
    - {root: null_resource.api, cause: config, data_lost: 0, destroyed: 1, changed: 1}
    - {root: null_resource.bastion, cause: config, data_lost: 0, destroyed: 1, changed: 1}
    - {root: null_resource.web, cause: config, data_lost: 0, destroyed: 1, changed: 1}
    - {root: terraform_data.worker, cause: config, data_lost: 0, destroyed: 1, changed: 1}
from_text:
- {null_resource.api: config certain null_resource.api}
- {null_resource.bastion: config certain null_resource.bastion}
- {null_resource.web: config certain null_resource.web}
- {terraform_data.worker: config certain terraform_data.worker}
fixes:
- marks: ['ignore:null_resource.web:triggers["image"]', 'ignore:null_resource.api:triggers["image"]']
  predicted: {null_resource.bastion: replace, terraform_data.worker: replace}
  warnings: ['This hides a real change: the configuration says one thing for triggers["image"], and the object stays as it is.']
- marks: ['ignore:terraform_data.worker:triggers_replace']
  predicted: {null_resource.api: replace, null_resource.bastion: replace, null_resource.web: replace}
  warnings: ['This hides a real change: the configuration says one thing for triggers_replace, and the object stays as it is.']
- marks: ['ignore:null_resource.bastion:triggers']
  predicted: {null_resource.api: replace, null_resource.web: replace, terraform_data.worker: replace}
  warnings: ['This ignores all of triggers, though only triggers["image"] differs.', 'This hides a real change: the configuration says one thing for triggers, and the object stays as it is.']
