package io.hcpreconciler.io.yaml;

/** Text that cannot be read. It never quotes the text, which may hold credentials. */
public final class YamlException extends RuntimeException {
  static final String TEMPLATE =
      "this is an unrendered template; render it first (with `helm template`, for example)";

  private final int line;
  private final String reason;
  private final boolean pastLimit;

  YamlException(int line, String reason) {
    this(line, reason, false);
  }

  private YamlException(int line, String reason, boolean pastLimit) {
    super("line " + line + ": " + reason);
    this.line = line;
    this.reason = reason;
    this.pastLimit = pastLimit;
  }

  static YamlException pastLimit(int line, String what) {
    return new YamlException(line, what + ", which is the limit", true);
  }

  /** Counted from 1. */
  public int line() {
    return line;
  }

  /** The cause, without the line. */
  public String reason() {
    return reason;
  }

  public boolean isTemplate() {
    return reason.equals(TEMPLATE);
  }

  /** Whether the text was refused for its size, so that no more of it should be read. */
  public boolean isPastLimit() {
    return pastLimit;
  }
}
