package io.hcpreconciler.rules.topology;

import io.hcpreconciler.finding.SharedCause;
import io.hcpreconciler.objects.Agent;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.LaunchError;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.StorageClasses;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.SharedCauses;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Why a NodePool's machines give no nodes, in an SRE's words, and what to do about it.
 *
 * @param follows the parts whose failure could be behind it
 */
record Diagnosis(
    String why,
    String advice,
    List<String> evidence,
    List<Part> follows,
    Optional<SharedCause> shared) {
  /** What machines wait for when they report no error of their own. */
  private static final List<Part> UPSTREAM =
      List.of(Part.HYPERSHIFT, Part.RECONCILIATION, Part.API, Part.MACHINES);

  /** A False condition of a pool, by patterns for its type and its reason. */
  private record Wait(String type, String reason, String why, String advice) {}

  private static final Wait NODES_DOWN =
      new Wait(
          "AllNodesHealthy",
          ".*NodeConditionsFailed.*",
          "its nodes are not Ready",
          "Check that their instances run and can reach the API server, or delete their Machines to have them replaced.");

  // The reasons are those of HyperShift's nodepool_conditions.go and Cluster API's
  // condition_consts.go. The rows follow a machine's life, and the first that matches decides.
  private static final List<Wait> WAITS =
      List.of(
          new Wait(
              "Valid.*",
              ".*",
              "HyperShift cannot build its machines",
              "Undo the last change to the NodePool's release, platform settings or configuration ConfigMaps."),
          new Wait(
              "AWSSecurityGroupAvailable",
              ".*",
              "the cluster has no security group for them",
              "Let the control plane operator create the default security group: its log says why it cannot."),
          new Wait(
              "AllMachinesReady",
              "NotFound",
              "no Machine has been created",
              "Check that the HyperShift operator and the control plane's cluster-api pod run, and that nothing is paused."),
          new Wait(
              "AllMachinesReady",
              "(?!.*Node).*",
              "the instances do not come up, and the provider gives no error",
              "Read the log of the control plane's capi-provider pod, which launches the instances."),
          NODES_DOWN,
          new Wait(
              "AllNodesHealthy",
              "NodeNotFound",
              "Nodes that had joined have been deleted",
              "Restart those instances so that they register again, or delete their Machines to have them replaced."),
          new Wait(
              "ReachedIgnitionEndpoint",
              ".*",
              "no instance has reached the ignition endpoint",
              "Let the instances resolve and reach the HostedCluster's status.ignitionEndpoint: check DNS, routes, firewalls and the proxy. An instance's console log shows its tries."),
          new Wait(
              "AllNodesHealthy",
              ".*",
              "the instances run, but do not join the cluster",
              "Check that they can pull images and reach the API server, and that no certificate request of theirs is pending. An instance's console log shows how far it got."));

  /** Of a pool whose machines report no error. */
  static Diagnosis ofWaiting(NodePool pool) {
    for (Wait wait : WAITS) {
      for (Condition said : pool.complaints()) {
        if (said.type().matches(wait.type) && said.reason().matches(wait.reason)) {
          return waiting(
              wait.why + (said.type().startsWith("Valid") ? ": " + gist(said) : ""), wait.advice);
        }
      }
    }
    return waiting(
        "its machines have not become Ready nodes",
        "Check that their instances run, and can reach the ignition endpoint and the API server.");
  }

  static Diagnosis ofNodesDown() {
    return waiting(NODES_DOWN.why, NODES_DOWN.advice);
  }

  private static Diagnosis waiting(String why, String advice) {
    return new Diagnosis(why, advice, List.of(), UPSTREAM, Optional.empty());
  }

  /** The StorageClass is the one that the machine's disk asks for, or "". */
  static Diagnosis ofError(
      Cluster cluster, NodePool pool, LaunchError cause, Condition said, String storageClass) {
    Diagnosis plain =
        new Diagnosis(
            phrase(cause, said),
            cause.advice(),
            List.of(),
            cause.is(LaunchError.Trait.SECONDARY) ? List.of(Part.MACHINES) : List.of(),
            Optional.empty());
    if (cause == LaunchError.NO_AGENT && cluster.has(Input.AGENTS)) {
      return plain.withAgents(cluster.all(Input.AGENTS, Agent::new), pool);
    }
    return cause == LaunchError.DISK
            && cluster.hostedCluster().filter(HostedCluster::hasLocalVms).isPresent()
        ? plain.withStorage(
            cluster, storageClass.isEmpty() ? pool.storageClass() : storageClass, said)
        : plain;
  }

  static String phrase(LaunchError cause, Condition said) {
    return cause.phrase()
        + (cause.is(LaunchError.Trait.QUOTED) && !gist(said).isEmpty() ? ": " + gist(said) : "");
  }

  /** A reason and its message, on one line. */
  static String quote(Condition said) {
    return said.reason()
        + (said.reason().isEmpty() || said.message().isBlank() ? "" : ": ")
        + oneLine(said.message());
  }

  /** Adds what it knows to a problem with the pool. */
  Problem.Builder addTo(Problem.Builder problem) {
    return problem.evidence(evidence).follows(follows.toArray(Part[]::new)).shares(shared);
  }

  private Diagnosis withAgents(List<Agent> agents, NodePool pool) {
    Map<String, List<Agent>> unusable = new TreeMap<>();
    agents.forEach(
        agent ->
            agent
                .obstacle(pool)
                .ifPresent(
                    obstacle ->
                        unusable.computeIfAbsent(obstacle, any -> new ArrayList<>()).add(agent)));
    List<String> tally = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    unusable.forEach(
        (obstacle, those) -> {
          tally.add(those.size() + (those.size() == 1 ? " is " : " are ") + obstacle);
          lines.add(
              Words.capital(obstacle)
                  + ": "
                  + Words.list(those.stream().map(agent -> agent.resource().name()).toList()));
        });
    agents.stream()
        .filter(agent -> agent.controlPlane().isEmpty())
        .flatMap(agent -> agent.failedValidation().stream())
        .limit(1)
        .forEach(said -> lines.add(quote(said)));
    if (!pool.agentSelector().isEmpty()) {
      lines.add("The NodePool selects Agents with the labels " + pool.agentSelector().display());
    }
    String detail =
        agents.isEmpty()
            ? ": the cluster's agentNamespace has none"
            : tally.isEmpty() ? "" : ": " + Words.list(tally);
    return new Diagnosis(why + detail, advice, lines, follows, shared);
  }

  private Diagnosis withStorage(Cluster cluster, String name, Condition said) {
    Optional<StorageClasses> classes =
        Optional.of(cluster)
            .filter(each -> each.has(Input.STORAGE_CLASSES))
            .map(each -> new StorageClasses(each.all(Input.STORAGE_CLASSES)));
    String fault = "StorageClass " + (name.isEmpty() ? "(default)" : name) + " provides no volume";
    String cure = advice;
    if (name.isEmpty()
        && classes
            .map(all -> !all.hasDefaultForVms())
            .orElse(said.message().contains("no storageClass"))) {
      fault = "the management cluster has no default StorageClass";
      cure =
          "Name a StorageClass in the NodePool's rootVolume, or mark one as the default: kubectl annotate storageclass NAME storageclass.kubernetes.io/is-default-class=true";
    } else if (classes.filter(all -> !name.isEmpty() && all.named(name).isEmpty()).isPresent()) {
      fault = "StorageClass " + name + " does not exist on the management cluster";
      cure =
          "Create StorageClass " + name + ", or name one that exists in the NodePool's rootVolume.";
    }
    return new Diagnosis(
        "the VMs have no disks, because " + fault,
        cure,
        classes.map(StorageClasses::describe).stream().toList(),
        follows,
        SharedCauses.storageClass(
            name, Words.capital(fault), "Give the volume claims a StorageClass that works", cure));
  }

  /** Azure's SDK starts with the request, and gives the error further down. */
  private static String gist(Condition said) {
    String message = said.message().substring(Math.max(0, said.message().indexOf("ERROR CODE")));
    return message.isBlank() ? said.reason() : SafeText.brief(oneLine(message));
  }

  private static String oneLine(String text) {
    return text.replaceAll("-{8,}", "").replaceAll("\\s+", " ").strip();
  }
}
