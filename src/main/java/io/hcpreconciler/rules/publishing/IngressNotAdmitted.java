package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.evidence.IngressAdmission;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** An IngressController that the API server has stored, and the ingress operator refuses. */
final class IngressNotAdmitted implements Rule {
  private static final RuleDeclaration RULE =
      Ingress.declare(
              "publishing/ingress-not-admitted",
              "The ingress operator refuses an IngressController")
          .uses(Input.INGRESS_CONFIG)
          .bearsOnHealth();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    IngressAdmission admission = new IngressAdmission(cluster);
    return Ingress.check(
        cluster,
        ingress ->
            ingress
                .failing(IngressController.ADMITTED)
                .map(
                    said ->
                        problem(ingress, "refuses", said.message(), said.describe(), said.since()))
                .or(
                    () ->
                        ingress
                            .controller()
                            .flatMap(admission::refusalOf)
                            .map(why -> foreseen(ingress, why))));
  }

  private static Problem foreseen(Ingress ingress, String why) {
    String evidence =
        !IngressAdmission.isOfDomain(why)
            ? "In spec.tuningOptions, " + why
            : ingress.controller().orElseThrow().domain().isEmpty()
                ? "It has no spec.domain, so it gets the cluster's: a duplicate domain"
                : "Its spec.domain is a duplicate: " + ingress.wildcard().substring(2);
    return problem(ingress, "would refuse", why, evidence, Optional.empty());
  }

  private static Problem problem(
      Ingress ingress, String verb, String why, String evidence, Optional<Instant> since) {
    return ingress
        .error(
            RULE,
            "The ingress operator %s the IngressController %s: %s"
                .formatted(verb, ingress.name(), Words.gist(why)))
        .since(since)
        .evidence(evidence)
        .evidence("Its routers are neither created nor changed until it is admitted")
        .otherwise(
            "Give it a spec that the operator admits",
            IngressAdmission.isOfDomain(why)
                ? "Another IngressController has this domain, and a domain cannot be changed. Create this one with a spec.domain of its own, after deleting it if it exists."
                : "Take back its latest change, often to tlsSecurityProfile, clientTLS or tuningOptions: "
                    + ingress.command("edit"));
  }
}
