report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 4, delete: 0, forget: 0}
  resources:
  - address: null_resource.build
    action: replace
    cause: config
    confidence: certain
    explanation: 'null_resource.build is replaced because triggers["always"] forces a new object: it calls timestamp(), which differs on every plan.'
    forcing: [triggers]
    changes:
    - {path: 'triggers["always"]', before: '"2026-12-25T10:29:54Z"', after: (known after apply), forces: true}
    roots: [null_resource.build]
    chain:
    - {address: null_resource.build, file: main.tf, line: 7, expression: timestamp(), kind: attribute, attribute: 'triggers["always"]'}
    suggestions:
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.build']
      saves: 0
      quiets: 0
    - title: Ignore changes to triggers["always"]
      marks: ['ignore:null_resource.build:triggers["always"]']
      warnings: ['Later edits of triggers["always"] will be ignored too.']
      saves: 2
      quiets: 2
    - title: 'Pin triggers["always"]: keep the value that it has'
      marks: ['pin:null_resource.build:triggers["always"]']
      warnings: ['This reverts the change to triggers["always"]: the object stays as it is.']
      saves: 2
      quiets: 2
  - address: null_resource.deploy
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.deploy is replaced because the replacement of null_resource.build reaches its triggers["build"].
    forcing: [triggers]
    changes:
    - {path: 'triggers["build"]', before: '"4837862094715613331"', after: (known after apply), forces: true}
    roots: [null_resource.build]
    chain:
    - {address: null_resource.deploy, file: main.tf, line: 13, expression: null_resource.build.id, kind: attribute, attribute: 'triggers["build"]'}
    - {address: null_resource.build, file: main.tf, line: 7, expression: timestamp(), kind: attribute, attribute: 'triggers["always"]'}
    suggestions:
    - title: 'Accept: let it happen'
      marks: ['accept:null_resource.build']
      saves: 0
      quiets: 0
    - title: Ignore changes to triggers["always"]
      marks: ['ignore:null_resource.build:triggers["always"]']
      warnings: ['Later edits of triggers["always"] will be ignored too.']
      saves: 2
      quiets: 2
    - title: 'Pin triggers["always"]: keep the value that it has'
      marks: ['pin:null_resource.build:triggers["always"]']
      warnings: ['This reverts the change to triggers["always"]: the object stays as it is.']
      saves: 2
      quiets: 2
    - title: Ignore changes to triggers["build"] here only
      marks: ['ignore:null_resource.deploy:triggers["build"]']
      warnings: ['Later edits of triggers["build"] will be ignored too.', 'This hides a symptom: triggers["build"] will go on referring to null_resource.build, which is destroyed.']
      saves: 1
      quiets: 1
  - address: random_pet.bucket
    action: replace
    cause: config
    confidence: certain
    explanation: 'random_pet.bucket is replaced because keepers["region"] forces a new object: the configuration and the object have different values.'
    forcing: [keepers]
    changes:
    - {path: 'keepers["region"]', before: '"eu-west-1"', after: '"eu-central-1"', forces: true}
    roots: [random_pet.bucket]
    origins:
    - {kind: edit, file: terraform.tfvars, line: 1, subject: region, before: '"eu-west-1"', after: '"eu-central-1"', confidence: likely}
    chain:
    - {address: random_pet.bucket, file: main.tf, line: 21, expression: var.region, kind: attribute, attribute: 'keepers["region"]'}
    suggestions:
    - title: Revert the edit at terraform.tfvars:1
      marks: ['revert:random_pet.bucket']
      warnings: ['The old text of terraform.tfvars:1 comes from the state, not from history.']
      saves: 1
      quiets: 1
    - title: 'Pin keepers["region"]: keep the value that it has'
      marks: ['pin:random_pet.bucket:keepers["region"]']
      warnings: ['This reverts the change to keepers["region"]: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to keepers["region"]
      marks: ['ignore:random_pet.bucket:keepers["region"]']
      warnings: ['This hides a real change: the configuration says one thing for keepers["region"], and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Set keepers["region"] in the state
      marks: ['set:random_pet.bucket:keepers["region"]']
      warnings: ['The state will claim the new keepers["region"], though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:random_pet.bucket']
      saves: 0
      quiets: 0
  - address: terraform_data.cache_flush
    action: replace
    cause: config
    confidence: certain
    explanation: 'terraform_data.cache_flush is replaced because triggers_replace forces a new object: it calls uuid(), which differs on every plan.'
    forcing: [triggers_replace]
    changes:
    - {path: triggers_replace, before: '["122e2aae-d4f0-b9c2-f758-f94f439901db"]', after: '[(known after apply)]', forces: true}
    roots: [terraform_data.cache_flush]
    chain:
    - {address: terraform_data.cache_flush, file: main.tf, line: 17, expression: '[uuid()]', kind: attribute, attribute: triggers_replace}
    suggestions:
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.cache_flush']
      saves: 0
      quiets: 0
    - title: Ignore changes to triggers_replace
      marks: ['ignore:terraform_data.cache_flush:triggers_replace']
      warnings: [Later edits of triggers_replace will be ignored too.]
      saves: 1
      quiets: 1
    - title: 'Pin triggers_replace: keep the value that it has'
      marks: ['pin:terraform_data.cache_flush:triggers_replace']
      warnings: ['This reverts the change to triggers_replace: the object stays as it is.']
      saves: 1
      quiets: 1
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config null_resource.build
    roots: [null_resource.build]
    resources: [null_resource.build, null_resource.deploy]
  - title: config random_pet.bucket
    origins:
    - {kind: edit, file: terraform.tfvars, line: 1, subject: region, before: '"eu-west-1"', after: '"eu-central-1"', confidence: likely}
    roots: [random_pet.bucket]
    resources: [random_pet.bucket]
  - title: config terraform_data.cache_flush
    roots: [terraform_data.cache_flush]
    resources: [terraform_data.cache_flush]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 0, replace: 4, delete: 0, forget: 0}
    groups:
    - {root: null_resource.build, cause: config, data_lost: 0, destroyed: 2, changed: 2}
    - {root: random_pet.bucket, cause: config, data_lost: 0, destroyed: 1, changed: 1}
    - {root: terraform_data.cache_flush, cause: config, data_lost: 0, destroyed: 1, changed: 1}
from_text:
- {null_resource.build: config certain null_resource.build}
- {null_resource.deploy: upstream certain null_resource.build}
- {random_pet.bucket: config certain random_pet.bucket}
- {terraform_data.cache_flush: config certain terraform_data.cache_flush}
fixes:
- marks: ['ignore:null_resource.build:triggers["always"]']
  predicted: {random_pet.bucket: replace, terraform_data.cache_flush: replace}
  warnings: ['Later edits of triggers["always"] will be ignored too.']
- marks: ['set:random_pet.bucket:keepers["region"]']
  predicted: {null_resource.build: replace, null_resource.deploy: replace, terraform_data.cache_flush: replace}
  warnings: ['The state will claim the new keepers["region"], though the real object does not have it.']
- marks: ['ignore:null_resource.build:triggers', 'ignore:terraform_data.cache_flush:triggers_replace', 'ignore:random_pet.bucket:keepers']
  warnings: ['This ignores all of triggers, though only triggers["always"] differs.', Later edits of triggers will be ignored too., Later edits of triggers_replace will be ignored too., 'This ignores all of keepers, though only keepers["region"] differs.', 'This hides a real change: the configuration says one thing for keepers, and the object stays as it is.']
