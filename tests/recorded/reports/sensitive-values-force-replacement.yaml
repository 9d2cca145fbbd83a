report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 3, delete: 0, forget: 0}
  resources:
  - address: null_resource.db_user
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.db_user is replaced because the replacement of random_password.db reaches its triggers["password"].
    forcing: [triggers]
    changes:
    - {path: 'triggers["password"]', before: (sensitive value), after: (known after apply), forces: true}
    roots: [random_password.db]
    origins:
    - {kind: edit, file: main.tf, line: 14, subject: random_password.db.length, before: '16', after: '24', confidence: likely}
    chain:
    - {address: null_resource.db_user, file: main.tf, line: 20, expression: random_password.db.result, kind: attribute, attribute: 'triggers["password"]'}
    - {address: random_password.db, file: main.tf, line: 14, expression: '24', kind: attribute, attribute: length}
    suggestions:
    - title: Revert the edit at main.tf:14
      marks: ['revert:random_password.db']
      warnings: ['The old text of main.tf:14 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: 'Pin length: keep the value that it has'
      marks: ['pin:random_password.db:length']
      warnings: ['This reverts the change to length: the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Ignore changes to length
      marks: ['ignore:random_password.db:length']
      warnings: ['This hides a real change: the configuration says one thing for length, and the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Set length in the state
      marks: ['set:random_password.db:length']
      warnings: ['The state will claim the new length, though the real object does not have it.']
      saves: 2
      quiets: 2
    - title: Ignore changes to triggers["password"] here only
      marks: ['ignore:null_resource.db_user:triggers["password"]']
      warnings: ['Later edits of triggers["password"] will be ignored too.', 'This hides a symptom: triggers["password"] will go on referring to random_password.db, which is destroyed.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:random_password.db']
      saves: 0
      quiets: 0
  - address: null_resource.webhook
    action: replace
    cause: config
    confidence: certain
    explanation: 'null_resource.webhook is replaced because triggers["token"] forces a new object: the configuration and the object have different values.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["token"]', before: (sensitive value), after: (sensitive value), forces: true}
    roots: [null_resource.webhook]
    origins:
    - {kind: edit, file: terraform.tfvars, line: 1, subject: api_token, before: (sensitive), after: (sensitive), confidence: likely}
    chain:
    - {address: null_resource.webhook, file: main.tf, line: 9, expression: var.api_token, kind: attribute, attribute: 'triggers["token"]'}
    suggestions:
    - title: Ignore changes to triggers["token"]
      marks: ['ignore:null_resource.webhook:triggers["token"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["token"], and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Set triggers["token"] in the state
      marks: ['set:null_resource.webhook:triggers["token"]']
      warnings: ['The state will claim the new triggers["token"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.webhook']
      saves: 0
      quiets: 0
  - address: random_password.db
    action: replace
    cause: config
    confidence: certain
    explanation: 'random_password.db is replaced because length forces a new object: the configuration and the object have different values.'
    forcing: [length]
    changes:
    - {path: length, before: '16', after: '24', forces: true}
    roots: [random_password.db]
    origins:
    - {kind: edit, file: main.tf, line: 14, subject: random_password.db.length, before: '16', after: '24', confidence: likely}
    chain:
    - {address: random_password.db, file: main.tf, line: 14, expression: '24', kind: attribute, attribute: length}
    suggestions:
    - title: Revert the edit at main.tf:14
      marks: ['revert:random_password.db']
      warnings: ['The old text of main.tf:14 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: 'Pin length: keep the value that it has'
      marks: ['pin:random_password.db:length']
      warnings: ['This reverts the change to length: the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Ignore changes to length
      marks: ['ignore:random_password.db:length']
      warnings: ['This hides a real change: the configuration says one thing for length, and the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Set length in the state
      marks: ['set:random_password.db:length']
      warnings: ['The state will claim the new length, though the real object does not have it.']
      saves: 2
      quiets: 2
    - title: 'Accept: let it happen'
      marks: ['accept:random_password.db']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config random_password.db
    origins:
    - {kind: edit, file: main.tf, line: 14, subject: random_password.db.length, before: '16', after: '24', confidence: likely}
    roots: [random_password.db]
    resources: [null_resource.db_user, random_password.db]
  - title: config null_resource.webhook
    origins:
    - {kind: edit, file: terraform.tfvars, line: 1, subject: api_token, before: (sensitive), after: (sensitive), confidence: likely}
    roots: [null_resource.webhook]
    resources: [null_resource.webhook]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 0, replace: 3, delete: 0, forget: 0}
    groups:
    - {root: random_password.db, cause: config, data_lost: 0, destroyed: 2, changed: 2}
    - {root: null_resource.webhook, cause: config, data_lost: 0, destroyed: 1, changed: 1}
from_text:
- {null_resource.db_user: upstream certain random_password.db}
- {null_resource.webhook: config certain null_resource.webhook}
- {random_password.db: config certain random_password.db}
fixes:
- marks: ['ignore:null_resource.webhook:triggers["token"]']
  predicted: {null_resource.db_user: replace, random_password.db: replace}
  warnings: ['This hides a real change: the configuration says one thing for triggers["token"], and the object stays as it is.']
- marks: ['pin:random_password.db:length']
  predicted: {null_resource.webhook: replace}
  warnings: ['This reverts the change to length: the object stays as it is.']
- marks: ['set:null_resource.webhook:triggers["token"]']
  predicted: {null_resource.db_user: replace, random_password.db: replace}
  warnings: ['The state will claim the new triggers["token"], though the real object does not have it.']
