package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A pod or a pod template, as the scheduler's filters see it. */
public record PodSpec(String namespace, Map<String, String> labels, JsonNode spec) {
  private static final String REQUIRED = "/requiredDuringSchedulingIgnoredDuringExecution";
  private static final String NODE_AFFINITY = "/affinity/nodeAffinity" + REQUIRED;

  /** The fields that can keep a pod off a node in ways that the model leaves out. */
  private static final Map<String, String> UNMODELLED =
      new TreeMap<>(
          Map.of(
              "/affinity/podAffinity" + REQUIRED + "/0",
              "required pod affinity",
              "/resourceClaims/0",
              "resource claims",
              "/runtimeClassName",
              "a runtime class",
              "/schedulingGates/0",
              "scheduling gates"));

  record Port(String address, String protocol, int number) {
    boolean clashesWith(Port other) {
      return number == other.number
          && protocol.equals(other.protocol)
          && (isWildcard() || other.isWildcard() || address.equals(other.address));
    }

    private boolean isWildcard() {
      return address.isEmpty() || address.equals("0.0.0.0");
    }
  }

  /**
   * One term of a required anti-affinity.
   *
   * @param namespaces where it looks; empty for everywhere
   * @param byNamespaceLabels whether it looks only in namespaces with certain labels, which are not
   *     read
   */
  record Repulsion(String key, Selector pods, Set<String> namespaces, boolean byNamespaceLabels) {
    boolean repels(PodSpec other) {
      return (namespaces.isEmpty() || namespaces.contains(other.namespace))
          && pods.matches(other.labels);
    }
  }

  /** A topology spread constraint with {@code DoNotSchedule}. */
  record Spread(
      String key,
      int maxSkew,
      int minDomains,
      Selector pods,
      boolean honoursAffinity,
      boolean honoursTaints) {}

  public static PodSpec of(Resource pod) {
    return new PodSpec(pod.namespace(), pod.labels(), pod.json().path("spec"));
  }

  public Map<String, String> nodeSelector() {
    return Json.strings(spec, "/nodeSelector");
  }

  /** The nodes that the node selector and the required node affinity both take. */
  public Predicate<Node> selection() {
    Predicate<Node> byLabels = Selector.of(nodeSelector())::matches;
    return Json.has(spec, NODE_AFFINITY)
        ? byLabels.and(
            Json.list(spec, NODE_AFFINITY + "/nodeSelectorTerms").stream()
                .map(PodSpec::nodeTerm)
                .reduce(node -> false, Predicate::or))
        : byLabels;
  }

  /** The node's taints that keep this pod away. */
  public List<Node.Taint> untolerated(Node node) {
    return node.taints().stream()
        .filter(taint -> !taint.effect().equals("PreferNoSchedule") && !tolerates(taint))
        .toList();
  }

  boolean tolerates(Node.Taint taint) {
    return Json.list(spec, "/tolerations").stream()
        .anyMatch(
            each ->
                isAnyOr(Json.text(each, "/effect"), taint.effect())
                    && isAnyOr(Json.text(each, "/key"), taint.key())
                    && (Json.text(each, "/operator").equals("Exists")
                        || Json.text(each, "/value").equals(taint.value())));
  }

  /** On the host network, a container's port is the host's. */
  List<Port> ports() {
    String fallback = Json.isTrue(spec, "/hostNetwork") ? "/containerPort" : "/hostPort";
    return Stream.concat(
            Json.list(spec, "/containers").stream(),
            Json.list(spec, "/initContainers").stream().filter(PodSpec::isSidecar))
        .flatMap(container -> Json.list(container, "/ports").stream())
        .map(
            port ->
                new Port(
                    Json.text(port, "/hostIP"),
                    Json.has(port, "/protocol") ? Json.text(port, "/protocol") : "TCP",
                    Json.integer(port, "/hostPort").orElse(Json.integer(port, fallback).orElse(0))))
        .filter(port -> port.number > 0)
        .toList();
  }

  /** The host ports that both pods want. */
  public List<Integer> portsSharedWith(PodSpec other) {
    List<Port> theirs = other.ports();
    return ports().stream()
        .filter(port -> theirs.stream().anyMatch(port::clashesWith))
        .map(Port::number)
        .toList();
  }

  /** Whether two replicas cannot share a node. */
  public boolean keepsReplicasApart() {
    return !ports().isEmpty() || repulsions().stream().anyMatch(term -> term.repels(this));
  }

  List<Repulsion> repulsions() {
    return Json.list(spec, "/affinity/podAntiAffinity" + REQUIRED).stream()
        .map(this::repulsion)
        .toList();
  }

  List<Spread> spreads() {
    return Json.list(spec, "/topologySpreadConstraints").stream()
        .filter(each -> !Json.text(each, "/whenUnsatisfiable").equals("ScheduleAnyway"))
        .map(
            each ->
                new Spread(
                    Json.text(each, "/topologyKey"),
                    Json.integer(each, "/maxSkew").orElse(1),
                    Json.integer(each, "/minDomains").orElse(1),
                    Selector.ofTerm(each, labels),
                    !Json.text(each, "/nodeAffinityPolicy").equals("Ignore"),
                    Json.text(each, "/nodeTaintsPolicy").equals("Honor")))
        .toList();
  }

  Amounts requests() {
    return Amounts.requestedBy(spec);
  }

  /** Admission fills in a pod's priority. A template has only the name of its class. */
  int priority() {
    return Json.integer(spec, "/priority")
        .orElse(
            switch (Json.text(spec, "/priorityClassName")) {
              case "system-node-critical" -> 2_000_001_000;
              case "system-cluster-critical" -> 2_000_000_000;
              default -> 0;
            });
  }

  boolean preempts() {
    return !Json.text(spec, "/preemptionPolicy").equals("Never");
  }

  /** The same pod, if no other gave way to it. */
  public PodSpec withoutPreemption() {
    return spec.deepCopy() instanceof ObjectNode copy
        ? new PodSpec(namespace, labels, copy.put("preemptionPolicy", "Never"))
        : this;
  }

  /** What the pod asks for that the model does not know. */
  List<String> unmodelled() {
    List<String> found = new ArrayList<>();
    UNMODELLED.forEach(
        (pointer, name) -> {
          if (Json.has(spec, pointer)) {
            found.add(name);
          }
        });
    if (!isAnyOr(Json.text(spec, "/schedulerName"), "default-scheduler")) {
      found.add("another scheduler");
    }
    if (Json.list(spec, "/tolerations").stream()
        .anyMatch(each -> !Set.of("", "Equal", "Exists").contains(Json.text(each, "/operator")))) {
      found.add("a toleration's operator");
    }
    if (spreads().stream().anyMatch(spread -> spread.pods.isEmpty())) {
      found.add("a spread over all pods");
    }
    if (repulsions().stream().anyMatch(Repulsion::byNamespaceLabels)) {
      found.add("anti-affinity by namespace labels");
    }
    return found;
  }

  static boolean isSidecar(JsonNode initContainer) {
    return Json.text(initContainer, "/restartPolicy").equals("Always");
  }

  private Repulsion repulsion(JsonNode term) {
    Set<String> named =
        Json.list(term, "/namespaces").stream()
            .map(n -> Json.text(n, ""))
            .collect(Collectors.toSet());
    boolean selected = Json.has(term, "/namespaceSelector");
    boolean byLabels =
        term.path("namespaceSelector").valueStream().anyMatch(part -> !part.isEmpty());
    // A term that selects namespaces by label is held to those that it surely covers.
    Set<String> certain = named.isEmpty() ? Set.of(byLabels ? "" : namespace) : named;
    return new Repulsion(
        Json.text(term, "/topologyKey"),
        Selector.ofTerm(term, labels),
        selected && !byLabels ? Set.of() : certain,
        byLabels);
  }

  private static Predicate<Node> nodeTerm(JsonNode term) {
    Selector labels = Selector.ofExpressions(Json.list(term, "/matchExpressions"));
    Selector fields = Selector.ofExpressions(Json.list(term, "/matchFields"));
    return node ->
        !(labels.isEmpty() && fields.isEmpty())
            && labels.matches(node)
            && fields.matches(Map.of("metadata.name", node.name()));
  }

  private static boolean isAnyOr(String asked, String actual) {
    return asked.isEmpty() || asked.equals(actual);
  }
}
