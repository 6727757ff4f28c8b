- name: Refuse MachineSet rights for a job that only audits
  ansible.builtin.assert:
    that: "'topology' not in cronjob_components or 'recovery' in cronjob_components"
    fail_msg: The topology component needs the recovery component.
    quiet: true

- name: Render the manifests, and compare them with the cluster
  delegate_to: localhost
  check_mode: false
  diff: false
  block:
    - name: Make a folder for the kustomization
      ansible.builtin.tempfile:
        state: directory
      register: cronjob_folder
      changed_when: false

    - name: Write the kustomization
      ansible.builtin.template:
        src: kustomization.yaml.j2
        dest: "{{ cronjob_folder.path }}/kustomization.yaml"
        mode: "0600"
      changed_when: false

    # files/jobs is a copy of the project's jobs folder, since links break when installed from git.
    - name: Render the manifests
      ansible.builtin.command:
        argv: ["{{ cronjob_kubectl }}", kustomize, "{{ cronjob_folder.path }}"]
      register: cronjob_manifests
      changed_when: false

    # A server-side dry run, which cannot see into a namespace that does not exist yet.
    - name: Compare them with the cluster
      ansible.builtin.command:
        argv: "{{ cronjob_command + ['diff', '--filename=-'] }}"
        stdin: "{{ cronjob_manifests.stdout }}"
      register: cronjob_diff
      changed_when: false
      failed_when:
        - cronjob_diff.rc != 0
        - not (cronjob_diff.rc == 1 and cronjob_diff.stdout)
        - ('namespaces "%s" not found' % cronjob_namespace) not in cronjob_diff.stderr

  always:
    - name: Remove the folder
      ansible.builtin.file:
        path: "{{ cronjob_folder.path }}"
        state: absent
      changed_when: false
      when: cronjob_folder.path is defined

- name: Show what differs
  ansible.builtin.debug:
    msg: "{{ (cronjob_diff.stdout_lines or cronjob_manifests.stdout_lines) if ansible_diff_mode else 'The manifests differ.' }}"
  changed_when: ansible_check_mode
  when: cronjob_diff.rc != 0 and (ansible_check_mode or ansible_diff_mode)

- name: Apply the manifests
  delegate_to: localhost
  ansible.builtin.command:
    argv: "{{ cronjob_command + ['apply', '--filename=-'] }}"
    stdin: "{{ cronjob_manifests.stdout }}"
  changed_when: true
  when: cronjob_diff.rc != 0 and not ansible_check_mode
