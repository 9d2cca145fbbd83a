report:
  format_version: '1.2'
  summary: {create: 0, update: 1, replace: 1, delete: 0, forget: 0}
  resources:
  - address: aws_db_instance.orders
    action: replace
    cause: config
    confidence: certain
    explanation: 'aws_db_instance.orders is replaced because storage_encrypted forces a new object: the configuration and the object have different values.'
    holds_data: true
    loses_data: true
    downtime: true
    forcing: [storage_encrypted]
    changes:
    - {path: storage_encrypted, before: 'false', after: 'true', forces: true}
    roots: [aws_db_instance.orders]
    origins:
    - {kind: edit, file: main.tf, line: 14, subject: aws_db_instance.orders.storage_encrypted, before: 'false', after: 'true', confidence: likely}
    chain:
    - {address: aws_db_instance.orders, file: main.tf, line: 14, expression: 'true', kind: attribute, attribute: storage_encrypted}
    suggestions:
    - title: Revert the edit at main.tf:14
      marks: ['revert:aws_db_instance.orders']
      warnings: ['The old text of main.tf:14 comes from the state, not from history.']
      saves: 1
      quiets: 2
    - title: 'Make the change: restore the aws_db_instance from a snapshot, with the new storage_encrypted'
      steps: [Do not apply this plan as it is. Run tftriage proceed for the steps., Writes must stop until the new object has the data.]
      saves: 0
      quiets: 0
    - title: 'Pin storage_encrypted: keep the value that it has'
      marks: ['pin:aws_db_instance.orders:storage_encrypted']
      warnings: ['This reverts the change to storage_encrypted: the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Ignore changes to storage_encrypted
      marks: ['ignore:aws_db_instance.orders:storage_encrypted']
      warnings: ['This hides a real change: the configuration says one thing for storage_encrypted, and the object stays as it is.']
      saves: 1
      quiets: 2
    - title: 'Accept: let it happen'
      marks: ['accept:aws_db_instance.orders']
      warnings: ['aws_db_instance.orders holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
  - address: aws_ssm_parameter.database_url
    action: update
    cause: upstream
    confidence: certain
    explanation: aws_ssm_parameter.database_url is updated because the replacement of aws_db_instance.orders reaches its value through a local.
    changes:
    - {path: value, before: (sensitive value), after: (known after apply)}
    roots: [aws_db_instance.orders]
    origins:
    - {kind: edit, file: main.tf, line: 14, subject: aws_db_instance.orders.storage_encrypted, before: 'false', after: 'true', confidence: likely}
    via: [local]
    chain:
    - {address: aws_ssm_parameter.database_url, file: main.tf, line: 25, expression: local.database_url, kind: attribute, attribute: value}
    - {address: local.database_url, file: main.tf, line: 19, expression: '"postgres://orders:${var.db_password}@${aws_db_instance.orders.endpoint}/orders"', kind: local}
    - {address: aws_db_instance.orders, file: main.tf, line: 14, expression: 'true', kind: attribute, attribute: storage_encrypted}
    suggestions:
    - title: Revert the edit at main.tf:14
      marks: ['revert:aws_db_instance.orders']
      warnings: ['The old text of main.tf:14 comes from the state, not from history.']
      saves: 1
      quiets: 2
    - title: 'Pin storage_encrypted: keep the value that it has'
      marks: ['pin:aws_db_instance.orders:storage_encrypted']
      warnings: ['This reverts the change to storage_encrypted: the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Ignore changes to storage_encrypted
      marks: ['ignore:aws_db_instance.orders:storage_encrypted']
      warnings: ['This hides a real change: the configuration says one thing for storage_encrypted, and the object stays as it is.']
      saves: 1
      quiets: 2
    - title: Ignore changes to value here only
      marks: ['ignore:aws_ssm_parameter.database_url:value']
      warnings: [Later edits of value will be ignored too., 'This hides a symptom: value will go on referring to aws_db_instance.orders, which is destroyed.']
      saves: 0
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:aws_db_instance.orders']
      warnings: ['aws_db_instance.orders holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
  apply:
    source: forecast
    notes:
    - {address: aws_db_instance.orders, kind: unrecoverable, text: It leaves no final snapshot.}
    exact_order: true
  groups:
  - title: config aws_db_instance.orders
    origins:
    - {kind: edit, file: main.tf, line: 14, subject: aws_db_instance.orders.storage_encrypted, before: 'false', after: 'true', confidence: likely}
    roots: [aws_db_instance.orders]
    resources: [aws_db_instance.orders, aws_ssm_parameter.database_url]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 1, replace: 1, delete: 0, forget: 0}
    groups:
    - {root: aws_db_instance.orders, cause: config, data_lost: 1, destroyed: 1, changed: 2}
from_text:
- {aws_db_instance.orders: config certain aws_db_instance.orders}
- {aws_ssm_parameter.database_url: upstream certain aws_db_instance.orders}
fixes:
- marks: ['ignore:aws_db_instance.orders:storage_encrypted']
  warnings: ['This hides a real change: the configuration says one thing for storage_encrypted, and the object stays as it is.']
- marks: ['pin:aws_db_instance.orders:storage_encrypted']
  warnings: ['This reverts the change to storage_encrypted: the object stays as it is.']
- marks: ['set:aws_db_instance.orders:storage_encrypted']
  predicted: {aws_db_instance.orders: replace, aws_ssm_parameter.database_url: update}
  warnings: ['The next refresh will most likely undo this: the provider reads the real storage_encrypted back. It lasts only for a value that the API does not return. Prove it with verify.']
