package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Any object that stands for a part of one NodePool's machine: its Machine, the platform's own
 * machine, an Agent, a VM, its instance, pod or disk. All are read in the same way.
 */
public record MachinePart(Resource resource) {
  /** HyperShift's name for a VM's root volume, which KubeVirt's provider puts after the VM's. */
  private static final String ROOT_DISK = "-rhcos";

  private static final String IMAGE_CACHE = "hypershift.openshift.io/kubevirt-boot-image-role";

  /** Conditions about its Node, or about what a running machine can do. */
  private static final Pattern BESIDE_THE_POINT =
      Pattern.compile(
          "Node.*|.*Migratable|HealthCheckSucceeded|OwnerRemediated|AgentConnected|Cleanup");

  /** The name that the parts of one machine share; "" for a pod or a volume of no worker VM. */
  public String machine() {
    String name = resource.name();
    if (is(Kind.POD)) {
      return new Pod(resource).isFinished() ? "" : owner("VirtualMachineInstance").orElse("");
    } else if (is(Kind.DATA_VOLUME) || is(Kind.VOLUME_CLAIM)) {
      // The volumes of the guest's own workloads are in the same namespace.
      return name.endsWith(ROOT_DISK)
          ? name.substring(0, name.length() - ROOT_DISK.length())
          : owner("VirtualMachine").orElse(resource.labels().containsKey(IMAGE_CACHE) ? name : "");
    }
    String own = text("/spec/infrastructureRef/name");
    return own.isEmpty() ? name : own;
  }

  public boolean is(Kind kind) {
    return kind.is(resource.ref());
  }

  /** The Agent that an AgentMachine has taken, or "". */
  public String agent() {
    return text("/status/agentRef/name");
  }

  /** The StorageClass that a disk names, or "". */
  public String storageClass() {
    return text("/spec/storage/storageClassName")
        + text("/spec/pvc/storageClassName")
        + text("/spec/storageClassName");
  }

  /** Whether it shows that the instance has come up. */
  public boolean isUp() {
    return Json.isTrue(resource.json(), "/status/ready")
        || resource.is("Installed")
        || (resource.is("Ready") && !is(Kind.DATA_VOLUME));
  }

  /** What it says is not yet well, the most telling first: a failure, its conditions, its state. */
  public List<Condition> complaints() {
    Optional<Instant> since = resource.condition("Ready").flatMap(Condition::since);
    Stream<Condition> failure =
        Stream.of("/status/", "/status/deprecated/v1beta1/")
            .map(at -> text(at + "failureMessage"))
            .filter(message -> !message.isEmpty())
            .map(message -> new Condition("Failure", "True", "Failed", message, since));
    Stream<Condition> conditions =
        PoolMachine.conditionsOf(resource).stream()
            .filter(each -> each.isTrue() == each.type().equals("Failure"))
            .filter(
                each ->
                    !each.reason().isEmpty() && !BESIDE_THE_POINT.matcher(each.type()).matches())
            // Ready only sums up the others.
            .sorted(Comparator.comparing(each -> each.type().equals("Ready")));
    Stream<Condition> state =
        state().map(reason -> new Condition("State", "", reason, "", since)).stream();
    return Stream.of(failure, conditions, state).flatMap(Function.identity()).toList();
  }

  /** A disk's phase is worded as KubeVirt's provider words it. */
  private Optional<String> state() {
    return Stream.of(
            text("/status/instanceState"),
            text("/status/printableStatus"),
            is(Kind.DATA_VOLUME) && !text("/status/phase").isEmpty()
                ? "DV" + text("/status/phase")
                : "")
        .filter(state -> !state.isEmpty())
        .findFirst();
  }

  private Optional<String> owner(String kind) {
    return Json.list(resource.json(), "/metadata/ownerReferences").stream()
        .filter(owner -> Json.text(owner, "/kind").equals(kind))
        .map(owner -> Json.text(owner, "/name"))
        .findFirst();
  }

  private String text(String pointer) {
    return Json.text(resource.json(), pointer);
  }
}
