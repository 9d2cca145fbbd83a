report:
  format_version: '1.2'
  summary: {create: 1, update: 1, replace: 4, delete: 0, forget: 0}
  resources:
  - address: null_resource.bucket
    action: replace
    cause: config
    confidence: certain
    explanation: 'null_resource.bucket is replaced because triggers["name"] forces a new object: the configuration and the object have different values.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["name"]', before: '"acme-logs"', after: '"acme-audit-logs"', forces: true}
    roots: [null_resource.bucket]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: null_resource.bucket.triggers.name, before: '"acme-logs"', after: '"acme-audit-logs"', confidence: likely}
    chain:
    - {address: null_resource.bucket, file: main.tf, line: 2, expression: '"acme-audit-logs"', kind: attribute, attribute: 'triggers["name"]'}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.bucket']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: 'Pin triggers["name"]: keep the value that it has'
      marks: ['pin:null_resource.bucket:triggers["name"]']
      warnings: ['This reverts the change to triggers["name"]: the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Ignore changes to triggers["name"]
      marks: ['ignore:null_resource.bucket:triggers["name"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["name"], and the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Set triggers["name"] in the state
      marks: ['set:null_resource.bucket:triggers["name"]']
      warnings: ['The state will claim the new triggers["name"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.bucket']
      saves: 0
      quiets: 0
  - address: null_resource.bucket_policy
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.bucket_policy is replaced because the replacement of null_resource.bucket reaches its triggers["bucket"].
    forcing: [triggers]
    changes:
    - {path: 'triggers["bucket"]', before: '"acme-logs"', after: '"acme-audit-logs"', forces: true}
    roots: [null_resource.bucket]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: null_resource.bucket.triggers.name, before: '"acme-logs"', after: '"acme-audit-logs"', confidence: likely}
    chain:
    - {address: null_resource.bucket_policy, file: main.tf, line: 6, expression: null_resource.bucket.triggers.name, kind: attribute, attribute: 'triggers["bucket"]'}
    - {address: null_resource.bucket, file: main.tf, line: 2, expression: '"acme-audit-logs"', kind: attribute, attribute: 'triggers["name"]'}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.bucket']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: 'Pin triggers["name"]: keep the value that it has'
      marks: ['pin:null_resource.bucket:triggers["name"]']
      warnings: ['This reverts the change to triggers["name"]: the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Ignore changes to triggers["name"]
      marks: ['ignore:null_resource.bucket:triggers["name"]']
      warnings: ['This hides a real change: the configuration says one thing for triggers["name"], and the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Set triggers["name"] in the state
      marks: ['set:null_resource.bucket:triggers["name"]']
      warnings: ['The state will claim the new triggers["name"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers["bucket"] here only
      marks: ['ignore:null_resource.bucket_policy:triggers["bucket"]']
      warnings: ['Later edits of triggers["bucket"] will be ignored too.', 'This hides a symptom: triggers["bucket"] will go on referring to null_resource.bucket, which is destroyed.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.bucket']
      saves: 0
      quiets: 0
  - address: null_resource.cache
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.cache is replaced because the update of terraform_data.settings reaches its triggers["tier"].
    forcing: [triggers]
    changes:
    - {path: 'triggers["tier"]', before: '"tier-1"', after: (known after apply), forces: true}
    roots: [terraform_data.settings]
    origins:
    - {kind: edit, file: main.tf, line: 10, subject: terraform_data.settings.input, before: '"tier-1"', after: '"tier-2"', confidence: likely}
    chain:
    - {address: null_resource.cache, file: main.tf, line: 14, expression: terraform_data.settings.output, kind: attribute, attribute: 'triggers["tier"]'}
    - {address: terraform_data.settings, file: main.tf, line: 10, expression: '"tier-2"', kind: attribute, attribute: input}
    suggestions:
    - title: Revert the edit at main.tf:10
      marks: ['revert:null_resource.cache']
      warnings: ['The old text of main.tf:10 comes from the state, not from history.']
      saves: 1
      quiets: 2
    - title: 'Pin input: keep the value that it has'
      marks: ['pin:terraform_data.settings:input']
      warnings: ['This reverts the change to input: the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Ignore changes to input
      marks: ['ignore:terraform_data.settings:input']
      warnings: ['This hides a real change: the configuration says one thing for input, and the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Ignore changes to triggers["tier"] here only
      marks: ['ignore:null_resource.cache:triggers["tier"]']
      warnings: ['Later edits of triggers["tier"] will be ignored too.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.settings']
      saves: 0
      quiets: 0
  - address: null_resource.volume
    action: replace
    cause: upstream
    confidence: likely
    explanation: null_resource.volume is replaced because the creation of random_id.kms_key reaches its triggers["key"].
    to_settle: 'Mark the root''s fix and run verify: the engine will show whether this change goes away.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["key"]', before: '"default"', after: (known after apply), forces: true}
    roots: [random_id.kms_key]
    chain:
    - {address: null_resource.volume, file: main.tf, line: 26, expression: random_id.kms_key.hex, kind: attribute, attribute: 'triggers["key"]'}
    - {address: random_id.kms_key, file: main.tf, line: 21, expression: resource "random_id" "kms_key", kind: instance}
    suggestions:
    - title: 'Accept: let it happen'
      marks: ['accept:random_id.kms_key']
      saves: 0
      quiets: 0
    - title: Ignore changes to triggers["key"] here only
      marks: ['ignore:null_resource.volume:triggers["key"]']
      warnings: ['Later edits of triggers["key"] will be ignored too.']
      saves: 1
      quiets: 1
  - address: random_id.kms_key
    action: create
    cause: config
    confidence: certain
    explanation: random_id.kms_key is created because it is new in the configuration.
    roots: [random_id.kms_key]
    chain:
    - {address: random_id.kms_key, file: main.tf, line: 21, expression: resource "random_id" "kms_key", kind: instance}
    suggestions:
    - title: 'Accept: let it happen'
      marks: ['accept:random_id.kms_key']
      saves: 0
      quiets: 0
  - address: terraform_data.settings
    action: update
    cause: config
    confidence: certain
    explanation: 'terraform_data.settings is updated because input changes: the configuration and the object have different values.'
    changes:
    - {path: input, before: '"tier-1"', after: '"tier-2"'}
    roots: [terraform_data.settings]
    origins:
    - {kind: edit, file: main.tf, line: 10, subject: terraform_data.settings.input, before: '"tier-1"', after: '"tier-2"', confidence: likely}
    chain:
    - {address: terraform_data.settings, file: main.tf, line: 10, expression: '"tier-2"', kind: attribute, attribute: input}
    suggestions:
    - title: Revert the edit at main.tf:10
      marks: ['revert:null_resource.cache']
      warnings: ['The old text of main.tf:10 comes from the state, not from history.']
      saves: 1
      quiets: 2
    - title: 'Pin input: keep the value that it has'
      marks: ['pin:terraform_data.settings:input']
      warnings: ['This reverts the change to input: the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Ignore changes to input
      marks: ['ignore:terraform_data.settings:input']
      warnings: ['This hides a real change: the configuration says one thing for input, and the object stays as it is.']
      saves: 1
      quiets: 2
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.settings']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config null_resource.bucket
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: null_resource.bucket.triggers.name, before: '"acme-logs"', after: '"acme-audit-logs"', confidence: likely}
    roots: [null_resource.bucket]
    resources: [null_resource.bucket, null_resource.bucket_policy]
  - title: config terraform_data.settings
    origins:
    - {kind: edit, file: main.tf, line: 10, subject: terraform_data.settings.input, before: '"tier-1"', after: '"tier-2"', confidence: likely}
    roots: [terraform_data.settings]
    resources: [null_resource.cache, terraform_data.settings]
  - title: config random_id.kms_key
    roots: [random_id.kms_key]
    resources: [null_resource.volume, random_id.kms_key]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 1, update: 1, replace: 4, delete: 0, forget: 0}
    groups:
    - {root: null_resource.bucket, cause: config, data_lost: 0, destroyed: 2, changed: 2}
    - {root: terraform_data.settings, cause: config, data_lost: 0, destroyed: 1, changed: 2}
    - {root: random_id.kms_key, cause: config, data_lost: 0, destroyed: 1, changed: 2}
from_text:
- {null_resource.bucket: config certain null_resource.bucket}
- {null_resource.bucket_policy: upstream certain null_resource.bucket}
- {null_resource.cache: upstream certain terraform_data.settings}
- {null_resource.volume: upstream likely random_id.kms_key}
- {random_id.kms_key: config certain random_id.kms_key}
- {terraform_data.settings: config certain terraform_data.settings}
fixes:
- marks: ['ignore:null_resource.bucket:triggers["name"]']
  predicted: {null_resource.cache: replace, null_resource.volume: replace, random_id.kms_key: create, terraform_data.settings: update}
  warnings: ['This hides a real change: the configuration says one thing for triggers["name"], and the object stays as it is.']
- marks: ['set:null_resource.bucket:triggers["name"]']
  predicted: {null_resource.bucket_policy: replace, null_resource.cache: replace, null_resource.volume: replace, random_id.kms_key: create, terraform_data.settings: update}
  warnings: ['The state will claim the new triggers["name"], though the real object does not have it.']
- marks: ['pin:null_resource.volume:triggers["key"]']
  predicted: {null_resource.bucket: replace, null_resource.bucket_policy: replace, null_resource.cache: replace, random_id.kms_key: create, terraform_data.settings: update}
  warnings: ['triggers["key"] becomes a literal, and no longer follows what it refers to.']
