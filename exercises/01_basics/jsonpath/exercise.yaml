title: Ask for exactly one field
order: 60
