package io.hcpreconciler.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A hosted cluster on the management plane: describe it, then {@link #install} it. */
public final class Hosted {
  /** How long ago the management cluster's nodes, and so every control plane, came up. */
  static final Duration UPTIME = Duration.ofMinutes(50);

  /** How long the pods of a rebooted cluster have been stuck. */
  public static final Duration STUCK_FOR = Duration.ofMinutes(45);

  private final String namespace;
  private final String name;
  private final Map<String, String> strategies = new LinkedHashMap<>();
  private final Map<Component, String> images = new EnumMap<>(Component.class);
  private final List<JsonNode> edits = new ArrayList<>();
  private String version = "4.17.9";
  private boolean highlyAvailable;
  private boolean budgets;
  private Supplier<String> kubeconfig = () -> Scenarios.guest().administrator(guestUser()).text();

  /** Healthy, on the Agent platform, with one replica of each component and the healthy guest. */
  public Hosted(String namespace, String name) {
    this.namespace = namespace;
    this.name = name;
    strategies.put("APIServer", "LoadBalancer");
    List.of("OAuthServer", "Konnectivity", "Ignition")
        .forEach(service -> strategies.put(service, "Route"));
  }

  public Hosted version(String release) {
    version = release;
    return this;
  }

  /** Three replicas of etcd and the API servers, kept apart and under disruption budgets. */
  public Hosted highlyAvailable() {
    highlyAvailable = true;
    return withBudgets();
  }

  /** As HyperShift gives them to etcd and the API servers, however many replicas those have. */
  public Hosted withBudgets() {
    budgets = true;
    return this;
  }

  public Hosted withoutBudgets() {
    budgets = false;
    return this;
  }

  public Hosted publish(String service, String strategy) {
    strategies.put(service, strategy);
    return this;
  }

  /** Runs a component from another image, such as {@link Kubelet#CRASHING_IMAGE}. */
  public Hosted image(Component component, String image) {
    images.put(component, image);
    return this;
  }

  /** Merges YAML into the HostedCluster, as in {@code with("spec: {pausedUntil: 'true'}")}. */
  public Hosted with(String yaml) {
    edits.add(Manifests.parse(yaml));
    return this;
  }

  public Hosted guest(ControlPlane guest) {
    kubeconfig = () -> guest.administrator(guestUser()).text();
    return this;
  }

  /** Puts any text into the kubeconfig Secret. No guest plane is started. */
  public Hosted guestKubeconfig(String text) {
    kubeconfig = () -> text;
    return this;
  }

  public String namespace() {
    return namespace;
  }

  public String name() {
    return name;
  }

  /** The cluster's id in a report. */
  public String id() {
    return namespace + "/" + name;
  }

  public String controlPlaneNamespace() {
    return namespace + "-" + name.replace('.', '-');
  }

  /** Who the kubeconfig Secret signs in as, in the guest's audit log. */
  public String guestUser() {
    return controlPlaneNamespace();
  }

  /** The HostedCluster as its owner would write it. */
  public ObjectNode manifest() {
    return manifests().cluster();
  }

  /** Creates only the HostedCluster and its NodePool: an install that has not got anywhere. */
  public Hosted declare() {
    ControlPlane plane = Scenarios.management();
    plane.namespaces(namespace, controlPlaneNamespace());
    plane.create(manifest());
    plane.create(manifests().nodePool());
    return this;
  }

  /** Creates the cluster as if installed long ago, and waits for its control plane to settle. */
  public Hosted install() {
    Scenarios.management();
    create();
    awaitInstalled();
    return this;
  }

  /** openshift-apiserver crash-loops in an init container, and ingress-operator waits for it. */
  public Hosted reboot() {
    stickAfterReboot();
    awaitWorkloadStatus();
    return this;
  }

  /** Puts a component's present pods into a state. Their replacements will start normally. */
  public Hosted stick(Component component, PodState state, Duration age) {
    report(
        component,
        state,
        age,
        state == PodState.CRASH_LOOP || state == PodState.OUT_OF_MEMORY ? 10 : 0);
    awaitWorkloadStatus();
    return this;
  }

  public List<ObjectNode> pods(Component component) {
    return Planes.management().list(Kind.POD, controlPlaneNamespace(), "app=" + component.app());
  }

  /** Waits until every pod of the control plane is Ready. */
  public void awaitHealthy() {
    Planes.management().awaitPods(controlPlaneNamespace(), podCount(), 0);
    awaitWorkloadStatus();
  }

  void create() {
    ControlPlane plane = Planes.management();
    plane.namespaces(namespace, controlPlaneNamespace());
    ObjectNode secret = Manifests.object(Kind.SECRET, namespace, name + "-admin-kubeconfig");
    secret.putObject("stringData").put("kubeconfig", kubeconfig.get());
    plane.create(secret);
    plane.create(manifests().installedCluster(Manifests.name(secret)));
    plane.create(manifests().readyNodePool());
    plane.kubelet().backdate(controlPlaneNamespace(), UPTIME);
    for (Component component : Component.values()) {
      String image = images.getOrDefault(component, "registry.invalid/" + component.app());
      plane.create(component.workload(controlPlaneNamespace(), highlyAvailable, image));
      if (budgets && component.replicas(true) > 1) {
        plane.create(component.disruptionBudget(controlPlaneNamespace(), highlyAvailable));
      }
    }
  }

  void awaitInstalled() {
    ControlPlane plane = Planes.management();
    // A faulty image holds back its own component, and every one after it.
    int ready =
        Stream.of(Component.values())
            .takeWhile(
                component ->
                    !Set.of(Kubelet.CRASHING_IMAGE, Kubelet.MISSING_IMAGE)
                        .contains(images.getOrDefault(component, "")))
            .mapToInt(component -> component.replicas(highlyAvailable))
            .sum();
    Wait.until(
        "the control plane of " + id() + " has started",
        () -> {
          List<ObjectNode> pods = plane.list(Kind.POD, controlPlaneNamespace());
          return pods.stream().filter(pod -> pod.path("status").has("containerStatuses")).count()
                  == podCount()
              && pods.stream().filter(Manifests::isReady).count() == ready;
        });
    plane.kubelet().backdate(controlPlaneNamespace(), Duration.ZERO);
    awaitWorkloadStatus();
  }

  void stickAfterReboot() {
    report(Component.OPENSHIFT_APISERVER, PodState.CRASH_LOOP, STUCK_FOR, 10);
    report(Component.INGRESS_OPERATOR, PodState.WAITING, STUCK_FOR, 1);
  }

  public void awaitWorkloadStatus() {
    Scenarios.awaitWorkloadStatus(Planes.management(), controlPlaneNamespace());
  }

  private void report(Component component, PodState state, Duration age, int restarts) {
    Planes.management()
        .kubelet()
        .report(controlPlaneNamespace(), "app=" + component.app(), state, age, restarts);
  }

  private int podCount() {
    return Stream.of(Component.values())
        .mapToInt(component -> component.replicas(highlyAvailable))
        .sum();
  }

  private HostedManifests manifests() {
    return new HostedManifests(namespace, name, version, highlyAvailable, strategies, edits);
  }
}
