report:
  format_version: '1.2'
  summary: {create: 0, update: 1, replace: 3, delete: 0, forget: 0}
  resources:
  - address: null_resource.agent[1]
    action: replace
    cause: triggered
    confidence: certain
    explanation: null_resource.agent[1] is replaced because tainted terraform_data.vm[1] reaches its replace_triggered_by.
    roots: ['terraform_data.vm[1]']
    chain:
    - {address: 'null_resource.agent[1]', file: main.tf, line: 22, expression: 'terraform_data.vm[count.index].id', kind: replace_triggered_by}
    - {address: 'terraform_data.vm[1]', file: main.tf, line: 13, expression: resource "terraform_data" "vm", kind: instance}
    suggestions:
    - title: Untaint terraform_data.vm[1]
      marks: ['untaint:terraform_data.vm[1]']
      warnings: ['Only if terraform_data.vm[1] is healthy: a taint often means that its creation failed.']
      saves: 2
      quiets: 2
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:terraform_data.vm[1]']
      saves: 0
      quiets: 0
    - title: Narrow replace_triggered_by
      steps: [Name only the attribute that should trigger the replacement.]
      saves: 0
      quiets: 0
  - address: null_resource.migration
    action: replace
    cause: triggered
    confidence: certain
    explanation: null_resource.migration is replaced because the update of terraform_data.release reaches its replace_triggered_by.
    roots: [terraform_data.release]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.release.input, before: '"1.4.0"', after: '"1.5.0"', confidence: likely}
    chain:
    - {address: null_resource.migration, file: main.tf, line: 9, expression: terraform_data.release, kind: replace_triggered_by}
    - {address: terraform_data.release, file: main.tf, line: 2, expression: '"1.5.0"', kind: attribute, attribute: input}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.migration']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 1
      quiets: 2
    - title: 'Pin input: keep the value that it has'
      marks: ['pin:terraform_data.release:input']
      warnings: ['This reverts the change to input: the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Ignore changes to input
      marks: ['ignore:terraform_data.release:input']
      warnings: ['This hides a real change: the configuration says one thing for input, and the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Narrow replace_triggered_by
      steps: [Name only the attribute that should trigger the replacement.]
      saves: 0
      quiets: 0
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.release']
      saves: 0
      quiets: 0
  - address: terraform_data.release
    action: update
    cause: config
    confidence: certain
    explanation: 'terraform_data.release is updated because input changes: the configuration and the object have different values.'
    changes:
    - {path: input, before: '"1.4.0"', after: '"1.5.0"'}
    roots: [terraform_data.release]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.release.input, before: '"1.4.0"', after: '"1.5.0"', confidence: likely}
    chain:
    - {address: terraform_data.release, file: main.tf, line: 2, expression: '"1.5.0"', kind: attribute, attribute: input}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.migration']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 1
      quiets: 2
    - title: 'Pin input: keep the value that it has'
      marks: ['pin:terraform_data.release:input']
      warnings: ['This reverts the change to input: the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Ignore changes to input
      marks: ['ignore:terraform_data.release:input']
      warnings: ['This hides a real change: the configuration says one thing for input, and the object stays as it is.']
      saves: 1
      quiets: 2
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.release']
      saves: 0
      quiets: 0
  - address: terraform_data.vm[1]
    action: replace
    cause: tainted
    confidence: certain
    explanation: terraform_data.vm[1] is replaced because it is tainted in the state.
    roots: ['terraform_data.vm[1]']
    chain:
    - {address: 'terraform_data.vm[1]', file: main.tf, line: 13, expression: resource "terraform_data" "vm", kind: instance}
    suggestions:
    - title: Untaint terraform_data.vm[1]
      marks: ['untaint:terraform_data.vm[1]']
      warnings: ['Only if terraform_data.vm[1] is healthy: a taint often means that its creation failed.']
      saves: 2
      quiets: 2
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:terraform_data.vm[1]']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: tainted terraform_data.vm[1]
    roots: ['terraform_data.vm[1]']
    resources: ['null_resource.agent[1]', 'terraform_data.vm[1]']
  - title: config terraform_data.release
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.release.input, before: '"1.4.0"', after: '"1.5.0"', confidence: likely}
    roots: [terraform_data.release]
    resources: [null_resource.migration, terraform_data.release]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 1, replace: 3, delete: 0, forget: 0}
    groups:
    - {root: 'terraform_data.vm[1]', cause: tainted, data_lost: 0, destroyed: 2, changed: 2}
    - {root: terraform_data.release, cause: config, data_lost: 0, destroyed: 1, changed: 2}
from_text:
- {'null_resource.agent[1]': 'triggered certain terraform_data.vm[1]'}
- {null_resource.migration: triggered certain terraform_data.release}
- {terraform_data.release: config certain terraform_data.release}
- {'terraform_data.vm[1]': 'tainted certain terraform_data.vm[1]'}
fixes:
- marks: ['ignore:null_resource.migration:triggers']
  predicted: {'null_resource.agent[1]': replace, null_resource.migration: replace, terraform_data.release: update, 'terraform_data.vm[1]': replace}
  warnings: ['ignore_changes does not stop replace_triggered_by: null_resource.migration is still replaced.']
- marks: ['untaint:terraform_data.vm[1]']
  predicted: {null_resource.migration: replace, terraform_data.release: update}
  warnings: ['Only if terraform_data.vm[1] is healthy: a taint often means that its creation failed.']
- marks: ['ignore:terraform_data.release:input']
  predicted: {'null_resource.agent[1]': replace, 'terraform_data.vm[1]': replace}
  warnings: ['This hides a real change: the configuration says one thing for input, and the object stays as it is.']
