package io.hcpreconciler.objects;

import io.hcpreconciler.support.KebabCase;

/** Which of a cluster's API servers holds an object. */
public enum Api implements KebabCase {
  MANAGEMENT,
  GUEST,
  /** The only API server of a standalone cluster. */
  SELF
}
