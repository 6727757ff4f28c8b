package io.hcpreconciler.kube;

import io.hcpreconciler.support.SafeText;
import java.time.Duration;

/** A request that did not succeed. The message is for the user, and holds no credential. */
public final class ApiException extends Exception {
  /** How far the request got. */
  public enum Failure {
    /** No connection was made, so nothing was sent. */
    UNREACHABLE,
    /** TLS failed, which trying again does not mend. */
    UNTRUSTED,
    /** It may have arrived, but no whole answer came. */
    NO_ANSWER,
    /** The answer was not what an API server sends, or was past a limit. */
    UNUSABLE,
    /** The server answered with an error status. */
    REFUSED
  }

  static final String EXPIRED = "its certificate has expired";

  private final Failure failure;
  private final int status;
  private final Duration retryAfter;

  ApiException(Failure failure, String message) {
    this(failure, 0, Duration.ZERO, message);
  }

  public ApiException(Failure failure, int status, Duration retryAfter, String message) {
    super(SafeText.bounded(message));
    this.failure = failure;
    this.status = status;
    this.retryAfter = retryAfter;
  }

  public Failure failure() {
    return failure;
  }

  /** The HTTP status, or 0 without one. */
  public int status() {
    return status;
  }

  /**
   * Whether the server, or our login to it, is gone, so that every other request would fail too.
   */
  public boolean isLoss() {
    return status == 401 || failure == Failure.UNREACHABLE || failure == Failure.UNTRUSTED;
  }

  /** Whether a write that failed in this way has certainly not been made. */
  public boolean provesNothingHappened() {
    return (status / 100 == 4 && status != 408)
        || failure == Failure.UNREACHABLE
        || failure == Failure.UNTRUSTED;
  }

  /** Whether the server's certificate would be trusted, but for its age. */
  public boolean isCertificateExpired() {
    return failure == Failure.UNTRUSTED && EXPIRED.equals(getMessage());
  }

  /** A proxy's refusal names no right, and the server's own words may have been cut short. */
  ApiException needing(String right) {
    return new ApiException(
        failure, status, retryAfter, "it needs the right to " + right + ": " + getMessage());
  }

  Duration retryAfter() {
    return retryAfter;
  }

  boolean isPassing() {
    return isOutage() || status == 429;
  }

  /** Whether a server that is down fails in this way. */
  boolean isOutage() {
    return failure == Failure.UNREACHABLE || failure == Failure.NO_ANSWER || status >= 500;
  }
}
