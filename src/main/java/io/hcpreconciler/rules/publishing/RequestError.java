package io.hcpreconciler.rules.publishing;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a request to a Route failed, in the words of Go's HTTP client and of the canary check. The
 * first match counts.
 */
@SuppressWarnings("ImmutableEnumChecker") // Pattern is immutable
enum RequestError {
  NOT_ADMITTED(
      "route is not admitted",
      "the routers do not admit the canary Route",
      "Make the routeSelector and namespaceSelector of the default IngressController take in the Routes of the openshift namespaces."),
  NO_NAME(
      "no such host",
      "the name does not resolve in DNS",
      "Add a wildcard DNS record that points at the routers' load balancer, in the DNS that the nodes use too."),
  NO_RESOLVER(
      "lookup \\S+( on \\S+)?: |DNS error",
      "DNS gives no answer",
      "Check the pods in openshift-dns, and the resolvers that the nodes forward to."),
  PROXY(
      "proxyconnect",
      "the proxy cannot be reached",
      "Add the domain to noProxy in the cluster's proxy settings, or repair the proxy."),
  CLIENT_CERTIFICATE(
      "tls: certificate required",
      "the routers demand a client certificate",
      "Set spec.clientTLS.clientCertificatePolicy to Optional on the default IngressController, and demand certificates on another."),
  REFUSED(
      "connection refused",
      "connections are refused",
      "Have a load balancer listen on ports 80 and 443 at the address that DNS gives, or correct the DNS record."),
  TIMEOUT(
      "Timeout|i/o timeout|deadline exceeded|no route to host|network is unreachable",
      "connections get no answer",
      "Check that DNS gives the load balancer's address, and that firewalls let port 443 through to it and on to the nodes, from inside the cluster too."),
  CLOSED(
      "\\bEOF\\b|connection reset",
      "connections are closed without a reply",
      "Check that the load balancer has the routers' nodes as backends, and that it and the routers agree on the PROXY protocol."),
  WRONG_REPLY(
      "status code|expected canary|Service Unavailable",
      "the reply does not come from the application",
      "Check that DNS and the load balancer lead to these routers and no others, and that the routers reach the pods in openshift-ingress-canary."),
  UNKNOWN(
      "",
      "DNS or the load balancer does not lead to them",
      "Check that the wildcard DNS record resolves to a load balancer that forwards ports 80 and 443 to the routers' nodes.");

  private final Pattern pattern;
  final String phrase;
  final String advice;

  RequestError(String pattern, String phrase, String advice) {
    this.pattern = Pattern.compile(pattern);
    this.phrase = phrase;
    this.advice = advice;
  }

  static RequestError of(String message) {
    return Stream.of(values())
        .filter(each -> each.pattern.matcher(message).find())
        .findFirst()
        .orElse(UNKNOWN);
  }

  /**
   * Whether the request never came to a router, so that the application behind it is not at fault.
   */
  boolean precedesRouters() {
    return this == NO_NAME || this == REFUSED || this == TIMEOUT;
  }

  /** Whether a load balancer with the wrong backends would give it. */
  boolean fitsWrongBackends() {
    return this == REFUSED || this == TIMEOUT || this == CLOSED || this == UNKNOWN;
  }
}
