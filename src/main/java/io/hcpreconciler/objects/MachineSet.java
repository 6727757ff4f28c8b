package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;

/** A MachineSet of the OpenShift machine API. */
public record MachineSet(Resource resource) {
  public static final String REPLICAS = "/spec/replicas";
  public static final String TEMPLATE = "/spec/template";

  private static final String GROUP_SIZE =
      "machine.openshift.io/cluster-api-autoscaler-node-group-";

  public String name() {
    return resource.name();
  }

  public int replicas() {
    return Json.integer(resource.json(), REPLICAS).orElse(1);
  }

  public String role() {
    return Json.strings(resource.json(), TEMPLATE + "/metadata/labels")
        .getOrDefault(Machine.ROLE, "");
  }

  public MachineSpec machineSpec() {
    return new MachineSpec(resource.json().at(TEMPLATE + "/spec"));
  }

  /** The autoscaler's bounds, from a MachineAutoscaler or the annotations that one has written. */
  public Optional<Bounds> bounds(List<Resource> autoscalers) {
    return autoscalers.stream()
        .map(Resource::json)
        .filter(json -> Json.text(json, "/spec/scaleTargetRef/name").equals(name()))
        .findFirst()
        .map(
            json ->
                new Bounds(
                    Json.integer(json, "/spec/minReplicas").orElse(0),
                    Json.integer(json, "/spec/maxReplicas").orElse(0)))
        .or(
            () ->
                groupSize("min").flatMap(min -> groupSize("max").map(max -> new Bounds(min, max))));
  }

  /** The MachinePool on a hub from which Hive makes this set, and to which it puts it back. */
  public Optional<String> hivePool() {
    return Optional.ofNullable(resource.labels().get("hive.openshift.io/machine-pool"));
  }

  /** Empty for one of Hive's, and for a manifest that gives the patch no replicas to test. */
  public Optional<List<PatchOp>> scaleTo(int replicas) {
    if (hivePool().isPresent()
        || !Json.has(resource.json(), REPLICAS)
        || !Json.has(resource.json(), TEMPLATE)) {
      return Optional.empty();
    }
    return Optional.of(
        List.of(
            PatchOp.test(resource, REPLICAS),
            PatchOp.test(resource, TEMPLATE),
            PatchOp.replace(REPLICAS, Json.object().numberNode(replicas))));
  }

  private Optional<Integer> groupSize(String end) {
    return Optional.ofNullable(resource.annotations().get(GROUP_SIZE + end + "-size"))
        .filter(text -> text.matches("\\d{1,9}"))
        .map(Integer::valueOf);
  }
}
