package io.hcpreconciler.harness;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Minimal definitions of the OpenShift and HyperShift kinds. Unknown fields are preserved. */
public final class Crds {
  private Crds() {}

  /** Defines a kind that has a status subresource, and waits until it is served. */
  public static void install(Api api, Kind kind) {
    install(api, List.of(kind));
  }

  static void install(Api api, List<Kind> kinds) {
    kinds.forEach(kind -> api.create(definition(kind)));
    for (Kind kind : kinds) {
      Wait.until(
          kind.name() + " is served",
          () ->
              api.request("GET", "/apis/" + kind.apiVersion())
                      .body()
                      .contains('"' + kind.plural() + '"')
                  && api.answers(kind.path("")));
    }
  }

  private static JsonNode definition(Kind kind) {
    int slash = kind.apiVersion().indexOf('/');
    String group = kind.apiVersion().substring(0, slash);
    String scope = group.equals("config.openshift.io") ? "Cluster" : "Namespaced";
    ObjectNode crd =
        Manifests.object(
            Kind.CRD,
            "",
            kind.plural() + "." + group,
            """
        spec:
          group: %s
          scope: %s
          names: {kind: %s, plural: %s}
          versions:
          - name: %s
            served: true
            storage: true
            subresources: {status: {}}
            schema:
              openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
        """
                .formatted(
                    group,
                    scope,
                    kind.name(),
                    kind.plural(),
                    kind.apiVersion().substring(slash + 1)));
    if (kind.equals(Kind.HOSTED_CLUSTER)) {
      Manifests.merge(
          crd.withObject("/spec/versions/0/schema/openAPIV3Schema"),
          Manifests.parse(Io.resource("hostedcluster-schema.yaml")));
    }
    return crd;
  }
}
