report:
  format_version: '1.2'
  summary: {create: 0, update: 1, replace: 2, delete: 0, forget: 0}
  resources:
  - address: aws_iam_role.runner
    action: replace
    cause: config
    confidence: likely
    explanation: 'aws_iam_role.runner is replaced because name forces a new object: the configuration and the object have different values.'
    to_settle: Open the saved plan or its JSON, which holds every value.
    forcing: [name]
    changes:
    - {path: name, before: '"runner-test"', after: '"runner-live"', forces: true}
    roots: [aws_iam_role.runner]
    origins:
    - {kind: variable, file: main.tf, line: 1, subject: var.stage, confidence: likely}
    chain:
    - {address: aws_iam_role.runner, file: main.tf, line: 3, expression: '"runner-${var.stage}"', kind: attribute, attribute: name}
    suggestions:
    - title: Check that the plan was given the var.stage that was last applied
      steps: ['Check -var, -var-file, TF_VAR_ in the environment, and the workspace.']
      saves: 0
      quiets: 0
    - title: 'Pin name: keep the value that it has'
      marks: ['pin:aws_iam_role.runner:name']
      warnings: ['This reverts the change to name: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to name
      marks: ['ignore:aws_iam_role.runner:name']
      warnings: ['This hides a real change: the configuration says one thing for name, and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:aws_iam_role.runner']
      saves: 0
      quiets: 0
  - address: aws_iam_user.deploy
    action: update
    cause: config
    confidence: likely
    explanation: 'aws_iam_user.deploy is updated because name changes: the configuration and the object have different values.'
    to_settle: Open the saved plan or its JSON, which holds every value.
    changes:
    - {path: name, before: '"deploy-test"', after: '"deploy-live"'}
    roots: [aws_iam_user.deploy]
    origins:
    - {kind: variable, file: main.tf, line: 1, subject: var.stage, confidence: likely}
    chain:
    - {address: aws_iam_user.deploy, file: main.tf, line: 6, expression: '"deploy-${var.stage}"', kind: attribute, attribute: name}
    suggestions:
    - title: Check that the plan was given the var.stage that was last applied
      steps: ['Check -var, -var-file, TF_VAR_ in the environment, and the workspace.']
      saves: 0
      quiets: 0
    - title: 'Pin name: keep the value that it has'
      marks: ['pin:aws_iam_user.deploy:name']
      warnings: ['This reverts the change to name: the object stays as it is.']
      saves: 0
      quiets: 1
    - title: Ignore changes to name
      marks: ['ignore:aws_iam_user.deploy:name']
      warnings: ['This hides a real change: the configuration says one thing for name, and the object stays as it is.']
      saves: 0
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:aws_iam_user.deploy']
      saves: 0
      quiets: 0
  - address: aws_s3_bucket.uploads
    action: replace
    cause: config
    confidence: likely
    explanation: 'aws_s3_bucket.uploads is replaced because bucket forces a new object: the configuration and the object have different values.'
    to_settle: Open the saved plan or its JSON, which holds every value.
    holds_data: true
    loses_data: true
    downtime: true
    forcing: [bucket]
    changes:
    - {path: bucket, before: '"tern-uploads-test"', after: '"tern-uploads-live"', forces: true}
    roots: [aws_s3_bucket.uploads]
    origins:
    - {kind: variable, file: main.tf, line: 1, subject: var.stage, confidence: likely}
    chain:
    - {address: aws_s3_bucket.uploads, file: main.tf, line: 9, expression: '"tern-uploads-${var.stage}"', kind: attribute, attribute: bucket}
    suggestions:
    - title: Check that the plan was given the var.stage that was last applied
      steps: ['Check -var, -var-file, TF_VAR_ in the environment, and the workspace.']
      saves: 0
      quiets: 0
    - title: 'Pin bucket: keep the value that it has'
      marks: ['pin:aws_s3_bucket.uploads:bucket']
      warnings: ['This reverts the change to bucket: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to bucket
      marks: ['ignore:aws_s3_bucket.uploads:bucket']
      warnings: ['This hides a real change: the configuration says one thing for bucket, and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:aws_s3_bucket.uploads']
      warnings: ['aws_s3_bucket.uploads holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
  apply:
    source: forecast
    stops:
    - address: aws_s3_bucket.uploads
      step: destroy
      kind: not_empty
      likelihood: may
      reason: It may refuse to be destroyed while it holds objects. This input does not show force_destroy.
      attributes: [force_destroy]
    done:
    - {address: aws_iam_role.runner, step: destroy}
    - {address: aws_iam_user.deploy, step: update}
    - {address: aws_iam_role.runner, step: create}
    notes:
    - {address: aws_iam_role.runner, kind: unchecked, text: 'This input leaves out the objects that do not change, and one may be in the way. Give --state.'}
    - {address: aws_s3_bucket.uploads, kind: unchecked, text: 'This input leaves out the objects that do not change, and one may be in the way. Give --state.'}
  groups:
  - title: var.stage may have changed
    origins:
    - {kind: variable, file: main.tf, line: 1, subject: var.stage, confidence: likely}
    roots: [aws_s3_bucket.uploads, aws_iam_role.runner, aws_iam_user.deploy]
    resources: [aws_iam_role.runner, aws_iam_user.deploy, aws_s3_bucket.uploads]
  plans:
  - inputs: {plan: plan.txt, config: config}
    engine: terraform
    summary: {create: 0, update: 1, replace: 2, delete: 0, forget: 0}
    groups:
    - {root: aws_s3_bucket.uploads, cause: config, data_lost: 1, destroyed: 1, changed: 1}
    - {root: aws_iam_role.runner, cause: config, data_lost: 0, destroyed: 1, changed: 1}
    - {root: aws_iam_user.deploy, cause: config, data_lost: 0, destroyed: 0, changed: 1}
