package io.hcpreconciler.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Base64;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.springframework.boot.ssl.pem.PemContent;

/** Which server certificates a client accepts. */
final class Trust {
  /** For the operator's own {@code insecure-skip-tls-verify}. A guest cannot ask for it. */
  static final X509TrustManager ANYONE =
      new X509TrustManager() {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
          return new X509Certificate[0];
        }
      };

  private Trust() {}

  /** Only these authorities, or the system's if there are none. */
  static X509TrustManager of(String authoritiesPem) {
    try {
      KeyStore anchors = null;
      if (!authoritiesPem.isEmpty()) {
        anchors = KeyStore.getInstance("JKS");
        anchors.load(null, null);
        for (X509Certificate authority : PemContent.of(authoritiesPem).getCertificates()) {
          anchors.setCertificateEntry("ca-" + anchors.size(), authority);
        }
      }
      TrustManagerFactory factory =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      factory.init(anchors);
      return (X509TrustManager) factory.getTrustManagers()[0];
    } catch (GeneralSecurityException | IOException | RuntimeException e) {
      throw new IllegalArgumentException("the certificate authority is not valid PEM", e);
    }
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
