# Set the image, the address and the proxies here. See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: mutorere

resources:
  - namespace.yaml
  - deployment.yaml
  - service.yaml
  - ingress.yaml
  - disruption-budget.yaml
  - autoscaler.yaml
  - network-policy.yaml

labels:
  - pairs:
      app.kubernetes.io/name: mutorere
    includeSelectors: true

images:
  - name: mutorere
    newName: registry.example.org/mutorere
    newTag: v1.0.0

# A change here renames the ConfigMap, which starts a rolling update.
configMapGenerator:
  - name: mutorere
    literals:
      - MUTORERE_PUBLIC_URL=https://example.org/
      # The network of your ingress controller's pods.
      - MUTORERE_TRUSTED_PROXIES=10.0.0.0/8
      - MUTORERE_ADMIN_ADDR=:8081
      # Time for the ingress controller to hear that a pod is going.
      - MUTORERE_DRAIN_DELAY=10s
      - MUTORERE_LOG_FORMAT=json
      # Within the memory limit, and beyond where the autoscaler adds a pod.
      - MUTORERE_MAX_SOCKETS=20000
