# The cause: two workers were asked for in a zone that lacks their instance type.
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  name: worker-a
  namespace: openshift-machine-api
spec:
  replicas: 1
  template:
    spec:
      providerSpec:
        value:
          instanceType: m4.xlarge
          placement: {region: us-west-2, availabilityZone: us-west-2a}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  name: worker-d
  namespace: openshift-machine-api
spec:
  replicas: 2
  template:
    spec:
      providerSpec:
        value:
          instanceType: m4.xlarge
          placement: {region: us-west-2, availabilityZone: us-west-2d}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: worker-a-4hx9s
  namespace: openshift-machine-api
  labels:
    machine.openshift.io/cluster-api-machineset: worker-a
  ownerReferences:
    - {kind: MachineSet, name: worker-a, controller: true}
spec:
  providerSpec:
    value:
      instanceType: m4.xlarge
      placement: {region: us-west-2, availabilityZone: us-west-2a}
status:
  phase: Running
  nodeRef: {kind: Node, name: worker-a-4hx9s}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: worker-d-7kq2w
  namespace: openshift-machine-api
  labels:
    machine.openshift.io/cluster-api-machineset: worker-d
  ownerReferences:
    - {kind: MachineSet, name: worker-d, controller: true}
spec:
  providerSpec:
    value:
      instanceType: m4.xlarge
      placement: {region: us-west-2, availabilityZone: us-west-2d}
status:
  phase: Failed
  errorReason: InvalidConfiguration
  errorMessage: >-
    error launching instance: Your requested instance type (m4.xlarge) is not supported in your
    requested Availability Zone (us-west-2d). Please retry your request by not specifying an
    Availability Zone or choosing us-west-2a, us-west-2b, us-west-2c.
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: worker-d-p8c6n
  namespace: openshift-machine-api
  labels:
    machine.openshift.io/cluster-api-machineset: worker-d
  ownerReferences:
    - {kind: MachineSet, name: worker-d, controller: true}
spec:
  providerSpec:
    value:
      instanceType: m4.xlarge
      placement: {region: us-west-2, availabilityZone: us-west-2d}
status:
  phase: Failed
  errorReason: InvalidConfiguration
  errorMessage: >-
    error launching instance: Your requested instance type (m4.xlarge) is not supported in your
    requested Availability Zone (us-west-2d). Please retry your request by not specifying an
    Availability Zone or choosing us-west-2a, us-west-2b, us-west-2c.
