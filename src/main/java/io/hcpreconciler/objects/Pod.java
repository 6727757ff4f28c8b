package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A Pod's health, and who would replace it. */
public record Pod(Resource resource) {
  private static final Pattern ETCD_MEMBER = Pattern.compile("etcd(-[a-z]+)*-\\d{1,2}");

  /**
   * Init containers crash through every reboot until their API is back, so their counts run high.
   */
  private static final int INIT_RESTART_FACTOR = 3;

  /** A container that a liveness probe kills again and again may last a good while each time. */
  private static final int SHORT_RUN_FACTOR = 3;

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

  /** The names of the volume claims that a pod mounts. */
  static List<String> claimsIn(JsonNode pod) {
    return pod.path("spec")
        .path("volumes")
        .valueStream()
        .map(volume -> volume.path("persistentVolumeClaim").path("claimName").asString(""))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  public boolean hasClaims() {
    return !claimsIn(resource.json()).isEmpty();
  }

  /** "" until it is scheduled. */
  public String nodeName() {
    return part("spec").path("nodeName").asString("");
  }

  public String serviceAccount() {
    String name = Json.text(resource.json(), "/spec/serviceAccountName");
    return name.isEmpty() ? "default" : name;
  }

  public String phase() {
    return part("status").path("phase").asString("");
  }

  /** Says only that it has been started once: it may be stuck in an init container since. */
  public boolean isRunning() {
    return phase().equals("Running");
  }

  /** The readiness gates that hold it out, where all its containers are ready. */
  public List<String> closedGates() {
    return Json.list(resource.json(), "/spec/readinessGates").stream()
        .map(gate -> Json.text(gate, "/conditionType"))
        .filter(gate -> resource.is("ContainersReady") && !resource.is(gate))
        .toList();
  }

  /** Whether it has ended for good, well or badly. */
  public boolean isFinished() {
    String phase = phase();
    return phase.equals("Succeeded") || phase.equals("Failed");
  }

  public boolean isReady() {
    for (JsonNode condition : part("status").path("conditions")) {
      if (condition.path("type").asString("").equals("Ready")) {
        return condition.path("status").asString("").equalsIgnoreCase("True");
      }
    }
    return false;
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
    return part("metadata").hasNonNull("deletionTimestamp");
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

  /** A quick sign, which goes by the taints' keys alone. The scheduling model decides. */
  public boolean mayBeBarredFrom(Node node) {
    List<String> tolerated =
        Json.list(resource.json(), "/spec/tolerations").stream()
            .map(each -> Json.text(each, "/key"))
            .toList();
    return node.isCordoned()
        || node.taints().stream()
            .anyMatch(
                taint ->
                    !taint.effect().equals("PreferNoSchedule") && !tolerated.contains(taint.key()))
        || !Selector.of(Json.strings(resource.json(), "/spec/nodeSelector")).matches(node.labels());
  }

  /** Generous, because what it guards against is evicting a member. */
  public boolean isEtcd() {
    return text("/metadata/labels/app").equals("etcd")
        || component().equals("etcd")
        || ETCD_MEMBER.matcher(name()).matches();
  }

  /** Whether it is a KubeVirt virtual machine, which a restart would power off. */
  public boolean isVirtualMachine() {
    return text("/metadata/labels/kubevirt.io").equals("virt-launcher")
        || owner().filter(owner -> owner.kind().equals("VirtualMachineInstance")).isPresent();
  }

  /** Equal for the pods of one revision of a workload. */
  public String templateHash() {
    return text("/metadata/labels/pod-template-hash")
        + text("/metadata/labels/controller-revision-hash");
  }

  /** Whether the other is its workload's too, and of another revision. */
  public boolean supersedes(Pod other) {
    return owner().equals(other.owner()) && !templateHash().equals(other.templateHash());
  }

  public boolean hasVolumeClaim() {
    return !claimsIn(resource.json()).isEmpty();
  }

  /** Init containers first, in the order in which they run. */
  public List<Container> containers() {
    List<Container> containers = new ArrayList<>();
    part("status")
        .path("initContainerStatuses")
        .forEach(s -> containers.add(new Container(s, true)));
    part("status").path("containerStatuses").forEach(s -> containers.add(new Container(s, false)));
    return containers;
  }

  /** Those that keep it from being Ready, or else the one that restarts most. */
  public List<Container> failingContainers() {
    List<Container> containers = containers();
    List<Container> unready =
        containers.stream()
            .filter(c -> !c.isReady() && !c.hasSucceeded() && !c.isBeingCreated())
            .toList();
    return unready.isEmpty()
        ? containers.stream()
            .filter(c -> c.restarts() > 0 && !(c.isInit() && c.hasSucceeded()))
            .max(Comparator.comparingInt(Container::restarts))
            .stream()
            .toList()
        : unready;
  }

  /** Whether the kubelet has yet to start what comes next, as when it has no volume or sandbox. */
  public boolean isNotStarted() {
    return !isReady()
        && containers().stream()
            .allMatch(
                c ->
                    c.isBeingCreated()
                        || c.isLeftFromBeforeReboot()
                        || (c.isInit() && c.hasSucceeded()));
  }

  /** Whether it has been unready ever since it was made. */
  public boolean hasNeverBeenReady() {
    return !isReady()
        && resource
            .created()
            .flatMap(made -> readySince().map(since -> Duration.between(made, since)))
            .filter(gap -> !gap.isNegative() && gap.toSeconds() <= 10)
            .isPresent();
  }

  /**
   * When a container that has restarted so often last ended a short run. Restart counts never fall,
   * so only a recent time shows that it keeps crashing.
   */
  public Optional<Instant> lastCrash(int restarts, Duration settled) {
    Duration shortRun = settled.multipliedBy(SHORT_RUN_FACTOR);
    return containers().stream()
        .filter(c -> c.restarts() >= (long) restarts * (c.isInit() ? INIT_RESTART_FACTOR : 1))
        .filter(c -> !(c.isInit() && c.hasSucceeded()))
        .filter(c -> c.lastRunLength().orElse(Duration.ZERO).compareTo(shortRun) < 0)
        .flatMap(c -> c.lastRunEnded().stream())
        .max(Comparator.naturalOrder());
  }

  public int restarts() {
    int restarts = 0;
    for (Container container : containers()) {
      restarts += container.restarts();
    }
    return restarts;
  }

  private Owner owner(String kind, String name) {
    if (!kind.equals("ReplicaSet")) {
      return new Owner(kind, name);
    }
    // A Deployment names its ReplicaSets after itself and the template's hash.
    String deployment = name.substring(0, Math.max(0, name.lastIndexOf('-')));
    boolean named =
        name.equals(deployment + "-" + templateHash())
            || (!deployment.isEmpty() && deployment.equals(text("/metadata/labels/app")));
    return named ? new Owner("Deployment", deployment) : new Owner(kind, name);
  }

  /** For what is asked of every pod in a fleet: parsing a JSON pointer would cost more than it. */
  private JsonNode part(String name) {
    return resource.json().path(name);
  }

  private String text(String pointer) {
    return Json.text(resource.json(), pointer);
  }
}
