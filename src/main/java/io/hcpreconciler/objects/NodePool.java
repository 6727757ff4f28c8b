package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A hosted cluster's NodePool. */
public record NodePool(Resource resource) {
  public static final String CLUSTER_NAME = "/spec/clusterName";
  public static final String PLATFORM = "/spec/platform/type";
  public static final String RELEASE = "/spec/release/image";

  public static final String STORAGE_CLASS =
      "/spec/platform/kubevirt/rootVolume/persistent/storageClass";
  public static final int MOST_MINORS_BEHIND = 3;
  static final String LABEL = "hypershift.openshift.io/nodePool";
  private static final String AUTOSCALING = "/spec/autoScaling";

  /** How HyperShift passes on what each machine says. A cloud's message can run over many lines. */
  private static final Pattern MACHINE_LINE = Pattern.compile("(?m)^Machine \\S+: ");

  public String name() {
    return resource.name();
  }

  public String clusterName() {
    return Json.text(resource.json(), CLUSTER_NAME);
  }

  public String platform() {
    return Json.text(resource.json(), PLATFORM);
  }

  /** The release image of a NodePool or a HostedCluster. */
  public static String releaseImage(Resource owner) {
    return Json.text(owner.json(), RELEASE);
  }

  public boolean hasReleaseOf(HostedCluster hosted) {
    return releaseImage(resource).equals(releaseImage(hosted.resource()));
  }

  /** The version in the tag of its release image, or else the one that it runs; "" if unknown. */
  public String version() {
    String tagged = Version.inTag(releaseImage(resource));
    return tagged.isEmpty() && updatingSince().isEmpty()
        ? Json.text(resource.json(), "/status/version")
        : tagged;
  }

  public boolean autoscales() {
    return Json.has(resource.json(), AUTOSCALING);
  }

  /** The field that holds the fewest nodes that it may have. */
  public String sizeField() {
    return autoscales() ? AUTOSCALING + "/min" : "/spec/replicas";
  }

  public Bounds size() {
    int min = Json.integer(resource.json(), sizeField()).orElse(0);
    return new Bounds(min, Json.integer(resource.json(), AUTOSCALING + "/max").orElse(min));
  }

  /** How many nodes it has; empty if HyperShift has not reported on it. */
  public OptionalInt nodes() {
    OptionalInt counted = Json.integer(resource.json(), "/status/replicas");

    return counted.isEmpty() && !resource.conditions().isEmpty() ? OptionalInt.of(0) : counted;
  }

  /** Whether HyperShift makes its machines. It never counts nodes that somebody else booted. */
  public boolean hasMachines() {
    return !Platform.of(platform()).has(Platform.Trait.OWN_NODES);
  }

  public int missingNodes() {
    return hasMachines() ? Math.max(0, size().min() - nodes().orElse(size().min())) : 0;
  }

  /** Whether its machines are worth a look: it is short, updating, or says that one is unwell. */
  public boolean isTroubled() {
    return missingNodes() > 0
        || updatingSince().isPresent()
        || (hasMachines() && size().max() > 0 && !complaints().isEmpty());
  }

  /** The False conditions that can explain missing nodes, the most telling first. */
  public List<Condition> complaints() {
    return resource.conditions().stream()
        .filter(Condition::isFalse)
        .filter(condition -> rank(condition) >= 0)
        .sorted(Comparator.comparingInt(NodePool::rank))
        .toList();
  }

  /** What it passes on from its machines, each with that machine's reason and message. */
  public Stream<Condition> machineReports() {
    return Stream.of("AllMachinesReady", "Ready")
        .flatMap(type -> resource.condition(type).filter(Condition::isFalse).stream())
        .flatMap(NodePool::byMachine);
  }

  public boolean awaitsIgnition() {
    return missingNodes() > 0 && resource.isNot("ReachedIgnitionEndpoint");
  }

  public boolean repairsItself() {
    return Json.isTrue(resource.json(), "/spec/management/autoRepair");
  }

  /** Whether an update changes its nodes, and does not replace them. */
  public boolean updatesInPlace() {
    return Json.text(resource.json(), "/spec/management/upgradeType").equals("InPlace");
  }

  /** Whether an update waits for somebody to delete each Machine. */
  public boolean updatesOnDelete() {
    return !updatesInPlace()
        && Json.text(resource.json(), "/spec/management/replace/strategy").equals("OnDelete");
  }

  /** Whether it is updating, and removes no old machine before a new one has its node. */
  public boolean awaitsSurge() {
    return updatingSince().isPresent()
        && nodes().orElse(0) > 0
        && missingNodes() == 0
        && needsSurge();
  }

  /** Whether an update would do so. */
  public boolean needsSurge() {
    return PoolRollout.of(this, size().min()).unavailable() == 0;
  }

  public Selector agentSelector() {
    JsonNode selector = resource.json().at("/spec/platform/agent/agentLabelSelector");
    return selector.isObject() ? Selector.ofLabelSelector(selector) : Selector.EVERYTHING;
  }

  /** The StorageClass of its VMs' root disks; "" for the default one. */
  public String storageClass() {
    return Json.text(resource.json(), STORAGE_CLASS);
  }

  /** Whether its VMs get an address from the pod network of the cluster that runs them. */
  public boolean isOnPodNetwork() {
    return !Json.text(resource.json(), "/spec/platform/kubevirt/attachDefaultNetwork")
        .equals("false");
  }

  /** Evidence and no more: OVN's own ports set it off on clusters that work. */
  public Optional<Condition> addressConflict() {
    return resource.condition("ClusterNetworkCIDRConflict").filter(Condition::isTrue);
  }

  /** Since when it has been short, as far as its conditions tell. */
  public Optional<Instant> shortSince() {
    return resource
        .condition("Ready")
        .filter(Condition::isFalse)
        .flatMap(Condition::since)
        .or(() -> complaints().stream().flatMap(c -> c.since().stream()).max(Instant::compareTo));
  }

  /** Since when it has been replacing its nodes for a new version or configuration. */
  public Optional<Instant> updatingSince() {
    return resource.conditions().stream()
        .filter(condition -> condition.isTrue() && condition.type().startsWith("Updating"))
        .flatMap(condition -> condition.since().stream())
        .max(Instant::compareTo);
  }

  public boolean owns(Node node) {
    return node.label(LABEL).filter(name()::equals).isPresent();
  }

  /** A node that none of the pools owns by its label could be any pool's. */
  public boolean mayOwn(Node node, List<NodePool> all) {
    return owns(node) || all.stream().noneMatch(any -> any.owns(node));
  }

  public NodeTemplate nodeTemplate() {
    NodeTemplate own = NodeTemplate.of(resource.json(), "/spec/nodeLabels", "/spec/taints");
    Map<String, String> labels = new TreeMap<>(own.labels());
    labels.put(LABEL, name());
    return new NodeTemplate(labels, own.taints());
  }

  /** Sets the replicas, or the autoscaling minimum. The pool must have that field. */
  public List<PatchOp> raiseTo(int size) {
    return List.of(
        PatchOp.test(resource, autoscales() ? AUTOSCALING : sizeField()),
        PatchOp.replace(sizeField(), Json.object().numberNode(size)));
  }

  /** The pool as it reports itself with more nodes. */
  public NodePool withMoreNodes(int more) {
    if (nodes().isPresent() && resource.json().deepCopy() instanceof ObjectNode copy) {
      copy.withObjectProperty("status").put("replicas", nodes().getAsInt() + more);
      return new NodePool(resource.with(copy));
    }
    return this;
  }

  private static Stream<Condition> byMachine(Condition all) {
    String[] lines = MACHINE_LINE.split(all.message(), -1);
    Stream<String[]> said =
        lines.length > 1
            ? Stream.of(lines).skip(1).map(line -> line.strip().split(":\\s*|\n", 2))
            : Stream.of(all.reason().split(","))
                .map(reason -> new String[] {reason, all.message()});
    return said.map(
        each ->
            new Condition(
                all.type(), all.status(), each[0], each.length > 1 ? each[1] : "", all.since()));
  }

  private static int rank(Condition condition) {
    return condition.type().startsWith("Valid")
        ? 0
        : List.of(
                "AWSSecurityGroupAvailable",
                "AllMachinesReady",
                "ReachedIgnitionEndpoint",
                "AllNodesHealthy",
                "Ready")
            .indexOf(condition.type());
  }

  /** Whether its nodes have a taint that keeps ordinary pods off. */
  public boolean repelsPods() {
    return Json.list(resource.json(), "/spec/taints").stream()
        .anyMatch(taint -> !Json.text(taint, "/effect").equals("PreferNoSchedule"));
  }
}
