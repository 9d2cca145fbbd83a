report:
  format_version: '1.2'
  summary: {create: 0, update: 3, replace: 2, delete: 0, forget: 0}
  resources:
  - address: vault_approle_auth_backend_role.ci
    action: update
    cause: drift
    confidence: certain
    explanation: 'vault_approle_auth_backend_role.ci is updated because token_policies and token_ttl change: it was changed outside Terraform, and the plan puts it back.'
    changes:
    - {path: token_policies, before: '["oncall", "reader"]', after: '["reader"]'}
    - {path: token_ttl, before: '3600', after: '600'}
    roots: [vault_approle_auth_backend_role.ci]
    chain:
    - {address: vault_approle_auth_backend_role.ci, file: main.tf, line: 50, expression: '[vault_policy.reader.name]', kind: attribute, attribute: token_policies}
    suggestions:
    - title: 'Accept: put it back'
      marks: ['accept:vault_approle_auth_backend_role.ci']
      saves: 0
      quiets: 0
    - title: 'Pin token_policies and token_ttl: keep the outside change'
      marks: ['pin:vault_approle_auth_backend_role.ci:token_policies', 'pin:vault_approle_auth_backend_role.ci:token_ttl']
      warnings: [This adopts the outside change to token_policies. Check that it was meant., This adopts the outside change to token_ttl. Check that it was meant.]
      saves: 0
      quiets: 1
    - title: Ignore changes to token_policies and token_ttl
      marks: ['ignore:vault_approle_auth_backend_role.ci:token_policies', 'ignore:vault_approle_auth_backend_role.ci:token_ttl']
      warnings: [Later edits of token_policies will be ignored too., Later edits of token_ttl will be ignored too.]
      saves: 0
      quiets: 1
  - address: vault_kv_secret_v2.smtp
    action: replace
    cause: upstream
    confidence: certain
    explanation: vault_kv_secret_v2.smtp is replaced because the update of vault_mount.kv reaches its mount.
    holds_data: true
    loses_data: true
    forcing: [mount]
    changes:
    - {path: mount, before: '"apps"', after: '"services"', forces: true}
    roots: [vault_mount.kv]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.mount.default, before: '"apps"', after: '"services"', confidence: likely}
    chain:
    - {address: vault_kv_secret_v2.smtp, file: main.tf, line: 17, expression: vault_mount.kv.path, kind: attribute, attribute: mount}
    - {address: vault_mount.kv, file: main.tf, line: 11, expression: var.mount, kind: attribute, attribute: path}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:vault_kv_secret_v2.smtp']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 1
      quiets: 3
    - title: 'Pin path: keep the value that it has'
      marks: ['pin:vault_mount.kv:path']
      warnings: ['This reverts the change to path: the object stays as it is.']
      saves: 1
      quiets: 3
    - title: Ignore changes to path
      marks: ['ignore:vault_mount.kv:path']
      warnings: ['This hides a real change: the configuration says one thing for path, and the object stays as it is.']
      saves: 1
      quiets: 3
    - title: Ignore changes to mount here only
      marks: ['ignore:vault_kv_secret_v2.smtp:mount']
      warnings: [Later edits of mount will be ignored too.]
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:vault_mount.kv']
      warnings: [This also loses the data of vault_kv_secret_v2.smtp. Take a backup first.]
      saves: 0
      quiets: 0
  - address: vault_mount.kv
    action: update
    cause: config
    confidence: certain
    explanation: 'vault_mount.kv is updated because path changes: the configuration and the object have different values.'
    holds_data: true
    changes:
    - {path: path, before: '"apps"', after: '"services"'}
    roots: [vault_mount.kv]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.mount.default, before: '"apps"', after: '"services"', confidence: likely}
    chain:
    - {address: vault_mount.kv, file: main.tf, line: 11, expression: var.mount, kind: attribute, attribute: path}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:vault_kv_secret_v2.smtp']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 1
      quiets: 3
    - title: 'Pin path: keep the value that it has'
      marks: ['pin:vault_mount.kv:path']
      warnings: ['This reverts the change to path: the object stays as it is.']
      saves: 1
      quiets: 3
    - title: Ignore changes to path
      marks: ['ignore:vault_mount.kv:path']
      warnings: ['This hides a real change: the configuration says one thing for path, and the object stays as it is.']
      saves: 1
      quiets: 3
    - title: 'Accept: let it happen'
      marks: ['accept:vault_mount.kv']
      warnings: [This also loses the data of vault_kv_secret_v2.smtp. Take a backup first.]
      saves: 0
      quiets: 0
  - address: vault_policy.reader
    action: update
    cause: upstream
    confidence: certain
    explanation: vault_policy.reader is updated because the update of vault_mount.kv reaches its policy.
    changes:
    - {path: policy, before: '"path \"apps/data/*\" {\n  capabilities = [\"read\"]\n}\n"', after: '"path \"services/data/*\" {\n  capabilities = [\"read\"]\n}\n"'}
    roots: [vault_mount.kv]
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.mount.default, before: '"apps"', after: '"services"', confidence: likely}
    chain:
    - {address: vault_policy.reader, file: main.tf, line: 24, expression: "<<-EOT\n    path \"${vault_mount.kv.path}/data/*\" {\n      capabilities = [\"read\"]\n    }\n  EOT", kind: attribute, attribute: policy}
    - {address: vault_mount.kv, file: main.tf, line: 11, expression: var.mount, kind: attribute, attribute: path}
    suggestions:
    - title: Revert the edit at main.tf:2
      marks: ['revert:vault_kv_secret_v2.smtp']
      warnings: ['The old text of main.tf:2 comes from the state, not from history.']
      saves: 1
      quiets: 3
    - title: 'Pin path: keep the value that it has'
      marks: ['pin:vault_mount.kv:path']
      warnings: ['This reverts the change to path: the object stays as it is.']
      saves: 1
      quiets: 3
    - title: Ignore changes to path
      marks: ['ignore:vault_mount.kv:path']
      warnings: ['This hides a real change: the configuration says one thing for path, and the object stays as it is.']
      saves: 1
      quiets: 3
    - title: Ignore changes to policy here only
      marks: ['ignore:vault_policy.reader:policy']
      warnings: [Later edits of policy will be ignored too.]
      saves: 0
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:vault_mount.kv']
      warnings: [This also loses the data of vault_kv_secret_v2.smtp. Take a backup first.]
      saves: 0
      quiets: 0
  - address: vault_transit_secret_backend_key.cards
    action: replace
    cause: config
    confidence: certain
    explanation: 'vault_transit_secret_backend_key.cards is replaced because type forces a new object: the configuration and the object have different values.'
    holds_data: true
    loses_data: true
    forcing: [type]
    changes:
    - {path: type, before: '"aes256-gcm96"', after: '"chacha20-poly1305"', forces: true}
    roots: [vault_transit_secret_backend_key.cards]
    origins:
    - {kind: edit, file: main.tf, line: 39, subject: vault_transit_secret_backend_key.cards.type, before: '"aes256-gcm96"', after: '"chacha20-poly1305"', confidence: likely}
    chain:
    - {address: vault_transit_secret_backend_key.cards, file: main.tf, line: 39, expression: '"chacha20-poly1305"', kind: attribute, attribute: type}
    suggestions:
    - title: Revert the edit at main.tf:39
      marks: ['revert:vault_transit_secret_backend_key.cards']
      warnings: ['The old text of main.tf:39 comes from the state, not from history.']
      saves: 1
      quiets: 1
    - title: 'Pin type: keep the value that it has'
      marks: ['pin:vault_transit_secret_backend_key.cards:type']
      warnings: ['This reverts the change to type: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to type
      marks: ['ignore:vault_transit_secret_backend_key.cards:type']
      warnings: ['This hides a real change: the configuration says one thing for type, and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:vault_transit_secret_backend_key.cards']
      warnings: ['vault_transit_secret_backend_key.cards holds data, which is lost. Take a backup first.']
      saves: 0
      quiets: 0
  apply:
    source: forecast
    notes:
    - {address: vault_kv_secret_v2.smtp, kind: unchecked, text: tftriage has no rules on what can stop the destroy of this type.}
    - {address: vault_transit_secret_backend_key.cards, kind: unchecked, text: tftriage has no rules on what can stop the destroy of this type.}
    exact_order: true
  groups:
  - title: config vault_mount.kv
    origins:
    - {kind: edit, file: main.tf, line: 2, subject: var.mount.default, before: '"apps"', after: '"services"', confidence: likely}
    roots: [vault_mount.kv]
    resources: [vault_kv_secret_v2.smtp, vault_mount.kv, vault_policy.reader]
  - title: config vault_transit_secret_backend_key.cards
    origins:
    - {kind: edit, file: main.tf, line: 39, subject: vault_transit_secret_backend_key.cards.type, before: '"aes256-gcm96"', after: '"chacha20-poly1305"', confidence: likely}
    roots: [vault_transit_secret_backend_key.cards]
    resources: [vault_transit_secret_backend_key.cards]
  - title: drift vault_approle_auth_backend_role.ci
    roots: [vault_approle_auth_backend_role.ci]
    resources: [vault_approle_auth_backend_role.ci]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    summary: {create: 0, update: 3, replace: 2, delete: 0, forget: 0}
    groups:
    - {root: vault_mount.kv, cause: config, data_lost: 1, destroyed: 1, changed: 3}
    - {root: vault_transit_secret_backend_key.cards, cause: config, data_lost: 1, destroyed: 1, changed: 1}
    - {root: vault_approle_auth_backend_role.ci, cause: drift, data_lost: 0, destroyed: 0, changed: 1}
    drift:
    - address: vault_approle_auth_backend_role.ci
      paths: [token_policies, token_ttl]
from_text:
- {vault_approle_auth_backend_role.ci: drift likely vault_approle_auth_backend_role.ci}
- {vault_kv_secret_v2.smtp: upstream certain vault_mount.kv}
- {vault_mount.kv: config certain vault_mount.kv}
- {vault_policy.reader: upstream certain vault_mount.kv}
- {vault_transit_secret_backend_key.cards: config certain vault_transit_secret_backend_key.cards}
fixes:
- marks: ['pin:vault_mount.kv:path']
  predicted: {vault_approle_auth_backend_role.ci: update, vault_transit_secret_backend_key.cards: replace}
  warnings: ['This reverts the change to path: the object stays as it is.']
- marks: ['pin:vault_transit_secret_backend_key.cards:type', 'pin:vault_approle_auth_backend_role.ci:token_ttl', 'pin:vault_approle_auth_backend_role.ci:token_policies']
  predicted: {vault_kv_secret_v2.smtp: replace, vault_mount.kv: update, vault_policy.reader: update}
  warnings: ['This reverts the change to type: the object stays as it is.', This adopts the outside change to token_ttl. Check that it was meant., This adopts the outside change to token_policies. Check that it was meant.]
- marks: ['ignore:vault_kv_secret_v2.smtp:mount']
  predicted: {vault_approle_auth_backend_role.ci: update, vault_mount.kv: update, vault_policy.reader: update, vault_transit_secret_backend_key.cards: replace}
  warnings: [Later edits of mount will be ignored too.]
