title: Release without closing the shop
order: 20
exams: {cka: workloads, ckad: deployment}
