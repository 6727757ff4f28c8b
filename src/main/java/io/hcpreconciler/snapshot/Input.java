package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.DroppedFields;
import io.hcpreconciler.objects.Event;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.objects.SharedRouters;
import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One list of objects in a cluster's snapshot. Live reads, files, snapshots, a team's checks and
 * the test of the shipped role all follow from these declarations. Inputs are read in this order,
 * and snapshots store their names.
 */
@SuppressWarnings("ImmutableEnumChecker") // nothing changes a declaration once it is made
public enum Input {
  /** None, when NodePools name a cluster that does not exist. */
  HOSTED_CLUSTER(Place.SPEC.has(Kind.HOSTED_CLUSTER, "the HostedCluster").is(Trait.JUDGED_SINGLY)),
  NODE_POOLS(Place.SPEC.has(Kind.NODE_POOL, "NodePools").dumpedWith(Kind.HOSTED_CLUSTER)),

  MANAGEMENT_NODES(
      Place.MANAGEMENT.has(Kind.NODE, "the management cluster's nodes").is(Trait.COUNTED)),
  OPERATOR_VERSIONS(
      Place.MANAGEMENT
          .has(Kind.CONFIG_MAP, "the HyperShift operator's versions")
          .in("hypershift")
          .named("supported-versions")),
  OPERATOR_DEPLOYMENTS(
      Place.MANAGEMENT
          .has(Kind.DEPLOYMENT, "the HyperShift operator's Deployments")
          .in("hypershift")),
  OPERATOR_PODS(
      Place.MANAGEMENT
          .has(Kind.POD, "the HyperShift operator's pods")
          .in("hypershift")
          .when(ControlPlaneSigns::hasTroubledOperator)),
  SHARED_INGRESS_DEPLOYMENTS(
      Place.MANAGEMENT
          .has(Kind.DEPLOYMENT, "the shared ingress's Deployment")
          .in(SharedRouters.NAMESPACE)
          .when(ControlPlaneSigns::mayUseSharedIngress)),
  SHARED_INGRESS_PODS(
      Place.MANAGEMENT
          .has(Kind.POD, "the shared ingress's pods")
          .in(SharedRouters.NAMESPACE)
          .when(ControlPlaneSigns::hasTroubledSharedIngress)),

  CONTROL_PLANE_PODS(
      Place.CONTROL_PLANE
          .has(Kind.POD, "control plane pods")
          .is(Trait.COUNTED, Trait.DUMPED_WITH_NAMESPACE)),
  CONTROL_PLANE_DEPLOYMENTS(
      Place.CONTROL_PLANE
          .has(Kind.DEPLOYMENT, "control plane Deployments")
          .is(Trait.COUNTED, Trait.DUMPED_WITH_NAMESPACE)),
  CONTROL_PLANE_STATEFUL_SETS(
      Place.CONTROL_PLANE
          .has(Kind.STATEFUL_SET, "control plane StatefulSets")
          .is(Trait.DUMPED_WITH_NAMESPACE)),
  CONTROL_PLANE_SERVICES(
      Place.CONTROL_PLANE
          .has(Kind.SERVICE, "control plane Services")
          .is(Trait.DUMPED_WITH_NAMESPACE)),
  CONTROL_PLANE_EVENTS(
      Place.CONTROL_PLANE
          .has(Kind.EVENT, "control plane Events")
          .where("type=Warning")
          .when(ControlPlaneSigns::mayHaveFault)
          .is(Trait.DUMPED_WITH_NAMESPACE)),
  CONTROL_PLANE_BUDGETS(
      Place.CONTROL_PLANE
          .has(Kind.DISRUPTION_BUDGET, "control plane disruption budgets")
          .when(cluster -> cluster.has(Input.CONTROL_PLANE_PODS))),

  CONTROL_PLANE_POLICIES(
      Place.CONTROL_PLANE
          .has(Kind.NETWORK_POLICY, "control plane NetworkPolicies")
          .when(ControlPlaneSigns::mayBeCutOff)),
  CLUSTER_VERSION(Place.STANDALONE.has(Kind.CLUSTER_VERSION, "the ClusterVersion")),
  NODES(Place.CLUSTER.has(Kind.NODE, "nodes").is(Trait.COUNTED)),
  INFRASTRUCTURE(Place.CLUSTER.has(Kind.INFRASTRUCTURE, "the Infrastructure")),

  /** {@code hypershift dump} takes a guest's namespaces, but not these. */
  INGRESS_CONTROLLERS(
      Place.CLUSTER
          .has(Kind.INGRESS_CONTROLLER, "IngressControllers")
          .in("openshift-ingress-operator")
          .is(Trait.JUDGED_SINGLY)),
  ROUTER_DEPLOYMENTS(
      Place.CLUSTER
          .has(Kind.DEPLOYMENT, "router Deployments")
          .in("openshift-ingress")
          .is(Trait.DUMPED_WITH_NAMESPACE)),
  ROUTER_PODS(
      Place.CLUSTER
          .has(Kind.POD, "router pods")
          .in("openshift-ingress")
          .is(Trait.COUNTED, Trait.DUMPED_WITH_NAMESPACE)),
  CLUSTER_OPERATORS(Place.CLUSTER.has(Kind.CLUSTER_OPERATOR, "ClusterOperators")),
  INGRESS_CONFIG(
      Place.CLUSTER
          .has(Kind.INGRESS_CONFIG, "the Ingress configuration")
          .followsFrom(IngressSigns::showsWorkersAreTheDefault)),
  ROUTER_SERVICES(
      Place.CLUSTER
          .has(Kind.SERVICE, "router Services")
          .in("openshift-ingress")
          .when(IngressSigns::isTroubled)
          .is(Trait.DUMPED_WITH_NAMESPACE)),
  ROUTER_EVENTS(
      Place.CLUSTER
          .has(Kind.EVENT, "router Events")
          .in("openshift-ingress")
          .where("type=Warning")
          .when(IngressSigns::isTroubled)
          .is(Trait.DUMPED_WITH_NAMESPACE)),
  DNS_RECORDS(
      Place.CLUSTER
          .has(Kind.DNS_RECORD, "DNSRecords")
          .in("openshift-ingress-operator")
          .when(IngressSigns::isTroubled)),
  KONNECTIVITY_DAEMON_SETS(
      Place.CLUSTER
          .has(Kind.DAEMON_SET, "the konnectivity agents' DaemonSet")
          .in("kube-system")
          .where("metadata.name=konnectivity-agent")
          .when(IngressSigns::mayLackKonnectivity)),
  KONNECTIVITY_PODS(
      Place.CLUSTER
          .has(Kind.POD, "the pods of kube-system")
          .in("kube-system")
          .when(IngressSigns::mayLackKonnectivity)
          .is(Trait.DUMPED_WITH_NAMESPACE)),
  /** Of thousands of pods, the rules want only the room that they take. */
  PODS(
      Place.CLUSTER
          .has(Kind.POD, "the cluster's pods")
          .where("status.phase!=Succeeded,status.phase!=Failed")
          .when(
              cluster ->
                  IngressSigns.hasUnscheduledRouter(cluster) || NodeSigns.mayBeDraining(cluster))
          .dropping(DroppedFields.allButRoom())
          .is(Trait.FOLDED)),

  BUDGETS(
      Place.CLUSTER
          .has(Kind.DISRUPTION_BUDGET, "the cluster's disruption budgets")
          .when(NodeSigns::mayBeDraining)),
  CERTIFICATE_REQUESTS(
      Place.CLUSTER
          .has(Kind.CERTIFICATE_REQUEST, "certificate requests")
          .when(NodeSigns::mayLackCertificate)),
  ROUTER_REPLICA_SETS(
      Place.CLUSTER
          .has(Kind.REPLICA_SET, "router ReplicaSets")
          .in("openshift-ingress")
          .is(Trait.ONLY_EXPLAINED)),
  NODE_EVENTS(ofNodes(Place.CLUSTER, "nodes' Events")),
  API_SERVICES(
      Place.CLUSTER.has(Kind.API_SERVICE, "APIServices").when(ControlPlaneSigns::mayLackApi)),
  UPGRADE_BUDGETS(
      Place.CLUSTER
          .has(Kind.DISRUPTION_BUDGET, "the guest's disruption budgets")
          .is(Trait.ONLY_UPGRADED)),
  UPGRADE_PODS(
      Place.CLUSTER
          .has(Kind.POD, "the guest's pods")
          .where("status.phase!=Succeeded,status.phase!=Failed")
          .when(DrainSigns::hasBudgets)
          .dropping(DroppedFields.allButEviction())
          .is(Trait.ONLY_UPGRADED)),
  UPGRADE_VOLUMES(
      Place.CLUSTER
          .has(Kind.VOLUME, "the guest's PersistentVolumes")
          .when(DrainSigns::hasClaims)
          .is(Trait.ONLY_UPGRADED)),
  /** It is never failed, so that a missing answer holds no remedy back. */
  DNS_ANSWERS(
      Place.CLUSTER
          .has(Kind.DNS_ANSWER, "where the routers' domains lead")
          .when(IngressSigns::selectsNodes)),
  ADMIN_GATES(
      Place.CLUSTER
          .has(Kind.CONFIG_MAP, "the upgrade's gates")
          .in("openshift-config-managed")
          .named("admin-gates")
          .is(Trait.ONLY_UPGRADED)),
  ADMIN_ACKS(
      Place.CLUSTER
          .has(Kind.CONFIG_MAP, "the upgrade's acknowledgements")
          .in("openshift-config")
          .named("admin-acks")
          .is(Trait.ONLY_UPGRADED)),
  API_REQUEST_COUNTS(
      Place.CLUSTER.has(Kind.API_REQUEST_COUNT, "APIRequestCounts").is(Trait.ONLY_UPGRADED)),
  /** Last in its place, since it tells how the reads before it went. */
  CONNECTION(Place.CLUSTER.has(Kind.CONNECTION, "the connection")),

  MACHINES(
      Place.STANDALONE
          .has(Kind.MACHINE, "Machines")
          .in("openshift-machine-api")
          .is(Trait.COUNTED)
          .dumpedWith(Kind.MACHINE_SET)),
  MACHINE_SETS(
      Place.STANDALONE
          .has(Kind.MACHINE_SET, "MachineSets")
          .in("openshift-machine-api")
          .is(Trait.COUNTED)
          .dumpedWith(Kind.MACHINE)),
  MACHINE_AUTOSCALERS(
      Place.STANDALONE
          .has(Kind.MACHINE_AUTOSCALER, "MachineAutoscalers")
          .in("openshift-machine-api")
          .dumpedWith(Kind.MACHINE, Kind.MACHINE_SET)),
  MACHINE_EVENTS(
      Place.STANDALONE
          .has(Kind.EVENT, "Machines' Events")
          .in("openshift-machine-api")
          .where("type=Warning")
          .when(MachineSigns::hasMachineWithoutNode)
          .is(Trait.DUMPED_WITH_NAMESPACE)),

  MACHINE_CONFIG_POOLS(
      Place.STANDALONE
          .has(Kind.MACHINE_CONFIG_POOL, "MachineConfigPools")
          .when(NodeSigns::mayBeUpdating)),

  // The management side again, where what was read so far points at it.
  CONTROL_PLANE_ROUTES(
      Place.CONTROL_PLANE
          .has(Kind.ROUTE, "control plane Routes")
          .when(IngressSigns::mayHaveRejectedRoute)),
  MANAGEMENT_INGRESS_CONTROLLERS(
      Place.MANAGEMENT
          .has(Kind.INGRESS_CONTROLLER, "the management cluster's IngressControllers")
          .in("openshift-ingress-operator")
          .when(IngressSigns::mayHaveRejectedRoute)),
  CONTROL_PLANE_CLAIMS(
      Place.CONTROL_PLANE
          .has(Kind.VOLUME_CLAIM, "control plane volume claims")
          .when(ControlPlaneSigns::mayLackVolume)),
  STORAGE_CLASSES(
      Place.MANAGEMENT
          .has(Kind.STORAGE_CLASS, "the management cluster's StorageClasses")
          .when(ControlPlaneSigns::mayLackVolume)
          .is(Trait.COUNTED)),

  MANAGEMENT_PODS(
      Place.MANAGEMENT
          .has(Kind.POD, "the management cluster's pods")
          .where("status.phase!=Succeeded,status.phase!=Failed")
          .when(ControlPlaneSigns::mayHaveToMovePod)
          .dropping(DroppedFields.allButRoom())
          .is(Trait.FOLDED)),

  MANAGEMENT_SANDBOX_EVENTS(
      Place.MANAGEMENT
          .has(Kind.EVENT, "the Events of pods that get no sandbox")
          .where("reason=" + Event.NO_SANDBOX)
          .when(ControlPlaneSigns::lacksSandbox)
          .is(Trait.SECOND_VIEW)),
  MANAGEMENT_HOSTED_CLUSTERS(
      Place.MANAGEMENT
          .has(Kind.HOSTED_CLUSTER, "the management cluster's HostedClusters")
          .when(ControlPlaneSigns::lacksSandbox)
          .dropping(DroppedFields.allButPlacement())
          .is(Trait.SECOND_VIEW)),
  BACKUPS(
      Place.MANAGEMENT
          .has(Kind.BACKUP, "Velero's Backups")
          .when(ControlPlaneSigns::isPausedForBackup)
          .is(Trait.COUNTED)),
  RESTORES(
      Place.MANAGEMENT
          .has(Kind.RESTORE, "Velero's Restores")
          .when(ControlPlaneSigns::isPausedForBackup)),
  MANAGEMENT_VOLUMES(
      Place.MANAGEMENT
          .has(Kind.VOLUME, "the management cluster's PersistentVolumes")
          .when(cluster -> false)
          .is(Trait.ONLY_SIMULATED)),
  MANAGEMENT_SERVICES(
      Place.MANAGEMENT
          .has(Kind.SERVICE, "the management cluster's Services")
          .when(cluster -> false)
          .dropping(DroppedFields.allButEndpoints())
          .is(Trait.ONLY_SIMULATED)),
  MANAGEMENT_ROUTES(
      Place.MANAGEMENT
          .has(Kind.ROUTE, "the management cluster's Routes")
          .when(cluster -> false)
          .dropping(DroppedFields.allButEndpoints())
          .is(Trait.ONLY_SIMULATED)),

  // Below the NodePools.
  POOL_MACHINES(belowPools(Kind.POOL_MACHINE).when(MachineSigns::hasTroubledPool)),
  AWS_MACHINES(belowPools(Kind.AWS_MACHINE, Platform.AWS)),
  AZURE_MACHINES(belowPools(Kind.AZURE_MACHINE, Platform.AZURE)),
  GCP_MACHINES(belowPools(Kind.GCP_MACHINE, Platform.GCP)),
  OPENSTACK_MACHINES(belowPools(Kind.OPENSTACK_MACHINE, Platform.OPENSTACK)),
  POWER_VS_MACHINES(belowPools(Kind.POWER_VS_MACHINE, Platform.POWER_VS)),
  KUBEVIRT_MACHINES(belowPools(Kind.KUBEVIRT_MACHINE, Platform.KUBEVIRT)),
  VIRTUAL_MACHINES(belowPools(Kind.VIRTUAL_MACHINE, Platform.KUBEVIRT)),
  VM_INSTANCES(belowPools(Kind.VM_INSTANCE, Platform.KUBEVIRT)),
  DATA_VOLUMES(belowPools(Kind.DATA_VOLUME, Platform.KUBEVIRT)),
  AGENT_MACHINES(belowPools(Kind.AGENT_MACHINE, Platform.AGENT)),
  AGENTS(
      belowPools(Kind.AGENT, Platform.AGENT).inNamespaceAt("/spec/platform/agent/agentNamespace")),
  SPARE_AGENTS(
      Place.CONTROL_PLANE
          .has(Kind.AGENT, "Agents")
          .inNamespaceAt("/spec/platform/agent/agentNamespace")
          .when(cluster -> cluster.isOn(Platform.AGENT))
          .is(Trait.ONLY_UPGRADED, Trait.SECOND_VIEW)),
  CONTROL_PLANE_STRATEGIES(
      Place.CONTROL_PLANE
          .has(Kind.DEPLOYMENT, "control plane Deployments")
          .dropping(DroppedFields.under("", "status").and(DroppedFields.under("/spec", "template")))
          .is(Trait.ONLY_UPGRADED, Trait.SECOND_VIEW)),
  HOSTED_CLUSTER_DEFINITION(definitionOf(Kind.HOSTED_CLUSTER)),
  NODE_POOL_DEFINITION(definitionOf(Kind.NODE_POOL)),
  MANAGEMENT_NETWORK(
      Place.MANAGEMENT
          .has(Kind.NETWORK_CONFIG, "the management cluster's Network")
          .when(MachineSigns::mayOverlapManagement)),

  // What changed.
  CONTROL_PLANE_REPLICA_SETS(
      Place.CONTROL_PLANE
          .has(Kind.REPLICA_SET, "control plane ReplicaSets")
          .is(Trait.ONLY_EXPLAINED)),
  CONTROL_PLANE_NORMAL_EVENTS(
      Place.CONTROL_PLANE
          .has(Kind.EVENT, "the control plane's Normal Events")
          .where("type=Normal")
          .is(Trait.ONLY_EXPLAINED)),
  HOSTED_CLUSTER_EVENTS(
      Place.CONTROL_PLANE
          .has(Kind.EVENT, "the Events beside the HostedCluster")
          .inNamespaceAt("/metadata/namespace")
          .is(Trait.ONLY_EXPLAINED)),
  OPERATOR_REPLICA_SETS(
      Place.MANAGEMENT
          .has(Kind.REPLICA_SET, "the HyperShift operator's ReplicaSets")
          .in("hypershift")
          .is(Trait.ONLY_EXPLAINED)),
  OPERATOR_EVENTS(
      Place.MANAGEMENT
          .has(Kind.EVENT, "the HyperShift operator's Events")
          .in("hypershift")
          .where("type=Warning")
          .is(Trait.ONLY_EXPLAINED)),
  MANAGEMENT_NODE_EVENTS(ofNodes(Place.MANAGEMENT, "the management nodes' Events"));

  /** Where an input's objects live. */
  public enum Place {
    /** Beside the HostedCluster; known from the inventory. */
    SPEC,
    /** On the management cluster, and shared by all that it hosts. */
    MANAGEMENT,
    /** In a hosted cluster's control-plane namespace. */
    CONTROL_PLANE,
    /** In a guest, or in a standalone cluster. */
    CLUSTER,
    /** Only in a standalone cluster. */
    STANDALONE;

    public boolean isPartOf(ClusterId.Type type) {
      return this == CLUSTER || (this == STANDALONE) == (type == ClusterId.Type.STANDALONE);
    }

    private Declaration has(Kind kind, String description) {
      return new Declaration(this, kind, description);
    }
  }

  /** Something that holds for some inputs. */
  public enum Trait {
    /** Rules count it, or reason from what is missing, so a part of it would mislead. */
    COUNTED,
    /** One object that cannot be read leaves the others worth checking. */
    JUDGED_SINGLY,
    /** {@code oc adm inspect} takes it with its namespace, so no file there means no objects. */
    DUMPED_WITH_NAMESPACE,

    /** A live read keeps totals for each node, and few of the pods. */
    FOLDED,
    /** Another input holds its objects too, and that one says where they belong in files. */
    SECOND_VIEW,
    /** Only {@code simulate} reads it. */
    ONLY_SIMULATED,
    /** Only a simulated upgrade reads it. */
    ONLY_UPGRADED,
    /** Only a simulated change reads it. */
    ONLY_CHANGED,
    /** Only {@code explain} reads it. No rule does, so its failure holds back no remedy. */
    ONLY_EXPLAINED
  }

  private static final class Declaration {
    final Place place;
    final Kind kind;
    final String description;
    String namespace = "";
    String namespaceField = "";
    String name = "";
    String fieldSelector = "";
    Optional<Predicate<Cluster>> worthReading = Optional.empty();
    Optional<Predicate<Cluster>> shortcut = Optional.empty();
    Consumer<JsonNode> remover = json -> {};
    Set<Trait> traits = Set.of();
    Set<Kind> dumpedWith = Set.of();

    Declaration(Place place, Kind kind, String description) {
      this.place = place;
      this.kind = kind;
      this.description = description;
    }

    Declaration in(String fixed) {
      namespace = fixed;
      return this;
    }

    Declaration inNamespaceAt(String fieldOfHostedCluster) {
      namespaceField = fieldOfHostedCluster;
      return this;
    }

    Declaration named(String only) {
      name = only;
      return this;
    }

    Declaration where(String selector) {
      fieldSelector = selector;
      return this;
    }

    Declaration when(Predicate<Cluster> earlierInputs) {
      worthReading = Optional.of(earlierInputs);
      return this;
    }

    Declaration followsFrom(Predicate<Cluster> earlierInputs) {
      shortcut = Optional.of(earlierInputs);
      return this;
    }

    Declaration dropping(DroppedFields more) {
      remover = more.remover();
      return this;
    }

    Declaration is(Trait... all) {
      traits = Set.of(all);
      return this;
    }

    Declaration dumpedWith(Kind... kinds) {
      dumpedWith = Set.of(kinds);
      return this;
    }
  }

  private final Declaration declared;

  Input(Declaration declared) {
    this.declared = declared;
  }

  private static Declaration belowPools(Kind kind) {
    return Place.CONTROL_PLANE.has(kind, "the NodePools' " + kind.kind() + "s");
  }

  private static Declaration belowPools(Kind kind, Platform platform) {
    return belowPools(kind)
        .when(cluster -> cluster.isOn(platform) && MachineSigns.hasTroubledPool(cluster));
  }

  private static Declaration definitionOf(Kind kind) {
    return Place.MANAGEMENT
        .has(Kind.DEFINITION, "the CRD of " + kind.kind())
        .named(kind.plural() + "." + kind.group())
        .is(Trait.ONLY_CHANGED);
  }

  private static Declaration ofNodes(Place place, String description) {
    return place
        .has(Kind.EVENT, description)
        .in("default")
        .where("involvedObject.kind=Node")
        .is(Trait.ONLY_EXPLAINED);
  }

  /** Those that only one command or option reads, or that have another trait. */
  public static List<Input> thatAre(Trait trait) {
    return Stream.of(values()).filter(input -> input.is(trait)).toList();
  }

  /** Those that a plan may read. */
  public static List<Input> planned() {
    return Stream.of(values()).filter(Input::isPlanned).toList();
  }

  public static List<Input> in(Place place) {
    return Stream.of(values()).filter(input -> input.place() == place).toList();
  }

  /** Where an object outside every control plane could belong in a plan. */
  public static Set<Place> placesOf(Kind kind, String namespace) {
    return of(kind).stream()
        .filter(input -> input.place() != Place.CONTROL_PLANE && input.mayBeIn(namespace))
        // A plan keeps no ReplicaSet, so they cannot change how it lays files out.
        .filter(input -> input.isPlanned() || kind == Kind.REPLICA_SET)
        .map(Input::place)
        .collect(Collectors.toSet());
  }

  public static List<Input> of(Kind kind) {
    return Stream.of(values())
        .filter(input -> input.kind() == kind && !input.is(Trait.SECOND_VIEW))
        .toList();
  }

  public boolean isPlanned() {
    return !is(Trait.ONLY_SIMULATED) && !isOnRequest();
  }

  /** Whether a source leaves it out of a cluster unless it is asked for. */
  public boolean isOnRequest() {
    return is(Trait.ONLY_UPGRADED) || is(Trait.ONLY_CHANGED) || is(Trait.ONLY_EXPLAINED);
  }

  public Place place() {
    return declared.place;
  }

  public Kind kind() {
    return declared.kind;
  }

  /**
   * Whether it is on the management side, and comes after the guest, whose state can call for it.
   */
  public boolean followsGuest() {
    return (place() == Place.MANAGEMENT || place() == Place.CONTROL_PLANE) && compareTo(NODES) > 0;
  }

  public String description() {
    return declared.description;
  }

  /** The fixed namespace, or "" where there is none or it depends on the cluster. */
  public String namespace() {
    return declared.namespace;
  }

  /**
   * Whether it belongs to a control plane, but lies in a namespace that the HostedCluster names.
   */
  public boolean liesApart() {
    return !declared.namespaceField.isEmpty();
  }

  /** The namespace of an input of this HostedCluster's control plane. */
  public String namespaceFor(JsonNode hostedCluster, String controlPlane) {
    String named = liesApart() ? Json.text(hostedCluster, declared.namespaceField) : "";
    return named.isEmpty() ? controlPlane : named;
  }

  /** The name of its only object, or "" for a list. */
  public String objectName() {
    return declared.name;
  }

  public String fieldSelector() {
    return declared.fieldSelector;
  }

  public boolean is(Trait trait) {
    return declared.traits.contains(trait);
  }

  /** The kinds that no tool dumps without it. */
  public Set<Kind> dumpedWith() {
    return declared.dumpedWith;
  }

  /** Whether it is always read, and holds every object of its kind in its place. */
  public boolean isWhole() {
    return isPlanned()
        && declared.worthReading.isEmpty()
        && objectName().isEmpty()
        && fieldSelector().isEmpty();
  }

  public boolean spansNamespaces() {
    return kind().isNamespaced()
        && namespace().isEmpty()
        && place() != Place.SPEC
        && place() != Place.CONTROL_PLANE;
  }

  /** Whether its objects may lie in a namespace, which is "" for cluster-scoped ones. */
  public boolean mayBeIn(String other) {
    return namespace().isEmpty() || namespace().equals(other);
  }

  /** What the name and the field selector do on a server, for an object from a file. */
  public boolean selects(JsonNode object) {
    return (objectName().isEmpty() || Json.text(object, "/metadata/name").equals(objectName()))
        && Stream.of(fieldSelector().split(","))
            .filter(term -> !term.isEmpty())
            .allMatch(
                term -> {
                  String[] sides = term.split("!?=", 2);
                  return term.contains("!=")
                      != Json.text(object, "/" + sides[0].replace('.', '/')).equals(sides[1]);
                });
  }

  public ObjectNode trim(ObjectNode parsed) {
    declared.remover.accept(parsed);
    return kind().trim(parsed);
  }

  /** Whether earlier inputs can make it needless in a guest. */
  public boolean hasShortcut() {
    return declared.shortcut.isPresent();
  }

  /** Whether they do, by showing all that the rules would take from it. */
  public boolean followsFrom(Cluster soFar) {
    return declared.shortcut.filter(shown -> shown.test(soFar)).isPresent();
  }

  public boolean isWorthReading(Cluster soFar) {
    return declared.worthReading.map(worth -> worth.test(soFar)).orElse(true);
  }
}
