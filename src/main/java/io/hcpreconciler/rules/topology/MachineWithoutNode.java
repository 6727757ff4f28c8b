package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Event;
import io.hcpreconciler.objects.LaunchError;
import io.hcpreconciler.objects.Machine;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Link;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.rules.placement.RouterNoSpare;
import io.hcpreconciler.rules.placement.RouterUnschedulable;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Machines that have long had no Node, and report no error of their own. */
final class MachineWithoutNode implements Rule {
  static final String ID = "topology/machine-without-node";

  private static final RuleDeclaration RULE =
      PoolMember.reading(RuleDeclaration.everywhere(ID, "A Machine has long had no Node"))
          .needs(Input.MACHINES)
          .uses(Input.MACHINE_SETS, Input.MACHINE_EVENTS, Input.NODES)
          .atRuntime()
          .explains(Link.SAME_OBJECT, NodePoolShort.ID)
          .explains(FailedMachines::explain, RouterUnschedulable.ID, RouterNoSpare.ID)
          .explains(MachineWithoutNode::stopAtOneStage, ID);

  /** How far a Machine of the machine API got, by the phases of its controller.go. */
  private enum Stage {
    UNSEEN(
        "the machine controller has not taken them up",
        "Check that the machine-api-controllers pod runs."),
    LOOKUP(
        "the provider cannot look up their instances",
        "Let the machine controller reach the cloud's API with its credentials."),
    PROVISIONING(
        "they are still Provisioning, with no instance",
        "Check the cloud's quota and capacity. Some providers write their error only to the log."),
    PROVISIONED(
        "their instances exist, but do not join the cluster",
        "Check that the instances can reach the machine config server and the API server, and approve any certificate request of theirs that is pending. An instance's console log shows how far it got.");

    private final String why;
    private final String advice;

    Stage(String why, String advice) {
      this.why = why;
      this.advice = advice;
    }

    static Stage of(Machine machine) {
      if (machine.phase().equals("Provisioned")) {
        return PROVISIONED;
      }
      return machine.lookupFailure().isPresent()
          ? LOOKUP
          : machine.phase().isEmpty() ? UNSEEN : PROVISIONING;
    }
  }

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    Predicate<Resource> isOverdue =
        machine -> cluster.hasLasted(machine.created(), Workers.timeToJoin(thresholds));
    return cluster.id().isHosted()
        ? Stream.concat(hosted(cluster, isOverdue), NodePoolMachines.launching(cluster, thresholds))
        : Stream.concat(
            standalone(cluster, isOverdue), FailedMachines.launching(cluster, thresholds));
  }

  private static Stream<Problem> hosted(Cluster cluster, Predicate<Resource> isOverdue) {
    return PoolMember.in(cluster).stream()
        .filter(
            member ->
                member
                    .machine()
                    .filter(each -> each.nodeName().isEmpty() && isOverdue.test(each.resource()))
                    .isPresent())
        .filter(member -> member.fault(cluster, Duration.ZERO).isEmpty())
        .collect(
            Collectors.groupingBy(
                member -> member.pool().name(), TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(members -> problem(cluster, members));
  }

  private static Problem problem(Cluster cluster, List<PoolMember> members) {
    PoolMember first = members.get(0);
    NodePool pool = first.pool();
    Diagnosis diagnosis = Diagnosis.ofWaiting(pool);
    Problem.Builder problem =
        Problem.error(
                RULE,
                pool.resource(),
                headline(members.size(), "NodePool " + pool.name(), diagnosis.why()))
            .evidence(first.warning(cluster).map(Diagnosis::quote).stream().toList())
            .evidence(
                waiting(
                    members.stream()
                        .map(member -> member.machine().orElseThrow().resource())
                        .toList()))
            .evidence(
                first.parts().stream()
                    .flatMap(
                        part ->
                            part.complaints().stream()
                                .filter(said -> !said.message().isBlank())
                                .map(
                                    said ->
                                        part.resource().kind()
                                            + " "
                                            + part.resource().name()
                                            + ": "
                                            + Diagnosis.quote(said)))
                    .limit(1)
                    .toList());
    if (pool.updatingSince().isPresent()) {
      problem.breaks(Part.NODE_UPDATES);
    }
    return diagnosis
        .addTo(problem)
        .breaks(MissingNodes.harm(cluster))
        .otherwise(
            "Let the machines join", diagnosis.advice(), NodePoolShort.listMachines(cluster));
  }

  private static Stream<Problem> standalone(Cluster cluster, Predicate<Resource> isOverdue) {
    List<Node> nodes = cluster.ifSeen(Input.NODES).stream().map(Node::new).toList();
    Map<List<Object>, List<Machine>> groups = new LinkedHashMap<>();
    for (Machine machine : FailedMachines.wanted(cluster)) {
      // One that resembles a node has joined, and only the link between the two is missing.
      if (machine.awaitsNode()
          && isOverdue.test(machine.resource())
          && !FailedMachines.isRetrying(machine)
          && nodes.stream().noneMatch(machine::resembles)) {
        groups
            .computeIfAbsent(
                List.of(FailedMachines.ownerOf(cluster, machine).ref(), Stage.of(machine)),
                any -> new ArrayList<>())
            .add(machine);
      }
    }
    return groups.values().stream()
        .map(machines -> problem(cluster, Stage.of(machines.get(0)), machines));
  }

  private static Problem problem(Cluster cluster, Stage stage, List<Machine> machines) {
    Machine first = machines.get(0);
    Resource owner = FailedMachines.ownerOf(cluster, first);
    Optional<Condition> said =
        first
            .lookupFailure()
            .or(() -> Event.warning(cluster.ifSeen(Input.MACHINE_EVENTS), first.resource()));
    Optional<LaunchError> cause =
        said.filter(any -> stage != Stage.PROVISIONED)
            .map(each -> LaunchError.of(each.message()))
            .filter(known -> known != LaunchError.OTHER);
    String why = cause.map(LaunchError::phrase).orElse(stage.why);
    return Problem.error(
            RULE,
            owner,
            owner.equals(first.resource())
                ? "Machine " + first.name() + " has no Node: " + why
                : headline(machines.size(), owner.name(), why))
        .detail(stage.name())
        .evidence(said.map(Diagnosis::quote).stream().toList())
        .evidence(waiting(machines.stream().map(Machine::resource).toList()))
        .evidence(first.phase().isEmpty() ? List.of() : List.of("Phase: " + first.phase()))
        .breaks(MissingNodes.harm(cluster))
        .follows(Part.MACHINES)
        .otherwise(
            "Let the Machines become nodes",
            cause.map(LaunchError::advice).orElse(stage.advice),
            stage == Stage.PROVISIONED
                ? "See the requests: kubectl get csr"
                : "Read the provider's log: kubectl -n openshift-machine-api logs deployment/machine-api-controllers -c machine-controller");
  }

  /** MachineSets that say the same of their Machines have one fault. */
  private static boolean stopAtOneStage(Cluster cluster, Problem cause, Problem symptom) {
    return cause.detail().equals(symptom.detail()) && cause.manual().equals(symptom.manual());
  }

  private static String headline(int machines, String owner, String why) {
    return "%s of %s %s no Node: %s"
        .formatted(Words.count(machines, "Machine"), owner, machines == 1 ? "has" : "have", why);
  }

  private static String waiting(List<Resource> machines) {
    return "No Node since "
        + machines.stream()
            .flatMap(each -> each.created().stream())
            .min(Instant::compareTo)
            .orElseThrow()
        + ": "
        + Words.list(machines.stream().map(Resource::name).toList());
  }
}
