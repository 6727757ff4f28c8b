- name: Upgrade one wave of the clusters that can go
  hosts: "{{ hcp_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Simulate, upgrade the control planes, and then upgrade their NodePools
      hcpreconciler.fleet.upgrade:
        release: "{{ hcp_release }}"
        wave_size: "{{ hcp_wave_size | default(omit) }}"
        ignore_gitops: "{{ hcp_ignore_gitops | default(omit) }}"
        control_plane_seconds: "{{ hcp_control_plane_seconds | default(omit) }}"
        pool_seconds: "{{ hcp_pool_seconds | default(omit) }}"
        clusters: "{{ hcp_clusters | default(omit) }}"
        label_selectors: "{{ hcp_label_selectors | default(omit) }}"
        kubeconfig: "{{ hcp_kubeconfig | default(omit) }}"
        context: "{{ hcp_context | default(omit) }}"
        config: "{{ hcp_config | default(omit) }}"
        out: "{{ hcp_out | default(omit) }}"
        kubectl: "{{ hcp_kubectl | default(omit) }}"
      register: hcp_result

    - name: Show the wave, what waits for a later one, and what cannot go
      ansible.builtin.debug:
        msg:
          wave: "{{ hcp_result.wave }}"
          later: "{{ hcp_result.later }}"
          held: "{{ hcp_result.held }}"
