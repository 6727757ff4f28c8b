package io.hcpreconciler.source.live;

import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.snapshot.Trim;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Reads inputs from one API server. */
record Lister(ApiClient client, Api api) {
  List<Resource> list(Kind kind, ApiPath path, Deadline deadline) throws ApiException {
    return client.list(path, deadline, item -> adopt(kind, item)).stream()
        .map(json -> new Resource(api, json))
        .toList();
  }

  Optional<Resource> get(Kind kind, String namespace, String name, Deadline deadline)
      throws ApiException {
    return client
        .get(ApiPath.of(kind, namespace).then(name), deadline)
        .map(json -> new Resource(api, adopt(kind, json)));
  }

  /**
   * @param namespace where the input does not fix one; else ""
   */
  Reading read(Input input, String namespace, Deadline deadline) throws ApiException {
    Kind kind = input.kind();
    ApiPath path = ApiPath.of(kind, namespace.isEmpty() ? input.namespace() : namespace);
    try {
      return new Reading.Seen(
          switch (input) {
            case OPERATOR_VERSIONS ->
                get(kind, input.namespace(), Input.OPERATOR_VERSIONS_NAME, deadline).stream()
                    .toList();
            case CONTROL_PLANE_EVENTS ->
                list(kind, path.with("fieldSelector", "type=Warning"), deadline);
            case PODS ->
                client
                    .list(
                        path.with("fieldSelector", "status.phase!=Succeeded,status.phase!=Failed"),
                        deadline,
                        Lister::keepFootprint)
                    .stream()
                    .map(json -> new Resource(api, json))
                    .toList();
            default -> list(kind, path, deadline);
          });
    } catch (ApiException e) {
      // A cluster without OpenShift's kinds has none of them. Every cluster has Kubernetes' own.
      if (e.status() == 404 && kind.group().contains(".")) {
        return new Reading.Seen(List.of());
      }
      throw e;
    }
  }

  /** Items of a list come without their kind. */
  private static ObjectNode adopt(Kind kind, ObjectNode json) {
    if (!json.has("apiVersion")) {
      json.put("apiVersion", kind.apiVersion());
    }
    return Trim.trim(kind, json.put("kind", kind.kind()));
  }

  /** Of thousands of pods, the rules want only the room that they take. */
  private static void keepFootprint(ObjectNode pod) {
    adopt(Kind.POD, pod);
    if (pod.path("metadata") instanceof ObjectNode metadata) {
      metadata.remove(List.of("annotations", "ownerReferences"));
    }
    if (pod.path("status") instanceof ObjectNode status) {
      status.retain("phase");
    }
  }
}
