global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # The dashboard and the alerts look for this name.
  - job_name: mutorere
    static_configs:
      - targets: ["node1:8081", "node2:8081"]
