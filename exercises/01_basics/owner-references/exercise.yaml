title: Who owns this pod?
order: 80
