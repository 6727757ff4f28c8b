# A run is over before Prometheus could scrape it, so it leaves its metrics here.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hcp-reconciler-metrics
  namespace: hcp-reconciler
  labels:
    app.kubernetes.io/name: hcp-reconciler-metrics
spec:
  # Two at once would each have some of the runs.
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: hcp-reconciler-metrics
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hcp-reconciler-metrics
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: pushgateway
          image: quay.io/prometheus/pushgateway:v1.11.2
          ports:
            - name: metrics
              containerPort: 9091
          readinessProbe:
            httpGet:
              path: /-/ready
              port: metrics
          resources:
            requests:
              cpu: 10m
              memory: 64Mi
            limits:
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: hcp-reconciler-metrics
  namespace: hcp-reconciler
  labels:
    app.kubernetes.io/name: hcp-reconciler-metrics
spec:
  selector:
    app.kubernetes.io/name: hcp-reconciler-metrics
  ports:
    - name: metrics
      port: 9091
      targetPort: metrics
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: hcp-reconciler-metrics
  namespace: hcp-reconciler
  labels:
    app.kubernetes.io/name: hcp-reconciler-metrics
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: hcp-reconciler-metrics
  endpoints:
    - port: metrics
      interval: 15s
      honorLabels: true
---
# The gateway has no login, and whoever can push to it can hide an outage.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hcp-reconciler-metrics
  namespace: hcp-reconciler
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: hcp-reconciler-metrics
  ingress:
    - from:
        - podSelector: {}
        # Add the namespace of your Prometheus, if it is another.
        - namespaceSelector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values: [monitoring, openshift-monitoring, openshift-user-workload-monitoring]
