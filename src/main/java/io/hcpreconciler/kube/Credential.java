package io.hcpreconciler.kube;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/** Who we are to one API server. Not a record, so that it never prints itself. */
final class Credential {
  static final Credential NONE = new Credential(null, List.of(), null);

  private static final Pattern HEADER_SAFE = Pattern.compile("[\\x21-\\x7e]+");

  private final @Nullable String authorization;
  private final List<X509Certificate> chain;
  private final @Nullable PrivateKey key;

  private Credential(
      @Nullable String authorization, List<X509Certificate> chain, @Nullable PrivateKey key) {
    this.authorization = authorization;
    this.chain = chain;
    this.key = key;
  }

  /** Each part may be "". Throws {@link IllegalArgumentException}, with a message for the user. */
  static Credential of(String token, String certificatePem, String keyPem) {
    String bearer = token.strip();
    if (!bearer.isEmpty() && !HEADER_SAFE.matcher(bearer).matches()) {
      throw new IllegalArgumentException("the token has characters that no token can have");
    }
    String authorization = bearer.isEmpty() ? null : "Bearer " + bearer;
    if (certificatePem.isEmpty() && keyPem.isEmpty()) {
      return new Credential(authorization, List.of(), null);
    }
    try {
      return new Credential(
          authorization,
          PemContent.of(certificatePem).getCertificates(),
          PemContent.of(keyPem).getPrivateKey());
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          "the client certificate or its key is missing or not valid PEM", e);
    }
  }

  boolean isEmpty() {
    return authorization == null && key == null;
  }

  @Nullable String authorization() {
    return authorization;
  }

  List<X509Certificate> chain() {
    return chain;
  }

  @Nullable PrivateKey key() {
    return key;
  }

  boolean isSameAs(Credential other) {
    return Objects.equals(authorization, other.authorization) && chain.equals(other.chain);
  }

  /** A server's error may echo what it was sent. */
  String redact(String text) {
    return authorization == null
        ? text
        : text.replace(authorization.substring("Bearer ".length()), "[token]");
  }
}
