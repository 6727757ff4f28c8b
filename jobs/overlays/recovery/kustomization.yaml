# Audits, and brings stuck control planes back with nobody logged in.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
components:
  - ../../components/recovery
