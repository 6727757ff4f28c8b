# Explains the cluster of the first firing alert when Alertmanager's webhook posts to the listener.
apiVersion: triggers.tekton.dev/v1beta1
kind: Trigger
metadata:
  name: hcp-reconciler-alert
spec:
  interceptors:
    - ref:
        name: cel
      params:
        - name: filter
          value: >-
            header.canonical('Authorization') != '' &&
            header.canonical('Authorization').compareSecret('authorization', 'hcp-reconciler-trigger') &&
            has(body.alerts) &&
            body.alerts.exists(a, a.status == 'firing' && has(a.labels.target_cluster))
        # With its hub, so that a cluster of the same name on this one is never taken for it.
        - name: overlays
          value:
            - key: cluster
              expression: >-
                body.alerts
                .filter(a, a.status == 'firing' && has(a.labels.target_cluster))
                .map(a, a.labels.target_cluster + (has(a.labels.hub) ? '@' + a.labels.hub : ''))[0]
    - ref:
        name: cel
      params:
        # Triggers pastes the name into the TaskRun as text, so only a plain name may pass.
        - name: filter
          value: >-
            extensions.cluster.matches('^[a-z0-9-]{1,63}(/[a-z0-9.-]{1,253})?(@[A-Za-z0-9_./:@-]{1,253})?$')
  bindings:
    - name: cluster
      value: $(extensions.cluster)
  template:
    spec:
      params:
        - name: cluster
      resourcetemplates:
        - apiVersion: tekton.dev/v1
          kind: TaskRun
          metadata:
            generateName: hcp-explain-
          spec:
            taskRef:
              name: hcp-reconciler-explain
            serviceAccountName: hcp-reconciler-plan
            params:
              - name: image
                value: hcp-reconciler:0.2.0
              - {name: cluster, value: $(tt.params.cluster)}
              # If the job that alerts has --hub, give the same name as the param `hub`.
