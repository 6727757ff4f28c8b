package io.hcpreconciler.cli;

/** The exit codes, which pipelines depend on. */
final class Exit {
  static final int DONE = 0;
  static final int FINDINGS = 1;
  static final int BAD_INPUT = 2;
  static final int INCOMPLETE = 3;
  static final int FAILED = 4;

  private Exit() {}
}
