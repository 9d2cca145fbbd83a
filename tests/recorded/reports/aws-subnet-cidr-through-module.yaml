report:
  format_version: '1.2'
  summary: {create: 0, update: 1, replace: 3, delete: 0, forget: 0}
  resources:
  - address: aws_db_subnet_group.api
    action: update
    cause: upstream
    confidence: certain
    explanation: aws_db_subnet_group.api is updated because the replacement of module.network.aws_subnet.private[1] reaches its subnet_ids through a splat and a module output. It reads the whole list.
    changes:
    - {path: subnet_ids, before: '["subnet-398f5054b51c6c66c", "subnet-c04d9b52653d89e76", "subnet-c1e041bdc1c33c8fd"]', after: (known after apply)}
    roots: ['module.network.aws_subnet.private[1]']
    origins:
    - {kind: edit, file: main.tf, line: 4, subject: module.network.subnet_cidrs, before: '"10.20.2.0/24"', after: '"10.20.8.0/22"', confidence: likely}
    via: [splat, output]
    chain:
    - {address: aws_db_subnet_group.api, file: main.tf, line: 16, expression: module.network.subnet_ids, kind: attribute, attribute: subnet_ids}
    - {address: module.network.output.subnet_ids, file: modules/network/outputs.tf, line: 6, expression: 'aws_subnet.private[*].id', kind: output, splat: true}
    - {address: 'module.network.aws_subnet.private[1]', file: modules/network/main.tf, line: 8, expression: 'var.subnet_cidrs[count.index]', kind: attribute, attribute: cidr_block}
    suggestions:
    - title: Revert the edit at main.tf:4
      marks: ['revert:module.network.aws_subnet.private[1]']
      warnings: ['The old text of main.tf:4 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin cidr_block: keep the value that it has'
      marks: ['pin:module.network.aws_subnet.private[1]:cidr_block']
      warnings: ['This reverts the change to cidr_block: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to cidr_block
      marks: ['ignore:module.network.aws_subnet.private[1]:cidr_block']
      warnings: ['This hides a real change: the configuration says one thing for cidr_block, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:module.network.aws_subnet.private[1]']
      saves: 0
      quiets: 0
  - address: aws_instance.api[1]
    action: replace
    cause: upstream
    confidence: certain
    explanation: aws_instance.api[1] is replaced because the replacement of module.network.aws_subnet.private[1] reaches its subnet_id through a splat and a module output. It needs only its own element of the list.
    downtime: true
    forcing: [subnet_id]
    changes:
    - {path: subnet_id, before: '"subnet-c1e041bdc1c33c8fd"', after: (known after apply), forces: true}
    roots: ['module.network.aws_subnet.private[1]']
    origins:
    - {kind: edit, file: main.tf, line: 4, subject: module.network.subnet_cidrs, before: '"10.20.2.0/24"', after: '"10.20.8.0/22"', confidence: likely}
    via: [splat, output]
    chain:
    - {address: 'aws_instance.api[1]', file: main.tf, line: 11, expression: 'element(module.network.subnet_ids, count.index)', kind: attribute, attribute: subnet_id}
    - {address: module.network.output.subnet_ids, file: modules/network/outputs.tf, line: 6, expression: 'aws_subnet.private[*].id', kind: output, splat: true}
    - {address: 'module.network.aws_subnet.private[1]', file: modules/network/main.tf, line: 8, expression: 'var.subnet_cidrs[count.index]', kind: attribute, attribute: cidr_block}
    suggestions:
    - title: Revert the edit at main.tf:4
      marks: ['revert:module.network.aws_subnet.private[1]']
      warnings: ['The old text of main.tf:4 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin cidr_block: keep the value that it has'
      marks: ['pin:module.network.aws_subnet.private[1]:cidr_block']
      warnings: ['This reverts the change to cidr_block: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to cidr_block
      marks: ['ignore:module.network.aws_subnet.private[1]:cidr_block']
      warnings: ['This hides a real change: the configuration says one thing for cidr_block, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:module.network.aws_subnet.private[1]']
      saves: 0
      quiets: 0
  - address: module.network.aws_route_table_association.private[1]
    action: replace
    cause: upstream
    confidence: certain
    explanation: module.network.aws_route_table_association.private[1] is replaced because the replacement of module.network.aws_subnet.private[1] reaches its subnet_id.
    downtime: true
    forcing: [subnet_id]
    changes:
    - {path: subnet_id, before: '"subnet-c1e041bdc1c33c8fd"', after: (known after apply), forces: true}
    roots: ['module.network.aws_subnet.private[1]']
    origins:
    - {kind: edit, file: main.tf, line: 4, subject: module.network.subnet_cidrs, before: '"10.20.2.0/24"', after: '"10.20.8.0/22"', confidence: likely}
    chain:
    - {address: 'module.network.aws_route_table_association.private[1]', file: modules/network/main.tf, line: 18, expression: 'aws_subnet.private[count.index].id', kind: attribute, attribute: subnet_id}
    - {address: 'module.network.aws_subnet.private[1]', file: modules/network/main.tf, line: 8, expression: 'var.subnet_cidrs[count.index]', kind: attribute, attribute: cidr_block}
    suggestions:
    - title: Revert the edit at main.tf:4
      marks: ['revert:module.network.aws_subnet.private[1]']
      warnings: ['The old text of main.tf:4 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin cidr_block: keep the value that it has'
      marks: ['pin:module.network.aws_subnet.private[1]:cidr_block']
      warnings: ['This reverts the change to cidr_block: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to cidr_block
      marks: ['ignore:module.network.aws_subnet.private[1]:cidr_block']
      warnings: ['This hides a real change: the configuration says one thing for cidr_block, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:module.network.aws_subnet.private[1]']
      saves: 0
      quiets: 0
  - address: module.network.aws_subnet.private[1]
    action: replace
    cause: config
    confidence: certain
    explanation: 'module.network.aws_subnet.private[1] is replaced because cidr_block forces a new object: the configuration and the object have different values.'
    forcing: [cidr_block]
    changes:
    - {path: cidr_block, before: '"10.20.2.0/24"', after: '"10.20.8.0/22"', forces: true}
    roots: ['module.network.aws_subnet.private[1]']
    origins:
    - {kind: edit, file: main.tf, line: 4, subject: module.network.subnet_cidrs, before: '"10.20.2.0/24"', after: '"10.20.8.0/22"', confidence: likely}
    chain:
    - {address: 'module.network.aws_subnet.private[1]', file: modules/network/main.tf, line: 8, expression: 'var.subnet_cidrs[count.index]', kind: attribute, attribute: cidr_block}
    suggestions:
    - title: Revert the edit at main.tf:4
      marks: ['revert:module.network.aws_subnet.private[1]']
      warnings: ['The old text of main.tf:4 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin cidr_block: keep the value that it has'
      marks: ['pin:module.network.aws_subnet.private[1]:cidr_block']
      warnings: ['This reverts the change to cidr_block: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to cidr_block
      marks: ['ignore:module.network.aws_subnet.private[1]:cidr_block']
      warnings: ['This hides a real change: the configuration says one thing for cidr_block, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:module.network.aws_subnet.private[1]']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config module.network.aws_subnet.private[1]
    origins:
    - {kind: edit, file: main.tf, line: 4, subject: module.network.subnet_cidrs, before: '"10.20.2.0/24"', after: '"10.20.8.0/22"', confidence: likely}
    roots: ['module.network.aws_subnet.private[1]']
    resources: [aws_db_subnet_group.api, 'aws_instance.api[1]', 'module.network.aws_route_table_association.private[1]', 'module.network.aws_subnet.private[1]']
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 1, replace: 3, delete: 0, forget: 0}
    groups:
    - {root: 'module.network.aws_subnet.private[1]', cause: config, data_lost: 0, destroyed: 3, changed: 4}
from_text:
- {aws_db_subnet_group.api: 'upstream certain module.network.aws_subnet.private[1]'}
- {'aws_instance.api[1]': 'upstream certain module.network.aws_subnet.private[1]'}
- {'module.network.aws_route_table_association.private[1]': 'upstream certain module.network.aws_subnet.private[1]'}
- {'module.network.aws_subnet.private[1]': 'config certain module.network.aws_subnet.private[1]'}
fixes:
- marks: ['ignore:module.network.aws_subnet.private[1]:cidr_block']
  warnings: ['This hides a real change: the configuration says one thing for cidr_block, and the object stays as it is.', 'The edit is on the block, and reaches all 3 of its instances.']
- marks: ['set:module.network.aws_subnet.private[1]:cidr_block']
  predicted: {aws_db_subnet_group.api: update, 'aws_instance.api[1]': replace, 'module.network.aws_route_table_association.private[1]': replace, 'module.network.aws_subnet.private[1]': replace}
  warnings: ['The next refresh will most likely undo this: the provider reads the real cidr_block back. It lasts only for a value that the API does not return. Prove it with verify.']
- marks: ['index:aws_instance.api[1]:subnet_id']
  predicted: {aws_db_subnet_group.api: update, 'aws_instance.api[1]': replace, 'module.network.aws_route_table_association.private[1]': replace, 'module.network.aws_subnet.private[1]': replace}
  warnings: ['This changes nothing: from Terraform 0.12 on, element() already touches one element only.', 'Unlike element(), an index does not wrap around: it must stay below the length of the list.', 'The edit is on the block, and reaches all 3 of its instances.']
