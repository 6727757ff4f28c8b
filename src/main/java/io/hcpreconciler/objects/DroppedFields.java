package io.hcpreconciler.objects;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The fields that are removed from an object as it is parsed: those that are large and that no rule
 * reads, and those in which a credential may have been written.
 *
 * @param pointers JSON pointers, in which {@code *} stands for each element of a list
 */
public record DroppedFields(List<String> pointers) {
  static final DroppedFields OF_ANY =
      new DroppedFields(
          List.of(
              "/metadata/managedFields",
              "/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration"));

  static final DroppedFields SPEC = under("", "spec");

  private static final String OF_CONTAINERS =
      "env envFrom command args workingDir volumeMounts volumeDevices livenessProbe readinessProbe"
          + " startupProbe lifecycle securityContext imagePullPolicy terminationMessagePath"
          + " terminationMessagePolicy";

  /** These fields, separated by spaces, of the object at {@code parent}. */
  public static DroppedFields under(String parent, String names) {
    return new DroppedFields(Stream.of(names.split(" ")).map(name -> parent + "/" + name).toList());
  }

  static DroppedFields ofPodSpec(String spec) {
    return Stream.of("initContainers", "containers", "ephemeralContainers")
        .map(list -> under(spec + "/" + list + "/*", OF_CONTAINERS))
        .reduce(under(spec, "volumes imagePullSecrets securityContext"), DroppedFields::and);
  }

  /** Of a pod that matters only for the room that it takes. */
  public static DroppedFields allButRoom() {
    return under("/metadata", "annotations ownerReferences")
        .and(
            under(
                "/status",
                "conditions containerStatuses initContainerStatuses hostIP hostIPs podIP podIPs qosClass startTime"));
  }

  /** Of a HostedCluster that matters only for the nodes that its control plane may run on. */
  public static DroppedFields allButPlacement() {
    return under("", "status")
        .and(under("/metadata", "annotations labels"))
        .and(
            under(
                "/spec",
                "configuration etcd networking services secretEncryption imageContentSources"))
        .and(under("/spec/platform", "aws azure gcp ibmcloud kubevirt openstack powervs"));
  }

  /** Of a pod that matters only for whether it can be evicted, and where it can go. */
  public static DroppedFields allButEviction() {
    return under("/metadata", "annotations generateName uid resourceVersion creationTimestamp")
        .and(
            under(
                "/spec",
                "dnsPolicy enableServiceLinks serviceAccount serviceAccountName terminationGracePeriodSeconds"))
        .and(under("/spec/containers/*", "image"))
        .and(under("/spec/initContainers/*", "image"))
        .and(under("/status/conditions/*", "lastProbeTime lastTransitionTime message reason"))
        .and(
            under(
                "/status",
                "containerStatuses initContainerStatuses hostIP hostIPs podIP podIPs qosClass startTime"));
  }

  /** Of a Service or Route that matters only for its node ports and hostnames. */
  public static DroppedFields allButEndpoints() {
    return under("", "status")
        .and(under("/metadata", "labels ownerReferences uid resourceVersion creationTimestamp"))
        .and(under("/spec", "selector clusterIP clusterIPs ipFamilies to tls"));
  }

  public DroppedFields and(DroppedFields more) {
    return new DroppedFields(Stream.concat(pointers.stream(), more.pointers.stream()).toList());
  }

  /** The fields' own names, without the way to them. */
  public Set<String> names() {
    return pointers.stream()
        .map(pointer -> JsonPointer.compile(pointer).last().getMatchingProperty())
        .collect(Collectors.toSet());
  }

  /** Removes the fields in place. It is made once, and used on every object of a fleet. */
  public Consumer<JsonNode> remover() {
    List<JsonPointer> compiled = pointers.stream().map(JsonPointer::compile).toList();
    return json -> compiled.forEach(pointer -> remove(json, pointer));
  }

  private static void remove(JsonNode node, JsonPointer pointer) {
    String name = pointer.getMatchingProperty();
    if (node.isArray() && name.equals("*")) {
      node.forEach(element -> remove(element, pointer.tail()));
    } else if (node instanceof ObjectNode object) {
      if (pointer.tail().matches()) {
        object.remove(name);
      } else {
        remove(object.path(name), pointer.tail());
      }
    }
  }
}
