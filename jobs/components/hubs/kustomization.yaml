# Logs in with the kubeconfig in the Secret hcp-reconciler-hubs, in place of the pod's own account.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      kind: CronJob
    patch: |
      - op: add
        path: /spec/jobTemplate/spec/template/spec/containers/0/env/-
        value: {name: KUBECONFIG, value: /etc/hubs/kubeconfig}
      - op: add
        path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts/-
        value: {name: hubs, mountPath: /etc/hubs, readOnly: true}
      - op: add
        path: /spec/jobTemplate/spec/template/spec/volumes/-
        value: {name: hubs, secret: {secretName: hcp-reconciler-hubs}}
