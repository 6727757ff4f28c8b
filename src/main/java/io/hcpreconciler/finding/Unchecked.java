package io.hcpreconciler.finding;

import io.hcpreconciler.support.SafeText;

/** A rule that could not judge a cluster, or a part of it. */
public record Unchecked(String rule, String reason) {
  public Unchecked {
    reason = SafeText.withoutCredentials(reason);
  }
}
