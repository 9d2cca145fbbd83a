report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 2, delete: 1, forget: 0}
  resources:
  - address: null_resource.dns
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.dns is replaced because tainted terraform_data.vm reaches its triggers["target"].
    forcing: [triggers]
    changes:
    - {path: 'triggers["target"]', before: '"3ee6f91c-220c-8611-09f6-c211615713f1"', after: (known after apply), forces: true}
    roots: [terraform_data.vm]
    chain:
    - {address: null_resource.dns, file: main.tf, line: 14, expression: terraform_data.vm.id, kind: attribute, attribute: 'triggers["target"]'}
    - {address: terraform_data.vm, file: main.tf, line: 1, expression: resource "terraform_data" "vm", kind: instance}
    suggestions:
    - title: Keep terraform_data.vm (deposed) until nothing needs it
      steps: [It is still used by null_resource.dns. Do not destroy it by hand or with -target., 'To go on, fix what made the apply fail, and apply the whole plan. The engine destroys it only after its users have changed.', Do not untaint terraform_data.vm unless you have seen that it works., 'To go back, reverting the edit is not enough: the plan would still destroy it. The mark reinstate:terraform_data.vm makes it current again. `tftriage rescue --keep` finds all the marks that this takes. Give it the failed apply''s log with --previous.']
      saves: 0
      quiets: 0
    - title: Untaint terraform_data.vm
      marks: ['untaint:terraform_data.vm']
      warnings: ['The plan then destroys terraform_data.vm (deposed), which may still be needed.', 'Only if terraform_data.vm is healthy: a taint often means that its creation failed.']
      saves: 1
      quiets: 1
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:terraform_data.vm']
      saves: 0
      quiets: 0
    - title: Ignore changes to triggers["target"] here only
      marks: ['ignore:null_resource.dns:triggers["target"]']
      warnings: ['The plan then destroys terraform_data.vm (deposed), which may still be needed.', 'Later edits of triggers["target"] will be ignored too.', 'This hides a symptom: triggers["target"] will go on referring to terraform_data.vm, which is destroyed.']
      saves: 1
      quiets: 1
  - address: terraform_data.vm
    action: replace
    cause: tainted
    confidence: certain
    explanation: terraform_data.vm is replaced because it is tainted in the state. The apply that made it failed.
    roots: [terraform_data.vm]
    chain:
    - {address: terraform_data.vm, file: main.tf, line: 1, expression: resource "terraform_data" "vm", kind: instance}
    suggestions:
    - title: Keep terraform_data.vm (deposed) until nothing needs it
      steps: [It is still used by null_resource.dns. Do not destroy it by hand or with -target., 'To go on, fix what made the apply fail, and apply the whole plan. The engine destroys it only after its users have changed.', Do not untaint terraform_data.vm unless you have seen that it works., 'To go back, reverting the edit is not enough: the plan would still destroy it. The mark reinstate:terraform_data.vm makes it current again. `tftriage rescue --keep` finds all the marks that this takes. Give it the failed apply''s log with --previous.']
      saves: 0
      quiets: 0
    - title: Untaint terraform_data.vm
      marks: ['untaint:terraform_data.vm']
      warnings: ['The plan then destroys terraform_data.vm (deposed), which may still be needed.', 'Only if terraform_data.vm is healthy: a taint often means that its creation failed.']
      saves: 1
      quiets: 1
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:terraform_data.vm']
      saves: 0
      quiets: 0
  - address: terraform_data.vm
    deposed: cb959c0b
    action: delete
    cause: deposed
    confidence: certain
    explanation: terraform_data.vm (deposed) is destroyed because it is an old object, left by an interrupted create-before-destroy. It is still used by null_resource.dns.
    roots: [terraform_data.vm (deposed)]
    chain:
    - {address: terraform_data.vm (deposed), file: main.tf, line: 1, expression: resource "terraform_data" "vm", kind: instance}
    suggestions:
    - title: Keep terraform_data.vm (deposed) until nothing needs it
      steps: [It is still used by null_resource.dns. Do not destroy it by hand or with -target., 'To go on, fix what made the apply fail, and apply the whole plan. The engine destroys it only after its users have changed.', Do not untaint terraform_data.vm unless you have seen that it works., 'To go back, reverting the edit is not enough: the plan would still destroy it. The mark reinstate:terraform_data.vm makes it current again. `tftriage rescue --keep` finds all the marks that this takes. Give it the failed apply''s log with --previous.']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: tainted terraform_data.vm
    roots: [terraform_data.vm]
    resources: [null_resource.dns, terraform_data.vm]
  - title: deposed terraform_data.vm (deposed)
    roots: [terraform_data.vm (deposed)]
    resources: [terraform_data.vm (deposed)]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 0, replace: 2, delete: 1, forget: 0}
    groups:
    - {root: terraform_data.vm, cause: tainted, data_lost: 0, destroyed: 2, changed: 2}
    - {root: terraform_data.vm (deposed), cause: deposed, data_lost: 0, destroyed: 1, changed: 1}
from_text:
- {null_resource.dns: upstream certain terraform_data.vm}
- {terraform_data.vm: tainted certain terraform_data.vm}
- {terraform_data.vm (deposed): deposed certain terraform_data.vm (deposed)}
fixes:
- marks: ['untaint:terraform_data.vm']
  predicted: {null_resource.dns: replace, terraform_data.vm (deposed): delete}
  warnings: ['The plan then destroys terraform_data.vm (deposed), which may still be needed.', 'Only if terraform_data.vm is healthy: a taint often means that its creation failed.']
