package io.hcpreconciler.runners;

import io.hcpreconciler.harness.Conda;

/** The programs that these tests start themselves. */
final class Programs {
  static final Conda ANSIBLE = Conda.of("ANSIBLE_BIN", "ansible-core=2.20", "ansible-lint=26.3");

  private Programs() {}
}
