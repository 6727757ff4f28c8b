package io.hcpreconciler.rules;

import com.google.common.collect.Maps;
import io.hcpreconciler.config.Policy;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.SharedCause;
import io.hcpreconciler.graph.Links;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes findings of one cluster's problems: links them, proves remedies, and applies the policy.
 */
record Findings(Rulebook rulebook, List<Rule> rules, Cluster cluster, RulePass pass) {

  private static final Comparator<Problem> ORDER =
      Comparator.comparing(Problem::rule)
          .thenComparing(problem -> problem.subject().ref().display())
          .thenComparing(Problem::detail);

  /** A problem that has no links, and a person's remedy. */
  static Finding alone(Policy policy, Cluster cluster, Problem problem) {
    return finding(policy, cluster, problem, problem, List.of(), problem::manual, List.of());
  }

  List<Finding> findings() {
    Map<String, Problem> problems = new LinkedHashMap<>();
    pass.problems().values().stream()
        .sorted(ORDER)
        .forEach(each -> problems.put(each.fingerprint(cluster.id()), each));
    try {
      return linked(problems);
    } catch (RuntimeException e) {
      // One cluster's odd objects must not cost the fleet its check. Nothing is offered unproven.
      problems.values().forEach(each -> pass.fail(each.rule(), e));
      return problems.values().stream()
          .map(each -> alone(rulebook.policy(), cluster, each))
          .toList();
    }
  }

  private List<Finding> linked(Map<String, Problem> problems) {
    Policy policy = rulebook.policy();
    Links links =
        new Links(
            cluster,
            Maps.transformValues(problems, Problem::trouble),
            key -> Objects.requireNonNull(problems.get(key)).proposals().isEmpty());
    Map<String, List<Problem>> symptoms = new HashMap<>();
    problems.forEach(
        (key, each) ->
            symptoms.computeIfAbsent(links.rootOf(key), any -> new ArrayList<>()).add(each));
    Prover prover = new Prover(rules, policy.thresholds(), cluster, pass);
    List<Finding> findings = new ArrayList<>();
    Explanations explanations = new Explanations(cluster, policy.faults());
    problems.replaceAll(
        (key, each) ->
            links.rootOf(key).equals(key) && isAboutRunning(each) ? explanations.of(each) : each);
    List<Problem> told = List.copyOf(problems.values());
    problems
        .entrySet()
        .removeIf(
            each ->
                symptoms.getOrDefault(each.getKey(), List.of()).size() <= 1
                    && explanations.repeats(each.getValue(), told));
    problems.forEach(
        (key, problem) -> {
          Problem root = problems.getOrDefault(links.rootOf(key), problem);
          boolean isLeftOut = !links.rootOf(key).equals(key) && !rulebook.isSelected(root.rule());
          findings.add(
              finding(
                  policy,
                  cluster,
                  problem,
                  isLeftOut ? problem : root,
                  symptoms.getOrDefault(key, List.of()),
                  () ->
                      isLeftOut
                          ? pointerTo(root)
                          : remedy(problem, symptoms.getOrDefault(key, List.of()), prover),
                  links.relatedTo(key).stream()
                      .filter(problems::containsKey)
                      .filter(
                          other ->
                              rulebook.isSelected(
                                  Objects.requireNonNull(problems.get(other)).rule()))
                      .toList()));
        });
    return findings;
  }

  /** A fault in a spec needs no explaining. */
  private boolean isAboutRunning(Problem problem) {
    return problem.trouble().since().isPresent()
        || (problem.severity() == Severity.ERROR
            && rulebook
                .declarationOf(problem.rule())
                .filter(RuleDeclaration::isAboutHealth)
                .isPresent());
  }

  private Remedy remedy(Problem problem, List<Problem> symptoms, Prover prover) {
    if (problem.proposals().isEmpty()) {
      return rulebook
          .cures()
          .remedy(
              rulebook.declarationOf(problem.rule()).orElseThrow(),
              new Cure.Case(cluster, problem, symptoms),
              rulebook.blindSpotAround(problem.subject().ref(), cluster),
              prover);
    }
    return rulebook
        .blindSpot(problem.rule(), cluster)
        .map(
            why ->
                Remedy.manual(
                    "Mend the read that failed, and run again: it may hide the cause",
                    List.of("No change is offered: " + why)))
        .orElseGet(() -> prover.remedy(problem));
  }

  private static Remedy pointerTo(Problem root) {
    return Remedy.manual(
        "Cure its cause, which this run leaves out: " + root.message(),
        List.of("Run again with --rule " + root.rule()));
  }

  /** A waiver of the cause covers its symptoms, and a cause is as bad as the worst of them. */
  private static Finding finding(
      Policy policy,
      Cluster cluster,
      Problem problem,
      Problem root,
      List<Problem> symptoms,
      Supplier<Remedy> remedies,
      List<String> related) {
    Function<Problem, Optional<String>> waiverOf =
        each ->
            fingerprints(cluster, each)
                .flatMap(any -> policy.waiver(cluster, each.subject(), each.rule(), any).stream())
                .findFirst();
    Optional<String> waiver = waiverOf.apply(problem).or(() -> waiverOf.apply(root));
    String fingerprint = problem.fingerprint(cluster.id());
    Optional<String> expired =
        waiver.isPresent()
            ? Optional.empty()
            : fingerprints(cluster, problem)
                .flatMap(
                    any ->
                        policy
                            .expiredWaiver(cluster, problem.subject(), problem.rule(), any)
                            .stream())
                .findFirst();
    boolean isRoot = root.fingerprint(cluster.id()).equals(fingerprint);
    Remedy remedy = isRoot && waiver.isEmpty() ? remedies.get() : null;
    Origin origin = problem.subject().origin();
    Location place = origin == null ? null : origin.locate(problem.field());
    return new Finding(
        fingerprint,
        problem.rule(),
        Collections.min(
            Stream.concat(
                    Stream.of(problem),
                    symptoms.stream().filter(each -> waiverOf.apply(each).isEmpty()))
                .map(each -> policy.severity(each.rule(), each.severity()))
                .toList()),
        problem.subject().ref(),
        place,
        problem.message(),
        Stream.concat(problem.evidence().stream(), expired.stream()).toList(),
        problem.nodes(),
        isRoot ? null : root.fingerprint(cluster.id()),
        waiver.orElse(null),
        remedy,
        problem.shared().or(() -> inSharedBase(problem, place, remedy)).orElse(null),
        related,
        problem.fault().orElse(null),
        problem.trouble().since().orElse(null),
        problem.trouble().isOutage()
            || symptoms.stream().anyMatch(each -> each.trouble().isOutage()));
  }

  /** Its own, and those that a run with another state gives it at its hub's other addresses. */
  private static Stream<String> fingerprints(Cluster cluster, Problem problem) {
    return Stream.concat(
            Stream.of(cluster.id()), cluster.hub().servers().stream().map(cluster.id()::at))
        .distinct()
        .map(problem::fingerprint);
  }

  /** A fault in a file that several overlays use is one incident. */
  private static Optional<SharedCause> inSharedBase(
      Problem problem, @Nullable Location place, @Nullable Remedy remedy) {
    Origin origin = problem.subject().origin();
    if (origin == null
        || place == null
        || remedy == null
        || !origin.sharedFiles().contains(place.file())) {
      return Optional.empty();
    }
    String at = place.file() + ":" + place.line();
    return SharedCauses.of(
        String.join(" ", problem.rule(), at, problem.message()),
        problem.subject().ref(),
        at + ": " + problem.message(),
        remedy.summary(),
        "Change it once, in " + at);
  }
}
