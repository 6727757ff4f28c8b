package io.hcpreconciler.scheduling;

import java.util.List;

/**
 * Whether a displaced pod's replacement gets a node.
 *
 * @param reason why not, or why not surely; "" if it does
 * @param crowded the nodes on which it might make room by preempting others
 */
public record Prospect(Chance chance, String reason, List<String> crowded) {
  static final Prospect PLACED = new Prospect(Chance.SURE, "", List.of());

  /** Over every order in which the scheduler could take the displaced pods. */
  public enum Chance {
    SURE,
    /** Other displaced pods may take its place first. */
    CONTESTED,
    NONE,
    UNKNOWN
  }

  public boolean isSure() {
    return chance == Chance.SURE;
  }
}
