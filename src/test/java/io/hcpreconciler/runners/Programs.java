package io.hcpreconciler.runners;

import io.hcpreconciler.harness.Conda;

/** The programs that these tests start themselves. */
final class Programs {
  static final Conda KUBERNETES =
      Conda.of("KUBE_BIN", "kubernetes-server=1.34", "kubernetes-client=1.34", "etcd");
  static final Conda ANSIBLE = Conda.of("ANSIBLE_BIN", "ansible-core=2.20", "ansible-lint=26.3");

  private Programs() {}
}
