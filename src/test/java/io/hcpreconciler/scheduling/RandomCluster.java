package io.hcpreconciler.scheduling;

import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A few nodes, the pods on them, and a workload to place, all drawn from a seed. Its nodes and
 * topology keys are its own, so that many such clusters can share one scheduler.
 */
final class RandomCluster {
  static final List<String> NAMESPACES = List.of("shop", "other");
  static final String SEED_LABEL = "seed";

  private static final String REQUIRED = "/requiredDuringSchedulingIgnoredDuringExecution";

  final String id;
  final List<ObjectNode> nodes = new ArrayList<>();
  final List<ObjectNode> residents = new ArrayList<>();
  final List<ObjectNode> replicas = new ArrayList<>();

  private final Random random;
  private final boolean hasDownNode;

  RandomCluster(long seed) {
    id = "s" + seed;
    // Neighbouring seeds give java.util.Random nearly the same first draws.
    random = new Random(new SplittableRandom(seed).nextLong());
    hasDownNode = chance(20);
    int size = 2 + random.nextInt(5);
    IntStream.range(0, size).forEach(i -> nodes.add(node(i)));
    IntStream.range(0, random.nextInt(size + 1)).forEach(i -> residents.add(resident(i)));
    ObjectNode workload = workload();
    for (int i = random.nextInt(4); i >= 0; i--) {
      ObjectNode replica = workload.deepCopy();
      replica.withObject("/metadata").put("name", id + "-replica-" + i);
      replicas.add(replica);
    }
  }

  Placement predict() {
    Function<ObjectNode, Resource> resource = json -> new Resource(Api.SELF, json);
    return Scheduler.place(
        PodSpec.of(resource.apply(replicas.get(0))),
        replicas.size(),
        nodes.stream().map(resource).map(Node::new).toList(),
        Resident.among(residents.stream().map(resource).toList()));
  }

  private ObjectNode node(int index) {
    ObjectNode node = OpenShift.worker(id + "-node-" + index);
    ObjectNode labels =
        node.withObject("/metadata/labels").put("cluster", id).put(key("host"), "h" + index);
    labels.put("cores", one("2", "8", "32"));
    Map<String, List<String>> optional =
        new TreeMap<>(
            Map.of(
                key("zone"),
                List.of("a", "b", "c"),
                key("rack"),
                List.of("x", "y", "z"),
                "disk",
                List.of("ssd", "ssd", "hdd")));
    optional.forEach(
        (key, values) -> {
          if (chance(90)) {
            labels.put(key, values.get(random.nextInt(values.size())));
          }
        });
    ObjectNode size =
        Manifests.JSON
            .createObjectNode()
            .put("cpu", one("1", "1500m", "4"))
            .put("memory", one("1Gi", "2G", "8Gi"))
            .put("pods", one("2", "10", "10"));
    node.withObject("/status").set("capacity", size).set("allocatable", size);
    if (chance(25)) {
      node.withArray("/spec/taints")
          .addObject()
          .put("key", "team")
          .put("value", one("a", "b"))
          .put("effect", one("NoSchedule", "NoExecute", "PreferNoSchedule"));
    }
    if (chance(10)) {
      node.withObject("/spec").put("unschedulable", true);
    }
    if (hasDownNode && index == 0) {
      node.withObject("/status/conditions/0").put("status", "False");
      node.withArray("/spec/taints")
          .addObject()
          .put("key", "node.kubernetes.io/not-ready")
          .put("effect", "NoSchedule");
    }
    return node;
  }

  private ObjectNode resident(int index) {
    ObjectNode pod = pod(one("shop", "shop", "other"), one("web", "db"));
    pod.withObject("/metadata").put("name", id + "-resident-" + index);
    pod.withObject("/spec").put("nodeName", id + "-node-" + random.nextInt(nodes.size()));
    if (chance(15)) {
      repel(pod, "web");
    }
    if (chance(15)) {
      pod.withObject("/status").put("phase", "Succeeded");
    }
    return pod;
  }

  private ObjectNode workload() {
    ObjectNode pod = pod("shop", "web");
    pod.withObject("/metadata/labels").put(SEED_LABEL, id);
    ObjectNode selector = pod.withObject("/spec/nodeSelector").put("cluster", id);
    if (chance(15)) {
      selector.put("disk", "ssd");
    }
    for (int terms = chance(25) ? 1 + random.nextInt(2) : 0; terms > 0; terms--) {
      pod.withArray("/spec/affinity/nodeAffinity" + REQUIRED + "/nodeSelectorTerms")
          .addObject()
          .putArray("matchExpressions")
          .add(
              Manifests.parse(
                  one(
                      "{key: disk, operator: In, values: [ssd, nvme]}",
                      "{key: disk, operator: NotIn, values: [hdd]}",
                      "{key: disk, operator: Exists}",
                      "{key: disk, operator: DoesNotExist}",
                      "{key: cores, operator: Gt, values: ['2']}",
                      "{key: cores, operator: Lt, values: ['32']}")));
    }
    if (chance(50)) {
      // The model refuses a NotReady node even to a pod that tolerates everything, on purpose.
      String everything = hasDownNode ? "{key: team, operator: Exists}" : "{operator: Exists}";
      pod.withArray("/spec/tolerations")
          .add(
              Manifests.parse(
                  one(
                      everything,
                      "{key: team, value: a}",
                      "{key: team, operator: Exists, effect: NoSchedule}")));
    }
    for (int terms = chance(45) ? 1 + random.nextInt(2) : 0; terms > 0; terms--) {
      repel(pod, one("web", "web", "web", "db"));
    }
    if (chance(40)) {
      Stream.of("zone", "rack", "host")
          .filter(topology -> chance(50))
          .forEach(topology -> spread(pod, topology));
    } else if (chance(30)) {
      pod.withObject("/spec").put("priorityClassName", "system-cluster-critical");
    }
    return pod;
  }

  private ObjectNode pod(String namespace, String app) {
    ObjectNode pod =
        Manifests.object(
            Kind.POD, namespace, "unnamed", "spec: {terminationGracePeriodSeconds: 0}");
    pod.withObject("/metadata/labels").put("app", app);
    ObjectNode main = container(pod.withArray("/spec/containers"), "main");
    if (chance(30)) {
      ObjectNode port =
          main.putArray("ports")
              .addObject()
              .put("containerPort", chance(75) ? 80 : 443)
              .put("protocol", one("TCP", "TCP", "UDP"));
      if (chance(50)) {
        pod.withObject("/spec").put("hostNetwork", true);
      } else {
        port.put("hostIP", one("", "127.0.0.1", "127.0.0.2"))
            .set("hostPort", port.get("containerPort"));
      }
    }
    if (chance(15)) {
      container(pod.withArray("/spec/initContainers"), "sidecar").put("restartPolicy", "Always");
    }
    if (chance(15)) {
      container(pod.withArray("/spec/initContainers"), "init");
    }
    return pod;
  }

  private ObjectNode container(ArrayNode containers, String name) {
    ObjectNode container =
        containers.addObject().put("name", name).put("image", "registry.example.com/app");
    container
        .withObject("/resources/" + one("requests", "requests", "limits"))
        .put("cpu", one("100m", "0.5", "750m"))
        .put("memory", one("64Mi", "512Mi", "1e9"));
    return container;
  }

  private void repel(ObjectNode pod, String app) {
    ObjectNode term =
        about(
            pod.withArray("/spec/affinity/podAntiAffinity" + REQUIRED),
            one(Node.HOSTNAME, key("zone"), key("rack")),
            app);
    if (chance(15)) {
      term.putObject("namespaceSelector");
    } else if (chance(15)) {
      term.putArray("namespaces").add(one("shop", "other"));
    }
  }

  private void spread(ObjectNode pod, String topology) {
    ObjectNode constraint =
        about(
                pod.withArray("/spec/topologySpreadConstraints"),
                key(topology),
                one("web", "web", "web", "db"))
            .put("whenUnsatisfiable", "DoNotSchedule")
            .put("maxSkew", chance(80) ? 1 : 2)
            .put("nodeAffinityPolicy", one("Honor", "Honor", "Ignore"))
            .put("nodeTaintsPolicy", one("Honor", "Ignore"));
    if (chance(20)) {
      constraint.put("minDomains", 3);
    }
  }

  private static ObjectNode about(ArrayNode terms, String topologyKey, String app) {
    ObjectNode term = terms.addObject().put("topologyKey", topologyKey);
    term.withObject("/labelSelector/matchLabels").put("app", app);
    return term;
  }

  private String key(String topology) {
    return id + ".example.com/" + topology;
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private String one(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
