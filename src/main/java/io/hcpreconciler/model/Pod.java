package io.hcpreconciler.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A Pod's health, and who would replace it. */
public record Pod(Resource resource) {
  /** The controller that a person knows: a Deployment, not its ReplicaSet. */
  public record Owner(String kind, String name) {
    /** Whether it answers an eviction with an equal pod, and with nothing else. */
    public boolean replacesPods() {
      return kind.equals("Deployment") || kind.equals("StatefulSet") || kind.equals("ReplicaSet");
    }
  }

  public String name() {
    return resource.name();
  }

  /** "" until it is scheduled. */
  public String nodeName() {
    return text("/spec/nodeName");
  }

  public String phase() {
    return text("/status/phase");
  }

  /** Whether it has ended for good, well or badly. */
  public boolean isFinished() {
    String phase = phase();
    return phase.equals("Succeeded") || phase.equals("Failed");
  }

  public boolean isReady() {
    return resource.is("Ready");
  }

  /**
   * When the Ready condition last changed, whichever way. A pod that no kubelet has reported on has
   * none, and has been unready from its start.
   */
  public Optional<Instant> readySince() {
    return resource
        .condition("Ready")
        .or(() -> resource.condition("PodScheduled"))
        .flatMap(Condition::since)
        .or(resource::created);
  }

  public boolean isTerminating() {
    return resource.isBeingDeleted();
  }

  /** When a terminating pod's grace period ends. */
  public Optional<Instant> deletionDue() {
    return Json.time(resource.json(), "/metadata/deletionTimestamp");
  }

  public boolean isUnschedulable() {
    return resource.condition("PodScheduled").filter(Condition::isFalse).isPresent();
  }

  /** What the scheduler said of a pod that it refused, or "". */
  public String schedulerMessage() {
    return resource
        .condition("PodScheduled")
        .filter(Condition::isFalse)
        .map(Condition::message)
        .orElse("");
  }

  /** Empty for a pod that nothing would replace. */
  public Optional<Owner> owner() {
    return Json.list(resource.json(), "/metadata/ownerReferences").stream()
        .filter(reference -> Json.isTrue(reference, "/controller"))
        .findFirst()
        .map(reference -> owner(Json.text(reference, "/kind"), Json.text(reference, "/name")));
  }

  /** The part of a control plane that it runs, such as kube-apiserver. */
  public String component() {
    return owner()
        .map(Owner::name)
        .or(() -> Optional.of(text("/metadata/labels/app")).filter(app -> !app.isEmpty()))
        .orElseGet(this::name);
  }

  /** Generous, because what it guards against is evicting a member. */
  public boolean isEtcd() {
    return text("/metadata/labels/app").equals("etcd")
        || component().equals("etcd")
        || name().matches("etcd(-[a-z]+)*-\\d{1,2}");
  }

  /** Init containers first, in the order in which they run. */
  public List<Container> containers() {
    return Stream.concat(
            Json.list(resource.json(), "/status/initContainerStatuses").stream()
                .map(status -> new Container(status, true)),
            Json.list(resource.json(), "/status/containerStatuses").stream()
                .map(status -> new Container(status, false)))
        .toList();
  }

  public int restarts() {
    return containers().stream().mapToInt(Container::restarts).sum();
  }

  private Owner owner(String kind, String name) {
    if (!kind.equals("ReplicaSet")) {
      return new Owner(kind, name);
    }
    // A Deployment names its ReplicaSets after itself and the template's hash.
    String suffix = "-" + text("/metadata/labels/pod-template-hash");
    return name.endsWith(suffix)
        ? new Owner("Deployment", name.substring(0, name.length() - suffix.length()))
        : new Owner(kind, name);
  }

  private String text(String pointer) {
    return Json.text(resource.json(), pointer);
  }
}
