package io.hcpreconciler.kube;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.hcpreconciler.support.BadInput;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The operator's kubeconfig, which is trusted: it may name local files and run plugins. */
final class OwnKubeconfig {
  private static final String NO_SERVER = "https://";

  private OwnKubeconfig() {}

  /** A user's entry, and the folder that its paths are relative to. */
  private record User(AuthInfo entry, @Nullable ExecConfig exec, Path folder) {}

  /**
   * @param context null for the current one
   */
  static Login login(List<Path> files, @Nullable String context, Map<String, String> environment) {
    String where =
        "kubeconfig " + files.stream().map(Path::toString).collect(Collectors.joining(", "));
    Map<String, User> users = new HashMap<>();
    var parsed =
        files.stream()
            .map(file -> parse(file, users))
            .toArray(io.fabric8.kubernetes.api.model.Config[]::new);
    String wanted =
        context != null
            ? context
            : Arrays.stream(parsed)
                .map(file -> text(file.getCurrentContext()))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElseThrow(
                    () -> new BadInput(where + " has no current context; name one with --context"));
    Config merged = Config.empty();
    merged.setMasterUrl(NO_SERVER);
    try {
      KubeConfigUtils.merge(merged, wanted, parsed);
    } catch (RuntimeException e) {
      throw new BadInput(
          where + ": context '" + wanted + "' has a cluster or user that cannot be used", e);
    }
    // fabric8 falls back to the current context, which would be somebody else's cluster.
    NamedContext chosen = merged.getCurrentContext();
    if (chosen == null || !wanted.equals(chosen.getName())) {
      String known =
          merged.getContexts().stream()
              .map(NamedContext::getName)
              .sorted()
              .limit(10)
              .collect(Collectors.joining(", "));
      throw new BadInput(
          where
              + " has no context '"
              + wanted
              + "'"
              + (known.isEmpty() ? "" : "; it has " + known));
    }
    Function<Supplier<Credential>, Supplier<Credential>> explained =
        fetch ->
            () -> {
              try {
                return fetch.get();
              } catch (IllegalArgumentException e) {
                throw new BadInput(where + ", context '" + wanted + "': " + e.getMessage(), e);
              }
            };
    try {
      if (merged.getMasterUrl().equals(NO_SERVER)) {
        throw new IllegalArgumentException(
            "its cluster '"
                + chosen.getContext().getCluster()
                + "' is missing or has no server URL");
      }
      HttpUrl url = Endpoint.url(text(merged.getMasterUrl()));
      String authorities =
          material("certificate-authority", merged.getCaCertData(), merged.getCaCertFile());
      String proxyUrl =
          text(merged.getHttpsProxy()).isEmpty()
              ? text(merged.getHttpProxy())
              : merged.getHttpsProxy();
      Optional<URI> proxy =
          proxyUrl.isEmpty()
              ? Proxies.forHost(url.host(), url.port(), environment)
              : Optional.of(Proxies.parse(proxyUrl));
      User user = users.get(chosen.getContext().getUser());
      // As in kubectl, no credential travels in the clear.
      Supplier<Credential> fetch =
          user == null || !url.isHttps()
              ? () -> Credential.NONE
              : () -> credential(merged, user, authorities);
      Config config = Config.empty();
      config.setTrustCerts(merged.isTrustCerts());
      config.setTlsServerName(merged.getTlsServerName());
      if (user != null && !text(user.entry().getAs()).isEmpty()) {
        impersonate(user.entry(), config);
      }
      return new Login(
          new Endpoint(config, url, authorities, proxy, new Credentials(explained.apply(fetch))),
          wanted);
    } catch (IllegalArgumentException e) {
      throw new BadInput(where + ", context '" + wanted + "': " + e.getMessage(), e);
    }
  }

  private static io.fabric8.kubernetes.api.model.Config parse(Path file, Map<String, User> users) {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new BadInput(
          "kubeconfig " + file + (Files.exists(file) ? " cannot be read" : " does not exist"));
    }
    if (Files.isRegularFile(file) && file.toFile().length() == 0) {
      return new io.fabric8.kubernetes.api.model.Config(); // as in kubectl, it adds nothing
    }
    try {
      var config = KubeConfigUtils.parseConfig(file.toAbsolutePath().toFile());
      for (NamedAuthInfo named :
          Objects.requireNonNullElse(config.getUsers(), List.<NamedAuthInfo>of())) {
        if (named.getUser() != null) {
          users.putIfAbsent(
              named.getName(),
              new User(
                  named.getUser(),
                  named.getUser().getExec(),
                  file.toAbsolutePath().resolveSibling("")));
          named.getUser().setExec(null); // ExecPlugin runs it
        }
      }
      for (NamedCluster named :
          Objects.requireNonNullElse(config.getClusters(), List.<NamedCluster>of())) {
        if (named.getCluster() != null) {
          named.getCluster().setServer(withScheme(text(named.getCluster().getServer())));
        }
      }
      return config;
    } catch (RuntimeException e) {
      // The parser's message quotes the file, and with it perhaps a token.
      throw new BadInput("kubeconfig " + file + " is not valid YAML, or is not a kubeconfig", e);
    }
  }

  /** Given no scheme, fabric8 tries the server without its CA, and settles for plain HTTP. */
  private static String withScheme(String server) {
    if (server.matches("(?i)https?://.*")) {
      return server;
    }
    return server.contains("://") ? NO_SERVER : "https://" + server;
  }

  private static Credential credential(Config merged, User user, String authorities) {
    String tokenFile = text(user.entry().getTokenFile());
    String token =
        tokenFile.isEmpty()
            ? text(merged.getAutoOAuthToken())
            : read("tokenFile", user.folder().resolve(tokenFile));
    Credential written =
        Credential.of(
            token,
            material("client-certificate", merged.getClientCertData(), merged.getClientCertFile()),
            material("client-key", merged.getClientKeyData(), merged.getClientKeyFile()));
    return written.isEmpty() && user.exec() != null
        ? ExecPlugin.run(user.exec(), user.folder(), merged, authorities)
        : written;
  }

  /** fabric8 sends these, but does not read them from a kubeconfig. */
  private static void impersonate(AuthInfo user, Config config) {
    List<String> groups = Objects.requireNonNullElse(user.getAsGroups(), List.of());
    Map<String, List<String>> extras = new HashMap<>();
    Objects.requireNonNullElse(user.getAsUserExtra(), Map.<String, List<String>>of())
        .forEach((key, values) -> extras.put(key.replace("/", "%2F"), values));
    if (!(user.getAs() + groups + extras).matches("[ -~]*")) {
      throw new IllegalArgumentException("only ASCII names can be impersonated");
    }
    config.setImpersonateUsername(user.getAs());
    config.setImpersonateGroups(groups.toArray(String[]::new));
    config.setImpersonateExtras(extras);
  }

  private static String material(String field, @Nullable String data, @Nullable String file) {
    if (!text(data).isEmpty()) {
      return Trust.decode(field + "-data", text(data));
    }
    return text(file).isEmpty() ? "" : read(field, Path.of(text(file)));
  }

  static String read(String what, Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new IllegalArgumentException("the " + what + " " + file + " cannot be read", e);
    }
  }

  private static String text(@Nullable String value) {
    return Objects.requireNonNullElse(value, "");
  }
}
