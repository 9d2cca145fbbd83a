report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 1, delete: 0, forget: 0}
  resources:
  - address: hcloud_server.edge-1
    action: replace
    cause: config
    confidence: likely
    explanation: 'hcloud_server.edge-1 is replaced because user_data forces a new object: the configuration and the object have different values.'
    to_settle: 'Give the whole plan as the engine wrote it: best the saved plan, or its JSON.'
    downtime: true
    forcing: [user_data]
    changes:
    - {path: user_data, before: '"q9VnT0c1mYb7Jr2kLw8dXs4PaEo="', after: '"Hh3uZf6RgN5iCv0tBy1eMk7WjDs="', forces: true}
    roots: [hcloud_server.edge-1]
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: hcloud_server.edge-1.user_data, after: '"boot.yaml"', confidence: likely}
    chain:
    - {address: hcloud_server.edge-1, file: main.tf, line: 3, expression: file("boot.yaml"), kind: attribute, attribute: user_data}
    suggestions:
    - title: 'Pin user_data: keep the value that it has'
      marks: ['pin:hcloud_server.edge-1:user_data']
      warnings: ['This reverts the change to user_data: the object stays as it is.']
      saves: 1
      quiets: 1
    - title: Ignore changes to user_data
      marks: ['ignore:hcloud_server.edge-1:user_data']
      warnings: ['This hides a real change: the configuration says one thing for user_data, and the object stays as it is.']
      saves: 1
      quiets: 1
    - title: 'Accept: let it happen'
      marks: ['accept:hcloud_server.edge-1']
      saves: 0
      quiets: 0
  apply:
    source: forecast
    notes:
    - {address: hcloud_server.edge-1, kind: unchecked, text: tftriage has no rules on what can stop the destroy of this type.}
    exact_order: true
  groups:
  - title: config hcloud_server.edge-1
    origins:
    - {kind: edit, file: main.tf, line: 3, subject: hcloud_server.edge-1.user_data, after: '"boot.yaml"', confidence: likely}
    roots: [hcloud_server.edge-1]
    resources: [hcloud_server.edge-1]
  plans:
  - inputs: {plan: plan.txt, config: config}
    engine: terraform
    partial: true
    gaps: [cut]
    summary: {create: 0, update: 0, replace: 1, delete: 0, forget: 0}
    groups:
    - {root: hcloud_server.edge-1, cause: config, data_lost: 0, destroyed: 1, changed: 1}
  warnings: ['plan.txt is partial: it has no Plan: line, so changes may be missing.', 'Values of hcloud_server.edge-1 are blotted out or have lost their quotes, so old and new cannot be compared.']
