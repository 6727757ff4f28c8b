package io.hcpreconciler.rules;

import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** Which rules explain which, and so which problems are symptoms. */
final class Causes {
  private final Map<String, RuleDeclaration> rules = new LinkedHashMap<>();

  Causes(List<Rule> rules) {
    rules.forEach(rule -> this.rules.put(rule.declaration().id(), rule.declaration()));
  }

  /** The rule itself, and every rule that could find a cause of its problems, however deep. */
  Set<RuleDeclaration> behind(String id) {
    Set<RuleDeclaration> found = new LinkedHashSet<>();
    Deque<String> open = new ArrayDeque<>(List.of(id));
    Optional.ofNullable(rules.get(id)).ifPresent(found::add);
    while (!open.isEmpty()) {
      String symptom = open.pop();
      rules.values().stream()
          .filter(rule -> rule.symptoms().containsKey(symptom) && found.add(rule))
          .forEach(rule -> open.add(rule.id()));
    }
    return found;
  }

  /** Fingerprint of symptom to fingerprint of root cause. Earlier rules win where two explain. */
  Map<String, String> link(Cluster cluster, Map<String, Problem> problems) {
    Map<String, String> parents = new HashMap<>();
    // A declared link or a named object is better proof than a part in common.
    link(problems, parents, (cause, symptom) -> isLinked(cluster, cause, symptom));
    link(problems, parents, this::breaksWhatItFollows);
    return parents.keySet().stream()
        .collect(Collectors.toMap(key -> key, key -> root(parents, key)));
  }

  private void link(
      Map<String, Problem> problems,
      Map<String, String> parents,
      BiPredicate<Problem, Problem> explains) {
    // The problems come in the order of their rules.
    problems.forEach(
        (causeKey, cause) ->
            problems.forEach(
                (symptomKey, symptom) -> {
                  // The root check keeps two problems that explain each other from hiding both.
                  if (!parents.containsKey(symptomKey)
                      && !root(parents, causeKey).equals(symptomKey)
                      && explains.test(cause, symptom)) {
                    parents.put(symptomKey, causeKey);
                  }
                }));
  }

  private boolean breaksWhatItFollows(Problem cause, Problem symptom) {
    return !Collections.disjoint(cause.breaks(), symptom.follows())
        || (cause.severity() == Severity.ERROR && ruleOf(cause).breaksAnyOf(symptom.follows()));
  }

  private RuleDeclaration ruleOf(Problem problem) {
    return Objects.requireNonNull(rules.get(problem.rule()));
  }

  private boolean isLinked(Cluster cluster, Problem cause, Problem symptom) {
    RuleDeclaration rule = ruleOf(cause);
    Link link = rule.symptoms().get(symptom.rule());
    if (link == null) {
      boolean harms =
          !cause.breaks().isEmpty() || (cause.severity() == Severity.ERROR && rule.isAboutHealth());
      return harms && !symptom.follows().isEmpty() && Link.BLAMED.holds(cluster, cause, symptom);
    }
    Set<Input> both = EnumSet.copyOf(rule.inputs());
    both.addAll(ruleOf(symptom).inputs());
    return link.holds(cluster.showing(both), cause, symptom);
  }

  private static String root(Map<String, String> parents, String key) {
    String parent = parents.get(key);
    return parent == null ? key : root(parents, parent);
  }
}
