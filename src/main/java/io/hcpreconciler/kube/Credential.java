package io.hcpreconciler.kube;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/** Who we are to one API server. Not a record, so that it never prints itself. */
final class Credential {
  static final Credential NONE = new Credential("", List.of(), null);

  private static final Pattern HEADER_SAFE = Pattern.compile("[\\x21-\\x7e]+");

  private final String token;
  private final List<X509Certificate> chain;
  private final @Nullable PrivateKey key;

  private Credential(String token, List<X509Certificate> chain, @Nullable PrivateKey key) {
    this.token = token;
    this.chain = chain;
    this.key = key;
  }

  /** Each part may be "". Throws {@link IllegalArgumentException}, with a message for the user. */
  static Credential of(String token, String certificatePem, String keyPem) {
    String bearer = token.strip();
    if (!bearer.isEmpty() && !HEADER_SAFE.matcher(bearer).matches()) {
      throw new IllegalArgumentException("the token has characters that no token can have");
    }
    if (certificatePem.isEmpty() && keyPem.isEmpty()) {
      return new Credential(bearer, List.of(), null);
    }
    try {
      return new Credential(
          bearer,
          PemContent.of(certificatePem).getCertificates(),
          PemContent.of(keyPem).getPrivateKey());
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          "the client certificate or its key is missing or not valid PEM", e);
    }
  }

  boolean isEmpty() {
    return token.isEmpty() && key == null;
  }

  String token() {
    return token;
  }

  List<X509Certificate> chain() {
    return chain;
  }

  @Nullable PrivateKey key() {
    return key;
  }

  boolean isSameAs(Credential other) {
    return token.equals(other.token) && chain.equals(other.chain);
  }
}
