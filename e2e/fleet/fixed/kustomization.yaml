# Its init container can run twice, so it comes back by itself and must be left alone.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: clusters-fixed
resources: [../control-plane]
patches:
  - target: {kind: Deployment, name: openshift-apiserver}
    patch: |
      - {op: replace, path: /spec/template/spec/initContainers/0/command, value: [mkdir, -p, /work/anchors]}
