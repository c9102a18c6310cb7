apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: mutorere
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: mutorere
