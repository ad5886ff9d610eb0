title: Serve a page
order: 10
needs: [containers]
