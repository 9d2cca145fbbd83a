report:
  format_version: '1.2'
  summary: {create: 0, update: 1, replace: 1, delete: 0, forget: 0}
  resources:
  - address: terraform_data.role
    action: update
    cause: config
    confidence: certain
    explanation: 'terraform_data.role is updated because input["session"] changes: the configuration and the object have different values.'
    changes:
    - {path: 'input["session"]', before: '3600', after: '7200'}
    roots: [terraform_data.role]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.role.input.session, before: '3600', after: '7200', confidence: likely}
    chain:
    - {address: terraform_data.role, file: main.tf, line: 2, expression: '7200', kind: attribute, attribute: 'input["session"]'}
    suggestions:
    - title: Drop the depends_on at main.tf:7
      marks: ['edit:module.server.null_resource.firewall:depends_on']
      warnings: ['Without it, only references order the two. If one must exist before the other, refer to one of its values.']
      saves: 1
      quiets: 1
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Revert the edit at main.tf:2
      marks: ['revert:module.server.null_resource.firewall']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 1
      quiets: 2
    - title: 'Pin input["session"]: keep the value that it has'
      marks: ['pin:terraform_data.role:input["session"]']
      warnings: ['This reverts the change to input["session"]: the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Ignore changes to input["session"]
      marks: ['ignore:terraform_data.role:input["session"]']
      warnings: ['This hides a real change: the configuration says one thing for input["session"], and the object stays as it is.']
      saves: 1
      quiets: 2
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.role']
      saves: 0
      quiets: 0
  - address: module.server.null_resource.firewall
    action: replace
    cause: upstream
    confidence: certain
    explanation: module.server.null_resource.firewall is replaced because the update of terraform_data.role reaches its triggers["network"] through a data source.
    forcing: [triggers]
    changes:
    - {path: 'triggers["network"]', before: '"net-1"', after: (known after apply), forces: true}
    roots: [terraform_data.role]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.role.input.session, before: '3600', after: '7200', confidence: likely}
    via: [data]
    chain:
    - {address: module.server.null_resource.firewall, file: modules/server/main.tf, line: 6, expression: data.local_file.network.content, kind: attribute, attribute: 'triggers["network"]'}
    - {address: module.server.data.local_file.network, file: main.tf, line: 7, expression: terraform_data.role, kind: depends_on}
    - {address: terraform_data.role, file: main.tf, line: 2, expression: '7200', kind: attribute, attribute: 'input["session"]'}
    suggestions:
    - title: Drop the depends_on at main.tf:7
      marks: ['edit:module.server.null_resource.firewall:depends_on']
      warnings: ['Without it, only references order the two. If one must exist before the other, refer to one of its values.']
      saves: 1
      quiets: 1
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Ignore changes to triggers["network"] here only
      marks: ['ignore:module.server.null_resource.firewall:triggers["network"]']
      warnings: ['Later edits of triggers["network"] will be ignored too.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 1
      quiets: 1
    - title: Revert the edit at main.tf:2
      marks: ['revert:module.server.null_resource.firewall']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 1
      quiets: 2
    - title: 'Pin input["session"]: keep the value that it has'
      marks: ['pin:terraform_data.role:input["session"]']
      warnings: ['This reverts the change to input["session"]: the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Ignore changes to input["session"]
      marks: ['ignore:terraform_data.role:input["session"]']
      warnings: ['This hides a real change: the configuration says one thing for input["session"], and the object stays as it is.']
      saves: 1
      quiets: 2
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.role']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config terraform_data.role
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.role.input.session, before: '3600', after: '7200', confidence: likely}
    roots: [terraform_data.role]
    resources: [module.server.null_resource.firewall, terraform_data.role]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 1, replace: 1, delete: 0, forget: 0}
    groups:
    - {root: terraform_data.role, cause: config, data_lost: 0, destroyed: 1, changed: 2}
from_text:
- {terraform_data.role: config certain terraform_data.role}
- {module.server.null_resource.firewall: upstream certain terraform_data.role}
