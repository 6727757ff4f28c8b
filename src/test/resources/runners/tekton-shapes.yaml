# The fields of Tekton's kinds that tekton/ uses. A word is a type, and a list has one item's shape.
# `any` is not checked. `labels` maps names to text.
shared:
  - &values [{name: string, value: any}]
  - &params [{name: string, type: string, default: any, description: string}]
  - &named {name: string}
tekton.dev/v1:
  Task:
    description: string
    params: *params
    workspaces: [{name: string, description: string, optional: boolean, readOnly: boolean}]
    results: [{name: string, description: string}]
    steps:
      - name: string
        image: string
        workingDir: string
        command: [string]
        args: [string]
        env:
          - name: string
            value: string
            valueFrom: {secretKeyRef: {name: string, key: string, optional: boolean}}
        computeResources: {requests: labels, limits: labels}
        securityContext: any
        volumeMounts: [{name: string, mountPath: string}]
    volumes: any
  Pipeline:
    description: string
    params: *params
    workspaces: [{name: string, description: string, optional: boolean}]
    tasks:
      - name: string
        taskRef: *named
        runAfter: [string]
        when: [{input: string, operator: string, values: [string]}]
        matrix: {params: *values}
        params: *values
        workspaces: [{name: string, workspace: string}]
    results: *values
  TaskRun:
    taskRef: *named
    serviceAccountName: string
    params: *values
  PipelineRun:
    pipelineRef: *named
    taskRunTemplate: {serviceAccountName: string, podTemplate: {securityContext: {fsGroup: integer}}}
    taskRunSpecs: [{pipelineTaskName: string, serviceAccountName: string}]
    params: *values
    workspaces:
      - name: string
        subPath: string
        persistentVolumeClaim: {claimName: string}
        volumeClaimTemplate: {spec: {accessModes: [string], resources: {requests: labels}}}
triggers.tekton.dev/v1beta1:
  Trigger:
    interceptors: [{ref: *named, params: *values}]
    bindings: [{name: string, value: string}]
    template: {spec: {params: [*named], resourcetemplates: [any]}}
  EventListener:
    serviceAccountName: string
    triggers: [{triggerRef: string}]
