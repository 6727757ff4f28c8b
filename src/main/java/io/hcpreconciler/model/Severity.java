package io.hcpreconciler.model;

/** How bad a finding is, worst first. */
public enum Severity implements Wire {
  /** Broken, or will be. */
  ERROR,
  /** One failure from an outage. */
  WARNING,
  INFO
}
