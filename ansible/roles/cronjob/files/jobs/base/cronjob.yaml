apiVersion: batch/v1
kind: CronJob
metadata:
  name: hcp-reconciler
spec:
  # Often enough that a cluster which goes down pages within five minutes.
  schedule: "*/2 * * * *"
  # Forbid would wait for good: a Job does not end while its pod is Terminating on a dead node.
  # The state's lock lets one run work at a time, and a pod that never starts does not take it.
  concurrencyPolicy: Allow
  startingDeadlineSeconds: 300
  # The pods' logs hold the findings.
  successfulJobsHistoryLimit: 3
  failedJobsHistoryLimit: 3
  jobTemplate:
    spec:
      activeDeadlineSeconds: 600
      backoffLimit: 2
      podFailurePolicy:
        rules:
          # A drained or preempted pod is no failure of ours. Its successor resumes the run.
          - action: Ignore
            onPodConditions:
              - type: DisruptionTarget
                status: "True"
          # Findings, bad input and unreadable clusters would be the same again. Exit 4 is retried.
          - action: FailJob
            onExitCodes:
              containerName: hcp-reconciler
              operator: In
              values: [1, 2, 3]
      template:
        spec:
          serviceAccountName: hcp-reconciler
          restartPolicy: Never
          enableServiceLinks: false
          # No runAsUser: OpenShift assigns one, and elsewhere the image's own applies.
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: hcp-reconciler
              image: hcp-reconciler:0.2.0
              args:
                - plan
                - --config=/etc/hcp-reconciler/config.yaml
                - --out=/var/lib/hcp-reconciler/report
                - --result-configmap=hcp-reconciler-result
                - --skip-if-locked
              env:
                - name: HCP_RECONCILER_STATE
                  value: /var/lib/hcp-reconciler/state
                - name: JAVA_OPTS
                  value: -Xmx256m
                - name: HCP_RECONCILER_WEBHOOK
                  valueFrom:
                    secretKeyRef:
                      name: hcp-reconciler
                      key: webhook
                      optional: true
                - name: HCP_RECONCILER_ALERTMANAGER
                  valueFrom:
                    secretKeyRef:
                      name: hcp-reconciler
                      key: alertmanager
                      optional: true
              terminationMessagePolicy: FallbackToLogsOnError
              resources:
                requests:
                  cpu: 500m
                  memory: 448Mi
                limits:
                  memory: 512Mi
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: state
                  mountPath: /var/lib/hcp-reconciler
                - name: config
                  mountPath: /etc/hcp-reconciler
                  readOnly: true
                - name: tmp
                  mountPath: /tmp
          volumes:
            - name: state
              persistentVolumeClaim:
                claimName: hcp-reconciler
            - name: config
              configMap:
                name: hcp-reconciler
            - name: tmp
              emptyDir: {}
