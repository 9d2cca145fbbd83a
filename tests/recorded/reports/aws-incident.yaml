report:
  format_version: '1.2'
  summary: {create: 0, update: 4, replace: 8, delete: 0, forget: 0}
  resources:
  - address: aws_cloudwatch_log_group.checkout
    action: update
    cause: drift
    confidence: certain
    explanation: 'aws_cloudwatch_log_group.checkout is updated because retention_in_days changes: it was changed outside Terraform, and the plan puts it back.'
    holds_data: true
    changes:
    - {path: retention_in_days, before: '365', after: '30'}
    roots: [aws_cloudwatch_log_group.checkout]
    chain:
    - {address: aws_cloudwatch_log_group.checkout, file: main.tf, line: 22, expression: '30', kind: attribute, attribute: retention_in_days}
    suggestions:
    - title: 'Accept: put it back'
      marks: ['accept:aws_cloudwatch_log_group.checkout']
      saves: 0
      quiets: 0
    - title: 'Pin retention_in_days: keep the outside change'
      marks: ['pin:aws_cloudwatch_log_group.checkout:retention_in_days']
      warnings: [This adopts the outside change to retention_in_days. Check that it was meant.]
      saves: 0
      quiets: 1
    - title: Ignore changes to retention_in_days
      marks: ['ignore:aws_cloudwatch_log_group.checkout:retention_in_days']
      warnings: [Later edits of retention_in_days will be ignored too.]
      saves: 0
      quiets: 1
  - address: aws_db_instance.main
    action: replace
    cause: config
    confidence: certain
    explanation: 'aws_db_instance.main is replaced because storage_encrypted forces a new object: the configuration and the object have different values.'
    holds_data: true
    loses_data: true
    downtime: true
    forcing: [storage_encrypted]
    changes:
    - {path: storage_encrypted, before: 'false', after: 'true', forces: true}
    roots: [aws_db_instance.main]
    origins:
    - {kind: edit, file: database.tf, line: 30, subject: aws_db_instance.main.storage_encrypted, before: 'false', after: 'true', confidence: likely}
    chain:
    - {address: aws_db_instance.main, file: database.tf, line: 30, expression: 'true', kind: attribute, attribute: storage_encrypted}
    suggestions:
    - title: Revert the edit at database.tf:30
      marks: ['revert:aws_db_instance.main']
      warnings: ['The old text of database.tf:30 comes from the state, not from history.']
      saves: 1
      quiets: 3
    - title: 'Make the change: restore the aws_db_instance from a snapshot, with the new storage_encrypted'
      steps: [Do not apply this plan as it is. Run tftriage proceed for the steps., Writes must stop until the new object has the data.]
      saves: 0
      quiets: 0
    - title: 'Pin storage_encrypted: keep the value that it has'
      marks: ['pin:aws_db_instance.main:storage_encrypted']
      warnings: ['This reverts the change to storage_encrypted: the object stays as it is.']
      saves: 1
      quiets: 3
    - title: Ignore changes to storage_encrypted
      marks: ['ignore:aws_db_instance.main:storage_encrypted']
      warnings: ['This hides a real change: the configuration says one thing for storage_encrypted, and the object stays as it is.']
      saves: 1
      quiets: 3
    - title: 'Accept: let it happen'
      marks: ['accept:aws_db_instance.main']
      warnings: ['aws_db_instance.main holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
  - address: aws_route53_record.app
    action: update
    cause: upstream
    confidence: certain
    explanation: aws_route53_record.app is updated because tainted module.app.aws_instance.node[1] reaches its records through a splat and a module output. It reads the whole list.
    changes:
    - {path: records, before: '["10.70.1.4", "10.70.2.4", "10.70.3.4"]', after: (known after apply)}
    roots: ['module.app.aws_instance.node[1]']
    via: [splat, output]
    chain:
    - {address: aws_route53_record.app, file: dns.tf, line: 18, expression: module.app.private_ips, kind: attribute, attribute: records}
    - {address: module.app.output.private_ips, file: modules/app/outputs.tf, line: 2, expression: 'aws_instance.node[*].private_ip', kind: output, splat: true}
    - {address: 'module.app.aws_instance.node[1]', file: modules/app/main.tf, line: 35, expression: resource "aws_instance" "node", kind: instance}
    suggestions:
    - title: Untaint aws_instance.node[1]
      marks: ['untaint:module.app.aws_instance.node[1]']
      warnings: ['Only if module.app.aws_instance.node[1] is healthy: a taint often means that its creation failed.']
      saves: 4
      quiets: 5
    - title: Ignore changes to records here only
      marks: ['ignore:aws_route53_record.app:records']
      warnings: [Later edits of records will be ignored too., 'This hides a symptom: records will go on referring to module.app.aws_instance.node[1], which is destroyed.']
      saves: 0
      quiets: 1
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:module.app.aws_instance.node[1]']
      warnings: ['This also loses the data of module.app.aws_ebs_volume.journal[1]. Take a backup first.']
      saves: 0
      quiets: 0
  - address: aws_route53_record.db
    action: update
    cause: upstream
    confidence: certain
    explanation: aws_route53_record.db is updated because the replacement of aws_db_instance.main reaches its records.
    changes:
    - {path: records, before: '["checkout.aaaaaaaaaa.us-east-1.rds.amazonaws.com"]', after: (known after apply)}
    roots: [aws_db_instance.main]
    origins:
    - {kind: edit, file: database.tf, line: 30, subject: aws_db_instance.main.storage_encrypted, before: 'false', after: 'true', confidence: likely}
    chain:
    - {address: aws_route53_record.db, file: dns.tf, line: 10, expression: '[aws_db_instance.main.address]', kind: attribute, attribute: records}
    - {address: aws_db_instance.main, file: database.tf, line: 30, expression: 'true', kind: attribute, attribute: storage_encrypted}
    suggestions:
    - title: Revert the edit at database.tf:30
      marks: ['revert:aws_db_instance.main']
      warnings: ['The old text of database.tf:30 comes from the state, not from history.']
      saves: 1
      quiets: 3
    - title: 'Pin storage_encrypted: keep the value that it has'
      marks: ['pin:aws_db_instance.main:storage_encrypted']
      warnings: ['This reverts the change to storage_encrypted: the object stays as it is.']
      saves: 1
      quiets: 3
    - title: Ignore changes to storage_encrypted
      marks: ['ignore:aws_db_instance.main:storage_encrypted']
      warnings: ['This hides a real change: the configuration says one thing for storage_encrypted, and the object stays as it is.']
      saves: 1
      quiets: 3
    - title: Ignore changes to records here only
      marks: ['ignore:aws_route53_record.db:records']
      warnings: [Later edits of records will be ignored too., 'This hides a symptom: records will go on referring to aws_db_instance.main, which is destroyed.']
      saves: 0
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:aws_db_instance.main']
      warnings: ['aws_db_instance.main holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
  - address: aws_ssm_parameter.database_url
    action: update
    cause: upstream
    confidence: certain
    explanation: aws_ssm_parameter.database_url is updated because the replacement of aws_db_instance.main reaches its value.
    changes:
    - {path: value, before: (sensitive value), after: (known after apply)}
    roots: [aws_db_instance.main]
    origins:
    - {kind: edit, file: database.tf, line: 30, subject: aws_db_instance.main.storage_encrypted, before: 'false', after: 'true', confidence: likely}
    chain:
    - {address: aws_ssm_parameter.database_url, file: database.tf, line: 37, expression: '"postgres://checkout:${var.db_password}@${aws_db_instance.main.endpoint}/checkout"', kind: attribute, attribute: value}
    - {address: aws_db_instance.main, file: database.tf, line: 30, expression: 'true', kind: attribute, attribute: storage_encrypted}
    suggestions:
    - title: Revert the edit at database.tf:30
      marks: ['revert:aws_db_instance.main']
      warnings: ['The old text of database.tf:30 comes from the state, not from history.']
      saves: 1
      quiets: 3
    - title: 'Pin storage_encrypted: keep the value that it has'
      marks: ['pin:aws_db_instance.main:storage_encrypted']
      warnings: ['This reverts the change to storage_encrypted: the object stays as it is.']
      saves: 1
      quiets: 3
    - title: Ignore changes to storage_encrypted
      marks: ['ignore:aws_db_instance.main:storage_encrypted']
      warnings: ['This hides a real change: the configuration says one thing for storage_encrypted, and the object stays as it is.']
      saves: 1
      quiets: 3
    - title: Ignore changes to value here only
      marks: ['ignore:aws_ssm_parameter.database_url:value']
      warnings: [Later edits of value will be ignored too., 'This hides a symptom: value will go on referring to aws_db_instance.main, which is destroyed.']
      saves: 0
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:aws_db_instance.main']
      warnings: ['aws_db_instance.main holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
  - address: module.app.aws_ebs_volume.journal[1]
    action: replace
    cause: upstream
    confidence: certain
    explanation: module.app.aws_ebs_volume.journal[1] is replaced because tainted module.app.aws_instance.node[1] reaches its availability_zone through a splat. It needs only its own element of the list.
    holds_data: true
    loses_data: true
    forcing: [availability_zone]
    changes:
    - {path: availability_zone, before: '"us-east-1b"', after: (known after apply), forces: true}
    roots: ['module.app.aws_instance.node[1]']
    via: [splat]
    chain:
    - {address: 'module.app.aws_ebs_volume.journal[1]', file: modules/app/main.tf, line: 49, expression: 'element(aws_instance.node[*].availability_zone, count.index)', kind: attribute, attribute: availability_zone, splat: true}
    - {address: 'module.app.aws_instance.node[1]', file: modules/app/main.tf, line: 35, expression: resource "aws_instance" "node", kind: instance}
    suggestions:
    - title: Untaint aws_instance.node[1]
      marks: ['untaint:module.app.aws_instance.node[1]']
      warnings: ['Only if module.app.aws_instance.node[1] is healthy: a taint often means that its creation failed.']
      saves: 4
      quiets: 5
    - title: Ignore changes to availability_zone here only
      marks: ['ignore:module.app.aws_ebs_volume.journal[1]:availability_zone']
      warnings: [Later edits of availability_zone will be ignored too., 'This hides a symptom: availability_zone will go on referring to module.app.aws_instance.node[1], which is destroyed.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 1
      quiets: 1
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:module.app.aws_instance.node[1]']
      warnings: ['This also loses the data of module.app.aws_ebs_volume.journal[1]. Take a backup first.']
      saves: 0
      quiets: 0
  - address: module.app.aws_instance.node[1]
    action: replace
    cause: tainted
    confidence: certain
    explanation: module.app.aws_instance.node[1] is replaced because it is tainted in the state.
    downtime: true
    roots: ['module.app.aws_instance.node[1]']
    chain:
    - {address: 'module.app.aws_instance.node[1]', file: modules/app/main.tf, line: 35, expression: resource "aws_instance" "node", kind: instance}
    suggestions:
    - title: Untaint aws_instance.node[1]
      marks: ['untaint:module.app.aws_instance.node[1]']
      warnings: ['Only if module.app.aws_instance.node[1] is healthy: a taint often means that its creation failed.']
      saves: 4
      quiets: 5
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:module.app.aws_instance.node[1]']
      warnings: ['This also loses the data of module.app.aws_ebs_volume.journal[1]. Take a backup first.']
      saves: 0
      quiets: 0
  - address: module.app.aws_lb_target_group_attachment.node[1]
    action: replace
    cause: upstream
    confidence: certain
    explanation: module.app.aws_lb_target_group_attachment.node[1] is replaced because tainted module.app.aws_instance.node[1] reaches its target_id through a splat and a local. It needs only its own element of the list.
    downtime: true
    forcing: [target_id]
    changes:
    - {path: target_id, before: '"i-27569bd656b3e40fd"', after: (known after apply), forces: true}
    roots: ['module.app.aws_instance.node[1]']
    via: [splat, local]
    chain:
    - {address: 'module.app.aws_lb_target_group_attachment.node[1]', file: modules/app/main.tf, line: 70, expression: 'local.node_ids[count.index]', kind: attribute, attribute: target_id}
    - {address: module.app.local.node_ids, file: modules/app/main.tf, line: 2, expression: 'aws_instance.node[*].id', kind: local, splat: true}
    - {address: 'module.app.aws_instance.node[1]', file: modules/app/main.tf, line: 35, expression: resource "aws_instance" "node", kind: instance}
    suggestions:
    - title: Untaint aws_instance.node[1]
      marks: ['untaint:module.app.aws_instance.node[1]']
      warnings: ['Only if module.app.aws_instance.node[1] is healthy: a taint often means that its creation failed.']
      saves: 4
      quiets: 5
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:module.app.aws_instance.node[1]']
      warnings: ['This also loses the data of module.app.aws_ebs_volume.journal[1]. Take a backup first.']
      saves: 0
      quiets: 0
  - address: module.app.aws_security_group.balancer
    action: replace
    cause: config
    confidence: certain
    explanation: 'module.app.aws_security_group.balancer is replaced because description forces a new object: the configuration and the object have different values.'
    forcing: [description]
    changes:
    - {path: description, before: '"Load balancer"', after: '"Internal load balancer"', forces: true}
    roots: [module.app.aws_security_group.balancer]
    origins:
    - {kind: edit, file: modules/app/main.tf, line: 13, subject: aws_security_group.balancer.description, before: '"Load balancer"', after: '"Internal load balancer"', confidence: likely}
    chain:
    - {address: module.app.aws_security_group.balancer, file: modules/app/main.tf, line: 13, expression: '"Internal load balancer"', kind: attribute, attribute: description}
    suggestions:
    - title: Revert the edit at modules/app/main.tf:13
      marks: ['revert:module.app.aws_security_group.balancer']
      warnings: ['The old text of modules/app/main.tf:13 comes from the state, not from history.']
      saves: 3
      quiets: 3
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:module.app.aws_security_group.balancer:description']
      warnings: ['This reverts the change to description: the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 3
      quiets: 3
    - title: Ignore changes to description
      marks: ['ignore:module.app.aws_security_group.balancer:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 3
      quiets: 3
    - title: 'Accept: let it happen'
      marks: ['accept:module.app.aws_security_group.balancer']
      saves: 0
      quiets: 0
  - address: module.app.aws_security_group_rule.balancer_https
    action: replace
    cause: upstream
    confidence: certain
    explanation: module.app.aws_security_group_rule.balancer_https is replaced because the replacement of module.app.aws_security_group.balancer reaches its security_group_id.
    forcing: [security_group_id]
    changes:
    - {path: security_group_id, before: '"sg-1374b1dec32674a0a"', after: (known after apply), forces: true}
    roots: [module.app.aws_security_group.balancer]
    origins:
    - {kind: edit, file: modules/app/main.tf, line: 13, subject: aws_security_group.balancer.description, before: '"Load balancer"', after: '"Internal load balancer"', confidence: likely}
    chain:
    - {address: module.app.aws_security_group_rule.balancer_https, file: modules/app/main.tf, line: 19, expression: aws_security_group.balancer.id, kind: attribute, attribute: security_group_id}
    - {address: module.app.aws_security_group.balancer, file: modules/app/main.tf, line: 13, expression: '"Internal load balancer"', kind: attribute, attribute: description}
    suggestions:
    - title: Revert the edit at modules/app/main.tf:13
      marks: ['revert:module.app.aws_security_group.balancer']
      warnings: ['The old text of modules/app/main.tf:13 comes from the state, not from history.']
      saves: 3
      quiets: 3
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:module.app.aws_security_group.balancer:description']
      warnings: ['This reverts the change to description: the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 3
      quiets: 3
    - title: Ignore changes to description
      marks: ['ignore:module.app.aws_security_group.balancer:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 3
      quiets: 3
    - title: 'Accept: let it happen'
      marks: ['accept:module.app.aws_security_group.balancer']
      saves: 0
      quiets: 0
  - address: module.app.aws_security_group_rule.node_from_balancer
    action: replace
    cause: upstream
    confidence: certain
    explanation: module.app.aws_security_group_rule.node_from_balancer is replaced because the replacement of module.app.aws_security_group.balancer reaches its source_security_group_id.
    forcing: [source_security_group_id]
    changes:
    - {path: source_security_group_id, before: '"sg-1374b1dec32674a0a"', after: (known after apply), forces: true}
    roots: [module.app.aws_security_group.balancer]
    origins:
    - {kind: edit, file: modules/app/main.tf, line: 13, subject: aws_security_group.balancer.description, before: '"Load balancer"', after: '"Internal load balancer"', confidence: likely}
    chain:
    - {address: module.app.aws_security_group_rule.node_from_balancer, file: modules/app/main.tf, line: 29, expression: aws_security_group.balancer.id, kind: attribute, attribute: source_security_group_id}
    - {address: module.app.aws_security_group.balancer, file: modules/app/main.tf, line: 13, expression: '"Internal load balancer"', kind: attribute, attribute: description}
    suggestions:
    - title: Revert the edit at modules/app/main.tf:13
      marks: ['revert:module.app.aws_security_group.balancer']
      warnings: ['The old text of modules/app/main.tf:13 comes from the state, not from history.']
      saves: 3
      quiets: 3
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:module.app.aws_security_group.balancer:description']
      warnings: ['This reverts the change to description: the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 3
      quiets: 3
    - title: Ignore changes to description
      marks: ['ignore:module.app.aws_security_group.balancer:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 3
      quiets: 3
    - title: 'Accept: let it happen'
      marks: ['accept:module.app.aws_security_group.balancer']
      saves: 0
      quiets: 0
  - address: module.app.aws_volume_attachment.journal[1]
    action: replace
    cause: upstream
    confidence: certain
    explanation: module.app.aws_volume_attachment.journal[1] is replaced because tainted module.app.aws_instance.node[1] reaches its volume_id and instance_id through a splat. It needs only its own element of the list.
    downtime: true
    forcing: [volume_id, instance_id]
    changes:
    - {path: volume_id, before: '"vol-53471ceaa500b9474"', after: (known after apply), forces: true}
    - {path: instance_id, before: '"i-27569bd656b3e40fd"', after: (known after apply), forces: true}
    roots: ['module.app.aws_instance.node[1]']
    via: [splat]
    chain:
    - {address: 'module.app.aws_volume_attachment.journal[1]', file: modules/app/main.tf, line: 56, expression: 'element(aws_ebs_volume.journal[*].id, count.index)', kind: attribute, attribute: volume_id, splat: true}
    - {address: 'module.app.aws_ebs_volume.journal[1]', file: modules/app/main.tf, line: 49, expression: 'element(aws_instance.node[*].availability_zone, count.index)', kind: attribute, attribute: availability_zone, splat: true}
    - {address: 'module.app.aws_instance.node[1]', file: modules/app/main.tf, line: 35, expression: resource "aws_instance" "node", kind: instance}
    suggestions:
    - title: Untaint aws_instance.node[1]
      marks: ['untaint:module.app.aws_instance.node[1]']
      warnings: ['Only if module.app.aws_instance.node[1] is healthy: a taint often means that its creation failed.']
      saves: 4
      quiets: 5
    - title: 'Accept: the object is broken and should be replaced'
      marks: ['accept:module.app.aws_instance.node[1]']
      warnings: ['This also loses the data of module.app.aws_ebs_volume.journal[1]. Take a backup first.']
      saves: 0
      quiets: 0
  apply:
    source: forecast
    notes:
    - {address: aws_db_instance.main, kind: unrecoverable, text: It leaves no final snapshot.}
    - {address: 'module.app.aws_ebs_volume.journal[1]', kind: unrecoverable, text: It leaves no final snapshot.}
    exact_order: true
  groups:
  - title: tainted module.app.aws_instance.node[1]
    roots: ['module.app.aws_instance.node[1]']
    resources: [aws_route53_record.app, 'module.app.aws_ebs_volume.journal[1]', 'module.app.aws_instance.node[1]', 'module.app.aws_lb_target_group_attachment.node[1]', 'module.app.aws_volume_attachment.journal[1]']
  - title: config aws_db_instance.main
    origins:
    - {kind: edit, file: database.tf, line: 30, subject: aws_db_instance.main.storage_encrypted, before: 'false', after: 'true', confidence: likely}
    roots: [aws_db_instance.main]
    resources: [aws_db_instance.main, aws_route53_record.db, aws_ssm_parameter.database_url]
  - title: config module.app.aws_security_group.balancer
    origins:
    - {kind: edit, file: modules/app/main.tf, line: 13, subject: aws_security_group.balancer.description, before: '"Load balancer"', after: '"Internal load balancer"', confidence: likely}
    roots: [module.app.aws_security_group.balancer]
    resources: [module.app.aws_security_group.balancer, module.app.aws_security_group_rule.balancer_https, module.app.aws_security_group_rule.node_from_balancer]
  - title: drift aws_cloudwatch_log_group.checkout
    roots: [aws_cloudwatch_log_group.checkout]
    resources: [aws_cloudwatch_log_group.checkout]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 4, replace: 8, delete: 0, forget: 0}
    groups:
    - {root: 'module.app.aws_instance.node[1]', cause: tainted, data_lost: 1, destroyed: 4, changed: 5}
    - {root: aws_db_instance.main, cause: config, data_lost: 1, destroyed: 1, changed: 3}
    - {root: module.app.aws_security_group.balancer, cause: config, data_lost: 0, destroyed: 3, changed: 3}
    - {root: aws_cloudwatch_log_group.checkout, cause: drift, data_lost: 0, destroyed: 0, changed: 1}
    drift:
    - address: aws_cloudwatch_log_group.checkout
      paths: [retention_in_days]
from_text:
- {aws_cloudwatch_log_group.checkout: drift likely aws_cloudwatch_log_group.checkout}
- {aws_db_instance.main: config certain aws_db_instance.main}
- {aws_route53_record.app: 'upstream certain module.app.aws_instance.node[1]'}
- {aws_route53_record.db: upstream certain aws_db_instance.main}
- {aws_ssm_parameter.database_url: upstream certain aws_db_instance.main}
- {'module.app.aws_ebs_volume.journal[1]': 'upstream certain module.app.aws_instance.node[1]'}
- {'module.app.aws_instance.node[1]': 'tainted certain module.app.aws_instance.node[1]'}
- {'module.app.aws_lb_target_group_attachment.node[1]': 'upstream certain module.app.aws_instance.node[1]'}
- {module.app.aws_security_group.balancer: config certain module.app.aws_security_group.balancer}
- {module.app.aws_security_group_rule.balancer_https: upstream certain module.app.aws_security_group.balancer}
- {module.app.aws_security_group_rule.node_from_balancer: upstream certain module.app.aws_security_group.balancer}
- {'module.app.aws_volume_attachment.journal[1]': 'upstream certain module.app.aws_instance.node[1]'}
fixes:
- marks: ['untaint:module.app.aws_instance.node[1]']
  predicted: {aws_cloudwatch_log_group.checkout: update, aws_db_instance.main: replace, aws_route53_record.db: update, aws_ssm_parameter.database_url: update, module.app.aws_security_group.balancer: replace, module.app.aws_security_group_rule.balancer_https: replace, module.app.aws_security_group_rule.node_from_balancer: replace}
  warnings: ['Only if module.app.aws_instance.node[1] is healthy: a taint often means that its creation failed.']
- marks: ['untaint:module.app.aws_instance.node[1]', 'ignore:aws_db_instance.main:storage_encrypted', 'ignore:module.app.aws_security_group.balancer:description', 'pin:aws_cloudwatch_log_group.checkout:retention_in_days']
  warnings: ['Only if module.app.aws_instance.node[1] is healthy: a taint often means that its creation failed.', 'This hides a real change: the configuration says one thing for storage_encrypted, and the object stays as it is.', 'This hides a real change: the configuration says one thing for description, and the object stays as it is.', 'The edit is in a module, and holds for any other configuration that calls it.', This adopts the outside change to retention_in_days. Check that it was meant.]
- marks: ['ignore:module.app.aws_ebs_volume.journal[1]:availability_zone', 'ignore:aws_db_instance.main:storage_encrypted']
  predicted: {aws_cloudwatch_log_group.checkout: update, aws_route53_record.app: update, 'module.app.aws_instance.node[1]': replace, 'module.app.aws_lb_target_group_attachment.node[1]': replace, module.app.aws_security_group.balancer: replace, module.app.aws_security_group_rule.balancer_https: replace, module.app.aws_security_group_rule.node_from_balancer: replace, 'module.app.aws_volume_attachment.journal[1]': replace}
  warnings: [Later edits of availability_zone will be ignored too., 'This hides a symptom: availability_zone will go on referring to module.app.aws_instance.node[1], which is destroyed.', 'The edit is on the block, and reaches all 3 of its instances.', 'This hides a real change: the configuration says one thing for storage_encrypted, and the object stays as it is.']
