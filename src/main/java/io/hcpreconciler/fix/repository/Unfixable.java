package io.hcpreconciler.fix.repository;

import io.hcpreconciler.support.SafeText;

/** Why a patch is not made in a repository. */
public final class Unfixable extends Exception {
  private static final long serialVersionUID = 1;

  private final String file;

  /** {@code file} is "" if no file holds the object. */
  Unfixable(String file, String reason) {
    super(SafeText.withoutCredentials(reason), null, false, false);
    this.file = file;
  }

  public String file() {
    return file;
  }
}
