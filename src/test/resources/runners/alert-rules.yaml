# For `promtool test rules`. A value a minute, and a run every other minute.
rule_files: [../../../../examples/alerts.yaml]
evaluation_interval: 30s
tests:
  - name: The job's silence pages within 15 minutes of its last run, and one missed run does not
    interval: 1m
    input_series:
      # It misses the run of minute 4, and stops after that of minute 20.
      - series: hcp_reconciler_last_success_timestamp_seconds{job="hcp-reconciler"}
        values: 0 0 120 120 120 120 360 360 480 480 600 600 720 720 840 840 960 960 1080 1080 1200+0x30
    promql_expr_test:
      - expr: max_over_time(ALERTS{alertname="HcpReconcilerNotRunning"}[24m])
        eval_time: 24m
        exp_samples: []
    alert_rule_test:
      - eval_time: 33m
        alertname: HcpReconcilerNotRunning
        exp_alerts:
          - exp_labels: {severity: critical, job: hcp-reconciler}
            exp_annotations: &silent
              summary: hcp-reconciler has stopped finishing its runs, or its metrics are gone
              description: Nothing is checking the fleet, and the other alerts rest on old data.

  - name: So does a gateway that is lost, even if its series are never marked stale
    interval: 1m
    input_series:
      - series: hcp_reconciler_last_success_timestamp_seconds{job="hcp-reconciler"}
        values: 0 0 120
    alert_rule_test:
      - eval_time: 16m
        alertname: HcpReconcilerNotRunning
        exp_alerts:
          - {exp_labels: {severity: critical}, exp_annotations: *silent}

  - name: A cluster that is down pages at once, stays paged while unseen, and resolves when back
    interval: 1m
    input_series:
      - series: hcp_reconciler_cluster_health{job="hcp-reconciler",hub="east",target_cluster="a/shop",management="https://hub",health="down"}
        values: _ _ 1 1 stale
      - series: hcp_reconciler_cluster_health{job="hcp-reconciler",hub="east",target_cluster="a/shop",management="https://hub",health="unknown"}
        values: _ _ _ _ 1+0x9 stale
      - series: hcp_reconciler_cluster_health{job="hcp-reconciler",hub="east",target_cluster="a/never-down",management="https://hub",health="unknown"}
        values: 1+0x20
    alert_rule_test:
      - {eval_time: 1m, alertname: HcpClusterDown, exp_alerts: []}
      - eval_time: 2m
        alertname: HcpClusterDown
        exp_alerts: &down
          - exp_labels: {severity: critical, hub: east, target_cluster: a/shop}
            exp_annotations:
              summary: a/shop is down
              description: "`hcp-reconciler explain a/shop` names the cause and the remedy."
      - {eval_time: 13m, alertname: HcpClusterDown, exp_alerts: *down}
      - {eval_time: 14m, alertname: HcpClusterDown, exp_alerts: []}

  - name: The rules page only for a job whose own alerts do not get through
    interval: 1m
    input_series:
      - {series: 'hcp_reconciler_alertmanagers{job="east",state="reached"}', values: 0+0x60}
      - {series: 'hcp_reconciler_alertmanagers{job="east",state="failed"}', values: 1+0x60}
      - {series: 'hcp_reconciler_alertmanagers{job="west",state="reached"}', values: 1+0x60}
      - {series: 'hcp_reconciler_alertmanagers{job="west",state="failed"}', values: 0+0x60}
      - {series: 'hcp_reconciler_cluster_health{job="east",hub="east",target_cluster="a/shop",health="down"}', values: 1+0x60}
      - {series: 'hcp_reconciler_cluster_health{job="west",hub="west",target_cluster="a/shop",health="down"}', values: 1+0x60}
      - {series: 'hcp_reconciler_hub_unreadable{job="east",hub="north"}', values: 1+0x60}
      - {series: 'hcp_reconciler_hub_unreadable{job="west",hub="south"}', values: 1+0x60}
      - {series: 'hcp_reconciler_findings{job="east",hub="east",target_cluster="a/shop",rule="r",severity="error",role="cause"}', values: 1+0x60}
      - {series: 'hcp_reconciler_findings{job="east",hub="east",target_cluster="a/blog",rule="r",severity="error",role="cause"}', values: 1+0x60}
      - {series: 'hcp_reconciler_findings{job="east",hub="east",target_cluster="a/blog",rule="s",severity="error",role="symptom"}', values: 1+0x60}
      - {series: 'hcp_reconciler_findings{job="west",hub="west",target_cluster="a/blog",rule="r",severity="error",role="cause"}', values: 1+0x60}
    promql_expr_test:
      - expr: count by (alertname, hub, target_cluster) (ALERTS{alertstate="firing",alertname!="HcpReconcilerNotRunning"})
        eval_time: 50m
        exp_samples:
          - {labels: '{alertname="HcpReconcilerCannotAlert"}', value: 1}
          - {labels: '{alertname="HcpClusterDown",hub="east",target_cluster="a/shop"}', value: 1}
          - {labels: '{alertname="HcpHubUnreadable",hub="north"}', value: 1}
          - {labels: '{alertname="HcpClusterHasErrors",hub="east",target_cluster="a/blog"}', value: 1}

  - name: Lesser troubles wait, and a remedy that was given up does not
    interval: 1m
    input_series:
      - {series: 'hcp_reconciler_given_up_findings{target_cluster="a/shop",rule="r"}', values: 1+0x400}
      - {series: 'hcp_reconciler_cluster_status{target_cluster="a/dark",status="incomplete"}', values: 1+0x400}
      - {series: 'hcp_reconciler_findings{target_cluster="a/blog",rule="r",severity="warning",role="cause"}', values: 1+0x400}
    promql_expr_test:
      - expr: &firing count by (alertname) (ALERTS{alertstate="firing",alertname!="HcpReconcilerNotRunning"})
        eval_time: 1m
        exp_samples:
          - {labels: '{alertname="HcpReconcilerGaveUp"}', value: 1}
      - expr: *firing
        eval_time: 361m
        exp_samples:
          - {labels: '{alertname="HcpReconcilerGaveUp"}', value: 1}
          - {labels: '{alertname="HcpClusterUnreadable"}', value: 1}
          - {labels: '{alertname="HcpClusterAtRisk"}', value: 1}
