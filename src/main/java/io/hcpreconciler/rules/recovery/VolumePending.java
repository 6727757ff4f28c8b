package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.StorageClasses;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.rules.Proposal;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.SharedCauses;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A control plane's volume claim that is never bound, so that its pod has no node. */
final class VolumePending implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "recovery/volume-pending", "A control plane's volume claim is not bound")
          .needs(Input.CONTROL_PLANE_CLAIMS, Input.CONTROL_PLANE_PODS)
          .uses(Input.STORAGE_CLASSES, Input.CONTROL_PLANE_EVENTS)
          .bearsOnHealth()
          .quietWhenSkipped();

  private static final String ETCD_CLASS =
      "/spec/etcd/managed/storage/persistentVolume/storageClassName";
  private static final Pattern CLASS_NOT_FOUND =
      Pattern.compile("storageclass\\.storage\\.k8s\\.io \"[^\"]+\" not found");

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    Map<String, List<Resource>> byClass = new TreeMap<>();
    for (Resource claim : cluster.all(Input.CONTROL_PLANE_CLAIMS)) {
      if (Set.of("Pending", "Lost").contains(Json.text(claim.json(), "/status/phase"))
          && podOf(cluster, claim)
              .filter(pod -> waitsForIt(cluster, pod, claim))
              .filter(pod -> cluster.hasLasted(pod.readySince(), thresholds.stuckAfter()))
              .isPresent()) {
        byClass
            .computeIfAbsent(
                Json.text(claim.json(), "/spec/storageClassName"), any -> new ArrayList<>())
            .add(claim);
      }
    }
    return byClass.entrySet().stream()
        .map(each -> problem(cluster, each.getKey(), each.getValue()));
  }

  /** A StatefulSet names a claim after its pod. A pod's own list of volumes is not kept. */
  private static Optional<Pod> podOf(Cluster cluster, Resource claim) {
    return cluster.all(Input.CONTROL_PLANE_PODS, Pod::new).stream()
        .filter(pod -> pod.isUnschedulable() && claim.name().endsWith("-" + pod.name()))
        .findFirst();
  }

  /**
   * With WaitForFirstConsumer it is the other way round: the claim waits for the pod to get a node.
   */
  private static boolean waitsForIt(Cluster cluster, Pod pod, Resource claim) {
    return pod.schedulerMessage().toLowerCase(Locale.ROOT).matches("(?s).*(volume|storage).*")
        || cluster.latestWarning(claim).isPresent();
  }

  private static Problem problem(Cluster cluster, String name, List<Resource> claims) {
    Resource claim = claims.get(0);
    Pod pod = podOf(cluster, claim).orElseThrow();
    Optional<StorageClasses> classes =
        Optional.of(cluster)
            .filter(c -> c.has(Input.STORAGE_CLASSES))
            .map(c -> new StorageClasses(c.all(Input.STORAGE_CLASSES)));
    Optional<String> warning = cluster.latestWarning(claim);
    String why;
    String summary;
    String advice;
    if (name.isEmpty() && classes.filter(StorageClasses::hasDefault).isEmpty()) {
      why = StorageClasses.lacks(name);
      summary = "Mark a StorageClass as the default";
      advice =
          "kubectl annotate storageclass NAME storageclass.kubernetes.io/is-default-class=true";
    } else if (classes
        .map(all -> !name.isEmpty() && all.named(name).isEmpty())
        .orElseGet(() -> warning.filter(CLASS_NOT_FOUND.asPredicate()).isPresent())) {
      why = StorageClasses.lacks(name);
      summary = "Create StorageClass " + name;
      advice =
          "A claim's class cannot be changed. A cluster that never started can also be created again with a class that exists, in spec.etcd.managed.storage.";
    } else {
      why = "StorageClass " + (name.isEmpty() ? "(default)" : name) + " provides no volume";
      summary = "Have the storage provisioner supply the volume";
      advice =
          "Check that its CSI driver runs and has space left. Without a provisioner, create a PersistentVolume that fits the claim.";
    }
    Problem.Builder problem =
        Problem.error(RULE, claim, pod.component() + " has no volume: " + why);
    classes
        .filter(all -> pod.isEtcd() && !name.isEmpty() && all.named(name).isEmpty())
        .flatMap(StorageClasses::plainChoice)
        .flatMap(choice -> rename(cluster, name, choice, claims))
        .ifPresent(problem::propose);
    return problem
        .detail(name)
        .diagnosed(why.equals(StorageClasses.lacks(name)))
        .since(pod.readySince())
        .accountsFor(
            claims.stream().flatMap(each -> podOf(cluster, each).stream()).map(Pod::resource))
        .evidence("Not bound: " + Words.list(claims.stream().map(Resource::name).toList()))
        .evidence(warning.stream().toList())
        .evidence(classes.map(StorageClasses::describe).stream().toList())
        .evidence(pod.name() + " has no node. " + pod.schedulerMessage())
        .shares(SharedCauses.storageClass(name, Words.capital(why), summary, advice))
        .otherwise(summary, advice, "Look at it: " + Kubectl.command("describe", claim));
  }

  /** Only for a cluster that has no data to lose, since it must be created again. */
  private static Optional<Proposal> rename(
      Cluster cluster, String missing, String choice, List<Resource> claims) {
    return cluster
        .hostedCluster()
        .filter(hosted -> !hosted.hasEverStarted())
        .map(HostedCluster::resource)
        .filter(object -> Json.text(object.json(), ETCD_CLASS).equals(missing))
        .map(
            object ->
                new Proposal.Patches(
                    Remedy.Mode.MANIFEST,
                    "Give etcd the StorageClass " + choice,
                    "The field is immutable, so the cluster must be created again. Creating StorageClass %s cures it without that. Check that %s is fast enough for etcd."
                        .formatted(missing, choice),
                    List.of(
                        new Step.Patch(
                            object,
                            List.of(
                                PatchOp.test(object, ETCD_CLASS),
                                PatchOp.replace(ETCD_CLASS, Json.object().stringNode(choice))))),
                    patched -> Projection.without(patched, claims::contains),
                    after ->
                        "StorageClass "
                            + choice
                            + " exists, and is the only one that could be meant"));
  }
}
