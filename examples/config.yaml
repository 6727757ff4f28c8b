# For --config. Every section is optional; docs/reference/configuration.md has the reference.
apiVersion: hcp-reconciler/v1

# Long options, without their leading dashes. Flags and HCP_RECONCILER_* variables win.
settings:
  fail-on: error
  format: [html, junit]

thresholds:
  stuck-after: 15m

# By rule or by family.
severities:
  recovery/pod-waiting: warning

waivers:
  - cluster: clusters/pinned
    rule: placement/router-pinned
    reason: "*.apps points at worker-1 until the load balancer arrives"
    expires: 2030-06-30

# The default. With "anywhere", a guest's administrators may waive its findings.
annotation-waivers: outside-guests

checks:
  - name: owner-label
    kind: HostedCluster
    expression: has(object.metadata.labels) && 'example.com/owner' in object.metadata.labels
    severity: info
    message: The cluster has no owner label
    fix: Label it with example.com/owner=<team>

  - name: production-auto-repair
    kind: NodePool
    when: cluster.labels.?tier.orValue('') == 'production'
    expression: object.spec.?management.?autoRepair.orValue(false)
    message: A production NodePool does not replace its failed nodes
    fix: Set spec.management.autoRepair to true
