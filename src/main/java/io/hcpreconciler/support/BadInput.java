package io.hcpreconciler.support;

/** Bad usage, bad input or rejected credentials. The message is for the user, and stands alone. */
public final class BadInput extends RuntimeException {
  public BadInput(String message) {
    super(message);
  }

  public BadInput(String message, Throwable cause) {
    super(message, cause);
  }
}
