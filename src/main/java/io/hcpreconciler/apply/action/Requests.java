package io.hcpreconciler.apply.action;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hcpreconciler.objects.Resource;
import java.util.List;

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
}
