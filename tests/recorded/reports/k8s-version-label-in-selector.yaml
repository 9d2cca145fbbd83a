report:
  format_version: '1.2'
  summary: {create: 0, update: 1, replace: 3, delete: 0, forget: 0}
  resources:
  - address: kubernetes_deployment_v1.web
    action: replace
    cause: config
    confidence: certain
    explanation: 'kubernetes_deployment_v1.web is replaced because spec[0].selector[0].match_labels["app.kubernetes.io/version"] forces a new object: the configuration and the object have different values.'
    downtime: true
    forcing: [spec.0.selector.0.match_labels]
    changes:
    - {path: 'spec[0].selector[0].match_labels["app.kubernetes.io/version"]', before: '"1.4.0"', after: '"1.5.0"', forces: true}
    - {path: 'spec[0].template[0].metadata[0].labels["app.kubernetes.io/version"]', before: '"1.4.0"', after: '"1.5.0"'}
    roots: [kubernetes_deployment_v1.web]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.release.default, before: '"1.4.0"', after: '"1.5.0"', confidence: likely}
    chain:
    - {address: kubernetes_deployment_v1.web, file: main.tf, line: 27, expression: local.labels, kind: attribute, attribute: 'spec[0].selector[0].match_labels["app.kubernetes.io/version"]'}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:kubernetes_stateful_set_v1.db']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 2
      quiets: 3
    - title: 'Pin spec[0].selector[0].match_labels["app.kubernetes.io/version"]: keep the value that it has'
      marks: ['pin:kubernetes_deployment_v1.web:spec[0].selector[0].match_labels["app.kubernetes.io/version"]']
      warnings: ['This reverts the change to spec[0].selector[0].match_labels["app.kubernetes.io/version"]: the object stays as it is.', 'The change to spec[0].template[0].metadata[0].labels["app.kubernetes.io/version"] stays. If it depends on spec[0].selector[0].match_labels["app.kubernetes.io/version"], revert it too.']
      saves: 1
      quiets: 1
    - title: Ignore changes to spec[0].selector[0].match_labels["app.kubernetes.io/version"]
      marks: ['ignore:kubernetes_deployment_v1.web:spec[0].selector[0].match_labels["app.kubernetes.io/version"]']
      warnings: ['This hides a real change: the configuration says one thing for spec[0].selector[0].match_labels["app.kubernetes.io/version"], and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:kubernetes_deployment_v1.web']
      saves: 0
      quiets: 0
  - address: kubernetes_persistent_volume_claim_v1.uploads
    action: replace
    cause: config
    confidence: certain
    explanation: 'kubernetes_persistent_volume_claim_v1.uploads is replaced because spec[0].storage_class_name forces a new object: the configuration and the object have different values.'
    holds_data: true
    loses_data: true
    forcing: [spec.0.storage_class_name]
    changes:
    - {path: 'spec[0].storage_class_name', before: '"standard"', after: '"fast"', forces: true}
    roots: [kubernetes_persistent_volume_claim_v1.uploads]
    origins:
    - {kind: edit, file: main.tf, line: 103, subject: kubernetes_persistent_volume_claim_v1.uploads.spec.storage_class_name, before: '"standard"', after: '"fast"', confidence: likely}
    chain:
    - {address: kubernetes_persistent_volume_claim_v1.uploads, file: main.tf, line: 103, expression: '"fast"', kind: attribute, attribute: 'spec[0].storage_class_name'}
    suggestions:
    - title: Revert the edit at main.tf:103
      marks: ['revert:kubernetes_persistent_volume_claim_v1.uploads']
      warnings: ['The old text of main.tf:103 comes from the state, not from history.']
      saves: 1
      quiets: 1
    - title: 'Pin spec[0].storage_class_name: keep the value that it has'
      marks: ['pin:kubernetes_persistent_volume_claim_v1.uploads:spec[0].storage_class_name']
      warnings: ['This reverts the change to spec[0].storage_class_name: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to spec[0].storage_class_name
      marks: ['ignore:kubernetes_persistent_volume_claim_v1.uploads:spec[0].storage_class_name']
      warnings: ['This hides a real change: the configuration says one thing for spec[0].storage_class_name, and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:kubernetes_persistent_volume_claim_v1.uploads']
      warnings: ['kubernetes_persistent_volume_claim_v1.uploads holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
  - address: kubernetes_service_v1.web
    action: update
    cause: upstream
    confidence: certain
    explanation: kubernetes_service_v1.web is updated because the replacement of kubernetes_deployment_v1.web reaches its spec[0].selector["app.kubernetes.io/version"].
    changes:
    - {path: 'spec[0].selector["app.kubernetes.io/version"]', before: '"1.4.0"', after: '"1.5.0"'}
    roots: [kubernetes_deployment_v1.web]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.release.default, before: '"1.4.0"', after: '"1.5.0"', confidence: likely}
    chain:
    - {address: kubernetes_service_v1.web, file: main.tf, line: 49, expression: 'kubernetes_deployment_v1.web.spec[0].selector[0].match_labels', kind: attribute, attribute: 'spec[0].selector["app.kubernetes.io/version"]'}
    - {address: kubernetes_deployment_v1.web, file: main.tf, line: 27, expression: local.labels, kind: attribute, attribute: 'spec[0].selector[0].match_labels["app.kubernetes.io/version"]'}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:kubernetes_stateful_set_v1.db']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 2
      quiets: 3
    - title: 'Pin spec[0].selector[0].match_labels["app.kubernetes.io/version"]: keep the value that it has'
      marks: ['pin:kubernetes_deployment_v1.web:spec[0].selector[0].match_labels["app.kubernetes.io/version"]']
      warnings: ['This reverts the change to spec[0].selector[0].match_labels["app.kubernetes.io/version"]: the object stays as it is.', 'The change to spec[0].template[0].metadata[0].labels["app.kubernetes.io/version"] stays. If it depends on spec[0].selector[0].match_labels["app.kubernetes.io/version"], revert it too.']
      saves: 1
      quiets: 1
    - title: Ignore changes to spec[0].selector[0].match_labels["app.kubernetes.io/version"]
      marks: ['ignore:kubernetes_deployment_v1.web:spec[0].selector[0].match_labels["app.kubernetes.io/version"]']
      warnings: ['This hides a real change: the configuration says one thing for spec[0].selector[0].match_labels["app.kubernetes.io/version"], and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to spec[0].selector["app.kubernetes.io/version"] here only
      marks: ['ignore:kubernetes_service_v1.web:spec[0].selector["app.kubernetes.io/version"]']
      warnings: ['Later edits of spec[0].selector["app.kubernetes.io/version"] will be ignored too.', 'This hides a symptom: spec[0].selector["app.kubernetes.io/version"] will go on referring to kubernetes_deployment_v1.web, which is destroyed.']
      saves: 0
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:kubernetes_deployment_v1.web']
      saves: 0
      quiets: 0
  - address: kubernetes_stateful_set_v1.db
    action: replace
    cause: config
    confidence: certain
    explanation: 'kubernetes_stateful_set_v1.db is replaced because spec[0].selector[0].match_labels["app.kubernetes.io/version"] forces a new object: the configuration and the object have different values.'
    holds_data: true
    loses_data: true
    downtime: true
    forcing: [spec.0.selector.0.match_labels]
    changes:
    - {path: 'spec[0].selector[0].match_labels["app.kubernetes.io/version"]', before: '"1.4.0"', after: '"1.5.0"', forces: true}
    - {path: 'spec[0].template[0].metadata[0].labels["app.kubernetes.io/version"]', before: '"1.4.0"', after: '"1.5.0"'}
    roots: [kubernetes_stateful_set_v1.db]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.release.default, before: '"1.4.0"', after: '"1.5.0"', confidence: likely}
    chain:
    - {address: kubernetes_stateful_set_v1.db, file: main.tf, line: 66, expression: 'merge(local.labels, { tier = "db" })', kind: attribute, attribute: 'spec[0].selector[0].match_labels["app.kubernetes.io/version"]'}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:kubernetes_stateful_set_v1.db']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 2
      quiets: 3
    - title: 'Pin spec[0].selector[0].match_labels["app.kubernetes.io/version"]: keep the value that it has'
      marks: ['pin:kubernetes_stateful_set_v1.db:spec[0].selector[0].match_labels["app.kubernetes.io/version"]']
      warnings: [The update restarts or interrupts kubernetes_stateful_set_v1.db., 'This reverts the change to spec[0].selector[0].match_labels["app.kubernetes.io/version"]: the object stays as it is.', 'The change to spec[0].template[0].metadata[0].labels["app.kubernetes.io/version"] stays. If it depends on spec[0].selector[0].match_labels["app.kubernetes.io/version"], revert it too.']
      saves: 1
      quiets: 0
    - title: Ignore changes to spec[0].selector[0].match_labels["app.kubernetes.io/version"]
      marks: ['ignore:kubernetes_stateful_set_v1.db:spec[0].selector[0].match_labels["app.kubernetes.io/version"]']
      warnings: [The update restarts or interrupts kubernetes_stateful_set_v1.db., 'This hides a real change: the configuration says one thing for spec[0].selector[0].match_labels["app.kubernetes.io/version"], and the object stays as it is.']
      saves: 1
      quiets: 0
    - title: 'Accept: let it happen'
      marks: ['accept:kubernetes_stateful_set_v1.db']
      warnings: ['kubernetes_stateful_set_v1.db holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
  apply:
    source: forecast
    notes:
    - {address: kubernetes_persistent_volume_claim_v1.uploads, kind: unrecoverable, text: 'A provisioned volume is deleted with its claim, unless its reclaim policy is Retain.'}
    exact_order: true
  groups:
  - title: var.release.default "1.4.0" → "1.5.0"
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.release.default, before: '"1.4.0"', after: '"1.5.0"', confidence: likely}
    roots: [kubernetes_stateful_set_v1.db, kubernetes_deployment_v1.web]
    resources: [kubernetes_deployment_v1.web, kubernetes_service_v1.web, kubernetes_stateful_set_v1.db]
  - title: config kubernetes_persistent_volume_claim_v1.uploads
    origins:
    - {kind: edit, file: main.tf, line: 103, subject: kubernetes_persistent_volume_claim_v1.uploads.spec.storage_class_name, before: '"standard"', after: '"fast"', confidence: likely}
    roots: [kubernetes_persistent_volume_claim_v1.uploads]
    resources: [kubernetes_persistent_volume_claim_v1.uploads]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 1, replace: 3, delete: 0, forget: 0}
    groups:
    - {root: kubernetes_persistent_volume_claim_v1.uploads, cause: config, data_lost: 1, destroyed: 1, changed: 1}
    - {root: kubernetes_stateful_set_v1.db, cause: config, data_lost: 1, destroyed: 1, changed: 1}
    - {root: kubernetes_deployment_v1.web, cause: config, data_lost: 0, destroyed: 1, changed: 2}
from_text:
- {kubernetes_deployment_v1.web: config certain kubernetes_deployment_v1.web}
- {kubernetes_persistent_volume_claim_v1.uploads: config certain kubernetes_persistent_volume_claim_v1.uploads}
- {kubernetes_service_v1.web: upstream certain kubernetes_deployment_v1.web}
- {kubernetes_stateful_set_v1.db: config certain kubernetes_stateful_set_v1.db}
fixes:
- marks: ['ignore:kubernetes_deployment_v1.web:spec[0].selector[0].match_labels']
  predicted: {kubernetes_deployment_v1.web: update, kubernetes_persistent_volume_claim_v1.uploads: replace, kubernetes_stateful_set_v1.db: replace}
  warnings: ['This ignores all of spec[0].selector[0].match_labels, though only spec[0].selector[0].match_labels["app.kubernetes.io/version"] differs.', 'This hides a real change: the configuration says one thing for spec[0].selector[0].match_labels, and the object stays as it is.']
- marks: ['ignore:kubernetes_deployment_v1.web:spec[0].selector[0].match_labels', 'ignore:kubernetes_stateful_set_v1.db:spec[0].selector[0].match_labels', 'pin:kubernetes_persistent_volume_claim_v1.uploads:spec[0].storage_class_name']
  predicted: {kubernetes_deployment_v1.web: update, kubernetes_stateful_set_v1.db: update}
  warnings: ['This ignores all of spec[0].selector[0].match_labels, though only spec[0].selector[0].match_labels["app.kubernetes.io/version"] differs.', 'This hides a real change: the configuration says one thing for spec[0].selector[0].match_labels, and the object stays as it is.', 'This reverts the change to spec[0].storage_class_name: the object stays as it is.']
