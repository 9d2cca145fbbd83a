report:
  format_version: '1.2'
  summary: {create: 0, update: 1, replace: 3, delete: 0, forget: 0}
  resources:
  - address: aws_iam_role.auditor
    action: update
    cause: config
    confidence: certain
    explanation: 'aws_iam_role.auditor is updated because description changes: the configuration and the object have different values.'
    changes:
    - {path: description, before: '"Reads audit logs"', after: '"Reads and exports audit logs"'}
    roots: [aws_iam_role.auditor]
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: aws_iam_role.auditor.description, before: '"Reads audit logs"', after: '"Reads and exports audit logs"', confidence: likely}
    chain:
    - {address: aws_iam_role.auditor, file: main.tf, line: 3, expression: '"Reads and exports audit logs"', kind: attribute, attribute: description}
    suggestions:
    - title: Drop the depends_on at main.tf:13
      marks: ['edit:module.audit.aws_cloudwatch_log_group.trail:depends_on']
      warnings: ['Without it, only references order the two. If one must exist before the other, refer to one of its values.']
      saves: 3
      quiets: 3
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Revert the edit at main.tf:3
      marks: ['revert:module.audit.aws_s3_bucket.logs']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:aws_iam_role.auditor:description']
      warnings: ['This reverts the change to description: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to description
      marks: ['ignore:aws_iam_role.auditor:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:aws_iam_role.auditor']
      warnings: [This also loses the data of module.audit.aws_cloudwatch_log_group.trail and module.audit.aws_s3_bucket.logs. Take a backup first.]
      saves: 0
      quiets: 0
  - address: module.audit.aws_cloudwatch_log_group.trail
    action: replace
    cause: upstream
    confidence: certain
    explanation: module.audit.aws_cloudwatch_log_group.trail is replaced because the update of aws_iam_role.auditor reaches its name through a data source.
    holds_data: true
    loses_data: true
    forcing: [name]
    changes:
    - {path: name, before: '"/audit/us-east-1"', after: (known after apply), forces: true}
    roots: [aws_iam_role.auditor]
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: aws_iam_role.auditor.description, before: '"Reads audit logs"', after: '"Reads and exports audit logs"', confidence: likely}
    via: [data]
    chain:
    - {address: module.audit.aws_cloudwatch_log_group.trail, file: modules/audit/main.tf, line: 22, expression: '"/audit/${data.aws_region.current.region}"', kind: attribute, attribute: name}
    - {address: module.audit.data.aws_region.current, file: main.tf, line: 13, expression: aws_iam_role.auditor, kind: depends_on}
    - {address: aws_iam_role.auditor, file: main.tf, line: 3, expression: '"Reads and exports audit logs"', kind: attribute, attribute: description}
    suggestions:
    - title: Drop the depends_on at main.tf:13
      marks: ['edit:module.audit.aws_cloudwatch_log_group.trail:depends_on']
      warnings: ['Without it, only references order the two. If one must exist before the other, refer to one of its values.']
      saves: 3
      quiets: 3
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Ignore changes to name here only
      marks: ['ignore:module.audit.aws_cloudwatch_log_group.trail:name']
      warnings: [Later edits of name will be ignored too., 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 1
      quiets: 1
    - title: Revert the edit at main.tf:3
      marks: ['revert:module.audit.aws_s3_bucket.logs']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:aws_iam_role.auditor:description']
      warnings: ['This reverts the change to description: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to description
      marks: ['ignore:aws_iam_role.auditor:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:aws_iam_role.auditor']
      warnings: [This also loses the data of module.audit.aws_cloudwatch_log_group.trail and module.audit.aws_s3_bucket.logs. Take a backup first.]
      saves: 0
      quiets: 0
  - address: module.audit.aws_s3_bucket.logs
    action: replace
    cause: upstream
    confidence: certain
    explanation: module.audit.aws_s3_bucket.logs is replaced because the update of aws_iam_role.auditor reaches its bucket through a local and a data source.
    holds_data: true
    loses_data: true
    downtime: true
    forcing: [bucket]
    changes:
    - {path: bucket, before: '"audit-logs-123456789012-us-east-1"', after: (known after apply), forces: true}
    roots: [aws_iam_role.auditor]
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: aws_iam_role.auditor.description, before: '"Reads audit logs"', after: '"Reads and exports audit logs"', confidence: likely}
    via: [local, data]
    chain:
    - {address: module.audit.aws_s3_bucket.logs, file: modules/audit/main.tf, line: 10, expression: '"audit-logs-${local.suffix}"', kind: attribute, attribute: bucket}
    - {address: module.audit.local.suffix, file: modules/audit/main.tf, line: 6, expression: '"${data.aws_caller_identity.current.account_id}-${data.aws_region.current.region}"', kind: local}
    - {address: module.audit.data.aws_caller_identity.current, file: main.tf, line: 13, expression: aws_iam_role.auditor, kind: depends_on}
    - {address: aws_iam_role.auditor, file: main.tf, line: 3, expression: '"Reads and exports audit logs"', kind: attribute, attribute: description}
    suggestions:
    - title: Drop the depends_on at main.tf:13
      marks: ['edit:module.audit.aws_cloudwatch_log_group.trail:depends_on']
      warnings: ['Without it, only references order the two. If one must exist before the other, refer to one of its values.']
      saves: 3
      quiets: 3
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Ignore changes to bucket here only
      marks: ['ignore:module.audit.aws_s3_bucket.logs:bucket']
      warnings: [Later edits of bucket will be ignored too., 'The edit is in a module, and holds for any other configuration that calls it.']
      saves: 2
      quiets: 2
    - title: Revert the edit at main.tf:3
      marks: ['revert:module.audit.aws_s3_bucket.logs']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:aws_iam_role.auditor:description']
      warnings: ['This reverts the change to description: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to description
      marks: ['ignore:aws_iam_role.auditor:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:aws_iam_role.auditor']
      warnings: [This also loses the data of module.audit.aws_cloudwatch_log_group.trail and module.audit.aws_s3_bucket.logs. Take a backup first.]
      saves: 0
      quiets: 0
  - address: module.audit.aws_s3_bucket_versioning.logs
    action: replace
    cause: upstream
    confidence: certain
    explanation: module.audit.aws_s3_bucket_versioning.logs is replaced because the update of aws_iam_role.auditor reaches its bucket through a local and a data source.
    forcing: [bucket]
    changes:
    - {path: bucket, before: '"audit-logs-123456789012-us-east-1"', after: (known after apply), forces: true}
    roots: [aws_iam_role.auditor]
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: aws_iam_role.auditor.description, before: '"Reads audit logs"', after: '"Reads and exports audit logs"', confidence: likely}
    via: [local, data]
    chain:
    - {address: module.audit.aws_s3_bucket_versioning.logs, file: modules/audit/main.tf, line: 14, expression: aws_s3_bucket.logs.id, kind: attribute, attribute: bucket}
    - {address: module.audit.aws_s3_bucket.logs, file: modules/audit/main.tf, line: 10, expression: '"audit-logs-${local.suffix}"', kind: attribute, attribute: bucket}
    - {address: module.audit.local.suffix, file: modules/audit/main.tf, line: 6, expression: '"${data.aws_caller_identity.current.account_id}-${data.aws_region.current.region}"', kind: local}
    - {address: module.audit.data.aws_caller_identity.current, file: main.tf, line: 13, expression: aws_iam_role.auditor, kind: depends_on}
    - {address: aws_iam_role.auditor, file: main.tf, line: 3, expression: '"Reads and exports audit logs"', kind: attribute, attribute: description}
    suggestions:
    - title: Drop the depends_on at main.tf:13
      marks: ['edit:module.audit.aws_cloudwatch_log_group.trail:depends_on']
      warnings: ['Without it, only references order the two. If one must exist before the other, refer to one of its values.']
      saves: 3
      quiets: 3
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Revert the edit at main.tf:3
      marks: ['revert:module.audit.aws_s3_bucket.logs']
      warnings: ['The old text of main.tf:3 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin description: keep the value that it has'
      marks: ['pin:aws_iam_role.auditor:description']
      warnings: ['This reverts the change to description: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to description
      marks: ['ignore:aws_iam_role.auditor:description']
      warnings: ['This hides a real change: the configuration says one thing for description, and the object stays as it is.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:aws_iam_role.auditor']
      warnings: [This also loses the data of module.audit.aws_cloudwatch_log_group.trail and module.audit.aws_s3_bucket.logs. Take a backup first.]
      saves: 0
      quiets: 0
  apply:
    source: forecast
    stops:
    - address: module.audit.aws_s3_bucket.logs
      step: destroy
      kind: not_empty
      likelihood: may
      reason: It cannot be destroyed while it holds objects, because force_destroy is off. A plan does not show whether it is empty.
      remedy: A destroy loses any data in it. Back it up first. To go ahead and delete all that it holds, set force_destroy = true and apply that change alone first.
      attributes: [force_destroy]
    left_destroyed: [module.audit.aws_cloudwatch_log_group.trail, module.audit.aws_s3_bucket_versioning.logs]
    may_be_left_destroyed: [module.audit.aws_cloudwatch_log_group.trail, module.audit.aws_s3_bucket_versioning.logs]
    not_reached: [aws_iam_role.auditor, module.audit.data.aws_caller_identity.current, module.audit.data.aws_region.current]
    done:
    - {address: module.audit.aws_cloudwatch_log_group.trail, step: destroy}
    - {address: module.audit.aws_s3_bucket_versioning.logs, step: destroy}
    exact_order: true
  groups:
  - title: config aws_iam_role.auditor
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: aws_iam_role.auditor.description, before: '"Reads audit logs"', after: '"Reads and exports audit logs"', confidence: likely}
    roots: [aws_iam_role.auditor]
    resources: [aws_iam_role.auditor, module.audit.aws_cloudwatch_log_group.trail, module.audit.aws_s3_bucket.logs, module.audit.aws_s3_bucket_versioning.logs]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 1, replace: 3, delete: 0, forget: 0}
    groups:
    - {root: aws_iam_role.auditor, cause: config, data_lost: 2, destroyed: 3, changed: 4}
from_text:
- {aws_iam_role.auditor: config certain aws_iam_role.auditor}
- {module.audit.aws_cloudwatch_log_group.trail: upstream certain aws_iam_role.auditor}
- {module.audit.aws_s3_bucket.logs: upstream certain aws_iam_role.auditor}
- {module.audit.aws_s3_bucket_versioning.logs: upstream certain aws_iam_role.auditor}
fixes:
- marks: ['pin:aws_iam_role.auditor:description']
  warnings: ['This reverts the change to description: the object stays as it is.']
- marks: ['ignore:module.audit.aws_s3_bucket.logs:bucket', 'ignore:module.audit.aws_cloudwatch_log_group.trail:name']
  predicted: {aws_iam_role.auditor: update}
  warnings: [Later edits of bucket will be ignored too., 'The edit is in a module, and holds for any other configuration that calls it.', Later edits of name will be ignored too.]
