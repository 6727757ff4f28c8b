# Recovery, and MachineSet moves. It never unpins routers, since DNS may point at the pinned node.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
components:
  - ../../components/recovery
  - ../../components/topology
