report:
  format_version: '1.2'
  summary: {create: 0, update: 1, replace: 4, delete: 0, forget: 0}
  resources:
  - address: aws_instance.app
    action: update
    cause: upstream
    confidence: certain
    explanation: aws_instance.app is updated because the replacement of aws_security_group.app reaches its vpc_security_group_ids.
    changes:
    - {path: vpc_security_group_ids, before: '["sg-166a65caf64a23331"]', after: (known after apply)}
    roots: [aws_security_group.app]
    origins:
    - {kind: edit, file: main.tf, line: 13, subject: aws_security_group.app.description, before: '"Aplication servers"', after: '"Application servers"', confidence: likely}
    chain:
    - {address: aws_instance.app, file: main.tf, line: 45, expression: '[aws_security_group.app.id]', kind: attribute, attribute: vpc_security_group_ids}
    - {address: aws_security_group.app, file: main.tf, line: 13, expression: '"Application servers"', kind: attribute, attribute: description}
    suggestions:
    - title: Revert the edit at main.tf:13
      marks: ['revert:aws_security_group.app']
      warnings: ['The old text of main.tf:13 comes from the state, not from history.']
      saves: 4
      quiets: 5
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:aws_security_group.app:description']
      warnings: ['This reverts the change to description: the object stays as it is.']
      saves: 4
      quiets: 5
    - title: Ignore changes to description
      marks: ['ignore:aws_security_group.app:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.']
      saves: 4
      quiets: 5
    - title: 'Accept: let it happen'
      marks: ['accept:aws_security_group.app']
      warnings: [The apply will fail at aws_security_group.app.]
      saves: 0
      quiets: 0
  - address: aws_security_group.app
    action: replace
    cause: config
    confidence: certain
    explanation: 'aws_security_group.app is replaced because description forces a new object: the configuration and the object have different values.'
    forcing: [description]
    changes:
    - {path: description, before: '"Aplication servers"', after: '"Application servers"', forces: true}
    roots: [aws_security_group.app]
    origins:
    - {kind: edit, file: main.tf, line: 13, subject: aws_security_group.app.description, before: '"Aplication servers"', after: '"Application servers"', confidence: likely}
    chain:
    - {address: aws_security_group.app, file: main.tf, line: 13, expression: '"Application servers"', kind: attribute, attribute: description}
    suggestions:
    - title: Revert the edit at main.tf:13
      marks: ['revert:aws_security_group.app']
      warnings: ['The old text of main.tf:13 comes from the state, not from history.']
      saves: 4
      quiets: 5
    - title: 'Make the change: add the new aws_security_group first, and remove the old one later'
      steps: [Do not apply this plan as it is. Run tftriage proceed for the steps., 'Both exist for a time, so the new one needs another name.']
      saves: 0
      quiets: 0
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:aws_security_group.app:description']
      warnings: ['This reverts the change to description: the object stays as it is.']
      saves: 4
      quiets: 5
    - title: Ignore changes to description
      marks: ['ignore:aws_security_group.app:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.']
      saves: 4
      quiets: 5
    - title: 'Accept: let it happen'
      marks: ['accept:aws_security_group.app']
      warnings: [The apply will fail at aws_security_group.app.]
      saves: 0
      quiets: 0
  - address: aws_security_group_rule.cache_from_app
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_security_group_rule.cache_from_app is replaced because the replacement of aws_security_group.app reaches its source_security_group_id.
    forcing: [source_security_group_id]
    changes:
    - {path: source_security_group_id, before: '"sg-166a65caf64a23331"', after: (known after apply), forces: true}
    roots: [aws_security_group.app]
    origins:
    - {kind: edit, file: main.tf, line: 13, subject: aws_security_group.app.description, before: '"Aplication servers"', after: '"Application servers"', confidence: likely}
    chain:
    - {address: aws_security_group_rule.cache_from_app, file: main.tf, line: 35, expression: aws_security_group.app.id, kind: attribute, attribute: source_security_group_id}
    - {address: aws_security_group.app, file: main.tf, line: 13, expression: '"Application servers"', kind: attribute, attribute: description}
    suggestions:
    - title: Revert the edit at main.tf:13
      marks: ['revert:aws_security_group.app']
      warnings: ['The old text of main.tf:13 comes from the state, not from history.']
      saves: 4
      quiets: 5
    - title: 'Make the change: add the new aws_security_group first, and remove the old one later'
      steps: [Do not apply this plan as it is. Run tftriage proceed for the steps., 'Both exist for a time, so the new one needs another name.']
      saves: 0
      quiets: 0
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:aws_security_group.app:description']
      warnings: ['This reverts the change to description: the object stays as it is.']
      saves: 4
      quiets: 5
    - title: Ignore changes to description
      marks: ['ignore:aws_security_group.app:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.']
      saves: 4
      quiets: 5
    - title: 'Accept: let it happen'
      marks: ['accept:aws_security_group.app']
      warnings: [The apply will fail at aws_security_group.app.]
      saves: 0
      quiets: 0
  - address: aws_vpc_security_group_ingress_rule.app["http"]
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_vpc_security_group_ingress_rule.app["http"] is replaced because the replacement of aws_security_group.app reaches its security_group_id.
    forcing: [security_group_id]
    changes:
    - {path: security_group_id, before: '"sg-166a65caf64a23331"', after: (known after apply), forces: true}
    roots: [aws_security_group.app]
    origins:
    - {kind: edit, file: main.tf, line: 13, subject: aws_security_group.app.description, before: '"Aplication servers"', after: '"Application servers"', confidence: likely}
    chain:
    - {address: 'aws_vpc_security_group_ingress_rule.app["http"]', file: main.tf, line: 25, expression: aws_security_group.app.id, kind: attribute, attribute: security_group_id}
    - {address: aws_security_group.app, file: main.tf, line: 13, expression: '"Application servers"', kind: attribute, attribute: description}
    suggestions:
    - title: Revert the edit at main.tf:13
      marks: ['revert:aws_security_group.app']
      warnings: ['The old text of main.tf:13 comes from the state, not from history.']
      saves: 4
      quiets: 5
    - title: 'Make the change: add the new aws_security_group first, and remove the old one later'
      steps: [Do not apply this plan as it is. Run tftriage proceed for the steps., 'Both exist for a time, so the new one needs another name.']
      saves: 0
      quiets: 0
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:aws_security_group.app:description']
      warnings: ['This reverts the change to description: the object stays as it is.']
      saves: 4
      quiets: 5
    - title: Ignore changes to description
      marks: ['ignore:aws_security_group.app:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.']
      saves: 4
      quiets: 5
    - title: 'Accept: let it happen'
      marks: ['accept:aws_security_group.app']
      warnings: [The apply will fail at aws_security_group.app.]
      saves: 0
      quiets: 0
  - address: aws_vpc_security_group_ingress_rule.app["https"]
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_vpc_security_group_ingress_rule.app["https"] is replaced because the replacement of aws_security_group.app reaches its security_group_id.
    forcing: [security_group_id]
    changes:
    - {path: security_group_id, before: '"sg-166a65caf64a23331"', after: (known after apply), forces: true}
    roots: [aws_security_group.app]
    origins:
    - {kind: edit, file: main.tf, line: 13, subject: aws_security_group.app.description, before: '"Aplication servers"', after: '"Application servers"', confidence: likely}
    chain:
    - {address: 'aws_vpc_security_group_ingress_rule.app["https"]', file: main.tf, line: 25, expression: aws_security_group.app.id, kind: attribute, attribute: security_group_id}
    - {address: aws_security_group.app, file: main.tf, line: 13, expression: '"Application servers"', kind: attribute, attribute: description}
    suggestions:
    - title: Revert the edit at main.tf:13
      marks: ['revert:aws_security_group.app']
      warnings: ['The old text of main.tf:13 comes from the state, not from history.']
      saves: 4
      quiets: 5
    - title: 'Make the change: add the new aws_security_group first, and remove the old one later'
      steps: [Do not apply this plan as it is. Run tftriage proceed for the steps., 'Both exist for a time, so the new one needs another name.']
      saves: 0
      quiets: 0
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:aws_security_group.app:description']
      warnings: ['This reverts the change to description: the object stays as it is.']
      saves: 4
      quiets: 5
    - title: Ignore changes to description
      marks: ['ignore:aws_security_group.app:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.']
      saves: 4
      quiets: 5
    - title: 'Accept: let it happen'
      marks: ['accept:aws_security_group.app']
      warnings: [The apply will fail at aws_security_group.app.]
      saves: 0
      quiets: 0
  apply:
    source: forecast
    stops:
    - address: aws_security_group.app
      step: destroy
      kind: in_use
      likelihood: must
      reason: It is still used by aws_instance.app, which the apply changes only after this destroy. The provider tries for 15 minutes or more before it gives up.
      remedy: To go ahead, give the new one a free name and create_before_destroy.
      others: [aws_instance.app]
    left_destroyed: [aws_security_group_rule.cache_from_app, 'aws_vpc_security_group_ingress_rule.app["http"]', 'aws_vpc_security_group_ingress_rule.app["https"]']
    not_reached: [aws_instance.app]
    done:
    - {address: aws_security_group_rule.cache_from_app, step: destroy}
    - {address: 'aws_vpc_security_group_ingress_rule.app["http"]', step: destroy}
    - {address: 'aws_vpc_security_group_ingress_rule.app["https"]', step: destroy}
    exact_order: true
  groups:
  - title: config aws_security_group.app
    origins:
    - {kind: edit, file: main.tf, line: 13, subject: aws_security_group.app.description, before: '"Aplication servers"', after: '"Application servers"', confidence: likely}
    roots: [aws_security_group.app]
    resources: [aws_instance.app, aws_security_group.app, aws_security_group_rule.cache_from_app, 'aws_vpc_security_group_ingress_rule.app["http"]', 'aws_vpc_security_group_ingress_rule.app["https"]']
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 1, replace: 4, delete: 0, forget: 0}
    groups:
    - {root: aws_security_group.app, cause: config, data_lost: 0, destroyed: 4, changed: 5}
from_text:
- {aws_instance.app: upstream certain aws_security_group.app}
- {aws_security_group.app: config certain aws_security_group.app}
- {aws_security_group_rule.cache_from_app: upstream certain aws_security_group.app}
- {'aws_vpc_security_group_ingress_rule.app["http"]': upstream certain aws_security_group.app}
- {'aws_vpc_security_group_ingress_rule.app["https"]': upstream certain aws_security_group.app}
fixes:
- marks: ['ignore:aws_security_group.app:description']
  warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.']
- marks: ['pin:aws_security_group.app:description']
  warnings: ['This reverts the change to description: the object stays as it is.']
- marks: ['set:aws_security_group.app:description']
  predicted: {aws_instance.app: update, aws_security_group.app: replace, aws_security_group_rule.cache_from_app: replace, 'aws_vpc_security_group_ingress_rule.app["http"]': replace, 'aws_vpc_security_group_ingress_rule.app["https"]': replace}
  warnings: ['The next refresh will most likely undo this: the provider reads the real description back. It lasts only for a value that the API does not return. Prove it with verify.']
