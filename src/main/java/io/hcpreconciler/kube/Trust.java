package io.hcpreconciler.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.hcpreconciler.io.Authorities;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** Which server certificates a client accepts. */
final class Trust {
  private Trust() {}

  /** Only these authorities, to which fabric8 would add the system's. With none, the system's. */
  static TrustManager[] of(Config config, String authoritiesPem) {
    try {
      return config.isTrustCerts() || authoritiesPem.isEmpty()
          ? SSLUtils.trustManagers(config)
          : new TrustManager[] {Authorities.trusting(authoritiesPem)};
    } catch (GeneralSecurityException | IOException | RuntimeException e) {
      throw new IllegalArgumentException("the certificate authority is not valid PEM", e);
    }
  }

  /** The authorities that these managers trust. */
  static List<X509Certificate> authorities(TrustManager[] managers) {
    return Stream.of(managers)
        .filter(X509TrustManager.class::isInstance)
        .flatMap(manager -> Stream.of(((X509TrustManager) manager).getAcceptedIssuers()))
        .toList();
  }

  /** Decodes one of a kubeconfig's {@code -data} fields. */
  static String decode(String field, String base64) {
    try {
      return new String(
          Base64.getDecoder().decode(base64.replace("\n", "").replace("\r", "")), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(field + " is not base64", e);
    }
  }
}
