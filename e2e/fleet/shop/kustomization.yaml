# One replica of everything.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: clusters-shop
resources: [../control-plane]
