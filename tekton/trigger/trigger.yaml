# Recovers one cluster's control plane when {"cluster": "NS/NAME"} is posted to the listener.
apiVersion: triggers.tekton.dev/v1beta1
kind: Trigger
metadata:
  name: hcp-reconciler-recover
spec:
  interceptors:
    - ref:
        name: cel
      params:
        # Triggers pastes the name into the PipelineRun as text, so only a plain name may pass.
        - name: filter
          value: >-
            header.canonical('Authorization') != '' &&
            header.canonical('Authorization').compareSecret('authorization', 'hcp-reconciler-trigger') &&
            has(body.cluster) &&
            body.cluster.matches('^[a-z0-9-]{1,63}/[a-z0-9.-]{1,253}$')
  bindings:
    - name: cluster
      value: $(body.cluster)
  template:
    spec:
      params:
        - name: cluster
      resourcetemplates:
        - apiVersion: tekton.dev/v1
          kind: PipelineRun
          metadata:
            generateName: hcp-recover-
          spec:
            pipelineRef:
              name: hcp-reconciler-remediate
            taskRunTemplate:
              serviceAccountName: hcp-reconciler-plan
              # Outside OpenShift, add podTemplate: {securityContext: {fsGroup: 65532}}
            taskRunSpecs:
              - pipelineTaskName: apply
                serviceAccountName: hcp-reconciler-apply
            params:
              - name: image
                value: hcp-reconciler:0.2.0
              - {name: apply, value: "true"}
              - {name: delete-unready, value: "true"}
              - {name: rule, value: recovery}
              - {name: cluster, value: $(tt.params.cluster)}
            workspaces:
              - name: report
                volumeClaimTemplate:
                  spec:
                    accessModes: [ReadWriteOnce]
                    resources:
                      requests:
                        storage: 1Gi
