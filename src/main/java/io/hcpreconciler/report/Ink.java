package io.hcpreconciler.report;

/** Colour for a terminal, and none for anything else. */
public record Ink(boolean enabled) {
  public static final Ink NONE = new Ink(false);

  public String bold(String text) {
    return paint("1", text);
  }

  public String faint(String text) {
    return paint("2", text);
  }

  public String red(String text) {
    return paint("1;31", text);
  }

  public String green(String text) {
    return paint("32", text);
  }

  public String yellow(String text) {
    return paint("33", text);
  }

  public String cyan(String text) {
    return paint("36", text);
  }

  /** Somebody else's text on one line, without what a terminal would act on. */
  public static String plain(String text) {
    return Prose.oneLine(text);
  }

  private String paint(String code, String text) {
    return enabled ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
