apiVersion: apps/v1
kind: Deployment
metadata:
  name: mutorere
spec:
  # No replicas here, or each apply would overrule the autoscaler.
  minReadySeconds: 5
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8081"
    spec:
      automountServiceAccountToken: false
      # They would add variables that begin with MUTORERE_.
      enableServiceLinks: false
      # A node exits within 10 s of its drain delay.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: mutorere
      containers:
        - name: mutorere
          image: mutorere
          ports:
            - { name: http, containerPort: 8080 }
            - { name: admin, containerPort: 8081 }
          envFrom:
            - configMapRef:
                name: mutorere
          env:
            - name: MUTORERE_REDIS
              valueFrom:
                secretKeyRef: { name: mutorere-redis, key: url }
            - name: GOMEMLIMIT
              value: 900MiB
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          # Not /readyz: a restart does not mend Redis, and would drop the matches
          # that this node could write back to it.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            # No CPU limit, because throttling delays moves.
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
