package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The kinds of object that the rules read, and the fields that are dropped from each. */
@SuppressWarnings("ImmutableEnumChecker") // nothing changes the fields
public enum Kind {
  HOSTED_CLUSTER(
      "hypershift.openshift.io/v1beta1",
      "HostedCluster",
      "hostedclusters",
      Scope.NAMESPACE,
      DroppedFields.under("/status/version", "availableUpdates conditionalUpdates")),
  NODE_POOL("hypershift.openshift.io/v1beta1", "NodePool", "nodepools", Scope.NAMESPACE),
  NODE(
      "v1",
      "Node",
      "nodes",
      Scope.CLUSTER,
      DroppedFields.under("/status", "images volumesAttached volumesInUse")),
  POD("v1", "Pod", "pods", Scope.NAMESPACE, DroppedFields.ofPodSpec("/spec")),
  SERVICE("v1", "Service", "services", Scope.NAMESPACE),
  EVENT("v1", "Event", "events", Scope.NAMESPACE),
  API_REQUEST_COUNT(
      "apiserver.openshift.io/v1",
      "APIRequestCount",
      "apirequestcounts",
      Scope.CLUSTER,
      DroppedFields.under("/status", "currentHour conditions"),
      DroppedFields.under("/status/last24h/*/byNode/*/byUser/*", "byVerb")),
  DEFINITION(
      "apiextensions.k8s.io/v1",
      "CustomResourceDefinition",
      "customresourcedefinitions",
      Scope.CLUSTER,
      DroppedFields.under("", "status").and(DroppedFields.under("/spec", "conversion"))),
  CONFIG_MAP("v1", "ConfigMap", "configmaps", Scope.NAMESPACE),
  DEPLOYMENT(
      "apps/v1",
      "Deployment",
      "deployments",
      Scope.NAMESPACE,
      DroppedFields.ofPodSpec("/spec/template/spec")),
  REPLICA_SET(
      "apps/v1",
      "ReplicaSet",
      "replicasets",
      Scope.NAMESPACE,
      DroppedFields.ofPodSpec("/spec/template/spec"),
      DroppedFields.under("/spec/template", "metadata"),
      DroppedFields.under("/spec/template/spec", "affinity tolerations")),
  STATEFUL_SET(
      "apps/v1",
      "StatefulSet",
      "statefulsets",
      Scope.NAMESPACE,
      DroppedFields.ofPodSpec("/spec/template/spec")),
  DISRUPTION_BUDGET("policy/v1", "PodDisruptionBudget", "poddisruptionbudgets", Scope.NAMESPACE),
  VOLUME_CLAIM("v1", "PersistentVolumeClaim", "persistentvolumeclaims", Scope.NAMESPACE),
  VOLUME(
      "v1",
      "PersistentVolume",
      "persistentvolumes",
      Scope.CLUSTER,
      DroppedFields.under("/spec", "csi flexVolume mountOptions")),
  STORAGE_CLASS(
      "storage.k8s.io/v1",
      "StorageClass",
      "storageclasses",
      Scope.CLUSTER,
      DroppedFields.under("", "parameters")),
  INGRESS_CONTROLLER(
      "operator.openshift.io/v1", "IngressController", "ingresscontrollers", Scope.NAMESPACE),
  DAEMON_SET(
      "apps/v1",
      "DaemonSet",
      "daemonsets",
      Scope.NAMESPACE,
      DroppedFields.ofPodSpec("/spec/template/spec")),
  ROUTE(
      "route.openshift.io/v1",
      "Route",
      "routes",
      Scope.NAMESPACE,
      DroppedFields.under("/spec/tls", "key certificate caCertificate destinationCACertificate")),
  NETWORK_POLICY("networking.k8s.io/v1", "NetworkPolicy", "networkpolicies", Scope.NAMESPACE),
  API_SERVICE(
      "apiregistration.k8s.io/v1",
      "APIService",
      "apiservices",
      Scope.CLUSTER,
      DroppedFields.under("/spec", "caBundle")),
  DNS_RECORD("ingress.operator.openshift.io/v1", "DNSRecord", "dnsrecords", Scope.NAMESPACE),
  INFRASTRUCTURE("config.openshift.io/v1", "Infrastructure", "infrastructures", Scope.CLUSTER),
  INGRESS_CONFIG("config.openshift.io/v1", "Ingress", "ingresses", Scope.CLUSTER),
  CLUSTER_OPERATOR(
      "config.openshift.io/v1",
      "ClusterOperator",
      "clusteroperators",
      Scope.CLUSTER,
      DroppedFields.under("/status", "relatedObjects extension")),
  CLUSTER_VERSION(
      "config.openshift.io/v1",
      "ClusterVersion",
      "clusterversions",
      Scope.CLUSTER,
      DroppedFields.under("/status", "availableUpdates conditionalUpdates")),
  NETWORK_CONFIG("config.openshift.io/v1", "Network", "networks", Scope.CLUSTER),

  // Below a NodePool. A spec here can hold user data, and a URL or a header can hold a token.
  POOL_MACHINE(
      "cluster.x-k8s.io/v1beta1",
      "Machine",
      "machines",
      Scope.NAMESPACE,
      DroppedFields.under("/spec", "bootstrap")),
  AWS_MACHINE(
      "infrastructure.cluster.x-k8s.io/v1beta2",
      "AWSMachine",
      "awsmachines",
      Scope.NAMESPACE,
      DroppedFields.SPEC),
  AZURE_MACHINE(
      "infrastructure.cluster.x-k8s.io/v1beta1",
      "AzureMachine",
      "azuremachines",
      Scope.NAMESPACE,
      DroppedFields.SPEC,
      DroppedFields.under("/status", "longRunningOperationStates")),
  GCP_MACHINE(
      "infrastructure.cluster.x-k8s.io/v1beta1",
      "GCPMachine",
      "gcpmachines",
      Scope.NAMESPACE,
      DroppedFields.SPEC),
  OPENSTACK_MACHINE(
      "infrastructure.cluster.x-k8s.io/v1beta1",
      "OpenStackMachine",
      "openstackmachines",
      Scope.NAMESPACE,
      DroppedFields.SPEC),
  POWER_VS_MACHINE(
      "infrastructure.cluster.x-k8s.io/v1beta2",
      "IBMPowerVSMachine",
      "ibmpowervsmachines",
      Scope.NAMESPACE,
      DroppedFields.SPEC),
  KUBEVIRT_MACHINE(
      "infrastructure.cluster.x-k8s.io/v1alpha1",
      "KubevirtMachine",
      "kubevirtmachines",
      Scope.NAMESPACE,
      DroppedFields.SPEC),
  AGENT_MACHINE(
      "capi-provider.agent-install.openshift.io/v1beta1",
      "AgentMachine",
      "agentmachines",
      Scope.NAMESPACE,
      DroppedFields.SPEC),
  AGENT(
      "agent-install.openshift.io/v1beta1",
      "Agent",
      "agents",
      Scope.NAMESPACE,
      DroppedFields.under(
          "/spec",
          "ignitionConfigOverrides ignitionEndpointHTTPHeaders ignitionEndpointToken installerArgs"),
      DroppedFields.under("/status", "inventory validationsInfo"),
      DroppedFields.under("/status/debugInfo", "eventsURL logsURL")),
  VIRTUAL_MACHINE(
      "kubevirt.io/v1", "VirtualMachine", "virtualmachines", Scope.NAMESPACE, DroppedFields.SPEC),
  VM_INSTANCE(
      "kubevirt.io/v1",
      "VirtualMachineInstance",
      "virtualmachineinstances",
      Scope.NAMESPACE,
      DroppedFields.SPEC),
  DATA_VOLUME(
      "cdi.kubevirt.io/v1beta1",
      "DataVolume",
      "datavolumes",
      Scope.NAMESPACE,
      DroppedFields.under("/spec", "source")),

  CERTIFICATE_REQUEST(
      "certificates.k8s.io/v1",
      "CertificateSigningRequest",
      "certificatesigningrequests",
      Scope.CLUSTER,
      DroppedFields.under("/status", "certificate")),
  MACHINE_CONFIG_POOL(
      "machineconfiguration.openshift.io/v1",
      "MachineConfigPool",
      "machineconfigpools",
      Scope.CLUSTER),
  // A hook is a command line.
  BACKUP(
      "velero.io/v1", "Backup", "backups", Scope.NAMESPACE, DroppedFields.under("/spec", "hooks")),
  RESTORE(
      "velero.io/v1",
      "Restore",
      "restores",
      Scope.NAMESPACE,
      DroppedFields.under("/spec", "hooks")),
  /** Ours: what connecting to a cluster showed. No server has it. */
  CONNECTION("hcp-reconciler/v1", "Connection", "connections", Scope.CLUSTER),
  /** Ours too: what the job's resolver said of an IngressController's domain. */
  DNS_ANSWER("hcp-reconciler/v1", "DnsAnswer", "dnsanswers", Scope.CLUSTER),
  MACHINE("machine.openshift.io/v1beta1", "Machine", "machines", Scope.NAMESPACE),
  MACHINE_SET("machine.openshift.io/v1beta1", "MachineSet", "machinesets", Scope.NAMESPACE),
  MACHINE_AUTOSCALER(
      "autoscaling.openshift.io/v1beta1",
      "MachineAutoscaler",
      "machineautoscalers",
      Scope.NAMESPACE);

  private enum Scope {
    NAMESPACE,
    CLUSTER
  }

  private final String apiVersion;
  private final String group;
  private final String kind;
  private final String plural;
  private final Scope scope;
  private final DroppedFields dropped;
  private final Consumer<JsonNode> remover;

  Kind(String apiVersion, String kind, String plural, Scope scope, DroppedFields... dropped) {
    this.apiVersion = apiVersion;
    this.group = groupOf(apiVersion);
    this.kind = kind;
    this.plural = plural;
    this.scope = scope;
    this.dropped = Stream.of(dropped).reduce(DroppedFields.OF_ANY, DroppedFields::and);
    this.remover = this.dropped.remover();
  }

  /** Matches by group, whatever the version: Cluster API has a Machine too. */
  public static Optional<Kind> of(String apiVersion, String kind) {
    String group = groupOf(apiVersion);
    return Arrays.stream(values())
        .filter(k -> k.kind.equals(kind) && k.group.equals(group))
        .findFirst();
  }

  public String group() {
    return group;
  }

  public String apiVersion() {
    return apiVersion;
  }

  public String kind() {
    return kind;
  }

  public String plural() {
    return plural;
  }

  public boolean isNamespaced() {
    return scope == Scope.NAMESPACE;
  }

  /** A cluster without OpenShift's kinds has none of them. Every cluster has Kubernetes' own. */
  public boolean isUnservedIf(int statusOfList) {
    return statusOfList == 404 && group.contains(".");
  }

  public boolean is(ObjectRef object) {
    return object.kind().equals(kind) && groupOf(object.apiVersion()).equals(group);
  }

  public ObjectRef ref(Api api, String namespace, String name) {
    return new ObjectRef(api, apiVersion, kind, isNamespaced() ? namespace : null, name);
  }

  public DroppedFields dropped() {
    return dropped;
  }

  /**
   * Drops fields and credentials from an object that was just parsed, and names its kind as a
   * list's items do not.
   */
  public ObjectNode trim(ObjectNode json) {
    // Of a pod's volumes only the claims stay, which can tie it to a node.
    List<String> claims = this == POD ? Pod.claimsIn(json) : List.of();
    // Some owners leave no mark but their field manager's name.
    List<String> owners = Owner.managersIn(json);
    if (this == INGRESS_CONTROLLER) {
      IngressController.noteSpecWritten(json);
    }
    // Of a virtual machine's spec only this stays, which decides what a drain does to it.
    String eviction = this == VM_INSTANCE ? Json.text(json, VmInstance.STRATEGY) : "";
    remover.accept(json);
    if (!eviction.isEmpty()) {
      json.putObject("spec").put("evictionStrategy", eviction);
    }
    owners.forEach(
        owner -> json.withArray("/metadata/managedFields").addObject().put("manager", owner));
    claims.forEach(
        claim ->
            json.withArray("/spec/volumes")
                .addObject()
                .putObject("persistentVolumeClaim")
                .put("claimName", claim));
    HiddenCredentials.hideIn(json);
    return (json.has("apiVersion") ? json : json.put("apiVersion", apiVersion)).put("kind", kind);
  }

  /** As {@link #trim}, but with who last wrote its spec: see {@link Edit}. */
  public ObjectNode trimKeepingEdits(ObjectNode json) {
    // Only controllers write these, and they are many.
    if (this == POD || this == REPLICA_SET) {
      return trim(json);
    }
    ObjectNode kept = Json.object();
    kept.set("managedFields", Edit.condensed(json, this == HOSTED_CLUSTER || this == NODE_POOL));
    trim(json);
    if (!kept.path("managedFields").isEmpty()) {
      HiddenCredentials.hideIn(kept);
      json.withArray("/metadata/managedFields").addAll(kept.withArrayProperty("managedFields"));
    }
    return json;
  }

  private static String groupOf(String apiVersion) {
    return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
  }
}
