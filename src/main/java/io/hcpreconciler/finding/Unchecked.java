package io.hcpreconciler.finding;

import io.hcpreconciler.support.SafeText;

/** A rule that could not judge a cluster, or a part of it. */
public record Unchecked(String rule, String reason) {
  public Unchecked {
    // A fleet has dozens for each cluster, of which most are worded alike.
    rule = rule.intern();
    reason = SafeText.withoutCredentials(reason).intern();
  }
}
