package io.hcpreconciler.kube;

import io.fabric8.kubernetes.client.Config;
import io.hcpreconciler.support.BadInput;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Our way into one management or standalone cluster.
 *
 * @param context the kubeconfig's; null with the service account of the pod that we run in
 */
public record Login(Endpoint endpoint, @Nullable String context) {
  /** For running the in-cluster code outside a pod. */
  private static final String SERVICE_ACCOUNT_PROPERTY = "hcp.serviceAccountDir";

  /** Looks where kubectl looks, in its order: the flag, KUBECONFIG, the home folder, the pod. */
  public static Login find(
      @Nullable Path kubeconfig, @Nullable String context, Map<String, String> environment) {
    if (kubeconfig != null) {
      return OwnKubeconfig.login(List.of(kubeconfig), context, environment);
    }
    String listed = environment.getOrDefault("KUBECONFIG", "");
    String candidates =
        listed.isEmpty()
            ? environment.getOrDefault("HOME", System.getProperty("user.home")) + "/.kube/config"
            : listed;
    List<Path> files =
        Arrays.stream(candidates.split(File.pathSeparator))
            .filter(name -> !name.isEmpty())
            .map(Path::of)
            .filter(Files::exists)
            .toList();
    if (!files.isEmpty()) {
      return OwnKubeconfig.login(files, context, environment);
    }
    // A mistyped KUBECONFIG must not quietly mean "the cluster that this pod runs in".
    if (listed.isEmpty() && context == null && isInPod(environment)) {
      return ofPod(environment);
    }
    throw new BadInput(
        "kubeconfig "
            + candidates
            + " does not exist; give --kubeconfig for a cluster, or --from for files");
  }

  public static boolean isInPod(Map<String, String> environment) {
    return !environment.getOrDefault("KUBERNETES_SERVICE_HOST", "").isEmpty();
  }

  public static Login ofPod(Map<String, String> environment) {
    return new Login(serviceAccount(environment), null);
  }

  public boolean inCluster() {
    return context == null;
  }

  public static String podNamespace() {
    try {
      return OwnKubeconfig.read("namespace", accountFolder().resolve("namespace")).strip();
    } catch (IllegalArgumentException e) {
      throw new BadInput("the pod's service account: " + e.getMessage(), e);
    }
  }

  private static Path accountFolder() {
    return Path.of(
        System.getProperty(
            SERVICE_ACCOUNT_PROPERTY, "/var/run/secrets/kubernetes.io/serviceaccount"));
  }

  private static Endpoint serviceAccount(Map<String, String> environment) {
    Path folder = accountFolder();
    String host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
    try {
      HttpUrl url =
          Endpoint.url(
              (host.contains(":") ? "[" + host + "]" : host)
                  + ":"
                  + environment.getOrDefault("KUBERNETES_SERVICE_PORT", "443"));
      return new Endpoint(
          Config.empty(),
          url,
          OwnKubeconfig.read("CA", folder.resolve("ca.crt")),
          Proxies.forHost(url.host(), url.port(), environment),
          new Credentials(
              () -> Credential.of(OwnKubeconfig.read("token", folder.resolve("token")), "", "")));
    } catch (IllegalArgumentException e) {
      throw new BadInput("the pod's service account: " + e.getMessage(), e);
    }
  }
}
