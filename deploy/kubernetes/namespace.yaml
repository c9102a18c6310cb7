apiVersion: v1
kind: Namespace
metadata:
  name: mutorere
  labels:
    pod-security.kubernetes.io/enforce: restricted
