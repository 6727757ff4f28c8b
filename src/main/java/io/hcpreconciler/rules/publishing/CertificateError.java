package io.hcpreconciler.rules.publishing;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * Why a client refuses the routers' certificate, in the words of Go's x509 package and of the
 * authentication operator.
 */
enum CertificateError {
  EXPIRED(
      "certificate has expired or is not yet valid",
      "has expired, or is not valid yet",
      "Renew the certificate. If its dates are right, check the nodes' clocks."),
  WRONG_NAME(
      "x509: certificate is valid for",
      "is for another name",
      "Issue it for the wildcard name. If it is right, DNS or the load balancer leads to another server."),
  NO_ALTERNATIVE_NAME(
      "relies on legacy Common Name",
      "has no subject alternative name",
      "Issue it with the wildcard name as a subject alternative name."),
  UNTRUSTED(
      "certificate signed by unknown authority",
      "is signed by an authority that the cluster does not trust",
      "Put the whole chain in tls.crt, and add its root to the ConfigMap that trustedCA names in the cluster's proxy settings."),
  NO_SERVER_CERTIFICATE(
      "no server certificates found",
      "holds no server certificate",
      "Put the server's certificate first in tls.crt, and its chain after it.");

  private final String text;
  final String phrase;
  final String advice;

  CertificateError(String text, String phrase, String advice) {
    this.text = text;
    this.phrase = phrase;
    this.advice = advice;
  }

  static Optional<CertificateError> of(String message) {
    return Stream.of(values()).filter(each -> message.contains(each.text)).findFirst();
  }
}
