cronjob_components: []
cronjob_namespace: hcp-reconciler
cronjob_schedule: ""
cronjob_config: {}
cronjob_kubeconfig: "{{ lookup('ansible.builtin.env', 'K8S_AUTH_KUBECONFIG') }}"
cronjob_context: "{{ lookup('ansible.builtin.env', 'K8S_AUTH_CONTEXT') }}"
cronjob_kubectl: kubectl
