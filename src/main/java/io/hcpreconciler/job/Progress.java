package io.hcpreconciler.job;

/** What the job tells a person while it runs. */
public interface Progress {
  /** May be called from several threads. */
  void checked(int done, int total);

  void note(String message);
}
