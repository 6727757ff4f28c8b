package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import tools.jackson.databind.node.ObjectNode;

/** A few management nodes, the clusters on them and a change, all drawn from a seed. */
final class RandomFleet {
  final String id;
  final List<String> clusters = new ArrayList<>();
  final List<ObjectNode> objects = new ArrayList<>();
  final List<String> drained = new ArrayList<>();
  final List<String> lost = new ArrayList<>();
  final Random random;

  final List<String> nodes = new ArrayList<>();
  private final int zones;

  /** Whether it is as a team would keep it for a roll, where most random fleets stall at once. */
  private final boolean kept;

  RandomFleet(long seed) {
    this(seed, false);
  }

  RandomFleet(long seed, boolean kept) {
    this.kept = kept;
    id = "f" + seed;
    random = new Random(new SplittableRandom(seed).nextLong());
    zones = kept ? 3 : pick(2, 3, 3, 3);
    for (int i = 0, count = 3 + random.nextInt(kept ? 2 : 4); i < count; i++) {
      nodes.add(id + "-n" + i);
      objects.add(
          Manifests.merge(
              OpenShift.node(nodes.get(i), "worker", zone(i), OpenShift.LONG_AGO),
              Manifests.parse(
                  "{metadata: {labels: {fleet: %s}}, status: {allocatable: {cpu: '%s'}}}"
                      .formatted(id, kept ? pick(4, 5, 6, 8) : pick(3, 4, 8, 16)))));
    }
    cluster(id + "a");
    cluster(id + "b");
    List<String> shuffled = new ArrayList<>(nodes);
    Collections.shuffle(shuffled, random);
    drained.addAll(shuffled.subList(0, pick(1, 1, 2)));
    if (random.nextInt(5) == 0) {
      lost.add(shuffled.get(2));
    }
  }

  static ObjectNode hostedCluster(String name, String policy) {
    return Manifests.object(
        Kind.HOSTED_CLUSTER,
        "clusters",
        name,
        """
        spec:
          release: {image: "registry.invalid/ocp-release:4.17.0-x86_64"}
          platform: {type: Agent, agent: {agentNamespace: hardware}}
          controllerAvailabilityPolicy: %s
          pullSecret: {name: pull-secret}
          services:
          - {service: APIServer, servicePublishingStrategy: {type: LoadBalancer}}
          - {service: OAuthServer, servicePublishingStrategy: {type: Route}}
          - {service: Konnectivity, servicePublishingStrategy: {type: Route}}
          - {service: Ignition, servicePublishingStrategy: {type: Route}}
        """
            .formatted(policy));
  }

  static ObjectNode nodePool(String cluster, String spec) {
    return Manifests.object(
        Kind.NODE_POOL,
        "clusters",
        "workers",
        "spec: {clusterName: %s, replicas: 1, platform: {type: Agent}, release: {image: 'registry.invalid/ocp-release:4.17.0-x86_64'}, %s}"
            .formatted(cluster, spec));
  }

  static ObjectNode volume(String namespace, String claim, String label, String value) {
    return Manifests.object(
        new Kind("v1", "PersistentVolume"),
        "",
        namespace + "-" + claim,
        """
        spec:
          capacity: {storage: 1Gi}
          accessModes: [ReadWriteOnce]
          local: {path: /data}
          claimRef: {namespace: %s, name: %s}
          nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [%s]}]}]}}
        """
            .formatted(namespace, claim, label, value));
  }

  private void cluster(String name) {
    int replicas = kept ? 3 : pick(1, 3, 3, 3, 3);
    String namespace = "clusters-" + name;
    clusters.add(name);
    objects.add(hostedCluster(name, replicas == 1 ? "SingleReplica" : "HighlyAvailable"));
    boolean local = random.nextBoolean() && (!kept || random.nextBoolean());
    for (int i = 0, first = random.nextInt(nodes.size()); i < replicas; i++) {
      int node = (first + i) % nodes.size();
      String claim = "data-etcd-" + i;
      objects.add(
          volume(
              namespace,
              claim,
              local ? OpenShift.HOSTNAME : OpenShift.ZONE,
              local ? nodes.get(node) : zone(node)));
      objects.add(
          Manifests.object(
              new Kind("v1", "PersistentVolumeClaim"),
              namespace,
              claim,
              """
              metadata: {annotations: {pv.kubernetes.io/bind-completed: "yes"}}
              spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: %s-%s}
              """
                  .formatted(namespace, claim)));
    }
    objects.add(
        Manifests.merge(
            workload(Kind.STATEFUL_SET, namespace, "etcd", replicas, Fleet.APART_BY_NODE),
            Manifests.parse(
                """
                spec:
                  podManagementPolicy: Parallel
                  volumeClaimTemplates:
                  - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
                """)));
    objects.add(
        workload(
            Kind.DEPLOYMENT,
            namespace,
            "kube-apiserver",
            replicas,
            pick(Fleet.APART_BY_ZONE, Fleet.APART_BY_NODE, "")));
    if (random.nextBoolean()) {
      objects.add(
          workload(
              Kind.DEPLOYMENT,
              namespace,
              "router",
              kept ? pick(2, 2, 4) : pick(1, 2, 2),
              pick(Fleet.APART_BY_NODE, "")));
    }
  }

  private ObjectNode workload(
      Kind kind, String namespace, String app, int replicas, String affinity) {
    String budget =
        kept && random.nextBoolean()
            ? "maxUnavailable: 1"
            : pick(
                "",
                "minAvailable: 1",
                "minAvailable: 50%",
                "maxUnavailable: 1",
                "maxUnavailable: 1",
                "maxUnavailable: 1");
    if (!budget.isEmpty()) {
      objects.add(
          Manifests.object(
              Kind.DISRUPTION_BUDGET,
              namespace,
              app,
              "spec: {selector: {matchLabels: {app: %s}}, %s, unhealthyPodEvictionPolicy: %s}"
                  .formatted(app, budget, pick("AlwaysAllow", "IfHealthyBudget"))));
    }
    return Manifests.object(
        kind,
        namespace,
        app,
        """
        spec:
          replicas: %d
          selector: {matchLabels: {app: APP}}
          template:
            metadata: {labels: {app: APP}}
            spec:
              nodeSelector: {fleet: %s}
              containers: [{name: main, image: registry.example.com/app, resources: {requests: {cpu: %dm}}}]
              %s
        """
            .formatted(replicas, id, pick(250, 500, 1000, 1500), affinity)
            .replace("APP", app));
  }

  private String zone(int node) {
    return id + "-z" + node % zones;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
