report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 3, delete: 0, forget: 0}
  resources:
  - address: random_pet.role
    action: replace
    cause: config
    confidence: certain
    explanation: 'random_pet.role is replaced because prefix forces a new object: the configuration and the object have different values.'
    forcing: [prefix]
    changes:
    - {path: prefix, before: '"acme-east-shop-prod-role"', after: '"acme-east-shop-production-role"', forces: true}
    roots: [random_pet.role]
    origins:
    - {kind: edit, file: envs/prod.tfvars, line: 1, subject: stage, before: '"prod"', after: '"production"', confidence: likely}
    chain:
    - {address: random_pet.role, file: main.tf, line: 25, expression: '"${module.label.id}-role"', kind: attribute, attribute: prefix}
    suggestions:
    - title: Revert the edit at envs/prod.tfvars:1
      marks: ['revert:random_pet.role']
      warnings: ['The old text of envs/prod.tfvars:1 comes from the state, not from history.']
      saves: 3
      quiets: 3
    - title: 'Pin prefix: keep the value that it has, in this environment only'
      marks: ['edit:random_pet.role:here=pin:prefix']
      warnings: ['This reverts the change to prefix: the object stays as it is.']
      saves: 1
      quiets: 1
      environments:
      - {name: staging, basis: evaluated, destroys: 0, changes: 0, saves: 0, still_destroys: 0}
    - title: Ignore changes to prefix
      marks: ['ignore:random_pet.role:prefix']
      warnings: ['This hides a real change: the configuration says one thing for prefix, and the object stays as it is.']
      saves: 1
      quiets: 1
      environments:
      - {name: staging, basis: evaluated, destroys: 0, changes: 0, saves: 0, still_destroys: 0}
    - title: Set prefix in the state
      marks: ['set:random_pet.role:prefix']
      warnings: ['The state will claim the new prefix, though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Pin prefix: keep the value that it has'
      marks: ['pin:random_pet.role:prefix']
      warnings: ['main.tf is shared: the edit also reaches staging, and may do harm there. Plan there too before you merge it.', 'This reverts the change to prefix: the object stays as it is.']
      saves: 1
      quiets: 1
      environments:
      - {name: staging, may_harm: true, basis: worst_case, destroys: 1, changes: 0, saves: 0, still_destroys: 0}
    - title: 'Accept: let it happen'
      marks: ['accept:random_pet.role']
      saves: 0
      quiets: 0
  - address: module.assets.random_pet.this
    action: replace
    cause: config
    confidence: certain
    explanation: 'module.assets.random_pet.this is replaced because prefix forces a new object: the configuration and the object have different values.'
    forcing: [prefix]
    changes:
    - {path: prefix, before: '"acme-east-shop-prod-assets"', after: '"acme-east-shop-production-assets"', forces: true}
    roots: [module.assets.random_pet.this]
    origins:
    - {kind: edit, file: envs/prod.tfvars, line: 1, subject: stage, before: '"prod"', after: '"production"', confidence: likely}
    chain:
    - {address: module.assets.random_pet.this, file: modules/store/main.tf, line: 4, expression: var.name, kind: attribute, attribute: prefix}
    suggestions:
    - title: Revert the edit at envs/prod.tfvars:1
      marks: ['revert:random_pet.role']
      warnings: ['The old text of envs/prod.tfvars:1 comes from the state, not from history.']
      saves: 3
      quiets: 3
    - title: 'Pin prefix: keep the value that it has, in this environment only'
      marks: ['edit:module.assets.random_pet.this:here=pin:prefix']
      warnings: ['This reverts the change to prefix: the object stays as it is.']
      saves: 1
      quiets: 1
      environments:
      - {name: staging, basis: evaluated, destroys: 0, changes: 0, saves: 0, still_destroys: 0}
    - title: Ignore changes to prefix
      marks: ['ignore:module.assets.random_pet.this:prefix']
      warnings: ['This hides a real change: the configuration says one thing for prefix, and the object stays as it is.', 'The edit is in a module, and reaches every caller: module.assets and module.orders.']
      saves: 2
      quiets: 2
      environments:
      - {name: staging, basis: evaluated, destroys: 0, changes: 0, saves: 0, still_destroys: 0}
    - title: Set prefix in the state
      marks: ['set:module.assets.random_pet.this:prefix']
      warnings: ['The state will claim the new prefix, though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Pin prefix: keep the value that it has'
      marks: ['pin:module.assets.random_pet.this:prefix']
      warnings: ['main.tf is shared: the edit also reaches staging, and may do harm there. Plan there too before you merge it.', 'This reverts the change to prefix: the object stays as it is.']
      saves: 1
      quiets: 1
      environments:
      - {name: staging, may_harm: true, basis: worst_case, destroys: 1, changes: 0, saves: 0, still_destroys: 0}
    - title: 'Accept: let it happen'
      marks: ['accept:module.assets.random_pet.this']
      saves: 0
      quiets: 0
  - address: module.orders.random_pet.this
    action: replace
    cause: config
    confidence: certain
    explanation: 'module.orders.random_pet.this is replaced because prefix forces a new object: the configuration and the object have different values.'
    forcing: [prefix]
    changes:
    - {path: prefix, before: '"acme-east-shop-prod-orders"', after: '"acme-east-shop-production-orders"', forces: true}
    roots: [module.orders.random_pet.this]
    origins:
    - {kind: edit, file: envs/prod.tfvars, line: 1, subject: stage, before: '"prod"', after: '"production"', confidence: likely}
    chain:
    - {address: module.orders.random_pet.this, file: modules/store/main.tf, line: 4, expression: var.name, kind: attribute, attribute: prefix}
    suggestions:
    - title: Revert the edit at envs/prod.tfvars:1
      marks: ['revert:random_pet.role']
      warnings: ['The old text of envs/prod.tfvars:1 comes from the state, not from history.']
      saves: 3
      quiets: 3
    - title: 'Pin prefix: keep the value that it has, in this environment only'
      marks: ['edit:module.orders.random_pet.this:here=pin:prefix']
      warnings: ['This reverts the change to prefix: the object stays as it is.']
      saves: 1
      quiets: 1
      environments:
      - {name: staging, basis: evaluated, destroys: 0, changes: 0, saves: 0, still_destroys: 0}
    - title: Ignore changes to prefix
      marks: ['ignore:module.orders.random_pet.this:prefix']
      warnings: ['This hides a real change: the configuration says one thing for prefix, and the object stays as it is.', 'The edit is in a module, and reaches every caller: module.assets and module.orders.']
      saves: 2
      quiets: 2
      environments:
      - {name: staging, basis: evaluated, destroys: 0, changes: 0, saves: 0, still_destroys: 0}
    - title: Set prefix in the state
      marks: ['set:module.orders.random_pet.this:prefix']
      warnings: ['The state will claim the new prefix, though the real object does not have it.']
      saves: 1
      quiets: 1
    - title: 'Pin prefix: keep the value that it has'
      marks: ['pin:module.orders.random_pet.this:prefix']
      warnings: ['main.tf is shared: the edit also reaches staging, and may do harm there. Plan there too before you merge it.', 'This reverts the change to prefix: the object stays as it is.']
      saves: 1
      quiets: 1
      environments:
      - {name: staging, may_harm: true, basis: worst_case, destroys: 1, changes: 0, saves: 0, still_destroys: 0}
    - title: 'Accept: let it happen'
      marks: ['accept:module.orders.random_pet.this']
      saves: 0
      quiets: 0
  apply: {source: forecast, exact_order: true}
  groups:
  - title: stage "prod" → "production"
    origins:
    - {kind: edit, file: envs/prod.tfvars, line: 1, subject: stage, before: '"prod"', after: '"production"', confidence: likely}
    roots: [random_pet.role, module.assets.random_pet.this, module.orders.random_pet.this]
    resources: [module.assets.random_pet.this, module.orders.random_pet.this, random_pet.role]
  plans:
  - inputs: {plan: plan.json, config: config, state: terraform.tfstate}
    engine: terraform 1.15.5
    var_files: [envs/prod.tfvars]
    summary: {create: 0, update: 0, replace: 3, delete: 0, forget: 0}
    groups:
    - {root: random_pet.role, cause: config, data_lost: 0, destroyed: 1, changed: 1}
    - {root: module.assets.random_pet.this, cause: config, data_lost: 0, destroyed: 1, changed: 1}
    - {root: module.orders.random_pet.this, cause: config, data_lost: 0, destroyed: 1, changed: 1}
from_text:
- {random_pet.role: config certain random_pet.role}
- {module.assets.random_pet.this: config certain module.assets.random_pet.this}
- {module.orders.random_pet.this: config certain module.orders.random_pet.this}
fixes:
- marks: ['pin:module.assets.random_pet.this:prefix']
  predicted: {module.orders.random_pet.this: replace, random_pet.role: replace}
  warnings: ['main.tf is shared: the edit also reaches staging, and may do harm there. Plan there too before you merge it.', 'This reverts the change to prefix: the object stays as it is.']
