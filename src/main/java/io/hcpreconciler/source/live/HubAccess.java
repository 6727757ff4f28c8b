package io.hcpreconciler.source.live;

import io.hcpreconciler.kube.ApiClient;
import org.jspecify.annotations.Nullable;

/**
 * One way into a hub.
 *
 * @param context "" unless one was named
 * @param name null in a pod that was given none
 */
record HubAccess(String context, @Nullable String name, ClusterLoader loader) {
  Management management() {
    return loader.management();
  }

  ApiClient client() {
    return management().client();
  }

  String server() {
    return client().server();
  }
}
