package io.hcpreconciler.apply.action;

import io.fabric8.kubernetes.api.model.DeleteOptions;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.objects.Resource;
import java.util.List;
import java.util.function.Function;

/** The parts that requests share. */
final class Requests {
  private Requests() {}

  static ObjectMeta metadata(Resource object) {
    return new ObjectMetaBuilder()
        .withNamespace(object.namespace())
        .withName(object.name())
        .build();
  }

  static List<String> dryRun(boolean dryRun) {
    return dryRun ? List.of("All") : List.of();
  }

  /** Of this very version of the object. */
  static Function<KubernetesClient, ?> delete(Resource object, boolean dryRun) throws ApiException {
    DeleteOptions options =
        new DeleteOptionsBuilder()
            .withNewPreconditions(object.resourceVersion(), object.uid())
            .withDryRun(dryRun(dryRun))
            .build();
    String path =
        ApiPath.of(object.ref().knownKind(), object.namespace()).then(object.name()).encoded();
    // fabric8's typed delete has no precondition on the UID.
    return client -> client.raw(path, "DELETE", options);
  }
}
