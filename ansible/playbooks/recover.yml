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
    - name: Wait for the management cluster's API
      hcpreconciler.fleet.plan_info:
        fail_on: none
      register: hcp_probe
      until: hcp_probe.rc | default(0) != 4
      retries: "{{ hcp_wait_minutes | default(15) | int * 6 }}"
      delay: 10
      when: hcp_wait_minutes | default(15) | int > 0

    # A pod is stuck only after ten minutes, so a run straight after a reboot would find nothing.
    - name: Give the pods time to start by themselves
      vars:
        seconds: "{{ hcp_settle_seconds | default(660 if hcp_probe.attempts | default(1) > 1 else 0) }}"
      ansible.builtin.wait_for:
        timeout: "{{ seconds }}"
      when: seconds | int > 0

    - name: Replace the stuck pods, and watch for the cure
      hcpreconciler.fleet.apply:
        delete_unready: "{{ hcp_delete_unready | default(true) }}"
        out: "{{ hcp_out | default(omit) }}"
        formats: "{{ hcp_formats | default(omit) }}"
        fail_on: "{{ hcp_fail_on | default('incomplete' if ansible_check_mode else 'error') }}"
      register: hcp_result
      failed_when: hcp_result.summary is not defined

    - name: Show the findings, and judge them
      ansible.builtin.import_tasks: tasks/verdict.yml
