package io.hcpreconciler.apply;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs {@code apply}, and reads what it left in its report and in the audit log. */
final class Applies {
  private Applies() {}

  /** The stand-in kubelet's pods never relapse, so there is nothing to let settle. */
  static Result apply(InProcess cli, String... options) {
    return cli.run(
        Stream.concat(
                Stream.of("apply", "-o", "json", "--settle", "0", "--verify-timeout", "3m"),
                Stream.of(options))
            .toArray(String[]::new));
  }

  /** The remedy of the one cause of this rule in this cluster. */
  static JsonNode remedy(Result result, String cluster, String rule) {
    List<JsonNode> findings =
        Reports.cluster(result.json(), cluster)
            .path("findings")
            .valueStream()
            .filter(
                finding -> finding.path("rule").asString().equals(rule) && finding.has("remedy"))
            .toList();
    assertThat(findings).as("%s in %s", rule, result).hasSize(1);
    return findings.get(0).path("remedy");
  }

  /** Such as "blocked: it needs review". */
  static String outcome(Result result, String cluster, String rule) {
    JsonNode remedy = remedy(result, cluster, rule);
    return remedy.path("outcome").asString("") + ": " + remedy.path("reason").asString("");
  }

  static List<AuditEntry> persisted(ControlPlane plane) {
    return plane.audit().stream().filter(AuditEntry::persisted).toList();
  }

  static List<AuditEntry> persisted(ControlPlane plane, long mark) {
    return plane.audit(mark).stream().filter(AuditEntry::persisted).toList();
  }

  /** The names of what was evicted, deleted or patched, in order. */
  static List<String> changed(ControlPlane plane) {
    return changed(persisted(plane));
  }

  static List<String> changed(ControlPlane plane, long mark) {
    return changed(persisted(plane, mark));
  }

  private static List<String> changed(List<AuditEntry> persisted) {
    return persisted.stream().filter(AuditEntry::isStep).map(AuditEntry::name).toList();
  }

  /** The names of what the journal says was evicted, deleted or patched, in order. */
  static List<String> journalled(InProcess cli) {
    List<JsonNode> runs =
        new ArrayList<>(
            cli.run("history", "-o", "json").expectExit(0).json().path("runs").values());
    Collections.reverse(runs);
    return runs.stream()
        .flatMap(run -> run.path("changes").valueStream())
        .filter(change -> !change.path("state").asString().equals("not-made"))
        .map(
            change ->
                change.at("/object/name").asString()
                    + (change.path("state").asString().equals("made") ? "" : "?"))
        .toList();
  }
}
