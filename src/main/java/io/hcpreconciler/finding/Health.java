package io.hcpreconciler.finding;

import io.hcpreconciler.support.KebabCase;

/** How a cluster runs, worst first. */
public enum Health implements KebabCase {
  /** Its API, its etcd quorum or every router is gone. */
  DOWN,
  /** It has another open error in how it runs. */
  DEGRADED,
  /** Its runtime was not seen, or not all of it. */
  UNKNOWN,
  /** It is installing, upgrading or being deleted, within its grace. */
  PROGRESSING,
  HEALTHY;

  public boolean isBroken() {
    return this == DOWN || this == DEGRADED;
  }
}
