package io.hcpreconciler.harness;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Stands in for the machine API on AWS. A failed Machine counts as a replica and is not retried.
 */
public final class MachineController implements StandIn {
  static final String SET_LABEL = "machine.openshift.io/cluster-api-machineset";

  private record Offering(String instanceType, String zone) {}

  private final Api api;
  private final Map<Offering, String> failures = new ConcurrentHashMap<>();
  private final AtomicInteger launched = new AtomicInteger();

  MachineController(Api api) {
    this.api = api;
  }

  /** From now on that zone lacks the instance type, and AWS suggests the other zones. */
  public void withhold(String instanceType, String zone, List<String> offeredIn) {
    fail(
        instanceType,
        zone,
        "error launching instance: Your requested instance type (%s) is not supported in your requested Availability Zone (%s). Please retry your request by not specifying an Availability Zone or choosing %s."
            .formatted(instanceType, zone, String.join(", ", offeredIn)));
  }

  /** From now on such Machines fail with this message. */
  public void fail(String instanceType, String zone, String message) {
    failures.put(new Offering(instanceType, zone), message);
  }

  /** From now on every Machine launches. Those that have failed stay so. */
  public void mend() {
    failures.clear();
  }

  void reset() {
    failures.clear();
    launched.set(0);
  }

  @Override
  public List<Kind> watches() {
    return List.of(Kind.MACHINE_SET, Kind.MACHINE);
  }

  @Override
  public void sync(String namespace) {
    for (ObjectNode set : api.list(Kind.MACHINE_SET, namespace)) {
      List<ObjectNode> machines =
          api.list(Kind.MACHINE, Manifests.namespace(set), SET_LABEL + "=" + Manifests.name(set));
      int surplus = machines.size() - set.at("/spec/replicas").asInt(1);
      for (int missing = surplus; missing < 0; missing++) {
        launch(set);
      }
      // Failed Machines go first, then the oldest: a careless scale-down hits a busy node.
      machines.stream()
          .sorted(Comparator.comparing(MachineController::isRunning))
          .limit(Math.max(0, surplus))
          .forEach(this::remove);
      int running = (int) machines.stream().filter(MachineController::isRunning).count();
      JsonNode status =
          Manifests.JSON
              .createObjectNode()
              .put("replicas", machines.size())
              .put("readyReplicas", running)
              .put("availableReplicas", running)
              .put("observedGeneration", set.at("/metadata/generation").asInt());
      if (!status.equals(set.get("status"))) {
        api.replaceStatus(set.set("status", status));
      }
    }
  }

  private static boolean isRunning(JsonNode machine) {
    return machine.at("/status/phase").asString("").equals("Running");
  }

  private void launch(JsonNode set) {
    String name = "%s-%05d".formatted(Manifests.name(set), launched.incrementAndGet());
    ObjectNode machine =
        Manifests.merge(
            Manifests.object(Kind.MACHINE, Manifests.namespace(set), name),
            set.at("/spec/template"));
    machine.withObject("/metadata/labels").put(SET_LABEL, Manifests.name(set));
    machine
        .withArray("/metadata/ownerReferences")
        .addObject()
        .put("apiVersion", Kind.MACHINE_SET.apiVersion())
        .put("kind", Kind.MACHINE_SET.name())
        .put("name", Manifests.name(set))
        .put("controller", true)
        .set("uid", set.at("/metadata/uid"));
    JsonNode provider = machine.at("/spec/providerSpec/value");
    String zone = provider.at("/placement/availabilityZone").asString("");
    String failure = failures.get(new Offering(provider.path("instanceType").asString(""), zone));
    ObjectNode status = machine.putObject("status");
    if (failure != null) {
      api.create(
          machine.set(
              "status",
              status
                  .put("phase", "Failed")
                  .put("errorReason", "InvalidConfiguration")
                  .put("errorMessage", failure)));
      return;
    }
    status.put("phase", "Running").putObject("nodeRef").put("kind", "Node").put("name", name);
    api.create(machine);
    ObjectNode node = OpenShift.node(name, "worker", zone, Duration.ZERO);
    Manifests.merge(node.withObject("/metadata/labels"), machine.at("/spec/metadata/labels"));
    node.withObject("/metadata/annotations")
        .put("machine.openshift.io/machine", Manifests.namespace(set) + "/" + name);
    if (machine.path("spec").has("taints")) {
      node.withObject("/spec").set("taints", machine.at("/spec/taints"));
    }
    api.create(node);
  }

  private void remove(JsonNode machine) {
    if (isRunning(machine)) {
      String node = machine.at("/status/nodeRef/name").asString("");
      api.find(Kind.NODE, "", node).ifPresent(api::delete);
      api.list(Kind.POD, "").stream()
          .filter(pod -> pod.at("/spec/nodeName").asString("").equals(node))
          .forEach(api::delete);
    }
    api.delete(machine);
  }
}
