title: Deleted, but still here
order: 60
exams: {cka: troubleshooting}
