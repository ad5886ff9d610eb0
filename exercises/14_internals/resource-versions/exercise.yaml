title: Somebody else got there first
order: 20
unapplied: [settings.yaml]
