# The H2 database and the last report. H2 needs working file locks, so prefer block storage.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: hcp-reconciler
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
