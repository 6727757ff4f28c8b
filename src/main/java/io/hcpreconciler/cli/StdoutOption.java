package io.hcpreconciler.cli;

import io.hcpreconciler.support.KebabCase;
import picocli.CommandLine.Option;

/** What a command prints. */
final class StdoutOption {
  /** The forms of a command's result. */
  enum Form implements KebabCase {
    TEXT,
    JSON
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "text|json",
      description = "What goes to stdout. Default: text.")
  Form form = Form.TEXT;

  boolean isJson() {
    return form == Form.JSON;
  }
}
