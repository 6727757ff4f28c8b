- name: Audit a fleet of hosted clusters
  hosts: "{{ hcp_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Check every cluster
      hcpreconciler.fleet.plan_info:
        kubeconfig: "{{ hcp_kubeconfig | default(omit) }}"
        context: "{{ hcp_context | default(omit) }}"
        config: "{{ hcp_config | default(omit) }}"
        clusters: "{{ hcp_clusters | default(omit) }}"
        out: "{{ hcp_out | default(omit) }}"
        formats: "{{ hcp_formats | default(omit) }}"
        fail_on: "{{ hcp_fail_on | default(omit) }}"
      register: hcp_result
      failed_when: hcp_result.summary is not defined

    - name: Show the findings, and judge them
      ansible.builtin.import_tasks: tasks/verdict.yml
