package io.hcpreconciler.kube;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.fabric8.kubernetes.client.impl.KubernetesClientImpl;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;

/** fabric8's typed API, good for one request: some of its methods read first, or try again. */
final class OneRequest implements Interceptor {
  /** Shared, since each has a Jackson mapper. A run that only reads never builds it. */
  private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

  private boolean sent;

  KubernetesClient client(HttpClient http, String server, Deadline deadline) {
    // The login is in the HttpClient. A RequestConfig would not give raw() the timeout.
    Config config = Config.empty();
    config.setMasterUrl(server);
    config.setRequestTimeout(deadline.timeoutMillis());
    HttpClient counted = http.newBuilder().addOrReplaceInterceptor("ONCE", this).build();
    return new KubernetesClientImpl(counted, config, () -> Runnable::run, SERIALIZATION);
  }

  boolean wasSent() {
    return sent;
  }

  @Override
  public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
    if (sent) {
      throw new IllegalStateException("a second request in one call: " + request.method());
    }
    sent = true;
  }
}
