# Its pods read the certificate only as they start, and stay Ready when that one has expired.
# They crash once then, since only the logs of a component that shows some trouble are read.
apiVersion: v1
kind: ConfigMap
metadata: {namespace: clusters-blog, name: certificate}
data: {state: expired}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {namespace: clusters-blog, name: openshift-oauth-apiserver}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: openshift-oauth-apiserver}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: clusters-blog, name: openshift-oauth-apiserver}
spec:
  replicas: 2
  selector:
    matchLabels: {app: openshift-oauth-apiserver}
  template:
    metadata:
      labels: {app: openshift-oauth-apiserver}
    spec:
      terminationGracePeriodSeconds: 1
      volumes: [{name: memory, emptyDir: {}}]
      containers:
        - name: openshift-oauth-apiserver
          image: localhost/busybox:e2e
          env: [{name: STATE, valueFrom: {configMapKeyRef: {name: certificate, key: state}}}]
          volumeMounts: [{name: memory, mountPath: /memory}]
          command:
            - sh
            - -c
            - |
              if [ "$STATE" = expired ] && mkdir /memory/crashed; then exit 1; fi
              httpd -p 8080 -h /etc
              while sleep 2; do
                [ "$STATE" = renewed ] ||
                  echo 'Get "https://localhost:8443/apis": x509: certificate has expired or is not yet valid: current time 2026-01-02T00:00:00Z is after 2026-01-01T00:00:00Z'
              done
          readinessProbe: {httpGet: {port: 8080, path: /hostname}, initialDelaySeconds: 5, periodSeconds: 2, timeoutSeconds: 5}
