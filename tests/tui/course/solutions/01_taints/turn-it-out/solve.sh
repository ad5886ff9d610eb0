kubectl taint node worker-1 closed=yes:NoExecute
