package io.hcpreconciler.fix;

/** A file that must be left alone. The message says why, for the user. */
final class Uneditable extends RuntimeException {
  Uneditable(String reason) {
    super(reason);
  }
}
