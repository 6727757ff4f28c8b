package io.hcpreconciler.apply;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.RuleInfo;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** Which remedies a person has let this run carry out. */
public sealed interface Permission permits Permission.Allowed, Review {
  /** Equal for two runs only if one may resume the other. */
  String identity();

  /** The {@code auto} remedies, and the {@code review} ones of these rules or families. */
  record Allowed(List<String> rules) implements Permission {
    @Override
    public String identity() {
      return new TreeSet<>(rules).toString();
    }

    Optional<Refusal> objection(Finding finding, Remedy remedy) {
      return remedy.mode() == Remedy.Mode.AUTO
              || rules.stream().anyMatch(rule -> RuleInfo.matches(rule, finding.rule()))
          ? Optional.empty()
          : Optional.of(
              Refusal.blocked(
                  "it needs review: pass --allow "
                      + finding.rule()
                      + ", or apply a reviewed report"));
    }
  }
}
