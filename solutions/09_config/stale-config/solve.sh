kubectl rollout restart deployment till
