package io.hcpreconciler.harness;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/**
 * Stands in for the ingress operator's canary check of the default IngressController. It is off
 * until a test starts it, and again after a reset:
 *
 * <pre>{@code
 * guest.canary().start(Duration.ofMillis(200), "worker-1"); // *.apps leads to worker-1 alone
 * guest.canary().await(true);
 * }</pre>
 *
 * <p>It checks once in each period, where the real one has a minute. One success makes {@code
 * CanaryChecksSucceeding} True, and five failures in a row make it False. Until then the condition
 * stays as it was. The sixth makes the controller Degraded.
 */
public final class Canary implements StandIn {
  static final String CONDITION = "CanaryChecksSucceeding";

  private static final int FAILURES_REPORTED = 5;

  private final Api api;
  private Duration period = Duration.ZERO;
  private Set<String> nodes = Set.of();
  private long nextCheck;
  private int failures;

  Canary(Api api) {
    this.api = api;
  }

  /** A check passes only while a Ready router is on one of these nodes. With none, all fail. */
  public synchronized void start(Duration period, String... nodes) {
    this.period = period;
    this.nodes = Set.of(nodes);
    nextCheck = System.nanoTime();
    failures = 0;
  }

  /** Waits until the condition is True, or until it is False. */
  public void await(boolean succeeding) {
    String status = succeeding ? "True" : "False";
    Wait.until(
        CONDITION + " is " + status, () -> Manifests.hasCondition(controller(), CONDITION, status));
  }

  void reset() {
    start(Duration.ZERO);
  }

  @Override
  public List<Kind> watches() {
    return List.of();
  }

  @Override
  public synchronized boolean isDue() {
    return !period.isZero() && System.nanoTime() - nextCheck >= 0;
  }

  @Override
  public synchronized void sync(String namespace) {
    if (!isDue()) {
      return;
    }
    int failed = isAnswered() ? 0 : failures + 1;
    ObjectNode controller = controller();
    ObjectNode before = controller.deepCopy();
    if (failed == 0 || failed >= FAILURES_REPORTED) {
      IngressOperator.set(
          controller,
          CONDITION,
          failed == 0,
          failed == 0 ? CONDITION : "CanaryChecksRepetitiveFailures",
          "Canary route checks for the default ingress controller are "
              + (failed == 0 ? "successful" : "failing"));
    }
    if (failed == 0 || failed > FAILURES_REPORTED) {
      IngressOperator.sumUp(controller);
    }
    if (!controller.equals(before)) {
      api.replaceStatus(controller);
    }
    failures = failed;
    nextCheck = System.nanoTime() + period.toNanos();
  }

  private boolean isAnswered() {
    return api
        .list(Kind.POD, OpenShift.ROUTERS, RouterDeployment.CONTROLLER_LABEL + "=default")
        .stream()
        .filter(pod -> Manifests.isReady(pod) && !pod.path("metadata").has("deletionTimestamp"))
        .anyMatch(pod -> nodes.contains(pod.at("/spec/nodeName").asString("")));
  }

  private ObjectNode controller() {
    return api.get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, "default");
  }
}
