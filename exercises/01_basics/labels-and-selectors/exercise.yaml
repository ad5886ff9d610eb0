title: Pick pods by their labels
order: 40
