report:
  format_version: '1.2'
  summary: {create: 0, update: 0, replace: 1, delete: 0, forget: 0}
  resources:
  - address: azurerm_role_assignment.reader
    action: replace
    cause: upstream
    confidence: likely
    explanation: azurerm_role_assignment.reader is replaced because a change upstream reaches its scope.
    to_settle: 'Give the whole plan as the engine wrote it: best the saved plan, or its JSON.'
    forcing: [scope]
    changes:
    - {path: scope, before: '"/subscriptions/0000/resourceGroups/tern"', after: (known after apply), forces: true}
    chain:
    - {address: azurerm_role_assignment.reader, kind: attribute, attribute: scope}
    suggestions:
    - title: Fix what scope reads, which is not in this text
      steps: ['If a data source gives the value, remove the depends_on from that data source, or from its module. If it has none, it waits for a changing resource that it refers to. Pass that value through a local.', 'If the resource that it refers to is replaced or created, fix that first. This change only follows.', 'The whole plan shows which it is. Run: terraform plan -out=tfplan && tftriage tfplan']
      saves: 0
      quiets: 0
    - title: Ignore changes to scope here only
      marks: ['ignore:azurerm_role_assignment.reader:scope']
      warnings: [Later edits of scope will be ignored too.]
      lines: ['# In resource "azurerm_role_assignment" "reader":', 'lifecycle {', '  ignore_changes = [scope]', '}']
      saves: 1
      quiets: 1
  apply:
    source: forecast
    notes:
    - {address: azurerm_role_assignment.reader, kind: unchecked, text: 'This input leaves out the objects that do not change, and one may be in the way. Give --state.'}
    exact_order: true
  groups:
  - title: upstream azurerm_role_assignment.reader
    roots: [azurerm_role_assignment.reader]
    resources: [azurerm_role_assignment.reader]
  plans:
  - inputs: {plan: plan.txt}
    engine: terraform
    partial: true
    gaps: [cut]
    summary: {create: 0, update: 0, replace: 1, delete: 0, forget: 0}
    groups:
    - {root: azurerm_role_assignment.reader, cause: upstream, data_lost: 0, destroyed: 1, changed: 1}
  warnings: ['plan.txt is partial: it has no Plan: line, so changes may be missing.', 'The heading of azurerm_role_assignment.reader is missing, so its module, its index and any reason such as a taint are not known.']
