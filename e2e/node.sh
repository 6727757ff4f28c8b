# shellcheck shell=bash disable=SC2154
# The node as the host sees it. Sourced by e2e/run, which sets `work` and `cgroup`.

# The process ids of unshare and of its child, the node's process 1, while the node is on.
holder='' init=''

# Runs a command as process 1 of new PID and mount namespaces, which end if this script is killed.
contained=(setpriv --pdeathsig KILL unshare --mount --pid --fork --kill-child --mount-proc)

# One signal, to the only child of our own unshare, which returns once the namespace is empty.
end_contained() {
  # An id that has ended may be another process's by now.
  jobs -pr | grep -qx "$1" || return 0
  pkill -KILL --parent "$1" || kill -KILL "$1" || true
  wait "$1" 2>/dev/null || true
}

cgroup_mounts() {
  findmnt --noheadings --list --types cgroup,cgroup2 --output TARGET
}

# certificate NAME SUBJECT [OPTION...]
certificate() {
  openssl req -x509 -newkey rsa:2048 -noenc -days 365 \
    -keyout "$work/$1.key" -out "$work/$1.crt" -subj "${@:2}" 2>>"$work/log/openssl.log"
}

# signed NAME SUBJECT [OPTION...]
signed() {
  certificate "$@" -CA "$work/ca.crt" -CAkey "$work/ca.key" -addext basicConstraints=CA:FALSE
}

# user NAME SUBJECT
user() {
  signed "$@"
  cat >"$work/$1.kubeconfig" <<EOF
apiVersion: v1
kind: Config
current-context: node
contexts: [{name: node, context: {cluster: node, user: $1}}]
clusters:
  - name: node
    cluster:
      server: https://10.88.0.1:6443
      certificate-authority-data: $(base64 -w0 "$work/ca.crt")
users:
  - name: $1
    user:
      client-certificate-data: $(base64 -w0 "$work/$1.crt")
      client-key-data: $(base64 -w0 "$work/$1.key")
EOF
}

create_node() {
  mkdir -p "$work/log" "$work/lib/state"
  cp e2e/node/* "$work"
  certificate ca /CN=e2e
  signed server /CN=server -addext subjectAltName=IP:10.88.0.1,IP:172.30.0.1
  user admin /O=system:masters/CN=admin
  user guest /O=system:masters/CN=guest
  user system /O=system:masters/CN=system
  user kubelet /O=system:nodes/CN=system:node:node
}

create_cgroups() {
  local mount file
  for mount in $(cgroup_mounts); do
    mkdir "$mount/$cgroup"
    # Under cgroup v1, a new cpuset has no processors.
    for file in cpuset.cpus cpuset.mems; do
      if [[ -f $mount/$file ]]; then cat "$mount/$file" >"$mount/$cgroup/$file"; fi
    done
  done
}

power_on() {
  create_cgroups
  rm -f "$work/isolated"
  PATH=$KUBE_BIN:$PATH "${contained[@]}" --net --uts --ipc \
    e2e/node/init "$work" "$cgroup" </dev/null &>>"$work/log/init.log" &
  holder=$!
  await 30 "the node has its own namespaces" test -e "$work/isolated"
  init=$(pgrep --parent "$holder")
  await 90 "the API server answers" kubectl get --raw /readyz
}

# The cgroups go too: a kubelet that finds those of dead containers takes minutes to start.
power_off() {
  local mount
  end_contained "$holder"
  holder='' init=''
  for mount in $(cgroup_mounts); do
    if [[ -d $mount/$cgroup ]]; then find "$mount/$cgroup" -depth -type d -delete; fi
  done
}

kubectl() {
  nsenter --target "$init" --net \
    "$KUBE_BIN/kubectl" --kubeconfig="$work/admin.kubeconfig" --cache-dir="$work/kubectl" --request-timeout=20s "$@"
}

import_image() {
  nsenter --target "$init" --net --mount --pid ctr --namespace k8s.io images import - <"$work/$1.tar" >/dev/null
}
