package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.StorageClasses;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.Optional;
import java.util.stream.Stream;

/** A new cluster whose etcd would claim volumes of a class that does not exist. */
final class StorageClassMissing implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/storage-class-missing",
              "The management cluster lacks the StorageClass for an added cluster's etcd")
          .needs(Input.HOSTED_CLUSTER, Input.STORAGE_CLASSES);

  private static final String FIELD =
      "/spec/etcd/managed/storage/persistentVolume/storageClassName";

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    StorageClasses classes = new StorageClasses(cluster.all(Input.STORAGE_CLASSES));
    return cluster.hostedCluster().stream()
        .filter(HostedCluster::managesEtcd)
        .flatMap(hosted -> judge(hosted.resource(), classes).stream());
  }

  private static Optional<Problem> judge(Resource hosted, StorageClasses classes) {
    String name = Json.text(hosted.json(), FIELD);
    if (name.isEmpty() ? classes.hasDefault() : classes.named(name).isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        Problem.error(RULE, hosted, "etcd would have no volume: " + StorageClasses.lacks(name))
            .field(FIELD)
            .evidence(classes.describe())
            .otherwise(
                name.isEmpty()
                    ? "Name a StorageClass for etcd, or mark one as the default"
                    : "Name a StorageClass that exists, or create " + name,
                "Set spec.etcd.managed.storage.persistentVolume.storageClassName before you create the cluster: it is immutable."));
  }
}
