# Gives the cluster its name in the report.
apiVersion: config.openshift.io/v1
kind: Infrastructure
metadata:
  name: cluster
status:
  infrastructureName: standalone
  infrastructureTopology: HighlyAvailable
  platformStatus: {type: AWS}
