# shellcheck shell=bash disable=SC2154
# The steps of the test. Sourced by e2e/run.

reconciler=system:serviceaccount:hcp-reconciler:hcp-reconciler

# pods FILTER: runs a jq filter on each control-plane pod.
pods() {
  kubectl get pods --all-namespaces --selector hypershift.openshift.io/control-plane-component --output json |
    jq --raw-output '
      def ready: any(.status.conditions[]?; .type == "Ready" and .status == "True");
      def workload: "\(.metadata.namespace)/\(.metadata.labels.app)";
      .items[] | '"$1"
}

all_ready() {
  [[ $(pods 'select(ready) | workload' | wc -l) == 14 ]]
}

# The state of the incident: in phase Running, so that the budget counts it, and held in its init container.
all_stuck() {
  [[ $(pods 'select(.status.phase == "Running" and (ready | not))
    | select(.status.initContainerStatuses[0]? | .name == "oas-trust-anchor-generator" and .lastState.terminated.exitCode == 1)
    | workload' | wc -l) == 4 ]]
}

# The writes that took effect, as "user verb resource namespace/name".
writes() {
  jq --raw-output '
    select(.responseStatus.code < 300)
    | select((.requestURI | contains("dryRun")) or .requestObject.dryRun or .requestObject.deleteOptions.dryRun | not)
    | "\(.user.username) \(.verb) \(.objectRef | "\(.resource) \(.namespace)/\(.name)")"' "$work/log/audit.log"
}

# The runs that have ended well, oldest first.
completed_runs() {
  kubectl --namespace hcp-reconciler get pods --field-selector status.phase=Succeeded \
    --sort-by .metadata.creationTimestamp --output name | grep .
}

no_run_is_active() {
  [[ -z $(kubectl --namespace hcp-reconciler get cronjob hcp-reconciler --output 'jsonpath={.status.active}') ]]
}

show_cluster() {
  kubectl get --raw /readyz &>/dev/null || return 0
  kubectl get nodes,jobs,pods --all-namespaces
  kubectl --namespace hcp-reconciler logs --selector app.kubernetes.io/name=hcp-reconciler --prefix --tail 60
}

install_fleet() {
  kubectl apply --filename e2e/fleet/definitions.yaml >/dev/null
  kubectl wait --for condition=Established --filename e2e/fleet/definitions.yaml >/dev/null
  kubectl apply --kustomize e2e/reconciler >/dev/null
  kubectl apply --kustomize e2e/fleet >/dev/null
  # No guest runs. The node's own API server answers for each.
  kubectl --namespace clusters create secret generic guest --from-file "kubeconfig=$work/guest.kubeconfig" >/dev/null
  await 180 "the control planes are Ready" all_ready
  say "three control planes are Ready"
}

audit_healthy_fleet() {
  kubectl --namespace hcp-reconciler patch cronjob hcp-reconciler --patch '{"spec": {"suspend": false}}' >/dev/null
  await 120 "the CronJob has run" completed_runs
  expect "the CronJob leaves a healthy fleet alone" "" "$(writes | grep "^$reconciler")"
}

reboot_node() {
  pods_before=$(pods '"\(workload) \(.metadata.uid)"' | sort)
  causes=$(pods 'select(.metadata.labels.app == "openshift-apiserver" and .metadata.namespace != "clusters-fixed")
    | "\(.metadata.namespace)/\(.metadata.name)"' | sort)
  power_off
  : >"$work/log/audit.log"
  say "the power is cut"
  power_on
  await 120 "the reboot has left openshift-apiserver stuck" all_stuck
  say "the node is back, and openshift-apiserver is stuck in two control planes"
}

expect_recovery() {
  await 300 "the control planes are Ready again" all_ready
  say "three control planes are Ready again"
  await 150 "the run has ended" no_run_is_active
  show_cluster
  writes
  pods '"\(workload) \(.metadata.uid)"' | sort | comm -13 - <(echo "$pods_before")
  cp -r "$work/lib/state" /tmp/e2e-state
}
