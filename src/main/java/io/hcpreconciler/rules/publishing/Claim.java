package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.PublishedService;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A hostname or a node port that one service wants for itself.
 *
 * @param name such as "hostname api.example.com"; equal names collide
 */
record Claim(PublishedService entry, String name, boolean isPort) {
  /** A NodePort's address is no claim: services normally share it. */
  static Optional<Claim> of(PublishedService entry) {
    if (entry.port().isPresent()) {
      return Optional.of(new Claim(entry, "node port " + entry.port().getAsLong(), true));
    }
    String hostname = entry.hostname().toLowerCase(Locale.ROOT);
    return hostname.isEmpty()
        ? Optional.empty()
        : Optional.of(new Claim(entry, "hostname " + hostname, false));
  }

  /** Starts a problem that points at the claim's field. */
  Problem.Builder problem(RuleDeclaration rule, Severity severity, String rival) {
    return Problem.of(
            rule,
            ServicesChange.isProven(entry.cluster()) ? Severity.WARNING : severity,
            entry.cluster().resource(),
            "%s wants %s, and so does %s".formatted(entry.service(), name, rival))
        .detail(entry.service())
        .field(isPort ? entry.portField() : entry.hostnameField());
  }

  String summary() {
    return "Give %s a %s of its own".formatted(entry.service(), isPort ? "port" : "hostname");
  }

  List<String> instructions() {
    return ServicesChange.byHand(
        entry.cluster(),
        (isPort
                ? "In %s, set nodePort.port to a free port, or leave it out to have one picked."
                : "In %s, set a hostname that no other service uses, and add it to DNS.")
            .formatted(entry.display()));
  }
}
