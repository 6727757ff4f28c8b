package io.hcpreconciler.source.live;

import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads one hosted cluster's control-plane namespace. */
record ControlPlaneReader(Management management, HostedCluster hosted) {
  private static final Reading NONE = new Reading.Seen(List.of());

  /**
   * The readings that stand for a healthy control plane, if the {@link HealthyShortcut} passes it.
   */
  Optional<Map<Input, Reading>> screened(Reading nodes, Duration settled) {
    if (!(nodes instanceof Reading.Seen seen)) {
      return Optional.empty();
    }
    Set<String> readyNodes =
        seen.resources().stream()
            .filter(node -> node.is("Ready"))
            .map(Resource::name)
            .collect(Collectors.toSet());
    try {
      Optional<List<Resource>> pods =
          HealthyShortcut.healthyPods(table(Kind.POD), hosted, readyNodes, settled);
      if (pods.isEmpty()
          || !HealthyShortcut.workloadsAreReady(table(Kind.DEPLOYMENT))
          || !HealthyShortcut.workloadsAreReady(table(Kind.STATEFUL_SET))) {
        return Optional.empty();
      }
      // HyperShift sets this condition only once every load balancer has its address.
      Reading services =
          hosted.resource().is("InfrastructureReady") ? NONE : read(Input.CONTROL_PLANE_SERVICES);
      return Optional.of(
          Map.of(
              Input.CONTROL_PLANE_PODS,
              new Reading.Seen(pods.get()),
              Input.CONTROL_PLANE_DEPLOYMENTS,
              NONE,
              Input.CONTROL_PLANE_STATEFUL_SETS,
              NONE,
              Input.CONTROL_PLANE_EVENTS,
              NONE,
              Input.CONTROL_PLANE_SERVICES,
              services));
    } catch (ApiException e) {
      // A server without Tables may still list. One that is silent would only be waited for twice.
      if (e.failure() == ApiException.Failure.REFUSED
          || e.failure() == ApiException.Failure.UNUSABLE) {
        return Optional.empty();
      }
      return Optional.of(all(management.failed("the control plane", e)));
    }
  }

  Map<Input, Reading> whole() {
    Reading pods = read(Input.CONTROL_PLANE_PODS);
    Map<Input, Reading> readings = all(pods);
    if (pods instanceof Reading.Seen) {
      readings.replaceAll(
          (input, reading) -> input == Input.CONTROL_PLANE_PODS ? pods : read(input));
    }
    if (hosted.isInstalled() && pods.equals(NONE)) {
      readings.put(
          Input.CONTROL_PLANE_PODS,
          new Reading.Failed(
              "the cluster is installed, but namespace "
                  + hosted.controlPlaneNamespace()
                  + " has no pods"));
    }
    return readings;
  }

  private static Map<Input, Reading> all(Reading reading) {
    Map<Input, Reading> readings = new EnumMap<>(Input.class);
    Input.in(Input.Place.CONTROL_PLANE).forEach(input -> readings.put(input, reading));
    return readings;
  }

  private Reading read(Input input) {
    return management.read(input, hosted.controlPlaneNamespace());
  }

  private List<Map<String, String>> table(Kind kind) throws ApiException {
    return management
        .client()
        .table(ApiPath.of(kind, hosted.controlPlaneNamespace()), management.deadline());
  }
}
