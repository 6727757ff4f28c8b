package io.hcpreconciler.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.Policy;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.catalog.Catalog;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Builds a small cluster, and runs the whole catalogue on it. Each YAML is merged over defaults.
 */
public final class TestCluster {
  public static final String INFRA = "{metadata: {labels: {node-role.kubernetes.io/infra: ''}}}";
  public static final String CORDONED = "{spec: {unschedulable: true}}";
  public static final String NOT_READY = "{status: {conditions: [{type: Ready, status: Unknown}]}}";
  public static final String TAINTED =
      "{spec: {taints: [{key: dedicated, value: edge, effect: NoSchedule}]}}";
  public static final String LOAD_BALANCED =
      "{spec: {endpointPublishingStrategy: {type: LoadBalancerService}}}";
  public static final String SINGLE_REPLICA = "{status: {infrastructureTopology: SingleReplica}}";

  public static final Rulebook RULES = Catalog.rulebook(Policy.DEFAULT);

  private Cluster cluster;

  private TestCluster(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Goes on from a snapshot that a builder of one part has made. */
  public static TestCluster of(Cluster cluster) {
    return new TestCluster(cluster);
  }

  /** "cluster SEVERITY message" for each finding that comes from comparing these. */
  public static List<String> fleetFindings(List<Cluster> fleet) {
    UnaryOperator<ClusterReport> fleetWide = RULES.examineFleet(fleet);
    return fleet.stream()
        .sorted(Comparator.comparing(Cluster::id))
        .map(each -> fleetWide.apply(RULES.examine(each, Snapshots.NOW).withFindings(List.of())))
        .flatMap(
            report ->
                report.findings().stream()
                    .map(f -> report.id() + " " + f.severity() + " " + f.message()))
        .toList();
  }

  /** Only a highly available HostedCluster, as a manifest gives it. */
  public static TestCluster manifest(String... yaml) {
    return new TestCluster(Snapshots.hosted())
        .add(
            Input.HOSTED_CLUSTER,
            "demo",
            "{spec: {platform: {type: Agent}, infrastructureAvailabilityPolicy: HighlyAvailable, release: {image: 'r.example.com/ocp:4.17.9-multi'}}}",
            yaml);
  }

  /** An installed hosted cluster with no nodes and no IngressController yet. */
  public static TestCluster hosted() {
    return manifest("{status: {version: {history: [{state: Completed}]}}}")
        .infrastructure()
        .none(Input.NODES, Input.ROUTER_PODS);
  }

  /** Three masters, and no workers or IngressController yet. */
  public static TestCluster standalone() {
    TestCluster built =
        new TestCluster(Snapshots.standalone())
            .infrastructure()
            .none(Input.MACHINES, Input.MACHINE_SETS, Input.ROUTER_PODS);
    for (int i = 0; i < 3; i++) {
      built.add(
          Input.NODES,
          "master-" + i,
          "{metadata: {labels: {kubernetes.io/os: linux, %1$s: ''}}, spec: {taints: [{key: %1$s, effect: NoSchedule}]}}"
              .formatted(Node.MASTER));
    }
    return built;
  }

  public static String zone(String zone) {
    return "{metadata: {labels: {%s: '%s'}}}".formatted(Node.ZONE, zone);
  }

  public static String selecting(String labels) {
    return "{spec: {nodePlacement: {nodeSelector: {matchLabels: {%s}}}}}".formatted(labels);
  }

  public static String replicas(int count) {
    return "{spec: {replicas: %d}}".formatted(count);
  }

  /** A status with these conditions, each "Type Status Reason message", changed that long ago. */
  public static String conditions(int minutes, String... conditions) {
    return Stream.of(conditions)
        .map(each -> (each + " ").split(" ", 4))
        .map(
            p ->
                "{type: %s, status: '%s', reason: %s, message: \"%s\", lastTransitionTime: '%s'}"
                    .formatted(p[0], p[1], p[2], p[3].strip(), Snapshots.minutesAgo(minutes)))
        .collect(Collectors.joining(", ", "{status: {conditions: [", "]}}"));
  }

  public TestCluster infrastructure(String... yaml) {
    return add(
        Input.INFRASTRUCTURE,
        "cluster",
        "{status: {infrastructureTopology: HighlyAvailable}}",
        yaml);
  }

  /** {@code worker-1} and so on. */
  public TestCluster workers(int count, String... yaml) {
    IntStream.rangeClosed(1, count).forEach(i -> node("worker-" + i, yaml));
    return this;
  }

  public TestCluster node(String name, String... yaml) {
    return add(Input.NODES, name, worker(name), yaml);
  }

  public TestCluster managementNode(String name, String... yaml) {
    return add(Input.MANAGEMENT_NODES, name, worker(name), yaml);
  }

  /** The default IngressController: two routers on the host network. */
  public TestCluster ingress(String... yaml) {
    return shard("default", yaml);
  }

  public TestCluster shard(String name, String... yaml) {
    return add(
        Input.INGRESS_CONTROLLERS,
        name,
        "{spec: {%s replicas: 2, endpointPublishingStrategy: {type: HostNetwork}}}"
            .formatted(name.equals("default") ? "" : "domain: " + name + ".test,"),
        yaml);
  }

  /** A Ready router on the host network. */
  public TestCluster router(String controller, String node) {
    return add(
        Input.ROUTER_PODS,
        "router-" + controller + "-" + node,
        routerOf(controller),
        "{spec: {nodeName: %s, priority: 2000000000, hostNetwork: true, containers: [{ports: [{containerPort: 80}, {containerPort: 443}]}]}}"
            .formatted(node),
        conditions(600, "Ready True Up"));
  }

  /** Gives these nodes addresses, and has the default controller's domain resolve to them. */
  public TestCluster resolvingTo(String... nodes) {
    List<String> addresses =
        IntStream.rangeClosed(1, nodes.length).mapToObj(i -> "192.0.2." + i).toList();
    for (int i = 0; i < nodes.length; i++) {
      edit(
          Input.NODES,
          nodes[i],
          "{status: {addresses: [{type: InternalIP, address: %s}]}}".formatted(addresses.get(i)));
    }
    return add(
        Input.DNS_ANSWERS,
        "default",
        "{host: canary.apps.test, addresses: %s}".formatted(addresses));
  }

  public TestCluster pendingRouter(int minutes) {
    return add(
        Input.ROUTER_PODS,
        "router-default-new",
        routerOf("default"),
        conditions(minutes, "PodScheduled False Unschedulable 0/3 nodes are available"));
  }

  public TestCluster pool(String name, String... yaml) {
    return add(
        Input.NODE_POOLS,
        name,
        "{spec: {clusterName: demo, platform: {type: Agent}, release: {image: 'r.example.com/ocp:4.17.9-multi'}}}",
        yaml);
  }

  /** A MachineSet named for its zone, whose Machines all run as nodes. */
  public TestCluster runningSet(String zone, int replicas, String... yaml) {
    set(zone, replicas, yaml);
    for (int i = 1; i <= replicas; i++) {
      String name = zone + "-" + i;
      node(name, zone(zone))
          .machine(zone, name, "{status: {phase: Running, nodeRef: {name: %s}}}".formatted(name));
    }
    return this;
  }

  public TestCluster failedSet(String zone, int replicas, String error) {
    set(zone, replicas);
    for (int i = 1; i <= replicas; i++) {
      machine(
          zone, zone + "-" + i, "{status: {phase: Failed, errorMessage: \"%s\"}}".formatted(error));
    }
    return this;
  }

  public TestCluster set(String zone, int replicas, String... yaml) {
    return add(
        Input.MACHINE_SETS,
        zone,
        "{spec: {replicas: %d, template: {metadata: {labels: {machine.openshift.io/cluster-api-machine-role: worker}}, spec: %s}}}"
            .formatted(replicas, machineSpec(zone)),
        yaml);
  }

  public TestCluster machine(String set, String name, String... yaml) {
    return add(
        Input.MACHINES,
        name,
        "{metadata: {ownerReferences: [{kind: MachineSet, name: %s}]}, spec: %s}"
            .formatted(set, machineSpec(set)),
        yaml);
  }

  public TestCluster autoscaler(String set, int min, int max) {
    return add(
        Input.MACHINE_AUTOSCALERS,
        set,
        "{spec: {minReplicas: %d, maxReplicas: %d, scaleTargetRef: {name: %s}}}"
            .formatted(min, max, set));
  }

  /** Gives the HostedCluster these {@link #conditions}. */
  public TestCluster saying(int minutes, String... conditions) {
    return edit(Input.HOSTED_CLUSTER, "demo", conditions(minutes, conditions));
  }

  public TestCluster operator(String name, int minutes, String... conditions) {
    return add(Input.CLUSTER_OPERATORS, name, conditions(minutes, conditions));
  }

  /** An object whose deletion was asked for that long ago. */
  public static String deleting(int minutes, String... finalizers) {
    return "{metadata: {deletionTimestamp: '%s', finalizers: %s}}"
        .formatted(Snapshots.minutesAgo(minutes), List.of(finalizers));
  }

  /** The warning that an Event gives about an object. */
  public TestCluster warning(
      Input events, String kind, String name, String reason, String message) {
    return add(
        events,
        name + ".1",
        "{type: Warning, reason: %s, message: '%s', involvedObject: {kind: %s, name: %s}}"
            .formatted(reason, message, kind, name));
  }

  /** An upgrade of a hosted cluster that began that long ago. */
  public TestCluster upgrading(int minutes) {
    return edit(
        Input.HOSTED_CLUSTER,
        "demo",
        "{status: {version: {history: [{state: Partial, startedTime: '%s'}, {state: Completed}]}}}"
            .formatted(Snapshots.minutesAgo(minutes)));
  }

  /** Adds an object, or replaces the one with that name. */
  public TestCluster add(Input input, String name, String defaults, String... yaml) {
    ObjectNode json =
        Snapshots.json(defaults)
            .put("apiVersion", input.kind().apiVersion())
            .put("kind", input.kind().kind());
    Stream.of(yaml).forEach(each -> Manifests.merge(json, Snapshots.json(each)));
    ObjectNode metadata = json.withObjectProperty("metadata").put("name", name);
    String namespace =
        input.place() == Input.Place.SPEC
            ? "clusters"
            : input.place() == Input.Place.CONTROL_PLANE ? "clusters-demo" : input.namespace();
    if (!namespace.isEmpty()) {
      metadata.put("namespace", namespace);
    }
    Api api =
        !cluster.id().isHosted()
            ? Api.SELF
            : input.place() == Input.Place.CLUSTER ? Api.GUEST : Api.MANAGEMENT;
    cluster =
        cluster.with(
            input,
            Stream.concat(
                    cluster.ifSeen(input).stream().filter(each -> !each.name().equals(name)),
                    Stream.of(new Resource(api, json)))
                .toList());
    return this;
  }

  public TestCluster edit(Input input, String name, String... yaml) {
    Resource old =
        cluster.all(input).stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();
    return add(input, name, old.json().toString(), yaml);
  }

  public TestCluster none(Input... inputs) {
    Stream.of(inputs).forEach(input -> cluster = cluster.with(input, List.of()));
    return this;
  }

  public TestCluster absent(Input input) {
    cluster = cluster.with(input, new Reading.Absent(input.description() + " not in the files"));
    return this;
  }

  public TestCluster forbidden(Input input) {
    cluster = cluster.with(input, new Reading.Failed(input.description() + " forbidden"));
    return this;
  }

  public Cluster cluster() {
    return cluster;
  }

  public List<Finding> findings() {
    return report().findings();
  }

  /** Each finding as "severity rule object", and a symptom with " <- " and its cause's rule. */
  public List<String> outline() {
    return outline(findings());
  }

  private static List<String> outline(List<Finding> findings) {
    return findings.stream()
        .map(
            finding ->
                String.join(
                        " ", finding.severity().kebab(), finding.rule(), finding.object().name())
                    + findings.stream()
                        .filter(cause -> cause.fingerprint().equals(finding.causedBy()))
                        .map(cause -> " <- " + cause.rule())
                        .collect(Collectors.joining()))
        .toList();
  }

  /** The one finding that is nobody's symptom, which must be of this rule. */
  public Finding cause(String rule) {
    List<Finding> causes = report().causes();
    assertThat(causes).extracting(Finding::rule).containsExactly(rule);
    return causes.get(0);
  }

  /** Why the rule did not judge everything; "" if it did. */
  public String unchecked(String rule) {
    return report().unchecked().stream()
        .filter(each -> each.rule().equals(rule))
        .map(Unchecked::reason)
        .collect(Collectors.joining("; "));
  }

  /** A remedy's writes, without its tests, as "object op path value". */
  public static List<String> writes(Finding finding) {
    return finding.remedy().patches().stream()
        .flatMap(
            step ->
                step.patch().stream()
                    .filter(op -> !op.op().equals("test"))
                    .map(
                        op ->
                            String.join(" ", step.object().name(), op.op(), op.path())
                                + (op.value() == null ? "" : " " + op.value())))
        .toList();
  }

  /** Without the general findings of the health family, unless one is the cause of another's. */
  public ClusterReport report() {
    ClusterReport whole = wholeReport();
    Predicate<Finding> general = finding -> finding.rule().startsWith("health/");
    return whole.withFindings(
        whole.findings().stream()
            .filter(
                finding ->
                    !general.test(finding) || !whole.symptomsOf(finding).stream().allMatch(general))
            .toList());
  }

  /** As {@link #outline}, with the health family's findings. */
  public List<String> wholeOutline() {
    return outline(wholeReport().findings());
  }

  /** The one finding of this rule. */
  public Finding finding(String rule) {
    List<Finding> its =
        wholeReport().findings().stream().filter(each -> each.rule().equals(rule)).toList();
    assertThat(its).as("%s among %s", rule, wholeOutline()).hasSize(1);
    return its.get(0);
  }

  /** "severity message" for each finding of this rule, or "" if it has none. */
  public String said(String rule) {
    return wholeReport().findings().stream()
        .filter(each -> each.rule().equals(rule))
        .map(each -> each.severity().kebab() + " " + each.message())
        .collect(Collectors.joining("; "));
  }

  public ClusterReport wholeReport() {
    // As in a source, an input that nothing points at is skipped.
    List<Input> unset =
        Stream.of(Input.values()).filter(input -> !cluster.readings().containsKey(input)).toList();
    ClusterReport report = RULES.examine(cluster.fill(unset, cluster::reading), Snapshots.NOW);
    // A rule that throws is only listed as unchecked, which would pass for silence.
    assertThat(report.unchecked()).noneMatch(each -> each.reason().contains("Exception"));
    return report;
  }

  private static String worker(String name) {
    return """
        metadata: {labels: {kubernetes.io/hostname: "%s", kubernetes.io/os: linux, node-role.kubernetes.io/worker: ""}}
        status: {allocatable: {cpu: "4", memory: 16Gi, pods: "250"}, conditions: [{type: Ready, status: "True"}]}
        """
        .formatted(name);
  }

  private static String routerOf(String controller) {
    return "{metadata: {labels: {%s: %s}}}".formatted(IngressController.ROUTER_LABEL, controller);
  }

  private static String machineSpec(String zone) {
    return "{providerSpec: {value: {instanceType: m4.xlarge, placement: {availabilityZone: %s}}}}"
        .formatted(zone);
  }
}
