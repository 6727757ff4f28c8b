package io.hcpreconciler.rules.cures;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.BackupPause;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Cure;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Globs;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lifts the pause that a backup set and never took back. */
final class Resume implements Cure {
  private static final String ACTIVE = "ReconciliationActive";

  /** Velero's backup_types.go and restore_types.go. Any other phase, or none, may still run. */
  private static final Set<String> ENDED =
      Set.of("Completed", "Failed", "PartiallyFailed", "FailedValidation", "Deleting");

  @Override
  public CureName name() {
    return CureName.RESUME;
  }

  @Override
  public boolean treats(RuleDeclaration rule) {
    return rule.id().equals("health/paused");
  }

  @Override
  public Set<Input> inputs() {
    return Set.of(Input.NODE_POOLS, Input.BACKUPS, Input.RESTORES);
  }

  @Override
  public Optional<Plan> plan(Case trouble) {
    List<Resource> paused =
        Stream.of(Input.HOSTED_CLUSTER, Input.NODE_POOLS)
            .flatMap(input -> trouble.cluster().ifSeen(input).stream())
            .filter(each -> new BackupPause(each).isThePlugins() && !each.isBeingDeleted())
            .toList();
    if (!paused.contains(trouble.cause().subject())) {
      return Optional.empty();
    }
    String which =
        Words.list(paused.stream().map(each -> each.kind() + " " + each.name()).toList());
    return Optional.of(
        new Plan(
            "Resume " + which,
            "The backup plugin set the pause, and no Backup or Restore of this cluster is running",
            "Every change that has waited is carried out at once, an upgrade or a scale-down too. The next backup pauses it again.",
            List.of("each object has the plugin's two annotations, and a pause without a date"),
            List.of(
                new Stage(
                    paused.stream()
                        .<Step>map(each -> new Step.Patch(each, new BackupPause(each).lift()))
                        .toList(),
                    paused.stream().map(each -> Goal.saying(each.ref(), ACTIVE)).toList())),
            Optional.of(same -> same)));
  }

  @Override
  public Optional<String> objection(Step step, Cluster cluster) {
    HostedCluster hosted = cluster.hostedCluster().orElseThrow();
    if (hosted.isPaused(cluster.now()) && !new BackupPause(hosted.resource()).isThePlugins()) {
      return Optional.of("somebody else has paused the HostedCluster");
    }
    return Stream.of(Input.NODE_POOLS, Input.BACKUPS, Input.RESTORES)
        .flatMap(input -> cluster.reading(input).whyUnseen().stream())
        .findFirst()
        .or(
            () ->
                Stream.of(Input.BACKUPS, Input.RESTORES)
                    .flatMap(input -> cluster.all(input).stream())
                    .filter(each -> !ENDED.contains(phase(each)) && mayCover(each, hosted))
                    .findFirst()
                    .map(each -> each.ref().display() + " is " + phase(each)));
  }

  private static String phase(Resource operation) {
    String phase = Json.text(operation.json(), "/status/phase");
    return phase.isEmpty() ? "New" : SafeText.brief(phase);
  }

  /** One that names no namespace takes them all. */
  private static boolean mayCover(Resource operation, HostedCluster hosted) {
    String[] own = {hosted.resource().namespace(), hosted.controlPlaneNamespace()};
    List<String> included = texts(operation, "/spec/includedNamespaces");
    List<String> mappedTo =
        List.copyOf(Json.strings(operation.json(), "/spec/namespaceMapping").values());
    return included.isEmpty()
        || new Globs(included).match(own)
        || new Globs(mappedTo).match(own)
        || ("-" + operation.name() + "-").contains("-" + hosted.resource().name() + "-");
  }

  private static List<String> texts(Resource object, String list) {
    return Json.list(object.json(), list).stream().map(each -> Json.text(each, "")).toList();
  }
}
