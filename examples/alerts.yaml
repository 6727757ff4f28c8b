# Prometheus alerting rules for `--format prometheus`. With the Prometheus operator,
# put `groups` under the `spec` of a PrometheusRule. The times suit a job that runs
# at least every half hour.
groups:
  - name: hcp-reconciler
    rules:
      - alert: HcpReconcilerNotRunning
        expr: >-
          time() - hcp_reconciler_last_success_timestamp_seconds > 2 * 3600
          or absent(hcp_reconciler_last_success_timestamp_seconds)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: hcp-reconciler has not finished a run for two hours, or its metrics are gone
          description: Nothing is checking the fleet, and the other alerts rest on old data.

      - alert: HcpReconcilerGaveUp
        expr: hcp_reconciler_given_up_findings > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.target_cluster }} needs a person: {{ $labels.rule }}"
          description: The remedy was tried as often as is allowed, and did not cure it.

      # Symptoms are left out, so that one incident is one alert.
      - alert: HcpClusterHasErrors
        expr: hcp_reconciler_findings{severity="error", role="cause"} > 0
        for: 45m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.target_cluster }} is broken, or will be: {{ $labels.rule }}"
          description: The report has the evidence and the remedy.

      - alert: HcpClusterAtRisk
        expr: hcp_reconciler_findings{severity="warning", role="cause"} > 0
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.target_cluster }} is one failure from an outage: {{ $labels.rule }}"

      - alert: HcpClusterUnreadable
        expr: hcp_reconciler_cluster_status{status="incomplete"} == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.target_cluster }} could not be read in full, so some rules are not checked"
