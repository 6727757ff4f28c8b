package io.hcpreconciler.kube;

import com.google.common.collect.Comparators;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hcpreconciler.objects.Connection;
import io.hcpreconciler.support.BadInput;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import okhttp3.Protocol;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A client of one API server. Reads are paged and retried within their deadline; writes never. */
public final class ApiClient implements AutoCloseable {
  /** The logger that gets each request's method, URL and status, and never a header or body. */
  public static final String REQUEST_LOG = "io.hcpreconciler.requests";

  private static final int FIRST_CONTACT_ATTEMPTS = 3;
  private static final Duration SIGN_OF_LIFE_WITHIN = Duration.ofSeconds(10);

  private final Endpoint endpoint;
  private final Exchange exchange;
  private final Throttle throttle;
  private final long maxListValues;
  private volatile boolean hasAnswered;
  private volatile boolean givesUp;
  private volatile @Nullable ApiException loss;

  private ApiClient(
      Endpoint endpoint,
      double requestsPerSecond,
      long maxListValues,
      List<Protocol> protocols,
      LongSupplier reader) {
    this.endpoint = endpoint;
    this.exchange = new Exchange(endpoint, protocols, reader);
    this.throttle = new Throttle(requestsPerSecond, System::nanoTime);
    this.maxListValues = maxListValues;
  }

  public static ApiClient own(Login login, double requestsPerSecond) {
    return new ApiClient(
        login.endpoint(),
        requestsPerSecond,
        Runtime.getRuntime().maxMemory() / 2 / Budget.BYTES_PER_VALUE,
        List.of(Protocol.HTTP_1_1),
        () -> Thread.currentThread().getId());
  }

  /** A tenant's server gets less of our memory. */
  public static ApiClient guest(Endpoint endpoint) {
    return guest(endpoint, List.of(Protocol.HTTP_1_1));
  }

  private static ApiClient guest(Endpoint endpoint, List<Protocol> protocols) {
    long opener = Thread.currentThread().getId();
    return new ApiClient(endpoint, 1_000, 400_000, protocols, () -> opener);
  }

  /** Not for writes: that they are sent only once is shown for HTTP/1.1 alone. */
  public static ApiClient guestReader(Endpoint endpoint) {
    return guest(endpoint, List.of(Protocol.HTTP_2, Protocol.HTTP_1_1));
  }

  /** Whether its reads can share one connection at once. Known only once it has answered. */
  public boolean isMultiplexed() {
    return exchange.isMultiplexed();
  }

  public String server() {
    return endpoint.server();
  }

  /**
   * Begins afresh. With true, once a read shows that the server is lost, all later requests fail at
   * once, so that a dead server does not use up the time of those that work.
   */
  public void giveUpOnLoss(boolean wanted) {
    givesUp = wanted;
    loss = null;
  }

  /** Why it has given up, if it has. */
  public Optional<ApiException> loss() {
    return Optional.ofNullable(loss);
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
      return Optional.of(read(path, Pages.Form.OBJECTS.accept, deadline, ReplyReader::object));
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
    return list(path, deadline, shrink, head -> {});
  }

  /** The same. {@code heads} gets the rest of each page, such as its metadata. */
  public List<ObjectNode> list(
      ApiPath path, Deadline deadline, Consumer<ObjectNode> shrink, Consumer<JsonNode> heads)
      throws ApiException {
    Pages pages = new Pages(this, Pages.Form.OBJECTS, () -> deadline);
    return pages.follow(
        path,
        ArrayList::new,
        (items, next) -> {
          ReplyReader.Page page = pages.read(next, shrink);
          items.addAll(page.items());
          heads.accept(page.head());
          return page;
        });
  }

  /**
   * Folds a list of any length: each page has the deadline's time, and only the budget bounds them
   * all. No item is added twice.
   *
   * @param start is called again if the list has to start over
   * @param add returns what it keeps of the item that it did not hold before
   */
  public <F> F fold(
      ApiPath path,
      Deadline deadline,
      Consumer<ObjectNode> shrink,
      Supplier<F> start,
      BiFunction<F, ObjectNode, Optional<ObjectNode>> add)
      throws ApiException {
    Pages pages =
        new Pages(this, Pages.Form.OBJECTS, () -> deadline.budget().within(deadline.length()));
    return pages.follow(
        path,
        start,
        (folded, next) -> {
          ReplyReader.Page page = pages.read(next, shrink);
          pages.keepOnly(
              page.items().stream().flatMap(item -> add.apply(folded, item).stream()).toList());
          return page;
        });
  }

  /**
   * The newest whole lines of a container's log that fit in so many bytes. Only a 429 is retried:
   * another failure is most often the kubelet's, and would be the same again.
   */
  public byte[] log(ApiPath path, int bytes, Deadline deadline) throws ApiException {
    // The server refuses text/plain, though that is what it sends.
    return read(
        Throttle.Line.LOGS,
        path,
        "application/json, */*",
        deadline,
        body -> LogReply.newest(body, bytes));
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
    Deadline mine = takeTurn(Throttle.Line.OBJECTS, deadline);
    try {
      return exchange.call(request, mine);
    } finally {
      throttle.leave(Throttle.Line.OBJECTS);
    }
  }

  @Override
  public void close() {
    exchange.closeIdleConnections();
  }

  ListMemory memory(Budget budget) {
    return new ListMemory(maxListValues, budget);
  }

  <T> T read(ApiPath path, String accept, Deadline given, Exchange.Decoder<T> decoder)
      throws ApiException {
    try {
      return read(Throttle.Line.OBJECTS, path, accept, given, decoder);
    } catch (ApiException e) {
      throw givesUp && isLostAfter(e, given) ? giveUp(e) : e;
    } catch (BadInput noLogin) {
      if (!givesUp) {
        throw noLogin;
      }
      throw giveUp(
          new ApiException(ApiException.Failure.UNREACHABLE, String.valueOf(noLogin.getMessage())));
    }
  }

  /**
   * A server that is silent, or whose load balancer answers for it, is told from one that is slow
   * over one list by a read of one small object. A refusal of that read is a sign of life too.
   */
  private boolean isLostAfter(ApiException failure, Deadline given) {
    if (failure.isLoss() || !failure.isOutage()) {
      return failure.isLoss();
    }
    try {
      exchange.stream(
          exchange.request(ApiPath.KUBE_SYSTEM, Pages.Form.OBJECTS.accept),
          Deadline.in(Comparators.min(given.length(), SIGN_OF_LIFE_WITHIN)),
          ReplyReader::object);
      return false;
    } catch (ApiException e) {
      return e.isOutage();
    }
  }

  private ApiException giveUp(ApiException why) {
    ApiException lost =
        why.isLoss()
            ? why
            : new ApiException(ApiException.Failure.UNREACHABLE, String.valueOf(why.getMessage()));
    loss = lost;
    return lost;
  }

  private <T> T read(
      Throttle.Line line, ApiPath path, String accept, Deadline given, Exchange.Decoder<T> decoder)
      throws ApiException {
    Deadline deadline = given;
    for (int attempt = 1; ; attempt++) {
      ApiException failure;
      deadline.budget().requireMore();
      deadline = takeTurn(line, deadline);
      Credential credential = endpoint.credentials().current();
      long start = System.nanoTime();
      try {
        T result = exchange.stream(exchange.request(path, accept), deadline, decoder);
        hasAnswered = true;
        return result;
      } catch (ApiException e) {
        failure = e.status() == 403 ? e.needing(path.rightToRead()) : e;
      } finally {
        throttle.leave(line);
        deadline.budget().spend(System.nanoTime() - start);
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
      if (!(line == Throttle.Line.LOGS ? failure.status() == 429 : failure.isPassing())
          || hopeless
          || pause.multipliedBy(2).compareTo(deadline.left()) > 0) {
        throw failure;
      }
      if (failure.status() == 429) {
        throttle.holdBack(pause);
      }
      Throttle.sleep(pause);
      deadline.budget().spend(pause.toNanos());
    }
  }

  private Deadline takeTurn(Throttle.Line line, Deadline deadline) throws ApiException {
    long start = System.nanoTime();
    ApiException lost = loss;
    if (lost != null) {
      throw lost;
    }
    throttle.enter(line);
    lost = loss; // it may have waited behind the requests that found out
    if (lost != null) {
      throttle.leave(line);
      throw lost;
    }
    return deadline.extendedBy(System.nanoTime() - start);
  }
}
