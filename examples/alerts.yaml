# The rules of jobs/components/monitoring, as a file for a Prometheus without the operator.
# The times suit a job that runs every two minutes.
groups:
  - name: hcp-reconciler
    interval: 30s
    rules:
      - alert: HcpReconcilerNotRunning
        expr: >-
          time() - hcp_reconciler_last_success_timestamp_seconds > 300
          or absent(hcp_reconciler_last_success_timestamp_seconds)
        for: 7m
        labels: {severity: critical}
        annotations:
          summary: hcp-reconciler has stopped finishing its runs, or its metrics are gone
          description: Nothing is checking the fleet, and the other alerts rest on old data.

      - alert: HcpReconcilerCannotAlert
        expr: hcp_reconciler_alertmanagers{state="failed"} > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: An Alertmanager does not take hcp-reconciler's alerts
          description: The job's log says why.

      # Only the end of an apply has this metric, and a long one pushes without it on the way.
      - alert: HcpReconcilerGaveUp
        expr: max_over_time(hcp_reconciler_given_up_findings[15m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.target_cluster }} needs a person: {{ $labels.rule }}"
          description: The remedy was tried as often as is allowed, and did not cure it.

      - alert: HcpClusterUnreadable
        expr: hcp_reconciler_cluster_status{status="incomplete"} == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.target_cluster }} could not be read in full, so some rules are not checked"

      # The rules below stand in for the job's own alerts, and are silent while those get through.

      # A cluster that was down and can no longer be seen is not cured.
      - alert: HcpClusterDown
        expr: >-
          max by (target_cluster, hub, folder) (
            (
              hcp_reconciler_cluster_health{health="down"}
              or (
                hcp_reconciler_cluster_health{health="unknown"}
                and on (target_cluster, hub, folder) ALERTS{alertname="HcpClusterDown"}
              )
            )
            unless ignoring (target_cluster, hub, management, folder, health, state)
            hcp_reconciler_alertmanagers{state="reached"} > 0
          )
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.target_cluster }} is down"
          description: "`hcp-reconciler explain {{ $labels.target_cluster }}` names the cause and the remedy."

      - alert: HcpHubUnreadable
        expr: >-
          hcp_reconciler_hub_unreadable
          unless ignoring (hub, state) hcp_reconciler_alertmanagers{state="reached"} > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "The hub {{ $labels.hub }} cannot be read, so its clusters go unchecked"

      # Symptoms are left out, so that one cause is one alert.
      - alert: HcpClusterHasErrors
        expr: >-
          hcp_reconciler_findings{severity="error", role="cause"}
          unless on (target_cluster, hub, folder) hcp_reconciler_cluster_health{health="down"}
          unless ignoring (target_cluster, hub, management, folder, rule, severity, role, state)
          hcp_reconciler_alertmanagers{state="reached"} > 0
        for: 45m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.target_cluster }} is broken, or will be: {{ $labels.rule }}"
          description: The report has the evidence and the remedy.

      - alert: HcpClusterAtRisk
        expr: >-
          hcp_reconciler_findings{severity="warning", role="cause"}
          unless ignoring (target_cluster, hub, management, folder, rule, severity, role, state)
          hcp_reconciler_alertmanagers{state="reached"} > 0
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.target_cluster }} is one failure from an outage: {{ $labels.rule }}"
