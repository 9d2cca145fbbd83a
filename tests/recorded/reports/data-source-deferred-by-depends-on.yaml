report:
  format_version: '1.2'
  summary: {create: 0, update: 1, replace: 3, delete: 0, forget: 0}
  resources:
  - address: null_resource.dns
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.dns is replaced because the update of terraform_data.bucket reaches its triggers["target"] through a data source.
    forcing: [triggers]
    changes:
    - {path: 'triggers["target"]', before: '"3557766351979486984"', after: (known after apply), forces: true}
    roots: [terraform_data.bucket]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.bucket.input.owner, before: '"platform"', after: '"sre"', confidence: likely}
    via: [data]
    chain:
    - {address: null_resource.dns, file: main.tf, line: 16, expression: 'null_resource.vm[0].id', kind: attribute, attribute: 'triggers["target"]'}
    - {address: 'null_resource.vm[0]', file: main.tf, line: 12, expression: data.local_file.cloud_init.content, kind: attribute, attribute: 'triggers["user_data"]'}
    - {address: data.local_file.cloud_init, file: main.tf, line: 7, expression: terraform_data.bucket, kind: depends_on}
    - {address: terraform_data.bucket, file: main.tf, line: 2, expression: '"sre"', kind: attribute, attribute: 'input["owner"]'}
    suggestions:
    - title: Drop the depends_on at main.tf:7
      marks: ['edit:null_resource.dns:depends_on']
      warnings: ['Without it, only references order the two. If one must exist before the other, refer to one of its values.']
      saves: 3
      quiets: 3
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.vm[0]']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin input["owner"]: keep the value that it has'
      marks: ['pin:terraform_data.bucket:input["owner"]']
      warnings: ['This reverts the change to input["owner"]: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to input["owner"]
      marks: ['ignore:terraform_data.bucket:input["owner"]']
      warnings: ['This hides a real change: the configuration says one thing for input["owner"], and the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to triggers["target"] here only
      marks: ['ignore:null_resource.dns:triggers["target"]']
      warnings: ['Later edits of triggers["target"] will be ignored too.', 'This hides a symptom: triggers["target"] will go on referring to null_resource.vm[0], which is destroyed.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.bucket']
      saves: 0
      quiets: 0
  - address: null_resource.vm[0]
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.vm[0] is replaced because the update of terraform_data.bucket reaches its triggers["user_data"] through a data source.
    forcing: [triggers]
    changes:
    - {path: 'triggers["user_data"]', before: '"packages:\n  - nginx\n"', after: (known after apply), forces: true}
    roots: [terraform_data.bucket]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.bucket.input.owner, before: '"platform"', after: '"sre"', confidence: likely}
    via: [data]
    chain:
    - {address: 'null_resource.vm[0]', file: main.tf, line: 12, expression: data.local_file.cloud_init.content, kind: attribute, attribute: 'triggers["user_data"]'}
    - {address: data.local_file.cloud_init, file: main.tf, line: 7, expression: terraform_data.bucket, kind: depends_on}
    - {address: terraform_data.bucket, file: main.tf, line: 2, expression: '"sre"', kind: attribute, attribute: 'input["owner"]'}
    suggestions:
    - title: Drop the depends_on at main.tf:7
      marks: ['edit:null_resource.dns:depends_on']
      warnings: ['Without it, only references order the two. If one must exist before the other, refer to one of its values.']
      saves: 3
      quiets: 3
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Ignore changes to triggers["user_data"] here only
      marks: ['ignore:null_resource.vm[0]:triggers["user_data"]']
      warnings: ['Later edits of triggers["user_data"] will be ignored too.', 'The edit is on the block, and reaches all 2 of its instances.']
      saves: 3
      quiets: 3
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.vm[0]']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin input["owner"]: keep the value that it has'
      marks: ['pin:terraform_data.bucket:input["owner"]']
      warnings: ['This reverts the change to input["owner"]: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to input["owner"]
      marks: ['ignore:terraform_data.bucket:input["owner"]']
      warnings: ['This hides a real change: the configuration says one thing for input["owner"], and the object stays as it is.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.bucket']
      saves: 0
      quiets: 0
  - address: null_resource.vm[1]
    action: replace
    cause: upstream
    confidence: certain
    explanation: null_resource.vm[1] is replaced because the update of terraform_data.bucket reaches its triggers["user_data"] through a data source.
    forcing: [triggers]
    changes:
    - {path: 'triggers["user_data"]', before: '"packages:\n  - nginx\n"', after: (known after apply), forces: true}
    roots: [terraform_data.bucket]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.bucket.input.owner, before: '"platform"', after: '"sre"', confidence: likely}
    via: [data]
    chain:
    - {address: 'null_resource.vm[1]', file: main.tf, line: 12, expression: data.local_file.cloud_init.content, kind: attribute, attribute: 'triggers["user_data"]'}
    - {address: data.local_file.cloud_init, file: main.tf, line: 7, expression: terraform_data.bucket, kind: depends_on}
    - {address: terraform_data.bucket, file: main.tf, line: 2, expression: '"sre"', kind: attribute, attribute: 'input["owner"]'}
    suggestions:
    - title: Drop the depends_on at main.tf:7
      marks: ['edit:null_resource.dns:depends_on']
      warnings: ['Without it, only references order the two. If one must exist before the other, refer to one of its values.']
      saves: 3
      quiets: 3
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Ignore changes to triggers["user_data"] here only
      marks: ['ignore:null_resource.vm[1]:triggers["user_data"]']
      warnings: ['Later edits of triggers["user_data"] will be ignored too.', 'The edit is on the block, and reaches all 2 of its instances.']
      saves: 3
      quiets: 3
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.vm[0]']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin input["owner"]: keep the value that it has'
      marks: ['pin:terraform_data.bucket:input["owner"]']
      warnings: ['This reverts the change to input["owner"]: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to input["owner"]
      marks: ['ignore:terraform_data.bucket:input["owner"]']
      warnings: ['This hides a real change: the configuration says one thing for input["owner"], and the object stays as it is.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.bucket']
      saves: 0
      quiets: 0
  - address: terraform_data.bucket
    action: update
    cause: config
    confidence: certain
    explanation: 'terraform_data.bucket is updated because input["owner"] changes: the configuration and the object have different values.'
    changes:
    - {path: 'input["owner"]', before: '"platform"', after: '"sre"'}
    roots: [terraform_data.bucket]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.bucket.input.owner, before: '"platform"', after: '"sre"', confidence: likely}
    chain:
    - {address: terraform_data.bucket, file: main.tf, line: 2, expression: '"sre"', kind: attribute, attribute: 'input["owner"]'}
    suggestions:
    - title: Drop the depends_on at main.tf:7
      marks: ['edit:null_resource.dns:depends_on']
      warnings: ['Without it, only references order the two. If one must exist before the other, refer to one of its values.']
      saves: 3
      quiets: 3
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Revert the edit at main.tf:2
      marks: ['revert:null_resource.vm[0]']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 3
      quiets: 4
    - title: 'Pin input["owner"]: keep the value that it has'
      marks: ['pin:terraform_data.bucket:input["owner"]']
      warnings: ['This reverts the change to input["owner"]: the object stays as it is.']
      saves: 3
      quiets: 4
    - title: Ignore changes to input["owner"]
      marks: ['ignore:terraform_data.bucket:input["owner"]']
      warnings: ['This hides a real change: the configuration says one thing for input["owner"], and the object stays as it is.']
      saves: 3
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:terraform_data.bucket']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: config terraform_data.bucket
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: terraform_data.bucket.input.owner, before: '"platform"', after: '"sre"', confidence: likely}
    roots: [terraform_data.bucket]
    resources: [null_resource.dns, 'null_resource.vm[0]', 'null_resource.vm[1]', terraform_data.bucket]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 1, replace: 3, delete: 0, forget: 0}
    groups:
    - {root: terraform_data.bucket, cause: config, data_lost: 0, destroyed: 3, changed: 4}
from_text:
- {null_resource.dns: upstream certain terraform_data.bucket}
- {'null_resource.vm[0]': upstream certain terraform_data.bucket}
- {'null_resource.vm[1]': upstream certain terraform_data.bucket}
- {terraform_data.bucket: config certain terraform_data.bucket}
fixes:
- marks: ['ignore:null_resource.vm[0]:triggers["user_data"]']
  predicted: {terraform_data.bucket: update}
  warnings: ['Later edits of triggers["user_data"] will be ignored too.', 'The edit is on the block, and reaches all 2 of its instances.']
- marks: ['ignore:terraform_data.bucket:input']
  warnings: ['This ignores all of input, though only input["owner"] differs.', 'This hides a real change: the configuration says one thing for input, and the object stays as it is.']
