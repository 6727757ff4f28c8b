# openshift-apiserver has the replicas and the budget of a highly available control plane.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: clusters-blog
resources: [../control-plane]
replicas: [{name: openshift-apiserver, count: 3}]
patches:
  - target: {kind: PodDisruptionBudget, name: openshift-apiserver}
    patch: |
      - {op: move, from: /spec/minAvailable, path: /spec/maxUnavailable}
