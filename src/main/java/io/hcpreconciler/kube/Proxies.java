package io.hcpreconciler.kube;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** HTTPS_PROXY and NO_PROXY, read as kubectl reads them. */
final class Proxies {
  private static final Pattern ADDRESS =
      Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|[0-9a-f]*:[0-9a-f:.]*:[0-9a-f:.]*");

  private Proxies() {}

  static Optional<URI> forHost(String host, int port, Map<String, String> environment) {
    String proxy = variable(environment, "HTTPS_PROXY");
    boolean direct =
        proxy.isEmpty()
            || host.equals("localhost")
            || address(host).filter(InetAddress::isLoopbackAddress).isPresent()
            || Arrays.stream(variable(environment, "NO_PROXY").split(","))
                .anyMatch(entry -> exempts(entry.strip().toLowerCase(Locale.ROOT), host, port));
    return direct ? Optional.empty() : Optional.of(parse(proxy));
  }

  static URI parse(String proxy) {
    try {
      URI uri = new URI(proxy.contains("://") ? proxy : "http://" + proxy);
      if (uri.getHost() != null && Set.of("http", "socks5").contains(uri.getScheme())) {
        return uri;
      }
    } catch (URISyntaxException e) {
      // Reported below, without the text: it may hold a password.
    }
    throw new IllegalArgumentException("the proxy is not an http:// or socks5:// URL");
  }

  static void use(URI proxy, HttpClient.Builder builder) {
    boolean socks = proxy.getScheme().equals("socks5");
    int port = proxy.getPort() > 0 ? proxy.getPort() : socks ? 1080 : 80;
    builder
        .proxyType(socks ? HttpClient.ProxyType.SOCKS5 : HttpClient.ProxyType.HTTP)
        .proxyAddress(new InetSocketAddress(proxy.getHost(), port));
    if (proxy.getUserInfo() != null) {
      builder.proxyAuthorization(HttpClientUtils.basicCredentials(proxy.getUserInfo()));
    }
  }

  private static boolean exempts(String entry, String host, int port) {
    if (entry.matches(".+/\\d{1,3}")) {
      int slash = entry.lastIndexOf('/');
      int bits = Integer.parseInt(entry.substring(slash + 1));
      Optional<String> network = address(entry.substring(0, slash)).map(a -> prefix(a, bits));
      return network.isPresent() && network.equals(address(host).map(a -> prefix(a, bits)));
    }
    String name = entry.replaceFirst(":" + port + "$", "").replaceFirst("^\\*\\.", ".");
    return entry.equals("*")
        || host.equals(name)
        || (!name.isEmpty() && host.endsWith(name.startsWith(".") ? name : "." + name));
  }

  private static String prefix(InetAddress address, int bits) {
    byte[] bytes = address.getAddress();
    return bytes.length + ":" + new BigInteger(1, bytes).shiftRight(bytes.length * 8 - bits);
  }

  /** Only literals, so that this never asks DNS. */
  private static Optional<InetAddress> address(String host) {
    try {
      return ADDRESS.matcher(host).matches()
          ? Arrays.stream(InetAddress.getAllByName(host)).findFirst()
          : Optional.empty();
    } catch (UnknownHostException e) {
      return Optional.empty();
    }
  }

  private static String variable(Map<String, String> environment, String name) {
    String upper = environment.getOrDefault(name, "");
    return upper.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : upper;
  }
}
