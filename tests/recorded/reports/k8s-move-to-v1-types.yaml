report:
  format_version: '1.1'
  summary: {create: 3, update: 0, replace: 0, delete: 3, forget: 0}
  resources:
  - address: kubernetes_config_map.settings
    action: delete
    cause: removed
    confidence: certain
    explanation: kubernetes_config_map.settings is destroyed because its block is gone from the configuration.
    roots: [kubernetes_config_map.settings]
    chain:
    - {address: kubernetes_config_map.settings, kind: instance}
    suggestions:
    - title: 'Accept: the removal looks intended'
      marks: ['accept:kubernetes_config_map.settings']
      saves: 0
      quiets: 0
    - title: 'Forget it: stop managing it, and keep it'
      marks: ['forget:kubernetes_config_map.settings']
      warnings: ['kubernetes_config_map.settings goes on existing, and costing, with nothing to manage it.']
      saves: 1
      quiets: 1
  - address: kubernetes_config_map_v1.settings
    action: create
    cause: config
    confidence: certain
    explanation: kubernetes_config_map_v1.settings is created because it is new in the configuration.
    roots: [kubernetes_config_map_v1.settings]
    chain:
    - {address: kubernetes_config_map_v1.settings, file: main.tf, line: 49, expression: resource "kubernetes_config_map_v1" "settings", kind: instance}
    suggestions:
    - title: 'Accept: let it happen'
      marks: ['accept:kubernetes_config_map_v1.settings']
      saves: 0
      quiets: 0
  - address: kubernetes_deployment.web
    action: delete
    cause: removed
    confidence: certain
    explanation: kubernetes_deployment.web is destroyed because its block is gone from the configuration.
    roots: [kubernetes_deployment.web]
    chain:
    - {address: kubernetes_deployment.web, kind: instance}
    suggestions:
    - title: 'Accept: the removal looks intended'
      marks: ['accept:kubernetes_deployment.web']
      saves: 0
      quiets: 0
    - title: 'Forget it: stop managing it, and keep it'
      marks: ['forget:kubernetes_deployment.web']
      warnings: ['kubernetes_deployment.web goes on existing, and costing, with nothing to manage it.']
      saves: 1
      quiets: 1
  - address: kubernetes_deployment_v1.web
    action: create
    cause: config
    confidence: certain
    explanation: kubernetes_deployment_v1.web is created because it is new in the configuration.
    roots: [kubernetes_deployment_v1.web]
    chain:
    - {address: kubernetes_deployment_v1.web, file: main.tf, line: 7, expression: resource "kubernetes_deployment_v1" "web", kind: instance}
    suggestions:
    - title: 'Accept: let it happen'
      marks: ['accept:kubernetes_deployment_v1.web']
      saves: 0
      quiets: 0
  - address: kubernetes_persistent_volume_claim.uploads
    action: delete
    cause: removed
    confidence: certain
    explanation: kubernetes_persistent_volume_claim.uploads is destroyed because its block is gone from the configuration.
    holds_data: true
    roots: [kubernetes_persistent_volume_claim.uploads]
    chain:
    - {address: kubernetes_persistent_volume_claim.uploads, kind: instance}
    suggestions:
    - title: 'Accept: the removal looks intended'
      marks: ['accept:kubernetes_persistent_volume_claim.uploads']
      warnings: ['kubernetes_persistent_volume_claim.uploads holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
    - title: 'Forget it: stop managing it, and keep it'
      marks: ['forget:kubernetes_persistent_volume_claim.uploads']
      warnings: ['kubernetes_persistent_volume_claim.uploads goes on existing, and costing, with nothing to manage it.']
      saves: 1
      quiets: 1
  - address: kubernetes_persistent_volume_claim_v1.uploads
    action: create
    cause: config
    confidence: certain
    explanation: kubernetes_persistent_volume_claim_v1.uploads is created because it is new in the configuration.
    holds_data: true
    roots: [kubernetes_persistent_volume_claim_v1.uploads]
    chain:
    - {address: kubernetes_persistent_volume_claim_v1.uploads, file: main.tf, line: 32, expression: resource "kubernetes_persistent_volume_claim_v1" "uploads", kind: instance}
    suggestions:
    - title: 'Accept: let it happen'
      marks: ['accept:kubernetes_persistent_volume_claim_v1.uploads']
      saves: 0
      quiets: 0
  groups:
  - title: removed kubernetes_persistent_volume_claim.uploads
    roots: [kubernetes_persistent_volume_claim.uploads]
    resources: [kubernetes_persistent_volume_claim.uploads]
  - title: removed kubernetes_config_map.settings
    roots: [kubernetes_config_map.settings]
    resources: [kubernetes_config_map.settings]
  - title: removed kubernetes_deployment.web
    roots: [kubernetes_deployment.web]
    resources: [kubernetes_deployment.web]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 3, update: 0, replace: 0, delete: 3, forget: 0}
    groups:
    - {root: kubernetes_persistent_volume_claim.uploads, cause: removed, data_lost: 1, destroyed: 1, changed: 1}
    - {root: kubernetes_config_map.settings, cause: removed, data_lost: 0, destroyed: 1, changed: 1}
    - {root: kubernetes_deployment.web, cause: removed, data_lost: 0, destroyed: 1, changed: 1}
    - {root: kubernetes_config_map_v1.settings, cause: config, data_lost: 0, destroyed: 0, changed: 1}
    - {root: kubernetes_deployment_v1.web, cause: config, data_lost: 0, destroyed: 0, changed: 1}
    - {root: kubernetes_persistent_volume_claim_v1.uploads, cause: config, data_lost: 0, destroyed: 0, changed: 1}
from_text:
- {kubernetes_config_map.settings: removed certain kubernetes_config_map.settings}
- {kubernetes_config_map_v1.settings: config certain kubernetes_config_map_v1.settings}
- {kubernetes_deployment.web: removed certain kubernetes_deployment.web}
- {kubernetes_deployment_v1.web: config certain kubernetes_deployment_v1.web}
- {kubernetes_persistent_volume_claim.uploads: removed certain kubernetes_persistent_volume_claim.uploads}
- {kubernetes_persistent_volume_claim_v1.uploads: config certain kubernetes_persistent_volume_claim_v1.uploads}
fixes:
- marks: ['move:kubernetes_deployment.web:kubernetes_deployment_v1.web']
  refused: 'error: move:kubernetes_deployment.web:kubernetes_deployment_v1.web cannot be written: kubernetes_deployment_v1.web is of another type. Use reimport, or forget it and import the new address.'
- marks: ['forget:kubernetes_persistent_volume_claim.uploads']
  predicted: {kubernetes_config_map.settings: delete, kubernetes_config_map_v1.settings: create, kubernetes_deployment.web: delete, kubernetes_deployment_v1.web: create, kubernetes_persistent_volume_claim.uploads: forget, kubernetes_persistent_volume_claim_v1.uploads: create}
  warnings: ['kubernetes_persistent_volume_claim.uploads goes on existing, and costing, with nothing to manage it.']
