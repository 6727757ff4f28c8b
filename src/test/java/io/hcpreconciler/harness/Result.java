package io.hcpreconciler.harness;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What a finished process left behind. */
public record Result(int exit, String stdout, String stderr) {
  /** Standard output, parsed. */
  public JsonNode json() {
    try {
      if (!stdout.isBlank()) {
        return Manifests.JSON.readTree(stdout);
      }
    } catch (JacksonException e) {
      throw new AssertionError("stdout is not JSON: " + this, e);
    }
    throw new AssertionError("stdout is empty: " + this);
  }

  /** Fails the test, showing all the output, unless the process exited with this code. */
  public Result expectExit(int expected) {
    if (exit != expected) {
      throw new AssertionError("expected exit " + expected + ", but got " + this);
    }
    return this;
  }

  @Override
  public String toString() {
    return "exit " + exit + "\n--- stdout\n" + stdout + "\n--- stderr\n" + stderr;
  }
}
