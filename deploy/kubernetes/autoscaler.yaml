apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: mutorere
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: mutorere }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
    # Idle sockets cost memory and little CPU. This is about 8,000 of them, so a
    # pod is added well before MUTORERE_MAX_SOCKETS turns anyone away.
    - type: Resource
      resource:
        name: memory
        target: { type: AverageValue, averageValue: 200Mi }
  behavior:
    # Each pod that goes makes its players reconnect.
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - { type: Pods, value: 1, periodSeconds: 120 }
