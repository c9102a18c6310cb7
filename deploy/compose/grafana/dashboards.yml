apiVersion: 1
providers:
  - name: mutorere
    type: file
    options:
      path: /etc/grafana/dashboards
