kubectl create configmap database --from-literal=host=db.internal
