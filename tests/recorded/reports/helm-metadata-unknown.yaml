report:
  format_version: '1.2'
  summary: {create: 0, update: 2, replace: 2, delete: 0, forget: 0}
  resources:
  - address: helm_release.gateway
    action: update
    cause: config
    confidence: certain
    explanation: 'helm_release.gateway is updated because values changes: the configuration and the object have different values.'
    holds_data: true
    changes:
    - {path: values, before: '["logLevel: info\nadmin:\n  password: (sensitive)\n"]', after: '["logLevel: debug\nadmin:\n  password: (sensitive)\n"]'}
    roots: [helm_release.gateway]
    origins:
    - {kind: edit, file: values.yaml, line: 1, subject: values.yaml, after: 'logLevel: debug', confidence: likely}
    chain:
    - {address: helm_release.gateway, file: main.tf, line: 12, expression: '[file("${path.module}/values.yaml")]', kind: attribute, attribute: values}
    suggestions:
    - title: Ignore changes to values
      marks: ['ignore:helm_release.gateway:values']
      warnings: ['This hides a real change: the configuration says one thing for values, and the object stays as it is.']
      saves: 2
      quiets: 4
    - title: 'Accept: let it happen'
      marks: ['accept:helm_release.gateway']
      warnings: [This also loses the data of kubernetes_persistent_volume_claim_v1.certs. Take a backup first.]
      saves: 0
      quiets: 0
  - address: kubernetes_config_map_v1.endpoints
    action: update
    cause: upstream
    confidence: certain
    explanation: kubernetes_config_map_v1.endpoints is updated because the update of helm_release.gateway reaches its data through a data source.
    changes:
    - {path: data, before: '{ gateway = "10.96.0.81" }', after: (known after apply)}
    roots: [helm_release.gateway]
    origins:
    - {kind: edit, file: values.yaml, line: 1, subject: values.yaml, after: 'logLevel: debug', confidence: likely}
    via: [data]
    chain:
    - {address: kubernetes_config_map_v1.endpoints, file: main.tf, line: 27, expression: "{\n    gateway = data.kubernetes_service_v1.gateway.spec[0].cluster_ip\n  }", kind: attribute, attribute: data}
    - {address: data.kubernetes_service_v1.gateway, file: main.tf, line: 17, expression: helm_release.gateway.name, kind: depends_on}
    - {address: helm_release.gateway, file: main.tf, line: 12, expression: '[file("${path.module}/values.yaml")]', kind: attribute, attribute: values}
    suggestions:
    - title: Ignore changes to values
      marks: ['ignore:helm_release.gateway:values']
      warnings: ['This hides a real change: the configuration says one thing for values, and the object stays as it is.']
      saves: 2
      quiets: 4
    - title: Let the data source be read during the plan
      steps: ['Replace the depends_on with a reference to the one value needed, or apply the root first with -target.']
      saves: 0
      quiets: 0
    - title: Ignore changes to data here only
      marks: ['ignore:kubernetes_config_map_v1.endpoints:data']
      warnings: [Later edits of data will be ignored too.]
      saves: 0
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:helm_release.gateway']
      warnings: [This also loses the data of kubernetes_persistent_volume_claim_v1.certs. Take a backup first.]
      saves: 0
      quiets: 0
  - address: kubernetes_persistent_volume_claim_v1.certs
    action: replace
    cause: upstream
    confidence: certain
    explanation: kubernetes_persistent_volume_claim_v1.certs is replaced because the update of helm_release.gateway reaches its metadata[0].namespace.
    holds_data: true
    loses_data: true
    forcing: [metadata.0.namespace]
    changes:
    - {path: 'metadata[0].namespace', before: '"edge"', after: (known after apply), forces: true}
    roots: [helm_release.gateway]
    origins:
    - {kind: edit, file: values.yaml, line: 1, subject: values.yaml, after: 'logLevel: debug', confidence: likely}
    chain:
    - {address: kubernetes_persistent_volume_claim_v1.certs, file: main.tf, line: 40, expression: helm_release.gateway.metadata.namespace, kind: attribute, attribute: 'metadata[0].namespace'}
    - {address: helm_release.gateway, file: main.tf, line: 12, expression: '[file("${path.module}/values.yaml")]', kind: attribute, attribute: values}
    suggestions:
    - title: Ignore changes to values
      marks: ['ignore:helm_release.gateway:values']
      warnings: ['This hides a real change: the configuration says one thing for values, and the object stays as it is.']
      saves: 2
      quiets: 4
    - title: Ignore changes to metadata[0].namespace here only
      marks: ['ignore:kubernetes_persistent_volume_claim_v1.certs:metadata[0].namespace']
      warnings: ['Later edits of metadata[0].namespace will be ignored too.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:helm_release.gateway']
      warnings: [This also loses the data of kubernetes_persistent_volume_claim_v1.certs. Take a backup first.]
      saves: 0
      quiets: 0
  - address: terraform_data.smoke_test
    action: replace
    cause: upstream
    confidence: certain
    explanation: terraform_data.smoke_test is replaced because the update of helm_release.gateway reaches its triggers_replace.
    forcing: [triggers_replace]
    changes:
    - {path: triggers_replace, before: '[1]', after: '[(known after apply)]', forces: true}
    roots: [helm_release.gateway]
    origins:
    - {kind: edit, file: values.yaml, line: 1, subject: values.yaml, after: 'logLevel: debug', confidence: likely}
    chain:
    - {address: terraform_data.smoke_test, file: main.tf, line: 33, expression: '[helm_release.gateway.metadata.revision]', kind: attribute, attribute: triggers_replace}
    - {address: helm_release.gateway, file: main.tf, line: 12, expression: '[file("${path.module}/values.yaml")]', kind: attribute, attribute: values}
    suggestions:
    - title: Ignore changes to values
      marks: ['ignore:helm_release.gateway:values']
      warnings: ['This hides a real change: the configuration says one thing for values, and the object stays as it is.']
      saves: 2
      quiets: 4
    - title: Ignore changes to triggers_replace here only
      marks: ['ignore:terraform_data.smoke_test:triggers_replace']
      warnings: [Later edits of triggers_replace will be ignored too.]
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:helm_release.gateway']
      warnings: [This also loses the data of kubernetes_persistent_volume_claim_v1.certs. Take a backup first.]
      saves: 0
      quiets: 0
  apply:
    source: forecast
    notes:
    - {address: kubernetes_persistent_volume_claim_v1.certs, kind: unrecoverable, text: 'A provisioned volume is deleted with its claim, unless its reclaim policy is Retain.'}
    exact_order: true
  groups:
  - title: config helm_release.gateway
    origins:
    - {kind: edit, file: values.yaml, line: 1, subject: values.yaml, after: 'logLevel: debug', confidence: likely}
    roots: [helm_release.gateway]
    resources: [helm_release.gateway, kubernetes_config_map_v1.endpoints, kubernetes_persistent_volume_claim_v1.certs, terraform_data.smoke_test]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 2, replace: 2, delete: 0, forget: 0}
    groups:
    - {root: helm_release.gateway, cause: config, data_lost: 1, destroyed: 2, changed: 4}
from_text:
- {helm_release.gateway: config certain helm_release.gateway}
- {kubernetes_config_map_v1.endpoints: upstream certain helm_release.gateway}
- {kubernetes_persistent_volume_claim_v1.certs: upstream certain helm_release.gateway}
- {terraform_data.smoke_test: upstream certain helm_release.gateway}
fixes:
- marks: ['ignore:helm_release.gateway:values']
  warnings: ['This hides a real change: the configuration says one thing for values, and the object stays as it is.']
- marks: ['ignore:kubernetes_persistent_volume_claim_v1.certs:metadata[0].namespace']
  predicted: {helm_release.gateway: update, kubernetes_config_map_v1.endpoints: update, terraform_data.smoke_test: replace}
  warnings: ['Later edits of metadata[0].namespace will be ignored too.']
