kubectl apply -k production
