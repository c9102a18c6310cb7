# The admin port is left out on purpose. Prometheus scrapes each pod.
apiVersion: v1
kind: Service
metadata:
  name: mutorere
spec:
  ports:
    - { name: http, port: 80, targetPort: http }
