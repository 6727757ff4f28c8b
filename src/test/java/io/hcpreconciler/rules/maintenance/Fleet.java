package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.source.files.FileSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A management cluster in files, and what {@code simulate} says of it. */
final class Fleet {
  static final String APART_BY_ZONE = apartBy("topology.kubernetes.io/zone");
  static final String APART_BY_NODE = apartBy("kubernetes.io/hostname");

  private final List<ObjectNode> objects = new ArrayList<>();
  private final InProcess command = new InProcess();
  private String namespace = "";

  /** Each node has 4 CPUs, and is in the zone that its name begins with. */
  Fleet(String nodes) {
    for (String name : nodes.split(" ", -1)) {
      objects.add(
          Manifests.merge(
              OpenShift.node(name, "worker", name.substring(0, 1), OpenShift.LONG_AGO),
              Manifests.parse("status: {allocatable: {cpu: '4'}}")));
    }
    // Files that hold no pod or budget of a namespace leave it unknown.
    namespace("openshift-ingress").pods("idle", "null", "").budget("nothing", "minAvailable: 1");
  }

  /** What follows is in its control plane. */
  Fleet cluster(String name, String policy) {
    objects.add(RandomFleet.hostedCluster(name, policy));
    return namespace("clusters-" + name).budget("nothing", "minAvailable: 1");
  }

  /** As HyperShift makes it, with a replica of etcd and of the API server on each node. */
  Fleet hosted(String name, String nodes) {
    boolean single = !nodes.contains(" ");
    String budget = single ? "minAvailable: 1" : "maxUnavailable: 1";
    return cluster(name, single ? "SingleReplica" : "HighlyAvailable")
        .pods("etcd", nodes, APART_BY_ZONE)
        .budget("etcd", budget)
        .pods("kube-apiserver", nodes, APART_BY_ZONE)
        .budget("kube-apiserver", budget);
  }

  Fleet namespace(String name) {
    namespace = name;
    return this;
  }

  /** Ready pods {@code APP-0} and so on. In {@code spec}, APP stands for the app. */
  Fleet pods(String app, String nodes, String spec) {
    int index = 0;
    for (String node : nodes.split(" ", -1)) {
      objects.add(
          Manifests.object(
              Kind.POD,
              namespace,
              app + "-" + index++,
              """
              metadata:
                labels: {app: %s}
                ownerReferences: [{kind: %s, name: %s, controller: true}]
              spec: {nodeName: %s, %s}
              status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
              """
                  .formatted(
                      app,
                      app.equals("etcd") ? "StatefulSet" : "ReplicaSet",
                      app.equals("etcd") ? app : app + "-1",
                      node,
                      spec.replace("APP", app))));
    }
    return this;
  }

  static String cpu(int cores) {
    return "containers: [{name: main, resources: {requests: {cpu: '%d'}}}]".formatted(cores);
  }

  Fleet budget(String app, String spec) {
    objects.add(
        Manifests.object(
            Kind.DISRUPTION_BUDGET,
            namespace,
            app,
            "spec: {selector: {matchLabels: {app: %s}}, %s}".formatted(app, spec)));
    return this;
  }

  Fleet add(ObjectNode object) {
    objects.add(object);
    return this;
  }

  /** Changes the latest object of that kind and name. */
  Fleet edit(Kind kind, String name, String yaml) {
    Manifests.merge(
        objects.stream()
            .filter(each -> Kind.of(each).equals(kind) && Manifests.name(each).equals(name))
            .reduce((a, b) -> b)
            .orElseThrow(),
        Manifests.parse(yaml));
    return this;
  }

  Fleet unready(String pod) {
    return edit(Kind.POD, pod, "status: {conditions: [{type: Ready, status: 'False'}]}");
  }

  /** It is Ready, and has restarted 40 times, last so many minutes before the files were saved. */
  Fleet crashed(String pod, int minutes) {
    Instant now = Instant.now();
    Instant end = now.minusSeconds(60L * minutes);
    return edit(
        Kind.POD,
        pod,
        """
        status:
          conditions: [{type: Ready, status: "True", lastTransitionTime: "%s"}]
          containerStatuses:
          - {name: main, restartCount: 40, lastState: {terminated: {startedAt: "%s", finishedAt: "%s"}}}
        """
            .formatted(now, end.minusSeconds(60), end));
  }

  Fleet terminating(String pod) {
    return edit(Kind.POD, pod, "metadata: {deletionTimestamp: '%s'}".formatted(OpenShift.LONG_AGO));
  }

  Fleet available(String cluster) {
    return edit(
        Kind.HOSTED_CLUSTER, cluster, "status: {conditions: [{type: Available, status: 'True'}]}");
  }

  Fleet workload(Kind kind, String name, String yaml) {
    return add(Manifests.object(kind, namespace, name, yaml));
  }

  /** The pod {@code NAME-0} of a virtual machine, which requests two CPUs. */
  Fleet launcher(String name, String node) {
    return pods(name, node, cpu(2))
        .edit(
            Kind.POD,
            name + "-0",
            "metadata: {ownerReferences: [{kind: VirtualMachineInstance, name: %s, controller: true}]}"
                .formatted(name));
  }

  /** A worker of the NodePool that has its name. */
  Fleet machine(String name, String node, String strategy, String migratable) {
    return launcher(name, node)
        .add(
            Manifests.object(
                new Kind("kubevirt.io/v1", "VirtualMachineInstance"),
                namespace,
                name,
                """
                metadata: {labels: {hypershift.openshift.io/nodepool-name: %s}}
                spec: {evictionStrategy: %s}
                status: {conditions: [{type: LiveMigratable, status: "%s"}]}
                """
                    .formatted(name, strategy, migratable)));
  }

  Fleet claims(String pod) {
    return edit(
        Kind.POD,
        pod,
        "spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data-%s}}]}"
            .formatted(pod));
  }

  Fleet volume(String pod, String label, String value) {
    return claims(pod).add(RandomFleet.volume(namespace, "data-" + pod, label, value));
  }

  Fleet without(Kind kind) {
    objects.removeIf(each -> Kind.of(each).equals(kind));
    return this;
  }

  /**
   * Writes new clusters, each a highly available one with this YAML merged in, for {@code --add}.
   */
  String adding(String... edits) {
    Path folder = command.folder().resolve("new");
    try {
      Files.createDirectories(folder);
      for (int i = 0; i < edits.length; i++) {
        Files.writeString(
            folder.resolve(i + ".json"),
            Manifests.merge(
                    RandomFleet.hostedCluster("new" + i, "HighlyAvailable"),
                    Manifests.parse(edits[i]))
                .toPrettyString());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "--add " + folder;
  }

  /** The nodes and pods as those of a guest in files, whose pool has these fields in its spec. */
  Cluster asGuest(String pool) {
    Path folder = command.folder().resolve("shop");
    List<ObjectNode> specs =
        List.of(
            RandomFleet.hostedCluster("shop", "HighlyAvailable"),
            RandomFleet.nodePool("shop", pool));
    try {
      Files.createDirectories(folder.resolve("guest"));
      for (boolean inside : List.of(true, false)) {
        ObjectNode list = Manifests.parse("{apiVersion: v1, kind: List}");
        list.putArray("items")
            .addAll(
                Stream.concat(specs.stream(), objects.stream())
                    .filter(each -> inside != Manifests.namespace(each).equals("clusters"))
                    .toList());
        Files.writeString(folder.resolve(inside ? "guest/all.json" : "all.json"), list.toString());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try (FileSource source =
        new FileSource(
                List.of(folder.toString()),
                List.of(),
                InputStream.nullInputStream(),
                null,
                Clock.systemUTC())
            .withChanges()) {
      return source.load(source.inventory().outlines().get(0).id());
    }
  }

  InProcess command() {
    return command;
  }

  Result simulate(String arguments) {
    Path folder = command.folder().resolve("fleet");
    for (boolean own : List.of(true, false)) {
      ObjectNode list = Manifests.parse("{apiVersion: v1, kind: List}");
      list.putArray("items")
          .addAll(
              objects.stream()
                  .filter(each -> own != Manifests.namespace(each).startsWith("clusters"))
                  .toList());
      try {
        Path file = folder.resolve(own ? "management/all.json" : "clusters/all.json");
        Files.createDirectories(file.getParent());
        Files.writeString(file, list.toString());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return command.run(
        Stream.concat(
                Stream.of("simulate", "--from", folder.toString()),
                Stream.of(arguments.split(" ", -1)))
            .toArray(String[]::new));
  }

  /** A row of a table: each finding of the rule, and each reason that it is unchecked. */
  DynamicTest row(String name, String rule, String arguments, String said) {
    return DynamicTest.dynamicTest(
        name,
        () -> {
          List<String> lines = new ArrayList<>();
          for (JsonNode cluster :
              simulate(arguments + " -o json --fail-on none")
                  .expectExit(0)
                  .json()
                  .path("clusters")) {
            Stream.concat(
                    cluster.path("findings").valueStream(), cluster.path("unchecked").valueStream())
                .filter(each -> each.path("rule").asString().endsWith("/" + rule))
                .forEach(
                    each ->
                        lines.add(
                            cluster.path("id").asString().replace("clusters/", "")
                                + (each.has("message")
                                    ? ": " + each.path("message").asString()
                                    : "? " + each.path("reason").asString())));
          }
          assertThat(String.join("; ", lines)).isEqualTo(said);
        });
  }

  private static String apartBy(String key) {
    return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: %s, labelSelector: {matchLabels: {app: APP}}}]}}"
        .formatted(key);
  }
}
