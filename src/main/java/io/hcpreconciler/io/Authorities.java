package io.hcpreconciler.io;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.springframework.boot.ssl.pem.PemContent;

/** Trust in some certificate authorities, and not in the system's. */
public final class Authorities {
  private Authorities() {}

  /** Throws {@link IllegalArgumentException} unless the text holds certificates. */
  public static X509TrustManager trusting(String pem) {
    try {
      KeyStore anchors = KeyStore.getInstance("JKS");
      anchors.load(null, null);
      for (X509Certificate authority : PemContent.of(pem).getCertificates()) {
        anchors.setCertificateEntry("ca-" + anchors.size(), authority);
      }
      TrustManagerFactory factory =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      factory.init(anchors);
      return (X509TrustManager) factory.getTrustManagers()[0];
    } catch (GeneralSecurityException | IOException | RuntimeException e) {
      throw new IllegalArgumentException("the certificate authority is not valid PEM", e);
    }
  }
}
