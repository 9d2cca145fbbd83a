report:
  format_version: '1.2'
  summary: {create: 0, update: 1, replace: 10, delete: 0, forget: 0}
  resources:
  - address: aws_eip_association.admin
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_eip_association.admin is replaced because the replacement of aws_instance.web[0] reaches its instance_id.
    downtime: true
    forcing: [instance_id]
    changes:
    - {path: instance_id, before: '"i-ac02fca9328abde16"', after: (known after apply), forces: true}
    roots: ['aws_instance.web[0]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    chain:
    - {address: aws_eip_association.admin, file: main.tf, line: 46, expression: 'aws_instance.web[0].id', kind: attribute, attribute: instance_id}
    - {address: 'aws_instance.web[0]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[0]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[0]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[0]']
      saves: 0
      quiets: 0
  - address: aws_instance.web[0]
    action: replace
    cause: config
    confidence: certain
    explanation: 'aws_instance.web[0] is replaced because ami forces a new object: the configuration and the object have different values.'
    downtime: true
    forcing: [ami]
    changes:
    - {path: ami, before: '"ami-1e749f67"', after: '"ami-785db401"', forces: true}
    roots: ['aws_instance.web[0]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    chain:
    - {address: 'aws_instance.web[0]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[0]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[0]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[0]']
      saves: 0
      quiets: 0
  - address: aws_instance.web[1]
    action: replace
    cause: config
    confidence: certain
    explanation: 'aws_instance.web[1] is replaced because ami forces a new object: the configuration and the object have different values.'
    downtime: true
    forcing: [ami]
    changes:
    - {path: ami, before: '"ami-1e749f67"', after: '"ami-785db401"', forces: true}
    roots: ['aws_instance.web[1]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    chain:
    - {address: 'aws_instance.web[1]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[1]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[1]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[1]']
      saves: 0
      quiets: 0
  - address: aws_instance.web[2]
    action: replace
    cause: config
    confidence: certain
    explanation: 'aws_instance.web[2] is replaced because ami forces a new object: the configuration and the object have different values.'
    downtime: true
    forcing: [ami]
    changes:
    - {path: ami, before: '"ami-1e749f67"', after: '"ami-785db401"', forces: true}
    roots: ['aws_instance.web[2]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    chain:
    - {address: 'aws_instance.web[2]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[2]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[2]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[2]']
      saves: 0
      quiets: 0
  - address: aws_lb_target_group_attachment.web[0]
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_lb_target_group_attachment.web[0] is replaced because the replacement of aws_instance.web[0] reaches its target_id.
    downtime: true
    forcing: [target_id]
    changes:
    - {path: target_id, before: '"i-ac02fca9328abde16"', after: (known after apply), forces: true}
    roots: ['aws_instance.web[0]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    chain:
    - {address: 'aws_lb_target_group_attachment.web[0]', file: main.tf, line: 59, expression: 'aws_instance.web[count.index].id', kind: attribute, attribute: target_id}
    - {address: 'aws_instance.web[0]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[0]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[0]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[0]']
      saves: 0
      quiets: 0
  - address: aws_lb_target_group_attachment.web[1]
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_lb_target_group_attachment.web[1] is replaced because the replacement of aws_instance.web[1] reaches its target_id.
    downtime: true
    forcing: [target_id]
    changes:
    - {path: target_id, before: '"i-f754da9a16ef55938"', after: (known after apply), forces: true}
    roots: ['aws_instance.web[1]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    chain:
    - {address: 'aws_lb_target_group_attachment.web[1]', file: main.tf, line: 59, expression: 'aws_instance.web[count.index].id', kind: attribute, attribute: target_id}
    - {address: 'aws_instance.web[1]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[1]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[1]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[1]']
      saves: 0
      quiets: 0
  - address: aws_lb_target_group_attachment.web[2]
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_lb_target_group_attachment.web[2] is replaced because the replacement of aws_instance.web[2] reaches its target_id.
    downtime: true
    forcing: [target_id]
    changes:
    - {path: target_id, before: '"i-406f74904f9c8e713"', after: (known after apply), forces: true}
    roots: ['aws_instance.web[2]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    chain:
    - {address: 'aws_lb_target_group_attachment.web[2]', file: main.tf, line: 59, expression: 'aws_instance.web[count.index].id', kind: attribute, attribute: target_id}
    - {address: 'aws_instance.web[2]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[2]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[2]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[2]']
      saves: 0
      quiets: 0
  - address: aws_route53_record.web
    action: update
    cause: upstream
    confidence: certain
    explanation: aws_route53_record.web is updated because the changes of aws_instance.web[0], aws_instance.web[1] and aws_instance.web[2] reach its records through a splat. It reads the whole list.
    changes:
    - {path: records, before: '["10.10.1.4", "10.10.1.5", "10.10.1.6"]', after: (known after apply)}
    roots: ['aws_instance.web[0]', 'aws_instance.web[1]', 'aws_instance.web[2]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    via: [splat]
    chain:
    - {address: aws_route53_record.web, file: main.tf, line: 71, expression: 'aws_instance.web[*].private_ip', kind: attribute, attribute: records, splat: true}
    - {address: 'aws_instance.web[0]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[0]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[0]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to records here only
      marks: ['ignore:aws_route53_record.web:records']
      warnings: [Later edits of records will be ignored too., 'This hides a symptom: records will go on referring to aws_instance.web[0], aws_instance.web[1] and aws_instance.web[2], which is destroyed.']
      saves: 0
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[0]']
      saves: 0
      quiets: 0
  - address: aws_volume_attachment.uploads[0]
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_volume_attachment.uploads[0] is replaced because the replacement of aws_instance.web[0] reaches its instance_id.
    downtime: true
    forcing: [instance_id]
    changes:
    - {path: instance_id, before: '"i-ac02fca9328abde16"', after: (known after apply), forces: true}
    roots: ['aws_instance.web[0]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    chain:
    - {address: 'aws_volume_attachment.uploads[0]', file: main.tf, line: 37, expression: 'aws_instance.web[count.index].id', kind: attribute, attribute: instance_id}
    - {address: 'aws_instance.web[0]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[0]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[0]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[0]']
      saves: 0
      quiets: 0
  - address: aws_volume_attachment.uploads[1]
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_volume_attachment.uploads[1] is replaced because the replacement of aws_instance.web[1] reaches its instance_id.
    downtime: true
    forcing: [instance_id]
    changes:
    - {path: instance_id, before: '"i-f754da9a16ef55938"', after: (known after apply), forces: true}
    roots: ['aws_instance.web[1]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    chain:
    - {address: 'aws_volume_attachment.uploads[1]', file: main.tf, line: 37, expression: 'aws_instance.web[count.index].id', kind: attribute, attribute: instance_id}
    - {address: 'aws_instance.web[1]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[1]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[1]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[1]']
      saves: 0
      quiets: 0
  - address: aws_volume_attachment.uploads[2]
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_volume_attachment.uploads[2] is replaced because the replacement of aws_instance.web[2] reaches its instance_id.
    downtime: true
    forcing: [instance_id]
    changes:
    - {path: instance_id, before: '"i-406f74904f9c8e713"', after: (known after apply), forces: true}
    roots: ['aws_instance.web[2]']
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    chain:
    - {address: 'aws_volume_attachment.uploads[2]', file: main.tf, line: 37, expression: 'aws_instance.web[count.index].id', kind: attribute, attribute: instance_id}
    - {address: 'aws_instance.web[2]', file: main.tf, line: 18, expression: var.ami, kind: attribute, attribute: ami}
    suggestions:
    - title: Revert the edit at main.tf:3
      marks: ['revert:aws_instance.web[0]']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 10
      quiets: 11
    - title: 'Pin ami: keep the value that it has'
      marks: ['pin:aws_instance.web[2]:ami']
      warnings: ['This reverts the change to ami: the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: Ignore changes to ami
      marks: ['ignore:aws_instance.web[2]:ami']
      warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 10
      quiets: 11
    - title: 'Accept: let it happen'
      marks: ['accept:aws_instance.web[2]']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config aws_instance.web[0]
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: var.ami.default, before: '"ami-1e749f67"', after: '"ami-785db401"', confidence: likely}
    roots: ['aws_instance.web[0]', 'aws_instance.web[1]', 'aws_instance.web[2]']
    resources: [aws_eip_association.admin, 'aws_instance.web[0]', 'aws_instance.web[1]', 'aws_instance.web[2]', 'aws_lb_target_group_attachment.web[0]', 'aws_lb_target_group_attachment.web[1]', 'aws_lb_target_group_attachment.web[2]', aws_route53_record.web, 'aws_volume_attachment.uploads[0]', 'aws_volume_attachment.uploads[1]', 'aws_volume_attachment.uploads[2]']
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 1, replace: 10, delete: 0, forget: 0}
    groups:
    - {root: 'aws_instance.web[0]', cause: config, data_lost: 0, destroyed: 4, changed: 5}
    - {root: 'aws_instance.web[1]', cause: config, data_lost: 0, destroyed: 3, changed: 4}
    - {root: 'aws_instance.web[2]', cause: config, data_lost: 0, destroyed: 3, changed: 4}
from_text:
- {aws_eip_association.admin: 'upstream certain aws_instance.web[0]'}
- {'aws_instance.web[0]': 'config certain aws_instance.web[0]'}
- {'aws_instance.web[1]': 'config certain aws_instance.web[1]'}
- {'aws_instance.web[2]': 'config certain aws_instance.web[2]'}
- {'aws_lb_target_group_attachment.web[0]': 'upstream certain aws_instance.web[0]'}
- {'aws_lb_target_group_attachment.web[1]': 'upstream certain aws_instance.web[1]'}
- {'aws_lb_target_group_attachment.web[2]': 'upstream certain aws_instance.web[2]'}
- {aws_route53_record.web: 'upstream certain aws_instance.web[0] aws_instance.web[1] aws_instance.web[2]'}
- {'aws_volume_attachment.uploads[0]': 'upstream certain aws_instance.web[0]'}
- {'aws_volume_attachment.uploads[1]': 'upstream certain aws_instance.web[1]'}
- {'aws_volume_attachment.uploads[2]': 'upstream certain aws_instance.web[2]'}
fixes:
- marks: ['ignore:aws_instance.web[0]:ami']
  warnings: ['This hides a real change: the configuration says one thing for ami, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
- marks: ['set:aws_instance.web[0]:ami']
  predicted: {aws_eip_association.admin: replace, 'aws_instance.web[0]': replace, 'aws_instance.web[1]': replace, 'aws_instance.web[2]': replace, 'aws_lb_target_group_attachment.web[0]': replace, 'aws_lb_target_group_attachment.web[1]': replace, 'aws_lb_target_group_attachment.web[2]': replace, aws_route53_record.web: update, 'aws_volume_attachment.uploads[0]': replace, 'aws_volume_attachment.uploads[1]': replace, 'aws_volume_attachment.uploads[2]': replace}
  warnings: ['The next refresh will most likely undo this: the provider reads the real ami back. It lasts only for a value that the API does not return. Prove it with verify.']
- marks: ['ignore:aws_volume_attachment.uploads[0]:instance_id']
  predicted: {aws_eip_association.admin: replace, 'aws_instance.web[0]': replace, 'aws_instance.web[1]': replace, 'aws_instance.web[2]': replace, 'aws_lb_target_group_attachment.web[0]': replace, 'aws_lb_target_group_attachment.web[1]': replace, 'aws_lb_target_group_attachment.web[2]': replace, aws_route53_record.web: update}
  warnings: [Later edits of instance_id will be ignored too., 'This hides a symptom: instance_id will go on referring to aws_instance.web[0], which is destroyed.', 'The edit is on the block, and reaches all 3 of its instances.']
