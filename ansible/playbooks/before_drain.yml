- name: Check that management nodes can be drained
  hosts: "{{ hcp_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Simulate the drain
      hcpreconciler.fleet.simulate_info:
        drain: "{{ hcp_nodes | default(omit) }}"
        roll: "{{ hcp_roll | default(omit) }}"
        roll_selector: "{{ hcp_roll_selector | default(omit) }}"
        kubeconfig: "{{ hcp_kubeconfig | default(omit) }}"
        context: "{{ hcp_context | default(omit) }}"
        config: "{{ hcp_config | default(omit) }}"
        out: "{{ hcp_out | default(omit) }}"
        formats: "{{ hcp_formats | default(omit) }}"
        fail_on: "{{ hcp_fail_on | default('error') }}"
      register: hcp_result
      failed_when: hcp_result.summary is not defined

    - name: Show what to do first, and the nodes that are safe to drain now
      ansible.builtin.debug:
        msg:
          first: "{{ hcp_result.simulation.first }}"
          safe: "{{ hcp_result.simulation.nodes | selectattr('drain', 'eq', 'safe') | map(attribute='name') | list }}"

    - name: Show an order that works, and what must be back after each node
      ansible.builtin.debug:
        var: hcp_result.simulation.order
      when: hcp_roll | default(false) | bool

    - name: Show the findings, and judge them
      ansible.builtin.import_tasks: tasks/verdict.yml
