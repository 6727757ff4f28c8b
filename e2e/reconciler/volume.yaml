# It starts as root's, as a new disk does.
apiVersion: v1
kind: PersistentVolume
metadata:
  name: state
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  local: {path: /var/lib/state}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node]}]
