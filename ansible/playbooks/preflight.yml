- name: Check manifests before their clusters are created
  hosts: "{{ hcp_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Correct the manifests
      hcpreconciler.fleet.fix:
        paths: "{{ hcp_paths }}"
        config: "{{ hcp_config | default(omit) }}"
        fail_on: none
      when: hcp_fix | default(false) | bool

    - name: Check the manifests
      hcpreconciler.fleet.plan_info:
        paths: "{{ hcp_paths }}"
        config: "{{ hcp_config | default(omit) }}"
        out: "{{ hcp_out | default(omit) }}"
        formats: "{{ hcp_formats | default(omit) }}"
        fail_on: "{{ hcp_fail_on | default('error') }}"
      register: hcp_result
      failed_when: hcp_result.summary is not defined

    - name: Show the findings, and judge them
      ansible.builtin.import_tasks: tasks/verdict.yml

    - name: Check the manifests against the live fleet
      vars:
        changing: "{{ hcp_change | default(false) | bool }}"
      when: hcp_add | default(false) | bool or changing | bool
      block:
        - name: Simulate applying them
          hcpreconciler.fleet.simulate_info:
            add: "{{ omit if changing | bool else hcp_paths }}"
            change: "{{ hcp_paths if changing | bool else omit }}"
            kubeconfig: "{{ hcp_kubeconfig | default(omit) }}"
            context: "{{ hcp_context | default(omit) }}"
            config: "{{ hcp_config | default(omit) }}"
            fail_on: "{{ hcp_fail_on | default('error') }}"
          register: hcp_result
          failed_when: hcp_result.summary is not defined

        - name: Show those findings, and judge them
          ansible.builtin.import_tasks: tasks/verdict.yml
