apiVersion: batch/v1
kind: CronJob
metadata:
  name: hcp-reconciler
spec:
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 4
      parallelism: 4
      backoffLimit: null
      backoffLimitPerIndex: 2
      template:
        spec:
          containers:
            - name: hcp-reconciler
              env:
                # Must equal `completions`.
                - name: SHARDS
                  value: "4"
                - name: HCP_RECONCILER_STATE
                  value: null
                  valueFrom:
                    secretKeyRef:
                      name: hcp-reconciler
                      key: state
          volumes:
            - name: state
              persistentVolumeClaim: null
              emptyDir: {}
