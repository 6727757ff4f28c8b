package io.hcpreconciler.fix.edit;

/** A file that must be left alone. The message says why, for the user. */
public final class Uneditable extends RuntimeException {
  public Uneditable(String reason) {
    super(reason);
  }
}
