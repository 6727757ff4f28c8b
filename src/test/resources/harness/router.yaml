# What every router Deployment starts from.
spec:
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 25%}
  template:
    spec:
      priorityClassName: system-cluster-critical
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - {key: node.openshift.io/remote-worker, operator: NotIn, values: [""]}
      containers:
      - name: router
        image: registry.invalid/router
        ports:
        - {name: http, containerPort: 80}
        - {name: https, containerPort: 443}
        - {name: metrics, containerPort: 1936}
        resources:
          requests: {cpu: 100m, memory: 256Mi}
