title: Teach the API a new kind
order: 40
exams: {cka: architecture, ckad: configuration}
unapplied: [nightly.yaml]
