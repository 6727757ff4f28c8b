package io.hcpreconciler.kube;

import io.fabric8.kubernetes.client.Config;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A guest's kubeconfig, which is a tenant's data. Only its server, its inline CA and its inline
 * credentials are ever looked at: no plugin, file, proxy or switch in it has any effect, and
 * nothing of our own login is in reach of this class.
 */
public final class GuestKubeconfig {
  private GuestKubeconfig() {}

  /**
   * Throws {@link IllegalArgumentException}, with a message for the user.
   *
   * @param server replaces the kubeconfig's server if given
   */
  public static Endpoint endpoint(
      String base64, @Nullable String server, Map<String, String> environment) {
    JsonNode config;
    try {
      config = YamlReader.parse(Trust.decode("it", base64));
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("it is not valid YAML", e);
    }
    JsonNode context = entry(config, "context", Json.text(config, "/current-context"));
    JsonNode cluster = entry(config, "cluster", Json.text(context, "/cluster"));
    JsonNode user = entry(config, "user", Json.text(context, "/user"));
    HttpUrl url = Endpoint.url(server != null ? server : Json.text(cluster, "/server"));
    if (!url.isHttps()) {
      throw new IllegalArgumentException("its server is not https");
    }
    Credential credential =
        Credential.of(
            Json.text(user, "/token"),
            inline(user, "client-certificate-data"),
            inline(user, "client-key-data"));
    if (credential.isEmpty()) {
      throw new IllegalArgumentException(
          "it has no inline token or certificate; a guest's plugins and files are never used");
    }
    return new Endpoint(
        Config.empty(),
        url,
        inline(cluster, "certificate-authority-data"),
        Proxies.forHost(url.host(), url.port(), environment),
        new Credentials(() -> credential));
  }

  private static JsonNode entry(JsonNode config, String type, String name) {
    List<JsonNode> entries = Json.list(config, "/" + type + "s");
    return entries.stream()
        .filter(
            entry ->
                Json.text(entry, "/name").equals(name) || (name.isEmpty() && entries.size() == 1))
        .findFirst()
        .map(entry -> entry.path(type))
        .orElseThrow(
            () -> new IllegalArgumentException("it lacks the " + type + " that it refers to"));
  }

  private static String inline(JsonNode entry, String field) {
    return Trust.decode(field, Json.text(entry, "/" + field));
  }
}
