title: Write a controller
order: 60
