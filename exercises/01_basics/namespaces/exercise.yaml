title: The same name in two places
order: 50
