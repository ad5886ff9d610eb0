title: Whose field is it?
order: 30
unapplied: [deployment.yaml]
