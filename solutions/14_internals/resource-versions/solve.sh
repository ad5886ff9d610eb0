kubectl get configmap settings -o yaml |
  sed -e '/^  debug:/d' -e 's/^  connections: .*/  connections: "200"/' |
  kubectl replace -f -
