package io.hcpreconciler.model;

/** Which of a cluster's API servers holds an object. */
public enum Api implements Wire {
  MANAGEMENT,
  GUEST,
  /** The only API server of a standalone cluster. */
  SELF
}
