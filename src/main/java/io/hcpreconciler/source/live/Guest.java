package io.hcpreconciler.source.live;

import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.snapshot.Reading;

/** The way into one hosted cluster's own API server. */
public sealed interface Guest {
  /** The caller closes the client. */
  record Reachable(ApiClient client) implements Guest {}

  /** Not to be reached, with the absent or failed reading that says why. */
  record Closed(Reading why) implements Guest {}
}
