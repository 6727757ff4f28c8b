- name: Bring control planes back after a management cluster reboot
  hosts: "{{ hcp_hosts | default('localhost') }}"
  gather_facts: false
  module_defaults:
    group/hcpreconciler.fleet.live:
      kubeconfig: "{{ hcp_kubeconfig | default(omit) }}"
      context: "{{ hcp_context | default(omit) }}"
      config: "{{ hcp_config | default(omit) }}"
      clusters: "{{ hcp_clusters | default(omit) }}"
      rules: [recovery]
  tasks:
    - name: Replace pods as they become stuck, until every cluster is back
      vars:
        minutes: "{{ hcp_wait_minutes | default(15) }}"
        # A pod is stuck only after ten minutes.
        seconds: "{{ hcp_settle_seconds | default(900 if minutes | int > 0 else 0) }}"
      hcpreconciler.fleet.apply:
        wait: "{{ minutes | int * 60 + seconds | int }}s"
        delete_unready: "{{ hcp_delete_unready | default(true) }}"
        out: "{{ hcp_out | default(omit) }}"
        formats: "{{ hcp_formats | default(omit) }}"
        fail_on: "{{ hcp_fail_on | default('incomplete' if ansible_check_mode else 'error') }}"
      register: hcp_result
      failed_when: hcp_result.summary is not defined

    - name: Show the findings, and judge them
      ansible.builtin.import_tasks: tasks/verdict.yml
