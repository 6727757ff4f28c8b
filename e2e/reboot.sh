# shellcheck shell=bash disable=SC2154
# The steps of the test. Sourced by e2e/run.

reconciler=system:serviceaccount:hcp-reconciler:hcp-reconciler

# pods FILTER: runs a jq filter on each control-plane pod, and sorts the lines.
pods() {
  kubectl get pods --all-namespaces --selector hypershift.openshift.io/control-plane-component --output json |
    jq --raw-output '
      def ready: any(.status.conditions[]?; .type == "Ready" and .status == "True");
      def name: "\(.metadata.namespace)/\(.metadata.name)";
      .items[] | '"$1" | sort
}

all_ready() {
  [[ $(pods 'select(ready and .metadata.deletionTimestamp == null) | name' | wc -l) == 14 ]]
}

# As the stand-in kubelet of the integration tests writes it. Only phase Running makes a budget refuse an eviction.
# Each state need only be seen once, as the CronJob may cure one control plane before the other shows it.
shows_incident() {
  pods 'select(ready | not) | [
      .metadata.namespace, .metadata.labels.app, .status.phase,
      (.status.initContainerStatuses[0]? | (.state.terminated // .lastState.terminated).reason // "running"),
      .status.containerStatuses[0]?.state.terminated.reason] | join(" ")' >>"$work/log/states.log"
  ! grep --invert-match --line-regexp --fixed-strings --file "$work/log/states.log" <<EOF
clusters-blog ingress-operator Pending running Unknown
clusters-blog openshift-apiserver Running Error Unknown
clusters-shop ingress-operator Pending running Unknown
clusters-shop openshift-apiserver Running Error Unknown
EOF
}

# The writes that took effect since the node came on, but for the reconciler's own records.
changes() {
  jq --raw-output --arg reconciler "$reconciler" '
    select(.responseStatus.code < 300)
    | select((.requestURI | contains("dryRun")) or .requestObject.dryRun or .requestObject.deleteOptions.dryRun | not)
    | select(.user.username == $reconciler and
        (.objectRef | .resource == "events" or .resource == "leases" or .name == "hcp-reconciler-result") | not)
    | (if .verb == "delete" or .objectRef.subresource == "eviction" then "remove" else .verb end) as $verb
    | "\(.user.username) \($verb) \(.objectRef | "\(.resource) \(.namespace)/\(.name)")"' "$work/log/audit.log" | sort
}

# The logs of the runs that have completed.
logs() {
  local pod
  for pod in $(kubectl --namespace hcp-reconciler get pods --field-selector status.phase=Succeeded --output name); do
    kubectl --namespace hcp-reconciler logs "$pod"
  done
}

# logged PATTERN...
logged() {
  local log pattern
  log=$(logs)
  for pattern; do grep -q "$pattern" <<<"$log" || return; done
}

# The removed pods whose saved log says why they failed.
kept_logs() {
  local pod
  for pod in $causes; do
    if grep -qs 'mkdir: .*File exists' "$work"/lib/state/report/logs/*-"${pod#*/}"-*.log; then echo "$pod"; fi
  done
}

show_cluster() {
  kubectl get --raw /readyz &>/dev/null || return 0
  kubectl get nodes,jobs,pods --all-namespaces
  kubectl --namespace hcp-reconciler describe configmap hcp-reconciler-result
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
  await 120 "a run has found the fleet healthy" logged 'Health: 3 healthy'
  expect "the CronJob leaves a healthy fleet alone" "" "$(changes | grep -v '^admin ')"
}

# This minute's run has ended, and the next is not due.
between_runs() {
  kubectl --namespace hcp-reconciler get cronjob hcp-reconciler --output json |
    jq --exit-status '.status | .active == null and now - (.lastScheduleTime | fromdate) < 55'
}

reboot_node() {
  # A restart cannot help it, so it must be explained and left alone.
  kubectl apply --filename e2e/fleet/lacking-crd.yaml >/dev/null
  pods_before=$(pods '"\(name) \(.metadata.uid)"')
  causes=$(pods 'select(.metadata.labels.app == "openshift-apiserver" and .metadata.namespace != "clusters-fixed") | name')
  # A kubelet never starts or fails a Job's container that was created just before the cut.
  await 180 "no run is under way" between_runs
  power_off
  mv "$work/log/audit.log" "$work/log/audit-before-reboot.log"
  say "the power is cut"
  power_on
  await 120 "the reboot has caused the incident" shows_incident
  say "the node is back, and two control planes are stuck"
}

# From the power cut on, this script only reads.
expect_recovery() {
  await 300 "the control planes are Ready again" all_ready
  say "three control planes are Ready again"
  await 180 "a completed run reports each cure" logged 'clusters/blog: cured' 'clusters/shop: cured'
  expect "the CronJob removed the crashing pods, and nobody changed anything else" \
    "$(awk -v user="$reconciler" '{print user, "remove pods", $0}' <<<"$causes")" "$(changes)"
  expect "every other pod came back in place" \
    "$causes" "$(pods '"\(name) \(.metadata.uid)"' | comm -13 - <(echo "$pods_before") | cut -d ' ' -f 1)"
  expect "the volume has kept the history through the reboot" 1 "$(logs | grep -c '^Run 1:')"
  expect "the log of each removed pod is kept" "$causes" "$(kept_logs)"
  await 120 "a run has named the cause that only a log has" logged 'CustomResourceDefinition' 'Foo'
  say "a cause is found in a container's log"
  logs | grep '^hcp-reconciler: '
}
