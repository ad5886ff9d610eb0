title: Stay close to the cache
order: 40
tracks: [scheduling]
exams: {cka: workloads}
