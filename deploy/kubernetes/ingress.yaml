# For the cluster's default controller. It must pass WebSockets, and let them be
# idle for over 30 s. Sessions need not be sticky.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: mutorere
spec:
  tls:
    - hosts: [example.org]
      secretName: mutorere-tls
  rules:
    - host: example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: mutorere
                port: { name: http }
