package io.hcpreconciler.finding;

import io.hcpreconciler.snapshot.ClusterId;
import java.util.List;

/**
 * What a report says about a rule.
 *
 * @param id {@code family/name}
 * @param types the types of cluster that it judges
 */
public record RuleInfo(String id, String summary, List<ClusterId.Type> types) {
  public static RuleInfo hosted(String id, String summary) {
    return new RuleInfo(id, summary, List.of(ClusterId.Type.HOSTED));
  }

  public static RuleInfo standalone(String id, String summary) {
    return new RuleInfo(id, summary, List.of(ClusterId.Type.STANDALONE));
  }

  public static RuleInfo everywhere(String id, String summary) {
    return new RuleInfo(id, summary, List.of(ClusterId.Type.values()));
  }

  /** Whether a user's {@code ID_OR_FAMILY} means the rule with this id. */
  public static boolean matches(String idOrFamily, String id) {
    return id.equals(idOrFamily) || id.startsWith(idOrFamily + "/");
  }
}
