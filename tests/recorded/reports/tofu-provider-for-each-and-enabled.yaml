report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 3, delete: 1, forget: 0}
  resources:
  - address: random_id.app["eu"]
    action: replace
    cause: upstream
    confidence: certain
    explanation: random_id.app["eu"] is replaced because the replacement of module.cache.terraform_data.cache reaches its keepers["cache"] through a module output.
    forcing: [keepers]
    changes:
    - {path: 'keepers["cache"]', before: '"765e55f9-5248-fee5-d1cf-e2d1f771d6df"', after: (known after apply), forces: true}
    roots: [module.cache.terraform_data.cache]
    origins:
    - {kind: edit, file: modules/v2/main.tf, line: 4, subject: terraform_data.cache.triggers_replace, before: '"${var.zone}-small"', after: '"${var.zone}-large"', confidence: likely}
    via: [output]
    chain:
    - {address: 'random_id.app["eu"]', file: main.tf, line: 33, expression: 'each.key == "eu" ? module.cache.id : "none"', kind: attribute, attribute: 'keepers["cache"]'}
    - {address: module.cache.output.id, file: modules/v2/main.tf, line: 8, expression: terraform_data.cache.id, kind: output}
    - {address: module.cache.terraform_data.cache, file: modules/v2/main.tf, line: 4, expression: '"${var.zone}-large"', kind: attribute, attribute: triggers_replace}
    suggestions:
    - title: Revert the edit at modules/v2/main.tf:4
      marks: ['revert:module.cache.terraform_data.cache']
      warnings: ['The old text of modules/v2/main.tf:4 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: 'Pin triggers_replace: keep the value that it has'
      marks: ['pin:module.cache.terraform_data.cache:triggers_replace']
      warnings: ['This reverts the change to triggers_replace: the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 2
      quiets: 2
    - title: Ignore changes to triggers_replace
      marks: ['ignore:module.cache.terraform_data.cache:triggers_replace']
      warnings: ['This hides a real change: the configuration says one thing for triggers_replace, and the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 2
      quiets: 2
    - title: Set triggers_replace in the state
      marks: ['set:module.cache.terraform_data.cache:triggers_replace']
      warnings: ['The state will claim the new triggers_replace, though the real object does not have it.']
      saves: 2
      quiets: 2
    - title: Ignore changes to keepers["cache"] here only
      marks: ['ignore:random_id.app["eu"]:keepers["cache"]']
      warnings: ['Later edits of keepers["cache"] will be ignored too.', 'This hides a symptom: keepers["cache"] will go on referring to module.cache.terraform_data.cache, which is destroyed.', 'The edit is on the block, and reaches all 2 of its instances.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:module.cache.terraform_data.cache']
      saves: 0
      quiets: 0
  - address: terraform_data.bastion
    action: delete
    cause: removed
    confidence: certain
    explanation: terraform_data.bastion is destroyed because its block is no longer enabled.
    roots: [terraform_data.bastion]
    origins:
    - {kind: edit, file: main.tf, line: 12, subject: var.bastion.default, before: 'true', after: 'false', confidence: likely}
    chain:
    - {address: terraform_data.bastion, file: main.tf, line: 36, expression: resource "terraform_data" "bastion", kind: instance}
    suggestions:
    - title: Revert the edit at main.tf:12
      marks: ['revert:terraform_data.bastion']
      warnings: ['The old text of main.tf:12 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: 'Forget it: stop managing it, and keep it'
      marks: ['forget:terraform_data.bastion']
      warnings: ['terraform_data.bastion goes on existing, and costing, with nothing to manage it.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it be destroyed'
      marks: ['accept:terraform_data.bastion']
      saves: 0
      quiets: 0
  - address: terraform_data.firewall
    action: replace
    cause: upstream
    confidence: certain
    explanation: terraform_data.firewall is replaced because the removal of terraform_data.bastion reaches its triggers_replace.
    forcing: [triggers_replace]
    changes:
    - {path: triggers_replace, before: '"25e0456c-0120-17ae-4d42-79330c484b53"', after: '"closed"', forces: true}
    roots: [terraform_data.bastion]
    origins:
    - {kind: edit, file: main.tf, line: 12, subject: var.bastion.default, before: 'true', after: 'false', confidence: likely}
    chain:
    - {address: terraform_data.firewall, file: main.tf, line: 44, expression: 'terraform_data.bastion != null ? terraform_data.bastion.id : "closed"', kind: attribute, attribute: triggers_replace}
    - {address: terraform_data.bastion, file: main.tf, line: 36, expression: resource "terraform_data" "bastion", kind: instance}
    suggestions:
    - title: Revert the edit at main.tf:12
      marks: ['revert:terraform_data.bastion']
      warnings: ['The old text of main.tf:12 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: 'Forget it: stop managing it, and keep it'
      marks: ['forget:terraform_data.bastion']
      warnings: ['terraform_data.bastion goes on existing, and costing, with nothing to manage it.']
      saves: 1
      quiets: 1
    - title: Ignore changes to triggers_replace here only
      marks: ['ignore:terraform_data.firewall:triggers_replace']
      warnings: [Later edits of triggers_replace will be ignored too., 'This hides a symptom: triggers_replace will go on referring to terraform_data.bastion, which is destroyed.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it be destroyed'
      marks: ['accept:terraform_data.bastion']
      saves: 0
      quiets: 0
  - address: module.cache.terraform_data.cache
    action: replace
    cause: config
    confidence: certain
    explanation: 'module.cache.terraform_data.cache is replaced because triggers_replace forces a new object: the configuration and the object have different values.'
    forcing: [triggers_replace]
    changes:
    - {path: triggers_replace, before: '"eu-small"', after: '"eu-large"', forces: true}
    roots: [module.cache.terraform_data.cache]
    origins:
    - {kind: edit, file: modules/v2/main.tf, line: 4, subject: terraform_data.cache.triggers_replace, before: '"${var.zone}-small"', after: '"${var.zone}-large"', confidence: likely}
    chain:
    - {address: module.cache.terraform_data.cache, file: modules/v2/main.tf, line: 4, expression: '"${var.zone}-large"', kind: attribute, attribute: triggers_replace}
    suggestions:
    - title: Revert the edit at modules/v2/main.tf:4
      marks: ['revert:module.cache.terraform_data.cache']
      warnings: ['The old text of modules/v2/main.tf:4 comes from the state, not from history.']
      saves: 2
      quiets: 2
    - title: 'Pin triggers_replace: keep the value that it has'
      marks: ['pin:module.cache.terraform_data.cache:triggers_replace']
      warnings: ['This reverts the change to triggers_replace: the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 2
      quiets: 2
    - title: Ignore changes to triggers_replace
      marks: ['ignore:module.cache.terraform_data.cache:triggers_replace']
      warnings: ['This hides a real change: the configuration says one thing for triggers_replace, and the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 2
      quiets: 2
    - title: Set triggers_replace in the state
      marks: ['set:module.cache.terraform_data.cache:triggers_replace']
      warnings: ['The state will claim the new triggers_replace, though the real object does not have it.']
      saves: 2
      quiets: 2
    - title: 'Accept: let it happen'
      marks: ['accept:module.cache.terraform_data.cache']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config module.cache.terraform_data.cache
    origins:
    - {kind: edit, file: modules/v2/main.tf, line: 4, subject: terraform_data.cache.triggers_replace, before: '"${var.zone}-small"', after: '"${var.zone}-large"', confidence: likely}
    roots: [module.cache.terraform_data.cache]
    resources: [module.cache.terraform_data.cache, 'random_id.app["eu"]']
  - title: removed terraform_data.bastion
    origins:
    - {kind: edit, file: main.tf, line: 12, subject: var.bastion.default, before: 'true', after: 'false', confidence: likely}
    roots: [terraform_data.bastion]
    resources: [terraform_data.bastion, terraform_data.firewall]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: tofu 1.11.5
    gaps: [targeted]
    summary: {create: 0, update: 0, replace: 3, delete: 1, forget: 0}
    groups:
    - {root: terraform_data.bastion, cause: removed, data_lost: 0, destroyed: 2, changed: 2}
    - {root: module.cache.terraform_data.cache, cause: config, data_lost: 0, destroyed: 2, changed: 2}
  warnings: ['plan.json is partial (it was made with -target or -exclude): a full plan may change more.']
from_text:
- {'random_id.app["eu"]': upstream likely module.cache.terraform_data.cache}
- {terraform_data.bastion: removed certain terraform_data.bastion}
- {terraform_data.firewall: upstream certain terraform_data.bastion}
- {module.cache.terraform_data.cache: config likely module.cache.terraform_data.cache}
fixes:
- marks: ['ignore:module.cache.terraform_data.cache:triggers_replace']
  predicted: {terraform_data.bastion: delete, terraform_data.firewall: replace}
  warnings: ['plan.json is partial (it was made with -target or -exclude): a full plan may change more.', 'This hides a real change: the configuration says one thing for triggers_replace, and the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
- marks: ['forget:terraform_data.bastion']
  predicted: {module.cache.terraform_data.cache: replace, 'random_id.app["eu"]': replace, terraform_data.firewall: replace}
  warnings: ['plan.json is partial (it was made with -target or -exclude): a full plan may change more.', 'terraform_data.bastion goes on existing, and costing, with nothing to manage it.']
