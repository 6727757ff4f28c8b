package io.hcpreconciler.source.live;

import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Connection;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.scheduling.PodTotals;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads inputs from one API server. */
record Lister(ApiClient client, Api api, boolean keepsEdits) {
  List<Resource> list(Kind kind, String namespace, Deadline deadline) throws ApiException {
    return list(kind, namespace, deadline, head -> {});
  }

  List<Resource> list(Kind kind, String namespace, Deadline deadline, Consumer<JsonNode> heads)
      throws ApiException {
    return adopt(
        client.list(ApiPath.of(kind, namespace), deadline, json -> trim(kind, json), heads));
  }

  Optional<Resource> get(Kind kind, String namespace, String name, Deadline deadline)
      throws ApiException {
    return client
        .get(ApiPath.of(kind, namespace).then(name), deadline)
        .map(json -> new Resource(api, trim(kind, json)));
  }

  /**
   * @param namespace where the input does not fix one; else ""
   * @param draining the nodes whose pods are not folded
   */
  Reading read(Input input, String namespace, Supplier<Set<String>> draining, Deadline deadline)
      throws ApiException {
    if (input == Input.CONNECTION) {
      return new Reading.Seen(List.of(connection().resource()));
    }
    Kind kind = input.kind();
    String within = namespace.isEmpty() ? input.namespace() : namespace;
    ApiPath all = ApiPath.of(kind, within);
    ApiPath path =
        input.fieldSelector().isEmpty() ? all : all.with("fieldSelector", input.fieldSelector());
    try {
      if (input.is(Input.Trait.FOLDED)) {
        return new Reading.Seen(
            client
                .fold(
                    path,
                    deadline,
                    input::trim,
                    () -> new PodTotals(api, draining.get()),
                    PodTotals::add)
                .resources());
      }
      return new Reading.Seen(
          input.objectName().isEmpty()
              ? adopt(
                  client.list(path, deadline, keepsEdits ? kind::trimKeepingEdits : input::trim))
              : get(kind, within, input.objectName(), deadline).stream().toList());
    } catch (ApiException e) {
      if (kind.isUnservedIf(e.status())) {
        return new Reading.Seen(List.of());
      }
      throw e;
    }
  }

  /** Those that may be being drained, whose pods a finding may name. */
  static Set<String> draining(Cluster soFar) {
    return soFar.ifSeen(Input.NODES).stream()
        .map(Node::new)
        .filter(Node::isCordoned)
        .map(Node::name)
        .collect(Collectors.toSet());
  }

  Connection connection() {
    return Connection.of(api, client.server(), client.certificates());
  }

  private ObjectNode trim(Kind kind, ObjectNode json) {
    return keepsEdits ? kind.trimKeepingEdits(json) : kind.trim(json);
  }

  private List<Resource> adopt(List<ObjectNode> items) {
    return items.stream().map(json -> new Resource(api, json)).toList();
  }
}
