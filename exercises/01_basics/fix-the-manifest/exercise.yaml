title: Mend a manifest that is refused
order: 30
exams: {ckad: design}
