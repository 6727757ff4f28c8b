package io.hcpreconciler.apply;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.Child;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import java.io.IOException;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Kills the real process at a request, and runs it again. The audit log is the witness. For more
 * rounds, set {@code -Dapply.rounds} and {@code -Dapply.seed}.
 */
@RealCluster
class KilledApplyIT {
  private static final int ROUNDS = Integer.getInteger("apply.rounds", 10);
  private static final long SEED = Long.getLong("apply.seed", 1);

  /** There are five of these and ten incidents. Fifty rounds meet every pair. */
  private enum Boundary {
    AFTER_THE_WRITE,
    BEFORE_THE_WRITE,
    WHILE_VERIFYING,
    WITH_THE_LEASE_TAKEN,
    AFTER_THE_EVENT
  }

  /** Those of the named cures have their cures' names. */
  private enum Incident {
    /** Deleted in one round, and evicted in the next. */
    REBOOTED,
    MOVED,
    PINNED,
    /** The client request, and the serving one that follows it. */
    APPROVED,
    RESUME,
    RESTART_COMPONENT,
    UNBLOCK_ROLLOUT,
    CORDON_NODE,
    REPLACE_MACHINE,
    NAME_STORAGE_CLASS;

    Optional<CureName> cure() {
      return Stream.of(CureName.values()).filter(cure -> cure.name().equals(name())).findFirst();
    }

    /** One for each object that its steps are for. */
    int events() {
      return this == CORDON_NODE ? 3 : this == MOVED || this == RESUME ? 2 : 1;
    }
  }

  @BeforeAll
  static void requests() {
    rounds()
        .filter(round -> incident(round) == Incident.APPROVED)
        .forEach(round -> new LostNode(Scenarios.management(), "lost-" + round).ask());
  }

  /** The next round's pods would go there, and get the grace of a node that has just started. */
  @AfterEach
  void removeTheNodeThatCameBack() {
    ControlPlane plane = Scenarios.management();
    plane.list(Kind.NODE, "").stream()
        .map(Manifests::name)
        .filter(name -> name.startsWith("lost-"))
        .forEach(name -> plane.kubectl("delete", "node", name).expectExit(0));
  }

  private static Incident incident(int round) {
    return Incident.values()[round % Incident.values().length];
  }

  static IntStream rounds() {
    return IntStream.range(0, ROUNDS);
  }

  @ParameterizedTest
  @MethodSource("rounds")
  void noWriteIsRepeatedAndNoneIsMissingFromTheJournal(int round) throws IOException {
    Random random = new Random(new Random(SEED).nextLong() + 7919L * round);
    Incident incident = incident(round);
    int turn = round + round / Incident.values().length;
    Boundary boundary = Boundary.values()[turn % Boundary.values().length];
    CurableIncident arranged = arrange(incident, round);
    ControlPlane plane = arranged.plane();
    String cluster = arranged.cluster();
    long mark = plane.auditMark();
    String[] command = {
      "apply",
      "-o",
      "json",
      "--settle",
      "0",
      "--verify-timeout",
      "3m",
      "--cluster",
      cluster,
      "--cool-down",
      "0",
      "--max-attempts",
      "99",
      "--delete-unready",
      "--config",
      arranged.config(),
      "--allow",
      incident.cure().map(CureName::kebab).orElse(arranged.rule())
    };

    try (arranged;
        Tripwire wire = new Tripwire(plane)) {
      Cli cli = Cli.fresh().kubeconfig(wire.kubeconfig());
      CompletableFuture<Child> victim = new CompletableFuture<>();
      arm(
          wire,
          boundary,
          1 + random.nextInt(arranged.writes()),
          random,
          () -> victim.join().kill());
      victim.complete(cli.start(command));
      victim.join().await().expectExit(128 + 9);

      Result resumed =
          InProcess.against(wire.kubeconfig())
              .env("HCP_RECONCILER_STATE", cli.state().toString())
              .run(command)
              .expectExit(0);
      arranged.operator().join();

      String where =
          "%s %s, round %d of seed %d: %s"
              .formatted(incident, boundary, round, SEED, resumed.stderr());
      assertThat(resumed.json().at("/run/resumed").asBoolean()).as(where).isTrue();
      assertThat(Applies.outcome(resumed, cluster, arranged.rule())).as(where).startsWith("cured");
      assertThat(resumed.json().at("/summary/changes").asInt())
          .as(where)
          .isEqualTo(arranged.writes());
      // Refused writes too: a precondition that catches a repeat does not excuse it.
      assertThat(
              plane.audit(mark).stream()
                  .filter(entry -> !entry.dryRun() && entry.isStep())
                  .map(AuditEntry::name))
          .as(where)
          .hasSize(arranged.writes())
          .isEqualTo(
              Applies.journalled(
                  new InProcess().env("HCP_RECONCILER_STATE", cli.state().toString())));
      assertThat(
              plane.audit(mark).stream()
                  .filter(entry -> !entry.dryRun() && entry.isStep())
                  .map(entry -> entry.resource() + "/" + entry.name()))
          .as(where)
          .doesNotHaveDuplicates();
      assertThat(Applies.persisted(plane, mark))
          .as(where)
          .filteredOn(entry -> entry.resource().equals("events"))
          .hasSize(incident.events());
      assertThat(
              plane.list(
                  Kind.LEASE, cluster.contains("/") ? cluster.replace('/', '-') : "kube-system"))
          .as(where)
          .filteredOn(lease -> Manifests.name(lease).equals(ClusterLease.NAME))
          .singleElement()
          .matches(lease -> !lease.path("spec").has("holderIdentity"));
    }
  }

  private static void arm(
      Tripwire wire, Boundary boundary, int write, Random random, Runnable kill) {
    switch (boundary) {
      case WITH_THE_LEASE_TAKEN ->
          wire.at(request -> request.isWriteTo("leases"), Tripwire.Fate.UNANSWERED, kill);
      case BEFORE_THE_WRITE ->
          wire.at(Tripwire.nth(write, Tripwire.Request::isChange), Tripwire.Fate.LOST, kill);
      case AFTER_THE_WRITE ->
          wire.at(Tripwire.nth(write, Tripwire.Request::isChange), Tripwire.Fate.UNANSWERED, kill);
      case WHILE_VERIFYING ->
          wire.at(Tripwire.readAfter(write, 1 + random.nextInt(12)), Tripwire.Fate.LOST, kill);
      case AFTER_THE_EVENT ->
          wire.at(request -> request.isWriteTo("events"), Tripwire.Fate.UNANSWERED, kill);
    }
  }

  private static CurableIncident arrange(Incident incident, int round) throws IOException {
    if (incident.cure().isPresent()) {
      return CurableIncident.of(incident.cure().get(), "round-" + round);
    }
    ControlPlane plane = Scenarios.management();
    if (incident == Incident.REBOOTED) {
      Hosted cluster = new Hosted("clusters", "round-" + round).highlyAvailable();
      String id = (round % 20 == 0 ? cluster : cluster.withoutBudgets()).install().reboot().id();
      return new CurableIncident(plane, id, "recovery/pod-stuck", 3);
    } else if (incident == Incident.APPROVED) {
      CompletableFuture<Void> kubelet = new LostNode(plane, "lost-" + round).goSilent();
      return new CurableIncident(plane, plane.name(), "recovery/csr-pending", 2, kubelet, () -> {});
    }
    ControlPlane standalone = Planes.standalone();
    standalone.reset();
    if (incident == Incident.MOVED) {
      Scenarios.zoneUnsupported();
      return new CurableIncident(standalone, "demo", "topology/machine-zone-unsupported", 2);
    }
    Scenarios.pinRouters(
        Scenarios.guest(standalone, "worker-1", "worker-2", "worker-3"), "worker-1");
    return new CurableIncident(standalone, standalone.name(), "placement/router-pinned", 1);
  }
}
