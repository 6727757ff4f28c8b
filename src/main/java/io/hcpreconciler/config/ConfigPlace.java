package io.hcpreconciler.config;

import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Location;

/**
 * A place in the configuration file.
 *
 * @param path such as {@code waivers[0].rule}; "" for the whole file
 */
public record ConfigPlace(Location location, String path) {
  public BadInput refuse(String cause) {
    return new BadInput(describe(cause));
  }

  String describe(String words) {
    return location.file()
        + ":"
        + location.line()
        + ": "
        + (path.isEmpty() ? "" : path + ": ")
        + words;
  }
}
