# shellcheck shell=bash disable=SC2154
# The cure restart-component, on pods that are Ready. Sourced by e2e/run, after reboot.sh.

# servers FILTER: runs a jq filter on the list of the pods that have the old certificate, or replace those.
servers() {
  kubectl --namespace clusters-blog get pods --selector app=openshift-oauth-apiserver --output json |
    jq --raw-output --exit-status '
      def ready: first(.status.conditions[]? | select(.type == "Ready" and .status == "True") | .lastTransitionTime);
      .items | map(select(.metadata.deletionTimestamp == null)) | '"$1"
}

is_idle() {
  [[ -z $(kubectl --namespace hcp-reconciler get cronjob hcp-reconciler --output 'jsonpath={.status.active}') ]]
}

restart_component() {
  local old
  kubectl --namespace hcp-reconciler patch cronjob hcp-reconciler --patch '{"spec": {"suspend": true}}' >/dev/null
  kubectl apply --filename e2e/fleet/old-certificate.yaml >/dev/null
  await 120 "two pods serve with an old certificate" servers 'map(ready) | length == 2'
  old=$(servers '.[].metadata.name' | sort)
  kubectl --namespace clusters-blog patch configmap certificate --patch '{"data": {"state": "renewed"}}' >/dev/null
  await 180 "the last scheduled run has ended" is_idle
  # A crash has a component's logs read for this long.
  kubectl --namespace hcp-reconciler patch configmap hcp-reconciler \
    --patch '{"data": {"config.yaml": "{apiVersion: hcp-reconciler/v1, thresholds: {stuck-after: 1h}}"}}' >/dev/null
  kubectl --namespace hcp-reconciler create job restart --from cronjob/hcp-reconciler --dry-run=client --output json |
    jq '.spec.template.spec.containers[0].args += ["--cluster=clusters/blog", "--allow=restart-component", "--settle=0"]' |
    kubectl create --filename - >/dev/null
  await 240 "the run reports its cure" logged 'cured: 2 of 2 openshift-oauth-apiserver pods are Ready'
  expect "the job evicted each pod once" "$old" \
    "$(changes | sed -n "s|^$reconciler remove pods clusters-blog/\(openshift-oauth-.*\)|\1|p")"
  expect "it waited for the first new pod before it evicted the second" true \
    "$(servers '(map(ready) | min) <= (map(.metadata.creationTimestamp) | max)')"
  say "a component is restarted, one pod at a time"
}
