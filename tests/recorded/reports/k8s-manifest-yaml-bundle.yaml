report:
  format_version: '1.2'
  summary: {create: 0, update: 2, replace: 2, delete: 1, forget: 0}
  resources:
  - address: kubernetes_manifest.bundle[0]
    action: replace
    cause: index_shift
    confidence: certain
    explanation: 'kubernetes_manifest.bundle[0] is replaced because its count list has shifted: it gets the values that [1] had.'
    forcing: [manifest.kind, manifest.metadata.name]
    changes:
    - {path: 'manifest["kind"]', before: '"ConfigMap"', after: '"ServiceAccount"', forces: true}
    - {path: 'manifest["metadata"]["name"]', before: '"flags"', after: '"runner"', forces: true}
    - {path: 'manifest["data"]', before: '{ checkout = "on" }', after: 'null'}
    - {path: 'object["data"]', before: '{ checkout = "on" }', after: 'null'}
    - {path: 'object["kind"]', before: '"ConfigMap"', after: '"ServiceAccount"'}
    - {path: 'object["metadata"]["name"]', before: '"flags"', after: '"runner"'}
    roots: ['kubernetes_manifest.bundle[0]']
    origins:
    - {kind: edit, file: bundle.yaml, line: 2, subject: bundle.yaml, after: 'kind: ServiceAccount', confidence: likely}
    - {kind: edit, file: bundle.yaml, line: 4, subject: bundle.yaml, after: 'name: runner', confidence: likely}
    - {kind: edit, file: main.tf, line: 8, subject: local.documents, after: /bundle.yaml, confidence: likely}
    chain:
    - {address: 'kubernetes_manifest.bundle[0]', file: main.tf, line: 19, expression: 'local.documents[count.index]', kind: attribute, attribute: 'manifest["kind"]'}
    suggestions:
    - title: Move the objects to their new indexes (3 moves)
      marks: ['move:kubernetes_manifest.bundle[0]:kubernetes_manifest.bundle[3]', 'move:kubernetes_manifest.bundle[1]:kubernetes_manifest.bundle[0]', 'move:kubernetes_manifest.bundle[2]:kubernetes_manifest.bundle[1]']
      warnings: ['The object now at kubernetes_manifest.bundle[0] is destroyed. To keep it unmanaged, forget it instead.']
      steps: ['Afterwards, change count to for_each so that it cannot happen again.']
      saves: 2
      quiets: 2
    - title: 'Accept: let the objects be created again at their new indexes'
      marks: ['accept:kubernetes_manifest.bundle[0]']
      saves: 0
      quiets: 0
  - address: kubernetes_manifest.bundle[1]
    action: replace
    cause: index_shift
    confidence: certain
    explanation: 'kubernetes_manifest.bundle[1] is replaced because its count list has shifted: the object here now belongs at [0].'
    forcing: [manifest.kind, manifest.metadata.name]
    changes:
    - {path: 'manifest["kind"]', before: '"ServiceAccount"', after: '"PersistentVolumeClaim"', forces: true}
    - {path: 'manifest["metadata"]["name"]', before: '"runner"', after: '"artifacts"', forces: true}
    - {path: 'manifest["spec"]', before: 'null', after: '{ accessModes = ["ReadWriteOnce"], resources = { requests = { storage = "1Gi" } } }'}
    - {path: 'object["kind"]', before: '"ServiceAccount"', after: '"PersistentVolumeClaim"'}
    - {path: 'object["metadata"]["name"]', before: '"runner"', after: '"artifacts"'}
    - {path: 'object["spec"]', before: 'null', after: '{ accessModes = ["ReadWriteOnce"], dataSource = { apiGroup = (known after apply), kind = (known after apply), name = (known after apply) }, dataSourceRef = { apiGroup = (known after apply), kind = (known after apply), name = (known after apply), namespace = (known after apply) }, resources = { requests = { storage = "1Gi" }, limits = (known after apply) }, selector = { matchExpressions = (known a…'}
    roots: ['kubernetes_manifest.bundle[1]']
    origins:
    - {kind: edit, file: bundle.yaml, line: 8, subject: bundle.yaml, after: 'kind: PersistentVolumeClaim', confidence: likely}
    - {kind: edit, file: bundle.yaml, line: 10, subject: bundle.yaml, after: 'name: artifacts', confidence: likely}
    - {kind: edit, file: main.tf, line: 8, subject: local.documents, after: /bundle.yaml, confidence: likely}
    chain:
    - {address: 'kubernetes_manifest.bundle[1]', file: main.tf, line: 19, expression: 'local.documents[count.index]', kind: attribute, attribute: 'manifest["kind"]'}
    suggestions:
    - title: Move the objects to their new indexes (3 moves)
      marks: ['move:kubernetes_manifest.bundle[0]:kubernetes_manifest.bundle[3]', 'move:kubernetes_manifest.bundle[1]:kubernetes_manifest.bundle[0]', 'move:kubernetes_manifest.bundle[2]:kubernetes_manifest.bundle[1]']
      warnings: ['The object now at kubernetes_manifest.bundle[0] is destroyed. To keep it unmanaged, forget it instead.']
      steps: ['Afterwards, change count to for_each so that it cannot happen again.']
      saves: 2
      quiets: 2
    - title: 'Accept: let the objects be created again at their new indexes'
      marks: ['accept:kubernetes_manifest.bundle[1]']
      saves: 0
      quiets: 0
  - address: kubernetes_manifest.bundle[2]
    action: delete
    cause: index_shift
    confidence: certain
    explanation: 'kubernetes_manifest.bundle[2] is destroyed because its count list has shifted: the object here now belongs at [1].'
    holds_data: true
    loses_data: true
    roots: ['kubernetes_manifest.bundle[2]']
    origins:
    - {kind: edit, file: bundle.yaml, line: 1, subject: bundle.yaml, after: 'apiVersion: v1', confidence: likely}
    - {kind: edit, file: main.tf, line: 8, subject: local.documents, after: /bundle.yaml, confidence: likely}
    chain:
    - {address: 'kubernetes_manifest.bundle[2]', file: main.tf, line: 17, expression: resource "kubernetes_manifest" "bundle", kind: instance}
    suggestions:
    - title: Move the objects to their new indexes (3 moves)
      marks: ['move:kubernetes_manifest.bundle[0]:kubernetes_manifest.bundle[3]', 'move:kubernetes_manifest.bundle[1]:kubernetes_manifest.bundle[0]', 'move:kubernetes_manifest.bundle[2]:kubernetes_manifest.bundle[1]']
      warnings: ['The object now at kubernetes_manifest.bundle[0] is destroyed. To keep it unmanaged, forget it instead.']
      steps: ['Afterwards, change count to for_each so that it cannot happen again.']
      saves: 2
      quiets: 2
    - title: 'Accept: let the objects be created again at their new indexes'
      marks: ['accept:kubernetes_manifest.bundle[2]']
      warnings: ['kubernetes_manifest.bundle[2] holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
  - address: kubernetes_manifest.limits
    action: update
    cause: drift
    confidence: certain
    explanation: 'kubernetes_manifest.limits is updated because object["data"]["rate"] changes: it was changed outside Terraform, and the plan puts it back.'
    changes:
    - {path: 'object["data"]["rate"]', before: '"500"', after: '"100"'}
    roots: [kubernetes_manifest.limits]
    chain:
    - {address: kubernetes_manifest.limits, file: main.tf, line: 28, expression: resource "kubernetes_manifest" "limits", kind: attribute, attribute: 'object["data"]["rate"]'}
    suggestions:
    - title: 'Accept: put it back'
      marks: ['accept:kubernetes_manifest.limits']
      saves: 0
      quiets: 0
    - title: Ignore changes to object["data"]["rate"]
      marks: ['ignore:kubernetes_manifest.limits:object["data"]["rate"]']
      warnings: ['Later edits of object["data"]["rate"] will be ignored too.']
      saves: 0
      quiets: 1
  - address: kubernetes_manifest.webhook
    action: update
    cause: config
    confidence: certain
    explanation: 'kubernetes_manifest.webhook is updated because manifest["data"]["signing"] changes: the configuration and the object have different values.'
    changes:
    - {path: 'manifest["data"]["signing"]', before: (sensitive value), after: (sensitive value)}
    roots: [kubernetes_manifest.webhook]
    origins:
    - {kind: edit, file: secret.yaml, line: 7, subject: secret.yaml, after: (sensitive), confidence: likely}
    chain:
    - {address: kubernetes_manifest.webhook, file: main.tf, line: 24, expression: 'yamldecode(file("${path.module}/secret.yaml"))', kind: attribute, attribute: 'manifest["data"]["signing"]'}
    suggestions:
    - title: 'Accept: let it happen'
      marks: ['accept:kubernetes_manifest.webhook']
      saves: 0
      quiets: 0
    - title: Ignore changes to manifest["data"]["signing"]
      marks: ['ignore:kubernetes_manifest.webhook:manifest["data"]["signing"]']
      warnings: ['This hides a real change: the configuration says one thing for manifest["data"]["signing"], and the object stays as it is.']
      saves: 0
      quiets: 1
  apply:
    source: forecast
    stops:
    - address: kubernetes_manifest.bundle[0]
      step: create
      kind: name_taken
      likelihood: may
      reason: The object of kubernetes_manifest.bundle[1] has the same manifest.metadata.name, and may still be there.
      remedy: If it is the same object, move it to the new address.
      attributes: ['manifest["metadata"]["name"]']
      others: ['kubernetes_manifest.bundle[1]']
    - address: kubernetes_manifest.bundle[1]
      step: create
      kind: name_taken
      likelihood: may
      reason: The object of kubernetes_manifest.bundle[2] has the same manifest.metadata.name, and may still be there.
      remedy: If it is the same object, move it to the new address.
      attributes: ['manifest["metadata"]["name"]']
      others: ['kubernetes_manifest.bundle[2]']
    left_destroyed: ['kubernetes_manifest.bundle[0]', 'kubernetes_manifest.bundle[1]']
    may_be_left_destroyed: ['kubernetes_manifest.bundle[0]', 'kubernetes_manifest.bundle[1]']
    done:
    - {address: 'kubernetes_manifest.bundle[0]', step: destroy}
    - {address: 'kubernetes_manifest.bundle[1]', step: destroy}
    - {address: 'kubernetes_manifest.bundle[2]', step: destroy}
    - {address: kubernetes_manifest.limits, step: update}
    - {address: kubernetes_manifest.webhook, step: update}
    exact_order: true
  groups:
  - title: index_shift kubernetes_manifest.bundle[2]
    origins:
    - {kind: edit, file: bundle.yaml, line: 1, subject: bundle.yaml, after: 'apiVersion: v1', confidence: likely}
    roots: ['kubernetes_manifest.bundle[2]']
    resources: ['kubernetes_manifest.bundle[2]']
  - title: index_shift kubernetes_manifest.bundle[0]
    origins:
    - {kind: edit, file: bundle.yaml, line: 2, subject: bundle.yaml, after: 'kind: ServiceAccount', confidence: likely}
    - {kind: edit, file: bundle.yaml, line: 4, subject: bundle.yaml, after: 'name: runner', confidence: likely}
    - {kind: edit, file: bundle.yaml, line: 8, subject: bundle.yaml, after: 'kind: PersistentVolumeClaim', confidence: likely}
    - {kind: edit, file: bundle.yaml, line: 10, subject: bundle.yaml, after: 'name: artifacts', confidence: likely}
    roots: ['kubernetes_manifest.bundle[0]', 'kubernetes_manifest.bundle[1]']
    resources: ['kubernetes_manifest.bundle[0]', 'kubernetes_manifest.bundle[1]']
  - title: config kubernetes_manifest.webhook
    origins:
    - {kind: edit, file: secret.yaml, line: 7, subject: secret.yaml, after: (sensitive), confidence: likely}
    roots: [kubernetes_manifest.webhook]
    resources: [kubernetes_manifest.webhook]
  - title: drift kubernetes_manifest.limits
    roots: [kubernetes_manifest.limits]
    resources: [kubernetes_manifest.limits]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 2, replace: 2, delete: 1, forget: 0}
    groups:
    - {root: 'kubernetes_manifest.bundle[2]', cause: index_shift, data_lost: 1, destroyed: 1, changed: 1}
    - {root: 'kubernetes_manifest.bundle[0]', cause: index_shift, data_lost: 0, destroyed: 1, changed: 1}
    - {root: 'kubernetes_manifest.bundle[1]', cause: index_shift, data_lost: 0, destroyed: 1, changed: 1}
    - {root: kubernetes_manifest.limits, cause: drift, data_lost: 0, destroyed: 0, changed: 1}
    - {root: kubernetes_manifest.webhook, cause: config, data_lost: 0, destroyed: 0, changed: 1}
    drift:
    - address: kubernetes_manifest.limits
      paths: ['object["data"]["rate"]']
from_text:
- {'kubernetes_manifest.bundle[0]': 'index_shift likely kubernetes_manifest.bundle[0]'}
- {'kubernetes_manifest.bundle[1]': 'index_shift likely kubernetes_manifest.bundle[1]'}
- {'kubernetes_manifest.bundle[2]': 'index_shift certain kubernetes_manifest.bundle[2]'}
- {kubernetes_manifest.limits: drift likely kubernetes_manifest.limits}
- {kubernetes_manifest.webhook: config certain kubernetes_manifest.webhook}
fixes:
- marks: ['forget:kubernetes_manifest.bundle[0]', 'move:kubernetes_manifest.bundle[1]:kubernetes_manifest.bundle[0]', 'move:kubernetes_manifest.bundle[2]:kubernetes_manifest.bundle[1]']
  predicted: {kubernetes_manifest.limits: update, kubernetes_manifest.webhook: update}
  warnings: ['kubernetes_manifest.bundle[0] goes on existing, and costing, with nothing to manage it.']
- marks: ['ignore:kubernetes_manifest.limits:object.data']
  predicted: {'kubernetes_manifest.bundle[0]': replace, 'kubernetes_manifest.bundle[1]': replace, 'kubernetes_manifest.bundle[2]': delete, kubernetes_manifest.webhook: update}
  warnings: ['This ignores all of object["data"], though only object["data"]["rate"] differs.', 'Later edits of object["data"] will be ignored too.']
