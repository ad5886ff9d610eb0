kubectl delete pod shop-a shop-b
