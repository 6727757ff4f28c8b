cronjob_command:
  - "{{ cronjob_kubectl }}"
  - --kubeconfig={{ cronjob_kubeconfig | expanduser }}
  - --context={{ cronjob_context }}
