# The toleration is for NoExecute only, so this taint stops the next pod from coming back.
kubectl taint node worker-2 retiring=true:NoSchedule
