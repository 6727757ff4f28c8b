package io.hcpreconciler.finding;

import io.hcpreconciler.support.KebabCase;

/** How bad a finding is, worst first. */
public enum Severity implements KebabCase {
  /** Broken, or will be. */
  ERROR,
  /** One failure from an outage. */
  WARNING,
  INFO
}
