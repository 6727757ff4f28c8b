- name: Show the findings
  ansible.builtin.debug:
    msg: "{{ lookup('ansible.builtin.template', '../templates/findings.j2').splitlines() }}"
  when: hcp_result.findings | length + hcp_result.not_back | length + hcp_result.summary.incomplete > 0

- name: Fail as the command did
  ansible.builtin.fail:
    msg: "{{ hcp_result.msg }}"
  when: hcp_result.rc != 0
