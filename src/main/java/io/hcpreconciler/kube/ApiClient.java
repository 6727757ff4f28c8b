package io.hcpreconciler.kube;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hcpreconciler.objects.Connection;
import io.hcpreconciler.support.Json;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A client of one API server. Reads are paged and retried within their deadline; writes never. */
public final class ApiClient implements AutoCloseable {
  /** The logger that gets each request's method, URL and status, and never a header or body. */
  public static final String REQUEST_LOG = "io.hcpreconciler.requests";

  static final int PAGE_SIZE = 250;

  private static final String JSON = "application/json";
  private static final String TABLE = "application/json;as=Table;g=meta.k8s.io;v=v1";
  private static final int FIRST_CONTACT_ATTEMPTS = 3;
  private static final int LIST_RESTARTS = 3;

  private final Endpoint endpoint;
  private final Exchange exchange;
  private final Throttle throttle;
  private final long maxListValues;
  private volatile boolean hasAnswered;

  private ApiClient(Endpoint endpoint, double requestsPerSecond, long maxListValues) {
    this.endpoint = endpoint;
    this.exchange = new Exchange(endpoint);
    this.throttle = new Throttle(requestsPerSecond, System::nanoTime);
    this.maxListValues = maxListValues;
  }

  public static ApiClient own(Login login, double requestsPerSecond) {
    return new ApiClient(login.endpoint(), requestsPerSecond, 5_000_000);
  }

  /** A tenant's server gets less of our memory. */
  public static ApiClient guest(Endpoint endpoint) {
    return new ApiClient(endpoint, 1_000, 400_000);
  }

  public String server() {
    return endpoint.server();
  }

  /** How far its clock is ahead of this machine's. Zero until it has answered. */
  public Duration skew() {
    return exchange.skew();
  }

  /**
   * Those that it has met, without a request. A bundle of authorities lasts as long as its newest.
   */
  public List<Connection.Certificate> certificates() {
    return Stream.of(
            describe("client", endpoint.credentials().current().chain().stream().findFirst()),
            describe(
                "authority",
                endpoint.authorities().stream()
                    .max(Comparator.comparing(X509Certificate::getNotAfter))),
            describe("server", exchange.serverCertificate()))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Connection.Certificate> describe(
      String role, Optional<X509Certificate> found) {
    return found.map(
        certificate ->
            new Connection.Certificate(
                role,
                certificate.getSubjectX500Principal().getName(),
                certificate.getNotBefore().toInstant(),
                certificate.getNotAfter().toInstant()));
  }

  /** Empty if there is no such object. */
  public Optional<ObjectNode> get(ApiPath path, Deadline deadline) throws ApiException {
    try {
      return Optional.of(read(path, JSON, deadline, ReplyReader::object));
    } catch (ApiException e) {
      if (e.status() == 404) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /**
   * Every item, each passed to {@code shrink} on arrival so that a page is never whole in memory.
   */
  public List<ObjectNode> list(ApiPath path, Deadline deadline, Consumer<ObjectNode> shrink)
      throws ApiException {
    return pages(path, JSON, "items", deadline, shrink).stream()
        .flatMap(page -> page.items().stream())
        .toList();
  }

  /** What {@code kubectl get -o wide} shows: for each object, its cells by column name. */
  public List<Map<String, String>> table(ApiPath path, Deadline deadline) throws ApiException {
    List<Map<String, String>> rows = new ArrayList<>();
    for (ReplyReader.Page page :
        pages(path.with("includeObject", "None"), TABLE, "rows", deadline, row -> {})) {
      List<String> columns =
          Json.list(page.head(), "/columnDefinitions").stream()
              .map(column -> Json.text(column, "/name"))
              .toList();
      for (ObjectNode row : page.items()) {
        Map<String, String> cells = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
          cells.put(columns.get(i), row.path("cells").path(i).asString(""));
        }
        rows.add(cells);
      }
    }
    return rows;
  }

  /**
   * Runs one call of fabric8's API, which is sent exactly once. After {@link
   * ApiException.Failure#NO_ANSWER} or a 5xx a write may or may not have happened, and only the
   * server can say.
   *
   * <p>Every error status is thrown, also those that fabric8 turns into null or false. A method
   * that needs a second request is a bug, and throws {@link IllegalStateException} instead of
   * sending it. fabric8 does not escape names. {@code TypedCallsIT} shows the calls that work.
   */
  public <T> T call(Function<KubernetesClient, T> request, Deadline deadline) throws ApiException {
    Deadline mine = takeTurn(deadline);
    try {
      return exchange.call(request, mine);
    } finally {
      throttle.leave();
    }
  }

  @Override
  public void close() {
    exchange.closeIdleConnections();
  }

  private List<ReplyReader.Page> pages(
      ApiPath path, String accept, String field, Deadline deadline, Consumer<ObjectNode> shrink)
      throws ApiException {
    for (int restarts = 0; ; restarts++) {
      try {
        List<ReplyReader.Page> pages = new ArrayList<>();
        ReplyReader.Allowance allowance = new ReplyReader.Allowance(maxListValues);
        ApiPath next = path.with("limit", String.valueOf(PAGE_SIZE));
        while (true) {
          ReplyReader.Page page =
              read(
                  next,
                  accept,
                  deadline,
                  body -> ReplyReader.page(body, field, shrink, allowance.copy()));
          pages.add(page);
          String token = Json.text(page.head(), "/metadata/continue");
          if (token.isEmpty()) {
            return pages;
          }
          page.items().forEach(allowance::spend);
          if (!allowance.spend(page.head())) {
            throw new ApiException(
                ApiException.Failure.UNUSABLE, "the list is larger than the limit");
          }
          next = next.with("continue", token);
        }
      } catch (ApiException e) {
        // An expired continue token: the pages so far are of a state that is gone.
        if (e.status() != 410 || restarts == LIST_RESTARTS) {
          throw e;
        }
      }
    }
  }

  private <T> T read(ApiPath path, String accept, Deadline given, Exchange.Decoder<T> decoder)
      throws ApiException {
    Deadline deadline = given;
    for (int attempt = 1; ; attempt++) {
      ApiException failure;
      deadline = takeTurn(deadline);
      Credential credential = endpoint.credentials().current();
      try {
        T result = exchange.stream(exchange.request(path, accept), deadline, decoder);
        hasAnswered = true;
        return result;
      } catch (ApiException e) {
        failure = e;
      } finally {
        throttle.leave();
      }
      if (failure.status() == 401
          && attempt < FIRST_CONTACT_ATTEMPTS
          && endpoint.credentials().replace(credential)) {
        continue;
      }
      Duration backOff = Duration.ofMillis(Math.min(2_000, 50L << Math.min(attempt, 6)));
      Duration pause = Collections.max(List.of(backOff, failure.retryAfter()));
      // A server that has answered before may be restarting, and is worth the whole deadline.
      boolean hopeless =
          !hasAnswered && failure.status() != 429 && attempt >= FIRST_CONTACT_ATTEMPTS;
      if (!failure.isPassing()
          || hopeless
          || pause.multipliedBy(2).compareTo(deadline.left()) > 0) {
        throw failure;
      }
      if (failure.status() == 429) {
        throttle.holdBack(pause);
      }
      Throttle.sleep(pause);
    }
  }

  private Deadline takeTurn(Deadline deadline) {
    long start = System.nanoTime();
    throttle.enter();
    return deadline.extendedBy(System.nanoTime() - start);
  }
}
